//! Runs the game, and serves what it asks for.

use anyhow::Result;
use assets_layout::{Common, GameData};
use vr_commands::{Bitmap, Presentation};
use vr_render::{Prepared, Renderer, Upload};
use vr_settings::{InEffect, Settings};
use vr_stage::Pulse;
use wipeout_game::{Event, Game, Launch, LoadedCircuit, OtherData, Save, Start};

use super::loader::{Loaded, Loader};
use super::services::Services;

/// A frame this long after the last was not merely slow.
const STALL_SECONDS: f64 = 5.0;

pub struct Host {
    pub game: Game,
    pub settings: InEffect,
    /// The graphics that the game has begun to use, for the replay to take.
    pub deliveries: Vec<Delivery>,
    has_quit: bool,
    data: GameData,
    other_data: Option<OtherData>,
    seed: u64,
    loader: Loader,
    arriving: Option<ArrivingCircuit>,
    /// Loading takes no frames, so that a run repeats.
    waits_for_loads: bool,
    was_ever_attended: bool,
    /// A benchmark has none.
    services: Option<Services>,
}

/// A circuit that has been read. The game goes on waiting for it until it is all on the GPU.
struct ArrivingCircuit {
    circuit: LoadedCircuit,
    upload: Upload,
    is_uploaded: bool,
}

pub enum Delivery {
    Library(Box<Upload>),
    Pictures(Vec<Bitmap>),
}

/// What an update asks of the display.
#[derive(Default)]
pub struct Wishes {
    pub pulse: Option<Pulse>,
    pub recentre: bool,
}

impl Host {
    pub fn new(
        data: GameData,
        save: Save,
        launch: Launch,
        settings: InEffect,
        mut services: Option<Services>,
        waits_for_loads: bool,
    ) -> Result<Self> {
        let (other_data, seed) = (launch.other_data, launch.seed);
        let (game, deliveries) =
            start_game(&data, data.common()?, save, launch, services.as_mut())?;
        let loader = Loader::default();
        let mut host = Self {
            game,
            settings,
            deliveries,
            has_quit: false,
            data,
            other_data,
            seed,
            loader,
            arriving: None,
            waits_for_loads,
            was_ever_attended: false,
            services,
        };
        // A launch into a race begins with that race.
        host.serve_events();
        match host.loader.poll(true) {
            Some(Loaded::Circuit(Err(error))) => return Err(error),
            Some(loaded) => host.receive(loaded),
            None => {}
        }
        host.hand_over_circuit(true);
        Ok(host)
    }

    pub fn values(&self) -> &Settings {
        &self.settings.values
    }

