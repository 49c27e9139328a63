//! Runs the game, and serves what it asks for.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use assets_layout::GameData;
use circuit_files::{CircuitFile, Watcher};
use vr_commands::{CommandList, FrameInfo};
use vr_present::{App, DumpText, Event, Options, Upload, WindowOptions};
use wipeout_game::{
    Assets, Catalogue, Game, Input, Launch, LoadedCircuit, Request, Requests, Save, Start, Video,
};

use wipeout_storage::Job;

use super::loader::{Loaded, LoadedData, Loader};
use super::options;
use super::services::Services;
use crate::circuits;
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
    /// As the game knows them. Its circuits after the pack's are these.
    circuit_files: Arc<[CircuitFile]>,
    /// The one that the command line has named, which is watched wherever it is.
    named_file: Option<PathBuf>,
    watcher: Option<Watcher>,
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
            let imported = services.inform(&self.game, frame.seconds, &mut self.inputs);
            if let Some(key) = imported {
                self.loader.load_pack(key);
            }
        }
        if let Some(files) = self.watcher.as_ref().and_then(Watcher::poll) {
            self.inputs.push(Input::CircuitFiles(files.iter().map(circuits::entry).collect()));
            self.circuit_files = files;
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
        LoadedData { data, key, circuit_file, assets, uploads }: LoadedData,
        save: Save,
        mut launch: Launch,
        mut services: Option<Services>,
        waits_for_loads: bool,
    ) -> Result<Self> {
        let seed = launch.seed;
        launch.catalogue.pack_in_use = key;
        launch.catalogue.circuit_files = circuit_file.iter().map(circuits::entry).collect();
        use_data(services.as_mut(), &data, &assets, seed);
        let mut from_game = Requests::default();
        let mut host = Self {
            game: Game::new(assets, save, launch, &mut from_game),
            inputs: Vec::new(),
            devices: None,
            from_game,
            for_display: vr_present::Requests { uploads: uploads.into(), ..Default::default() },
            data,
            named_file: circuit_file.as_ref().map(|file| file.path.clone()),
            circuit_files: circuit_file.into_iter().collect(),
            watcher: None,
            seed,
            loader: Loader::default(),
            arriving: None,
            waits_for_loads,
            services,
        };
        host.watch_circuit_files();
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
            match (request, &mut self.services) {
                (Request::LoadCircuit { circuit, class }, _) => {
                    let place = circuit.checked_sub(self.data.pack().circuits.len());
                    let file = place.and_then(|place| self.circuit_files.get(place)).cloned();
                    self.loader.load_circuit(&self.data, circuit, class, file)
                }
                (Request::SwitchPack(key), _) => self.loader.load_pack(key),
                (Request::Pulse(pulse), _) => {
                    self.for_display.pulse = Some(pulse);
                    if let Some(devices) = &mut self.devices {
                        devices.rumble(pulse, self.game.device_in_use());
                    }
                }
                (Request::Recentre, _) => self.for_display.recentre = true,
                (Request::Quit, _) => self.for_display.quit = true,
                // A benchmark has no files.
                (_, None) => {}
                (Request::ListPacks, Some(services)) => services.list_packs(),
                (Request::Import(request), Some(services)) => services.serve_import(request),
                (Request::Save, Some(Services { storage, .. })) => {
                    storage.ask(Job::Save(Box::new(self.game.save().clone())))
                }
                (Request::ChangeSettings(changes), Some(Services { storage, .. })) => {
                    storage.ask(Job::ChangeSettings(changes))
                }
                (Request::LoadGhost(key), Some(Services { storage, .. })) => {
                    storage.ask(Job::LoadGhost(key))
                }
                (Request::SaveGhost(key, ghost), Some(Services { storage, .. })) => {
                    storage.ask(Job::SaveGhost(key, ghost))
                }
                (Request::KeepReplay(replay), Some(Services { storage, .. })) => {
                    storage.ask(Job::KeepReplay(replay))
                }
                (Request::KeepRaceSoFar, Some(Services { storage, .. })) => {
                    if let Some(race) = self.game.live_race() {
                        storage.keep_race_so_far(race);
                    }
                }
                (Request::SaveReplay(replay, stem), Some(Services { storage, .. })) => {
                    storage.ask(Job::SaveReplay(replay, stem))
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
            Loaded::Data(Ok(loaded)) => self.switch_to(*loaded),
            Loaded::Data(Err(error)) => self.inputs.push(Input::Notice(told(error))),
        }
    }

    /// Starts a new game, in the main menu.
    fn switch_to(&mut self, LoadedData { data, key, assets, uploads, .. }: LoadedData) {
        self.close_game();
        let save = Save { chosen_pack: key.clone(), ..self.game.save().clone() };
        let launch = Launch {
            start: Start::MainMenu,
            seed: self.seed,
            catalogue: Catalogue { pack_in_use: key, ..Catalogue::default() },
            disc_offer: None,
            settings: *self.game.settings(),
        };
        use_data(self.services.as_mut(), &data, &assets, self.seed);
        self.inputs.extend(self.game.notice().map(str::to_owned).map(Input::Notice));
        self.game = Game::new(assets, save, launch, &mut self.from_game);
        self.from_game.list.push(Request::Save);
        self.for_display.uploads.extend(uploads);
        self.data = data;
        self.circuit_files = Arc::default();
        self.watch_circuit_files();
    }

    /// They are read anew for each pack, since its classes decide their tracks.
    fn watch_circuit_files(&mut self) {
        let classes = self.data.pack().classes.clone();
        let start = || Watcher::start(circuits::folder(), self.named_file.clone(), classes);
        self.watcher = self.services.is_some().then(start);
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
        services.list_packs();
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
        let _ = write!(state, "\npage {}: {}", title.replace('\n', " ").trim(), &*entry);
    }
    state + "\n"
}
