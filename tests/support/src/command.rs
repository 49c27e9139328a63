//! The commands that need no display.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// Runs the program on `data`, in a home that must stay empty. Gives what it printed, or its error.
pub fn run_on(data: &Path, arguments: &[&dyn AsRef<OsStr>]) -> Result<String, String> {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(crate::program());
    command.env_clear().env("XDG_DATA_HOME", home.path()).args(arguments).arg("--data").arg(data);
    let output = command.output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "the user folder was written to");
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}
