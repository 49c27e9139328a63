//! A game on the mock runtime, which a test moves on turn by turn.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use mock_runtime::{Device, Frame, Link, Record, Waiting, World};
use test_support::{Display, Dump, Home, Running};

use crate::picture::Picture;

const PATIENCE: Duration = Duration::from_secs(120);
const LONGEST_STEP_NS: i64 = 100_000_000;
const COUNTDOWN_SECONDS: f32 = 7.0;

/// A Steam Frame on which time stands still until a test lets it [`pass`](Play::pass).
pub fn frame_world() -> World {
    World { step_ns: Some(1), ..World::new(Device::steam_frame()) }
}

pub struct Play {
    pub world: World,
    /// All that the runtime has seen.
    pub records: Vec<Record>,
    pub game: Running,
    pub screen: Display,
    pub link: Link,
    sound: PathBuf,
}

/// Starting and ending.
impl Play {
    /// `settings` are lines of `vr.toml`. The eyes are small.
    pub fn start(world: World, arguments: &[&str], settings: &str) -> Play {
        Play::start_with(world, arguments, settings, &[])
    }

    pub fn start_with(
        world: World,
        arguments: &[&str],
        settings: &str,
        variables: &[(&str, &str)],
    ) -> Play {
        Play::start_after(world, arguments, settings, |_, command| {
            command.envs(variables.iter().copied());
        })
    }

    /// `prepare` has the last word on the runtime's files and on the command.
    pub fn start_after(
        world: World,
        arguments: &[&str],
        settings: &str,
        prepare: impl FnOnce(&Link, &mut Command),
    ) -> Play {
        let home = Home::new();
        let screen = Display::start();
        let link = Link::new(&home.folder());
        let sound = home.folder().join("sound");
        let mut command =
            if arguments.contains(&"--data") { home.command() } else { home.play(&screen) };
        command.env("DISPLAY", &screen.name);
        // The environment would win over the file.
        command.env_remove("WIPEOUT_VR_EYE_SIZE");
        command.args(arguments).envs(link.variables()).env_remove("SteamAppId");
        command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", &sound);
        prepare(&link, &mut command);
        let game = Running::start(home, command, &format!("{settings}\neye_size = 160"));
        Play { world, records: Vec::new(), game, screen, link, sound }
    }

    /// On the title, with the focus. Nothing is drawn unless asked for.
    pub fn title(world: World, settings: &str) -> Play {
        let mut play = Play::start(World { wants_frames: false, ..world }, &[], settings);
        play.until_focused();
        play
    }

    /// Just after the start of a race. Nothing is drawn unless asked for.
    pub fn racing(world: World, arguments: &[&str], settings: &str) -> Play {
        let circuit: &[_] = if arguments.contains(&"--race") { &[] } else { &["--race", "1"] };
        let arguments = [circuit, &["--seed", "1"], arguments].concat();
        let mut play = Play::start(World { wants_frames: false, ..world }, &arguments, settings);
        play.until_focused();
        play.draw();
        play.pass(COUNTDOWN_SECONDS);
        // The fly-over ended with a cut, whose fade begins at the next frame that is drawn.
        play.draw();
        play.pass(0.4);
        play
    }

    /// Serves the game until it ends.
    pub fn finish(&mut self) -> ExitStatus {
        let start = Instant::now();
        while self.turn_unless(|_| false).is_some() {
            assert!(start.elapsed() < PATIENCE, "the game does not end");
        }
        self.wait_without_turns()
    }

    pub fn wait_without_turns(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.game.exit_status() {
                assert!(!self.log().contains("GL error"));
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "the game does not end");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Moving on.
impl Play {
    /// None if the game has ended, or has written a log after which it will not come back to the runtime.
    pub fn turn_unless(&mut self, has_left: impl Fn(&str) -> bool) -> Option<Waiting> {
        let game = &mut self.game;
        let turn = self
            .link
            .turn(&self.world, || game.exit_status().is_none() && !has_left(&game.log()))?;
        let violation = turn.records.iter().find(|record| matches!(record, Record::Violation(_)));
        assert!(violation.is_none(), "{violation:?}");
        self.records.extend(turn.records);
        Some(turn.waiting)
    }

    #[track_caller]
    pub fn turn(&mut self) -> Waiting {
        self.turn_unless(|_| false).expect("the game has ended")
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Play, Waiting) -> bool) {
        let start = Instant::now();
        loop {
            let waiting = self.turn();
            if is_done(self, waiting) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "it never happened");
        }
    }

    /// Waits for one of the game's other threads, without drawing and without taking a core from it.
    #[track_caller]
    pub fn idle_until(&mut self, mut is_done: impl FnMut(&Play) -> bool) {
        let wanted_frames = std::mem::replace(&mut self.world.wants_frames, false);
        self.until(|play, _| {
            std::thread::sleep(Duration::from_millis(10));
            is_done(play)
        });
        self.world.wants_frames = wanted_frames;
    }

    pub fn until_focused(&mut self) {
        self.until(|play, waiting| {
            let state = play.records.iter().rev().find_map(|record| match record {
                Record::State(state) => Some(state.as_str()),
                Record::Call(call) if call == "xrDestroySession" => Some("gone"),
                _ => None,
            });
            waiting == Waiting::ForFrame && state == Some("FOCUSED")
        });
        // The controllers are identified a frame later.
        self.frames(2);
    }

