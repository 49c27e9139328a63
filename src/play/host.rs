//! Runs the game, and serves what it asks for.

use std::fmt::Write;

use anyhow::Result;
use assets_layout::{Common, GameData};
use vr_commands::{CommandList, FrameInfo, Mode, Placement};
use vr_present::{App, DumpText, Event as DisplayEvent, Options, Requests, Upload, WindowOptions};
use vr_render::Prepared;
use wipeout_game::{
    Device, Event, FrameCost, Game, Launch, LoadedCircuit, OtherData, Save, Start, Video,
};

use super::loader::{Loaded, Loader};
use super::options;
use super::services::Services;
use crate::pads::{self, Pads};

const HELD_POSITION: &str = "The headset cannot tell where it is, so leaning will not move the view. You can race all the same.";

pub struct Host {
    pub game: Game,
    /// A benchmark has none.
    pub pads: Option<Pads>,
    /// What the present update will ask of the display.
    requests: Requests,
    data: GameData,
    other_data: Option<OtherData>,
    seed: u64,
    loader: Loader,
    /// A circuit that has been read. The game goes on waiting for it until it is all on the GPU.
    arriving: Option<LoadedCircuit>,
    /// Loading takes no frames, so that a run repeats.
    waits_for_loads: bool,
    was_ever_attended: bool,
    /// A benchmark has none.
    services: Option<Services>,
}

impl App for Host {
    fn update(&mut self, events: &[DisplayEvent], frame: &FrameInfo, requests: &mut Requests) {
        for event in events {
            self.take(event);
        }
        self.update_game(frame);
        self.serve_events();
        for event in events {
            self.take_after_update(event);
        }
        if let Some(loaded) = self.loader.poll(self.waits_for_loads) {
            self.receive(loaded, self.waits_for_loads);
        }
        let sound = self.game.take_sound();
        if let Some(services) = &mut self.services {
            services.play(sound, frame.attended);
        }
        if let (Some(pads), Some(pulse)) = (&mut self.pads, self.requests.pulse) {
            pads.rumble(pulse, &self.game);
        }
        std::mem::swap(requests, &mut self.requests);
    }

    fn options(&self) -> Options {
        let settings = &self.game.settings().values;
        let Video { full_screen, lines, crt } = self.game.video();
        let mut options = options::of(settings);
        options.window = WindowOptions { full_screen, lines, crt };
        options.diagnostics.is_forced_mono = settings.force_mono && self.game.live_race().is_some();
        options
    }

    fn record(&self, _: &FrameInfo, list: &mut CommandList) {
        self.game.record(list);
    }

    fn dump_text(&self) -> DumpText {
        DumpText {
            settings: options::dump_line(&self.game.settings().values),
            state: describe(&self.game),
        }
    }
}

impl Host {
    pub fn new(
        data: GameData,
        save: Save,
        launch: Launch,
        mut services: Option<Services>,
        waits_for_loads: bool,
    ) -> Result<Self> {
        let Launch { other_data, seed, .. } = launch;
        let (game, uploads) = start_game(&data, data.common()?, save, launch, services.as_mut())?;
        let loader = Loader::default();
        let mut host = Self {
            game,
            pads: None,
            requests: Requests { uploads, ..Requests::default() },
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
            Some(loaded) => host.receive(loaded, true),
            None => {}
        }
        Ok(host)
    }

    fn take(&mut self, event: &DisplayEvent) {
        let game = &mut self.game;
        match *event {
            DisplayEvent::Sdl(ref event) => {
                if let Some(pads) = &mut self.pads {
                    pads.handle(event, game);
                }
            }
            DisplayEvent::Pad(control, value) => {
                pads::headset_event(&vr_stage::Event::Pad(control, value), game)
            }
            DisplayEvent::Controllers(controllers) => {
                pads::headset_event(&vr_stage::Event::Controllers(controllers), game)
            }
            DisplayEvent::Interrupted if self.was_ever_attended => game.pause(),
            DisplayEvent::HeadLost => game.pause(),
            DisplayEvent::PositionHeld => {
                log::info!("[vr] {HELD_POSITION}");
                game.notify(HELD_POSITION.into());
            }
            DisplayEvent::Notice(ref notice) => game.notify(notice.clone()),
            DisplayEvent::Interrupted
            | DisplayEvent::DisplayLost
            | DisplayEvent::LibraryUploaded(_) => {}
        }
    }

