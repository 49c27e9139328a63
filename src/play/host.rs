//! Runs the game, and serves what it asks for.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::Result;
use assets_layout::GameData;
use vr_commands::{CommandList, FrameInfo};
use vr_present::{App, DumpText, Event, Options, Upload, WindowOptions};
use wipeout_game::{
    Assets, Game, Input, Launch, LoadedCircuit, OtherData, Request, Requests, Save, Start, Video,
};

use super::loader::{Loaded, LoadedData, Loader, read_data};
use super::options;
use super::services::Services;
use crate::devices::{Devices, headset_input};

const HELD_POSITION: &str = "The headset cannot tell where it is, so leaning will not move the view. You can race all the same.";

/// Stands between the frame loop and the game.
pub struct Host {
    pub game: Game,
    /// What the game will be told at its next update.
    pub inputs: Vec<Input>,
    /// The player's devices, which a benchmark does without.
    pub devices: Option<Devices>,
    from_game: Requests,
    for_display: vr_present::Requests,
    data: GameData,
    other_data: Option<OtherData>,
    seed: u64,
    loader: Loader,
    /// A circuit that has been read. The game goes on waiting for it until it is all on the GPU.
    arriving: Option<Arc<LoadedCircuit>>,
    /// A load always takes one frame, so that a run repeats.
    waits_for_loads: bool,
    /// Files and sound, which a benchmark does without.
    services: Option<Services>,
}

impl App for Host {
    fn update(&mut self, events: &[Event], frame: &FrameInfo, requests: &mut vr_present::Requests) {
        if let Some(loaded) = self.loader.poll(self.waits_for_loads) {
            self.receive(loaded, self.waits_for_loads);
        }
        for event in events {
            self.translate(event);
        }
        if let Some(services) = &mut self.services {
            let has_imported = services.inform(&self.game, frame.seconds, &mut self.inputs);
            if has_imported {
                self.loader.load_data(OtherData::Disc);
            }
        }
        self.game.update(&self.inputs, frame, &mut self.from_game);
        self.inputs.clear();
        self.serve_requests();
        if let Some(services) = &mut self.services {
            services.play(std::mem::take(&mut self.from_game.sound), frame.attended);
        }
        std::mem::swap(requests, &mut self.for_display);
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
        let LoadedData { data, assets, uploads } = read_data(data)?;
        use_data(services.as_mut(), &data, &assets, seed);
        let mut from_game = Requests::default();
        let mut host = Self {
            game: Game::new(assets, save, launch, &mut from_game),
            inputs: Vec::new(),
            devices: None,
            from_game,
            for_display: vr_present::Requests { uploads: uploads.into(), ..Default::default() },
            data,
            other_data,
            seed,
            loader: Loader::default(),
            arriving: None,
            waits_for_loads,
            services,
        };
        // A launch into a race begins with that race.
        host.serve_requests();
        match host.loader.poll(true) {
            Some(Loaded::Circuit(Err(error))) => return Err(error),
            Some(loaded) => host.receive(loaded, true),
            None => {}
        }
        Ok(host)
    }

    fn translate(&mut self, event: &Event) {
        let inputs = &mut self.inputs;
        match *event {
            Event::Sdl(ref event) => {
                if let Some(devices) = &mut self.devices {
                    devices.handle(event, inputs);
                }
            }
            Event::Pad(control, value) => inputs.push(headset_input(control, value)),
            Event::Controllers(controllers) => inputs.push(Input::Controllers(controllers)),
            Event::Interrupted | Event::HeadLost => inputs.push(Input::Interrupted),
            Event::DisplayLost => inputs.push(Input::DisplayLost),
            Event::PositionHeld => {
                log::info!("[vr] {HELD_POSITION}");
                inputs.push(Input::Notice(HELD_POSITION.into()));
            }
            Event::Notice(ref notice) => inputs.push(Input::Notice(notice.clone())),
            Event::LibraryUploaded(_) => {
                inputs.extend(self.arriving.take().map(Ok).map(Input::Circuit))
            }
        }
    }

    fn serve_requests(&mut self) {
        for request in self.from_game.list.drain(..) {
            match request {
                Request::LoadCircuit { circuit, class } => {
                    self.loader.load_circuit(&self.data, circuit, class)
                }
                Request::SwitchData => {
                    if let Some(other) = self.other_data {
                        self.loader.load_data(other);
                    }
                }
                Request::Pulse(pulse) => {
                    self.for_display.pulse = Some(pulse);
                    if let Some(devices) = &mut self.devices {
                        devices.rumble(pulse, self.game.device_in_use());
                    }
                }
                Request::Recentre => self.for_display.recentre = true,
                Request::Quit => self.for_display.quit = true,
                request => {
                    if let Some(services) = &mut self.services {
                        services.serve(request, &self.game);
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
                    self.for_display.uploads.push(Upload::Library(library));
                    self.inputs.push(Input::Circuit(Ok(Arc::new(circuit))));
                } else {
                    self.for_display.uploads.push(Upload::LibraryInSlices(library));
                    self.arriving = Some(Arc::new(circuit));
                }
            }
            Loaded::Circuit(Err(error)) => self.inputs.push(Input::Circuit(Err(told(error)))),
            Loaded::Data(Ok(loaded), which) => self.switch_to(*loaded, which),
            Loaded::Data(Err(error), _) => self.inputs.push(Input::Notice(told(error))),
        }
    }

    /// Starts a new game, in the main menu.
    fn switch_to(&mut self, LoadedData { data, assets, uploads }: LoadedData, which: OtherData) {
        self.close_game();
        self.other_data =
            Some(if which == OtherData::Disc { OtherData::BuiltInPack } else { OtherData::Disc });
        let launch = Launch {
            start: Start::MainMenu,
            seed: self.seed,
            other_data: self.other_data,
            disc_offer: None,
            settings: *self.game.settings(),
        };
        use_data(self.services.as_mut(), &data, &assets, self.seed);
        self.inputs.extend(self.game.notice().map(str::to_owned).map(Input::Notice));
        self.game = Game::new(assets, self.game.save().clone(), launch, &mut self.from_game);
        self.for_display.uploads.extend(uploads);
        self.data = data;
    }

    fn close_game(&mut self) {
        self.game.update(&[Input::Closing], &FrameInfo::default(), &mut self.from_game);
        self.serve_requests();
    }
}

/// This also runs after a panic, so the last race can go with a bug report.
impl Drop for Host {
    fn drop(&mut self) {
        // A second panic, in a game that is already broken, must not abort the clean-up.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.close_game()));
    }
}

fn use_data(services: Option<&mut Services>, data: &GameData, assets: &Assets, seed: u64) {
    if let Some(services) = services {
        services.use_data(data, &assets.common, seed);
    }
    log::info!("data: {} pack", data.pack().id);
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
