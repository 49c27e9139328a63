//! The `simulate` and `replay` commands, and the sound and files of a race, through the real binary.

mod compare;
mod pictures;
mod playing;
mod replays;
mod scenarios;
mod traces;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use test_support::path as in_tests;

/// Runs the program on the test data with no display. Gives what it printed, or its error.
fn run(arguments: &[&dyn AsRef<OsStr>]) -> Result<String, String> {
    run_on(&in_tests("data"), arguments)
}

fn run_on(data: &Path, arguments: &[&dyn AsRef<OsStr>]) -> Result<String, String> {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wipeout-vr"));
    command.env_clear().env("XDG_DATA_HOME", home.path()).args(arguments).arg("--data").arg(data);
    let output = command.output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "the user folder was written to");
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

/// Checks that an error is one line that holds all of `parts`.
#[track_caller]
fn assert_refused(result: Result<String, String>, parts: &[&str]) {
    let error = result.expect_err("it should have been refused");
    assert!(
        error.lines().count() == 1 && parts.iter().all(|part| error.contains(part)),
        "{parts:?} not in: {error}"
    );
}