    pub fn until_stereo(&mut self) {
        let start = Instant::now();
        while !self.draw().is_stereo() {
            assert!(start.elapsed() < PATIENCE, "no stereo frame came");
            self.pass(1.0);
        }
    }

    /// Until the last tenth of a second of sound is, or is not, silent.
    pub fn until_sound(&mut self, is_wanted: bool) {
        const TAIL_BYTES: usize = 20_000;
        self.idle_until(|play| {
            let sound = fs::read(&play.sound).unwrap_or_default();
            sound
                .last_chunk::<TAIL_BYTES>()
                .is_some_and(|tail| tail.iter().any(|byte| !matches!(byte, 0 | 0x80)) == is_wanted)
        });
    }

    #[track_caller]
    pub fn frame(&mut self) -> Frame {
        let from = self.records.len();
        let submitted = |play: &Play| {
            play.records[from..].iter().find_map(|record| {
                if let Record::Frame(frame) = record { Some(frame.clone()) } else { None }
            })
        };
        self.until(|play, _| submitted(play).is_some());
        submitted(self).unwrap()
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
        }
    }

    /// Lets time pass in the longest steps that the game takes whole.
    pub fn pass(&mut self, seconds: f32) {
        let step = self.world.step_ns;
        let mut left_ns = (f64::from(seconds) * 1e3).round() as i64 * 1_000_000;
        while left_ns > 0 {
            self.world.step_ns = Some(left_ns.min(LONGEST_STEP_NS));
            self.frame();
            left_ns -= LONGEST_STEP_NS;
        }
        self.world.step_ns = step;
    }
}

/// Acting.
impl Play {
    /// `input` is under `/user/hand/`.
    pub fn set(&mut self, input: &str, value: f32) {
        self.world.inputs.insert(format!("/user/hand/{input}"), value);
    }

    pub fn press(&mut self, input: &str) {
        for value in [1.0, 0.0] {
            self.set(input, value);
            self.frame();
        }
    }

    pub fn settings_text(&self) -> String {
        fs::read_to_string(self.game.file("vr.toml")).unwrap()
    }

    /// Saves the file as an editor would, and waits until the game has taken it in.
    pub fn write_settings(&mut self, text: &str) {
        let values = |text: &str| {
            wipeout_settings::SettingsFile::read(text.as_bytes(), &Default::default()).values
        };
        if values(text) != values(&self.settings_text()) {
            let edits = |play: &Play| play.log().matches("vr.toml was edited").count();
            let before = edits(self);
            fs::write(self.game.file("vr.toml"), text).unwrap();
            self.idle_until(|play| edits(play) > before);
            self.frames(2);
        }
    }

    pub fn edit(&mut self, key: &str, value: &str) {
        let text = self.settings_text();
        let line = text.lines().find(|line| line.starts_with(&format!("{key} ="))).unwrap();
        self.write_settings(&text.replace(&format!("\n{line}\n"), &format!("\n{key} = {value}\n")));
    }
}

/// Looking.
impl Play {
    pub fn log(&self) -> String {
        self.game.log()
    }

    /// How many calls had a name that begins so.
    pub fn calls(&self, name: &str) -> usize {
        self.records
            .iter()
            .filter(|record| matches!(record, Record::Call(call) if call.starts_with(name)))
            .count()
    }

    /// The next frame, drawn, without its pixels.
    pub fn draw(&mut self) -> Picture {
        let wanted_frames = std::mem::replace(&mut self.world.wants_frames, true);
        let layers = self.frame().layers;
        self.world.wants_frames = wanted_frames;
        Picture { layers }
    }

    pub fn picture(&mut self) -> Picture {
        self.world.captures = true;
        let picture = self.draw();
        self.world.captures = false;
        picture
    }

    /// The state of a dumped frame.
    pub fn state(&mut self) -> Dump {
        let path = self.game.ask_for_dump();
        let wanted_frames = std::mem::replace(&mut self.world.wants_frames, true);
        self.until(|_, _| {
            std::thread::sleep(Duration::from_millis(30));
            path.exists()
        });
        self.world.wants_frames = wanted_frames;
        self.game.home.dump()
    }

    /// Moves an input, and returns the pad codes that change, such as `A = 1`.
    pub fn pad_changes(&mut self, input: &str, value: f32) -> Vec<String> {
        let seen = self.log().len();
        self.set(input, value);
        self.frame();
        self.pad_changes_since(seen)
    }

    pub fn pad_changes_since(&self, log_length: usize) -> Vec<String> {
        self.log()[log_length..]
            .lines()
            .filter_map(|line| line.strip_prefix("[vr] pad: "))
            .map(String::from)
            .collect()
    }

    /// The strengths and milliseconds of the pulses during `act`, each of which must reach both hands.
    pub fn pulses(&mut self, act: impl FnOnce(&mut Play)) -> Vec<(f32, i64)> {
        let from = self.records.len();
        act(self);
        let [left, right] = [0, 1].map(|hand| {
            let pulses = self.records[from..].iter().filter_map(|record| match record {
                Record::Pulse(pulse) if pulse.hand == hand && pulse.frequency == 0.0 => {
                    Some((pulse.amplitude, pulse.duration_ns / 1_000_000))
                }
                _ => None,
            });
            pulses.collect::<Vec<_>>()
        });
        assert_eq!(left, right);
        left
    }
}
