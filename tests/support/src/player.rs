//! A player with a gamepad, and the program around the game.

use std::sync::{Arc, LazyLock};

use assets_layout::{Class, Common, GameData, Pack};
use glam::{UVec2, Vec2};
use vr_commands::{Camera, Command, CommandList, FrameInfo, Mode, Presentation};
use wipeout_draw::CircuitScene;
use wipeout_game::save::{RecordKey, Table};
use wipeout_game::{
    Assets, Button, Device, Game, Graphics, Input, Launch, LoadedCircuit, QuickRace, Request,
    Requests, Save, Start,
};
use wipeout_race::{COUNTDOWN_SECONDS, Course, Ghost, LiveRace, Playback, Race, Walls, pad_pilot};
use wipeout_settings::{InEffect, Settings, SettingsTable, StoredIn};
use wipeout_sound::Music;

pub const PAD: Device = Device::Gamepad(0);
pub const FRAME_SECONDS: f64 = 1.0 / 120.0;

pub static DATA: LazyLock<GameData> = LazyLock::new(crate::test_data);
pub static PACK: LazyLock<Pack> = LazyLock::new(|| DATA.pack_with_roads());
pub static COMMON: LazyLock<Common> = LazyLock::new(|| DATA.common().unwrap());

/// The table of a track of the test data, between the original walls.
pub fn record_key(circuit: usize, class: Class, table: Table) -> RecordKey {
    let road = PACK.circuits[circuit].tuning(class).road.unwrap();
    RecordKey { road, table, walls: Walls::Original }
}

pub struct Player {
    pub data: GameData,
    pub game: Game,
    pub graphics: Graphics,
    pub presentation: Presentation,
    /// A test may change these, as an editor would. The game takes them at the next step.
    pub settings: InEffect,
    /// The text of the save as last stored.
    pub stored: String,
    /// What the game has had written to `vr.toml`.
    pub settings_file: Settings,
    pub ghosts: Vec<Arc<Ghost>>,
    pub loads: Vec<(usize, Class)>,
    /// The requests that are not served here.
    pub requests: Vec<Request>,
    /// The latest change of music.
    pub music: Option<Music>,
    /// What the game will be told at the next step.
    pub inputs: Vec<Input>,
    pub attended: bool,
    pub outgoing: Requests,
}

impl Player {
    pub fn new(save: Save, launch: Launch) -> Self {
        Self::with_common(COMMON.clone(), save, launch)
    }

    pub fn with_common(common: Common, save: Save, launch: Launch) -> Self {
        Self::with_pack(&DATA, PACK.clone(), common, save, launch)
    }

    /// On other data than the test data.
    pub fn on(data: &GameData, save: Save, launch: Launch) -> Self {
        Self::with_pack(data, data.pack_with_roads(), data.common().unwrap(), save, launch)
    }

    fn with_pack(data: &GameData, pack: Pack, common: Common, save: Save, launch: Launch) -> Self {
        let stored = save.to_toml();
        let (assets, graphics) = Assets::new(pack, common);
        let mut outgoing = Requests::default();
        let game = Game::new(assets, save, launch, &mut outgoing);
        let presentation =
            Presentation { ui_size: UVec2::new(960, 540), ..Presentation::default() };
        let mut player = Self {
            data: data.clone(),
            settings: *game.settings(),
            game,
            graphics,
            presentation,
            stored,
            settings_file: Settings::default(),
            ghosts: Vec::new(),
            loads: Vec::new(),
            requests: Vec::new(),
            music: None,
            inputs: Vec::new(),
            attended: true,
            outgoing,
        };
        player.plug_in(PAD);
        let titles = DATA.pack().tunes.iter().map(|tune| tune.title.clone());
        player.inputs.push(Input::Tunes(titles.collect()));
        player.step(0.0);
        player
    }

    pub fn at(start: Start) -> Self {
        Self::new(Save::default(), Launch { start, ..Launch::default() })
    }

    /// In the main menu, with everything unlocked.
    pub fn veteran() -> Self {
        let mut save = Save::default();
        save.progress_mut(&DATA.pack().id).unlocks =
            ["rapier_class", "bonus_circuit"].map(String::from).into();
        Self::new(save, Launch { start: Start::MainMenu, ..Launch::default() })
    }

    /// In a single race, just after "go".
    pub fn racing() -> Self {
        let mut player = Self::at(Start::Race(QuickRace::default()));
        player.wait(COUNTDOWN_SECONDS + 0.1);
        player
    }