    fn take_after_update(&mut self, event: &DisplayEvent) {
        match event {
            DisplayEvent::LibraryUploaded(_) => {
                if let Some(circuit) = self.arriving.take() {
                    self.game.circuit_loaded(Ok(circuit));
                }
            }
            DisplayEvent::DisplayLost => {
                self.game.remove_device(Device::Headset);
                self.save();
            }
            _ => {}
        }
    }

    fn update_game(&mut self, frame: &FrameInfo) {
        let mut presentation = frame.presentation;
        if presentation.mode == Mode::Stereo && !self.game.is_stereo(&self.game.settings().values) {
            presentation.mode = Mode::Mono;
            presentation.head = Placement::default();
        }
        if let Some(hertz) = frame.display_rate {
            self.game.set_display_rate(hertz);
        }
        let vr_commands::FrameCost { triangles, draw_calls, work_seconds } = frame.last_cost;
        self.game.set_frame_cost(FrameCost { triangles, draw_calls, work_seconds });
        // A launch into a race waits for the player, rather than greeting them with the pause menu.
        self.was_ever_attended |= frame.attended;
        self.game.set_focus(frame.attended || !self.was_ever_attended);
        if let Some(services) = &mut self.services
            && services.inform(&mut self.game, frame.seconds)
        {
            self.loader.load_data(OtherData::Disc);
        }
        self.game.update(frame.seconds, &presentation);
    }

    /// Has the save and the race so far written out.
    fn save(&mut self) {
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

    fn serve_events(&mut self) {
        while let Some(event) = self.game.next_event() {
            match event {
                Event::LoadCircuit { circuit, class } => {
                    self.loader.load_circuit(&self.data, circuit, class)
                }
                Event::SwitchData => {
                    self.other_data.into_iter().for_each(|other| self.loader.load_data(other))
                }
                Event::Haptic(pulse) => self.requests.pulse = Some(pulse),
                Event::Recentre => self.requests.recentre = true,
                Event::Quit => self.requests.quit = true,
                event => {
                    if let Some(services) = &mut self.services {
                        services.serve(event, &mut self.game);
                    }
                }
            }
        }
    }

    /// Unless it is wanted `at_once`, a circuit is uploaded over several frames.
    fn receive(&mut self, loaded: Loaded, at_once: bool) {
        let told = |error: anyhow::Error| {
            log::warn!("{error:#}");
            format!("{error:#}")
        };
        match loaded {
            Loaded::Circuit(Ok(loaded)) => {
                let (circuit, library) = *loaded;
                if at_once {
                    self.requests.uploads.push(Upload::Library(library));
                    self.game.circuit_loaded(Ok(circuit));
                } else {
                    self.requests.uploads.push(Upload::LibraryInSlices(library));
                    self.arriving = Some(circuit);
                }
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
        let launch = Launch {
            start: Start::MainMenu,
            seed: self.seed,
            other_data,
            disc_offer: None,
            settings: *self.game.settings(),
        };
        let (mut game, uploads) =
            start_game(&data, common, self.game.save().clone(), launch, self.services.as_mut())?;
        if let Some(notice) = self.game.notice() {
            game.notify(notice.to_owned());
        }
        self.game = game;
        self.requests.uploads.extend(uploads);
        self.data = data;
        self.other_data = other_data;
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
) -> Result<(Game, Vec<Upload>)> {
    if let Some(services) = services {
        services.use_data(data, &common, launch.seed);
    }
    let (game, graphics) = Game::new(data.pack().clone(), common, save, launch);
    log::info!("data: {} pack", data.pack().id);
    let library = Prepared::new(&graphics.library)?;
    Ok((game, vec![Upload::Library(library), Upload::Pictures(graphics.pictures)]))
}

/// The game's lines in a dump.
fn describe(game: &Game) -> String {
    let mut state =
        format!("game scene={} paused={}", game.scene_name(), u8::from(game.is_paused()));
    if let Some(live) = game.live_race() {
        let clock = live.race().clock(live.blend());
        let ship = live.ship();
        let [x, y, z] = ship.position().into();
        let _ = write!(
            state,
            " race_time={clock:.4} ship={x:.2},{y:.2},{z:.2} speed={:.1}",
            ship.speed()
        );
    }
    if let Some((title, entry)) = game.page() {
        let _ = write!(state, "\npage {}: {entry}", title.replace('\n', " ").trim());
    }
    state + "\n"
}
