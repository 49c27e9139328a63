//! What the original game does in 52 scenarios. Each file in `tests/traces/` is a test.

mod compare;

use std::fs;

use libtest_mimic::{Arguments, Trial};
use test_support::{path as in_tests, run_on};

use crate::compare::{Judge, Tolerance, rows};

const SCENARIOS: usize = 52;
/// Our rescues are not the original's, so these are judged up to the moment that theirs begins.
const RESCUES: [&str; 2] = ["jump-missed", "off-track-rescue"];

fn main() {
    let mut trials = Vec::new();
    for entry in fs::read_dir(in_tests("traces")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if let Some(name) = file.strip_suffix(".toml").map(str::to_owned) {
            trials.push(Trial::test(name.clone(), move || Ok(check(&name)?)));
        }
    }
    assert_eq!(trials.len(), SCENARIOS);
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    trials.push(Trial::test("the_comparison_notices_each_kind_of_difference", || {
        the_comparison_notices_each_kind_of_difference();
        Ok(())
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn load(name: &str) -> (Judge, String) {
    let read =
        |extension| fs::read_to_string(in_tests(&format!("traces/{name}.{extension}"))).unwrap();
    (toml_edit::de::from_str(&read("toml")).unwrap(), read("csv"))
}

fn check(name: &str) -> Result<(), String> {
    let (mut judge, expected) = load(name);
    let actual =
        run_on(&in_tests("data"), &[&"simulate", &in_tests(&format!("traces/{name}.toml"))])?;
    assert_eq!(actual.lines().next(), expected.lines().next());
    let mut expected = rows(&expected);
    let mut actual = rows(&actual);
    if RESCUES.contains(&name) {
        let begins = expected.iter().position(|row| row.0["rescue"] == "1").unwrap();
        assert_eq!(actual[begins].0["rescue"], "1", "{name}");
        expected.truncate(begins);
        actual.truncate(begins);
    }
    judge.compare(&expected, &actual)?;

    // The scenarios' own tolerances let a small constant, such as the height of a camera, be 2% wrong. These do not.
    if judge.tolerance.position.is_some() {
        let position = Some(if name == "opponent-tactics" { 0.5 } else { 0.1 });
        judge.tolerance = Tolerance { position, camera_position: position, ..judge.tolerance };
    }
    judge.compare(&expected, &actual)
}

fn the_comparison_notices_each_kind_of_difference() {
    for (name, column, value, complaint) in [
        ("camera-chase", "y", "99999", "position"),
        ("camera-chase", "roll", "3", "angle"),
        ("camera-chase", "camera_z", "1", "camera_position"),
        ("camera-chase", "camera_yaw", "9", "camera_angle"),
        ("camera-chase", "section", "999", "section"),
        ("camera-chase", "shielded", "1", "shielded"),
        ("camera-chase", "frame", "1", "the rows"),
        ("race-venom", "lap", "4", "ship"),
    ] {
        let (judge, trace) = load(name);
        let expected = rows(&trace);
        let mut actual = rows(&trace);
        assert_eq!(judge.compare(&expected, &actual), Ok(()));
        actual[50].0.insert(column, value);
        assert!(judge.compare(&expected, &actual).unwrap_err().starts_with(complaint), "{column}");
    }
}
