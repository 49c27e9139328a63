//! The game, running while a test watches.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use glam::Vec3;

use super::{Dump, Home};

pub struct Running {
    process: Child,
    pub home: Home,
}

impl Running {
    /// `settings` are lines of `vr.toml`.
    pub fn start(home: Home, command: Command, settings: &str) -> Running {
        fs::write(home.folder().join("vr.toml"), format!("version = 2\n[vr]\n{settings}\n"))
            .unwrap();
        Running::spawn(home, command)
    }

    /// Starts in `home` as it is. The log also tells each change of the VR controllers, and each road that is loaded.
    pub fn spawn(home: Home, mut command: Command) -> Running {
        let log =
            File::options().create(true).append(true).open(home.folder().join("log")).unwrap();
        command
            .env("RUST_LOG", "info,vr_xr::input::pad=debug,wipeout_vr::play::loader=debug")
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        Running { process: command.spawn().unwrap(), home }
    }

    /// A file in the user folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.home.folder().join(name)
    }

    /// Both output streams so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.file("log")).unwrap()).into_owned()
    }

    pub fn signal(&self, name: &str) {
        let id = self.process.id().to_string();
        assert!(Command::new("kill").args(["-s", name, &id]).status().unwrap().success());
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().unwrap()
    }

    pub fn resident_kilobytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let mut words = status.split_whitespace().skip_while(|word| *word != "RssAnon:");
        words.nth(1).unwrap().parse().unwrap()
    }

    /// Asks for a dump, and returns the file whose arrival says that it is done.
    pub fn ask_for_dump(&self) -> PathBuf {
        let state = self.file("vr-dumps/vr-state.txt");
        let _ = fs::remove_file(&state);
        self.signal("USR1");
        state
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            eprintln!("The game's log:\n{}", self.log());
        }
    }
}

impl Dump {
    /// The rest of the line that begins with `record` and a space.
    #[track_caller]
    pub fn line(&self, record: &str) -> &str {
        let rest = self.state.lines().find_map(|line| line.strip_prefix(record)?.strip_prefix(' '));
        rest.unwrap_or_else(|| panic!("no {record} in\n{}", self.state))
    }

    pub fn number(&self, line: &str, key: &str) -> f32 {
        self.numbers(line, key)[0]
    }

    pub fn point(&self, line: &str, key: &str) -> Vec3 {
        Vec3::from_slice(&self.numbers(line, key))
    }

    pub fn is_paused(&self) -> bool {
        self.number("game", "paused") == 1.0
    }

    pub fn race_time(&self) -> f32 {
        self.number("game", "race_time")
    }

    pub fn recentres(&self) -> u32 {
        self.number("recentre", "applied") as u32
    }

    /// In game units.
    pub fn eye(&self, eye: usize) -> Vec3 {
        self.point(&format!("eye{eye} game"), "position")
    }

    pub fn draw_calls(&self) -> u32 {
        self.line("commands").rsplit(' ').next().unwrap().parse().unwrap()
    }
}
