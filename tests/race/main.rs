//! The `simulate` and `replay` commands, and the sound and files of a race, through the real binary.

mod pictures;
mod playing;
mod replays;
mod scenarios;

use std::ffi::OsStr;

use test_support::{path as in_tests, run_on};

/// Runs the program on the test data with no display. Gives what it printed, or its error.
fn run(arguments: &[&dyn AsRef<OsStr>]) -> Result<String, String> {
    run_on(&in_tests("data"), arguments)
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