    /// Quits, and starts again from what was stored.
    pub fn restart_program(mut self) -> Self {
        self.tell(Input::Closing);
        self.restart_after_a_kill()
    }

    /// Starts again from what was stored, with no word to the game.
    pub fn restart_after_a_kill(self) -> Self {
        let (save, slips) = Save::from_toml(self.stored.as_bytes()).unwrap();
        assert_eq!(slips, []);
        Self {
            ghosts: self.ghosts,
            ..Self::on(&self.data, save, Launch { start: Start::MainMenu, ..Launch::default() })
        }
    }

    pub fn put_on_headset(&mut self) {
        self.presentation =
            Presentation { mode: Mode::Mono, ui_size: UVec2::new(1920, 1080), ..self.presentation };
        self.step(0.0);
    }

    /// Reports every axis at rest, as a new gamepad does.
    pub fn plug_in(&mut self, pad: Device) {
        for button in Button::all().skip_while(|&button| button != Button::A) {
            self.set_button(pad, button, 0.0);
        }
    }

    /// Tells the game at its next step.
    pub fn set_button(&mut self, device: Device, button: Button, value: f32) {
        self.inputs.push(Input::Button(device, button, value));
    }

    /// Tells the game at once.
    pub fn tell(&mut self, input: Input) {
        self.inputs.push(input);
        self.step(0.0);
    }

    pub fn set_focus(&mut self, attended: bool) {
        self.attended = attended;
        self.step(0.0);
    }

    /// Runs a frame. Any answers to its requests follow at once, in frames that take no time.
    pub fn step(&mut self, seconds: f64) {
        let edits = self.settings.values.changes_since(&self.game.settings().values);
        let edits = edits.stored_in(StoredIn::SettingsFile);
        if !edits.keys.is_empty() {
            self.inputs.push(Input::SettingsEdited(Box::new(edits)));
        }
        let Self { attended, presentation, .. } = *self;
        let frame = FrameInfo { seconds, attended, presentation, ..FrameInfo::default() };
        self.game.update(&self.inputs, &frame, &mut self.outgoing);
        self.inputs.clear();
        self.settings = *self.game.settings();
        self.music = self.outgoing.sound.music.or(self.music);
        self.serve();
        if !self.inputs.is_empty() {
            self.step(0.0);
        }
    }

