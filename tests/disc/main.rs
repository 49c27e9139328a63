//! Importing and checking with the real program.

mod commands;
mod interruptions;
mod own_data;
mod playing;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty home, without a headset.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        // In memory, as hundreds of imports each wait for the disk.
        Self(tempfile::tempdir_in("/dev/shm").unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn user_folder(&self) -> PathBuf {
        self.path().join("WipEoutVR")
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path())
            .env("XDG_DATA_HOME", self.path())
            .env("XR_RUNTIME_JSON", self.path().join("none"));
        command
    }

    /// What the program printed: its output if it succeeded, and else that and its errors.
    fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<String, String> {
        let output = self.command(test_support::program()).args(arguments).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!errors.contains("panicked"), "{errors}");
        if output.status.success() { Ok(out) } else { Err(out + &errors) }
    }
}
