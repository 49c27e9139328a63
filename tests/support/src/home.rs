use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Display, Picture};

/// A player's private folders.
pub struct Home(TempDir);

/// What `vr-dumps/` holds.
pub struct Dump {
    folder: PathBuf,
    pub state: String,
}

impl Default for Home {
    fn default() -> Self {
        Self::new()
    }
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The user folder, made if it is missing.
    pub fn folder(&self) -> PathBuf {
        let folder = self.0.path().join("WipEoutVR");
        fs::create_dir_all(&folder).unwrap();
        folder
    }

    /// The real binary, silent, with small eyes, and blind to the settings of whoever runs the tests.
    pub fn command(&self) -> Command {
        let mut command = Command::new(super::program());
        for (name, _) in std::env::vars_os()
            .filter(|(name, _)| name.to_string_lossy().starts_with("WIPEOUT_VR_"))
        {
            command.env_remove(name);
        }
        command
            .env("XDG_DATA_HOME", self.0.path())
            .env("XDG_CACHE_HOME", self.0.path().join("cache"))
            .env("SDL_AUDIODRIVER", "dummy")
            .env("WIPEOUT_VR_EYE_SIZE", "256");
        command
    }

    /// The same, on `display` and the test data.
    pub fn play(&self, display: &Display) -> Command {
        let mut command = self.command();
        command
            .env("DISPLAY", &display.name)
            .env("SDL_VIDEODRIVER", "x11")
            .arg("--data")
            .arg(super::path("data"));
        command
    }

    /// Runs a command that must succeed without a GL error, and gives its log.
    pub fn run(command: &mut Command) -> String {
        let output = command.output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(
            output.status.success() && !log.contains("GL error"),
            "{command:?} gave {}:\n{log}",
            output.status
        );
        log
    }

    pub fn dump(&self) -> Dump {
        let folder = self.folder().join("vr-dumps");
        Dump {
            state: fs::read_to_string(folder.join("vr-state.txt")).expect("a dump was written"),
            folder,
        }
    }
}

impl Dump {
    pub fn picture(&self, name: &str) -> Picture {
        Picture::open(&self.folder.join(name))
    }

    /// The numbers after `key=` on the first line that starts with `line`.
    pub fn numbers(&self, line: &str, key: &str) -> Vec<f32> {
        let found = self.state.lines().find(|text| text.trim_start().starts_with(line));
        let value = found.and_then(|text| {
            text.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
        });
        let value =
            value.unwrap_or_else(|| panic!("no {key}= on a line {line:?} in\n{}", self.state));
        value.split([',', 'x']).map(|number| number.parse().unwrap()).collect()
    }
}