    fn serve(&mut self) {
        for request in self.outgoing.list.drain(..) {
            match request {
                Request::LoadCircuit { circuit, class } => {
                    self.loads.push((circuit, class));
                    // Any circuit file stands for the pack's second circuit.
                    let circuit =
                        if circuit < self.data.pack().circuits.len() { circuit } else { 1 };
                    let course = Course::without_scenery(self.data.road(circuit, class).unwrap());
                    let circuit = self.data.circuit(circuit, class).unwrap();
                    let (scene, _) = CircuitScene::new(&circuit);
                    let loaded = LoadedCircuit { circuit, course, scene };
                    self.inputs.push(Input::Circuit(Ok(Arc::new(loaded))));
                }
                Request::Save => self.stored = self.game.save().to_toml(),
                Request::ChangeSettings(changes) => {
                    self.settings_file.copy(changes.keys, &changes.values)
                }
                Request::SaveGhost(_, ghost) => self.ghosts.insert(0, ghost),
                Request::LoadGhost(key) => {
                    let ghost = self.ghosts.iter().find(|ghost| ghost.fits(&key));
                    self.inputs.extend(ghost.cloned().map(Input::Ghost));
                }
                other => self.requests.push(other),
            }
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / 0.05).ceil() as u32).for_each(|_| self.step(0.05));
    }

    pub fn tap_on(&mut self, device: Device, button: Button) {
        for value in [1.0, 0.0] {
            self.set_button(device, button, value);
            self.step(FRAME_SECONDS);
        }
    }

    pub fn tap(&mut self, button: Button) {
        self.tap_on(PAD, button);
    }

    pub fn key(&mut self, key: Button) {
        self.tap_on(Device::Keyboard, key);
    }

    /// Moves the cursor to this entry.
    pub fn go_to(&mut self, entry: &str) {
        for button in [Button::DPAD_DOWN; 50].into_iter().chain([Button::DPAD_RIGHT]) {
            if self.entry().eq_ignore_ascii_case(entry) {
                return;
            }
            self.tap(button);
        }
        assert_eq!(self.entry(), entry, "on the page {:?}", self.title());
    }

    /// Chooses these entries, one after the other.
    pub fn choose(&mut self, entries: &[&str]) {
        for entry in entries {
            self.go_to(entry);
            self.tap(Button::A);
        }
    }

    /// The labels of the open page, from the cursor on.
    pub fn entries(&mut self) -> Vec<String> {
        let mut entries = Vec::new();
        while !entries.iter().any(|entry| *entry == self.entry()) {
            entries.push(self.entry());
            self.tap(Button::DPAD_DOWN);
        }
        entries
    }

    pub fn title(&self) -> &'static str {
        self.game.page().map_or("no page", |(title, _)| title)
    }

    pub fn entry(&self) -> String {
        self.game.page().map_or("no page".into(), |(_, entry)| entry.to_string())
    }

    pub fn live(&self) -> &LiveRace {
        self.game.live_race().expect("a race is on")
    }

    pub fn race(&self) -> &Race {
        self.live().race()
    }

    pub fn frame(&self) -> CommandList {
        let mut list = CommandList::new();
        self.game.record(&mut list);
        list
    }

    /// Points at a place given in units from the centre.
    pub fn point(&mut self, x: f32, y: f32) {
        let size = self.presentation.ui_size.as_vec2();
        let scale = if size.y > 720.0 { 3.0 } else { 2.0 };
        self.presentation.pointer = Some(size / 2.0 + Vec2::new(x, y) * scale);
        self.step(FRAME_SECONDS);
    }

    /// Flies one frame with the stick, the trigger and the buttons.
    pub fn fly(&mut self) {
        let wish = pad_pilot(self.race(), self.live().ship().id);
        let dead_zone = self.settings.values.dead_zone.share();
        let travel =
            |value: f32| if value > 0.0 { dead_zone + value * (1.0 - dead_zone) } else { 0.0 };
        let firing = wish.fire && ((self.race().clock(1.0) * 10.0) as u32).is_multiple_of(2);
        for (button, value) in [
            (Button::LEFT_STICK_LEFT, travel(wish.steer.max(0.0).sqrt())),
            (Button::LEFT_STICK_RIGHT, travel((-wish.steer).max(0.0).sqrt())),
            (Button::LEFT_STICK_DOWN, travel(wish.pitch)),
            (Button::LEFT_STICK_UP, travel(-wish.pitch)),
            (Button::RIGHT_TRIGGER, travel(wish.throttle)),
            (Button::LEFT_SHOULDER, wish.left_brake.into()),
            (Button::RIGHT_SHOULDER, wish.right_brake.into()),
            (Button::X, firing.into()),
        ] {
            self.set_button(PAD, button, value);
        }
        self.step(FRAME_SECONDS);
    }

    /// Flies until the results open, and lets go of everything.
    pub fn fly_to_the_line(&mut self) {
        while self.game.page().is_none() {
            self.fly();
            assert!(self.race().clock(1.0) < 900.0, "the race never ends");
        }
        self.plug_in(PAD);
    }

    /// Flies until the results are ready for a press.
    pub fn finish(&mut self) {
        self.fly_to_the_line();
        self.wait(1.1);
    }

    /// Takes the name as it stands, or else "A".
    pub fn sign(&mut self) {
        assert_eq!(self.title(), "HALL OF FAME");
        let name = self.game.save().name;
        if name.as_str().is_empty() {
            self.tap(Button::A);
        }
        if name.as_str().len() < 3 {
            self.tap(Button::DPAD_DOWN);
        }
        self.tap(Button::A);
    }

    pub fn playback(&self) -> &Playback {
        self.game.playback().expect("a replay is on")
    }

    pub fn change(&mut self, row: &str, button: Button, presses: usize) {
        self.go_to(row);
        (0..presses).for_each(|_| self.tap(button));
    }

    pub fn camera(&self) -> Camera {
        let camera = |command: &Command| {
            if let Command::Camera(camera) = command { Some(*camera) } else { None }
        };
        self.frame().world.commands.iter().find_map(camera).unwrap()
    }

    /// How far the replay moves on in a second.
    pub fn replay_speed(&mut self) -> f64 {
        let before = self.playback().position();
        self.wait(1.0);
        ((self.playback().position() - before) * 40.0).round() / 40.0
    }
}