    /// Ends the frame loop after this frame, or the program soon if the frame or the runtime hangs.
    pub fn quit(&mut self) {
        self.has_quit = true;
        if let Some(services) = &self.services {
            services.start_watchdog();
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Moves the game on. Without `attended` it stands still and is silent.
    pub fn update(&mut self, seconds: f64, presentation: &Presentation, attended: bool) -> Wishes {
        if seconds >= STALL_SECONDS {
            self.interrupt();
        }
        let seconds = if attended { seconds } else { 0.0 };
        // A launch into a race waits for the player, rather than greeting them with the pause menu.
        self.was_ever_attended |= attended;
        self.game.set_focus(attended || !self.was_ever_attended);
        if let Some(services) = &mut self.services {
            if services.inform(&mut self.game, seconds) {
                self.loader.load_data(OtherData::Disc);
            }
            self.settings = services.settings();
        }
        self.game.update(seconds, presentation, &self.settings);
        let wishes = self.serve_events();
        if let Some(loaded) = self.loader.poll(self.waits_for_loads) {
            self.receive(loaded);
        }
        self.hand_over_circuit(self.waits_for_loads);
        let sound = self.game.take_sound();
        if let Some(services) = &mut self.services {
            services.play(sound, attended);
            self.settings = services.settings();
        }
        wishes
    }

    /// Pauses a race that has stood still, since the player cannot be ready for it to go on.
    pub fn interrupt(&mut self) {
        if self.was_ever_attended && !self.values().force_render {
            self.game.pause();
        }
    }

    /// Does a frame's share of uploading a circuit, if one is on its way.
    pub fn upload_slice(&mut self, renderer: &Renderer) {
        if let Some(arriving) = &mut self.arriving {
            arriving.is_uploaded = arriving.upload.advance(renderer);
        }
    }

    /// With `at_once`, the next frame that is drawn uploads whatever is left.
    fn hand_over_circuit(&mut self, at_once: bool) {
        if let Some(arrived) = self.arriving.take_if(|arriving| at_once || arriving.is_uploaded) {
            self.deliveries.push(Delivery::Library(Box::new(arrived.upload)));
            self.game.circuit_loaded(Ok(arrived.circuit));
        }
    }

    /// Has the save and the race so far written out.
    pub fn save(&mut self) {
        if let Some(services) = &mut self.services {
            let replay = self
                .game
                .live_race()
                .filter(|_| self.game.is_paused())
                .map(|race| Event::KeepReplay(race.replay()));
            for event in [Event::Save].into_iter().chain(replay) {
                services.serve(event, &mut self.game);
            }
        }
    }

    fn serve_events(&mut self) -> Wishes {
        let mut wishes = Wishes::default();
        while let Some(event) = self.game.next_event() {
            match event {
                Event::LoadCircuit { circuit, class } => {
                    self.loader.load_circuit(&self.data, circuit, class)
                }
                Event::SwitchData => {
                    self.other_data.into_iter().for_each(|other| self.loader.load_data(other))
                }
                Event::Haptic(pulse) => wishes.pulse = Some(pulse),
                Event::Recentre => wishes.recentre = true,
                Event::Quit => self.quit(),
                event => {
                    if let Some(services) = &mut self.services {
                        services.serve(event, &mut self.game);
                    }
                }
            }
        }
        wishes
    }

    fn receive(&mut self, loaded: Loaded) {
        let told = |error: anyhow::Error| {
            log::warn!("{error:#}");
            format!("{error:#}")
        };
        match loaded {
            Loaded::Circuit(Ok(loaded)) => {
                let (circuit, library) = *loaded;
                let upload = Upload::new(library);
                self.arriving = Some(ArrivingCircuit { circuit, upload, is_uploaded: false });
            }
            Loaded::Circuit(Err(error)) => self.game.circuit_loaded(Err(told(error))),
            Loaded::Data(result, which) => {
                if let Err(error) =
                    result.and_then(|loaded| self.switch_to(loaded.0, loaded.1, which))
                {
                    self.game.notify(told(error));
                }
            }
        }
    }

    fn switch_to(&mut self, data: GameData, common: Common, which: OtherData) -> Result<()> {
        self.close_game();
        let other_data =
            Some(if which == OtherData::Disc { OtherData::BuiltInPack } else { OtherData::Disc });
        let launch =
            Launch { start: Start::MainMenu, seed: self.seed, other_data, disc_offer: None };
        let (mut game, deliveries) =
            start_game(&data, common, self.game.save().clone(), launch, self.services.as_mut())?;
        if let Some(notice) = self.game.notice() {
            game.notify(notice.to_owned());
        }
        (self.game, self.deliveries, self.data, self.other_data) =
            (game, deliveries, data, other_data);
        Ok(())
    }

    fn close_game(&mut self) {
        self.game.close();
        self.serve_events();
    }
}

/// This also runs after a panic, so the last race can go with a bug report.
impl Drop for Host {
    fn drop(&mut self) {
        // A second panic, in a game that is already broken, must not abort the clean-up.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.close_game()));
    }
}

fn start_game(
    data: &GameData,
    common: Common,
    save: Save,
    launch: Launch,
    services: Option<&mut Services>,
) -> Result<(Game, Vec<Delivery>)> {
    if let Some(services) = services {
        services.use_data(data, &common, launch.seed);
    }
    let (game, graphics) = Game::new(data.pack().clone(), common, save, launch);
    log::info!("data: {} pack", data.pack().id);
    Ok((
        game,
        vec![
            Delivery::Library(Box::new(Upload::new(Prepared::new(&graphics.library)?))),
            Delivery::Pictures(graphics.pictures),
        ],
    ))
}
