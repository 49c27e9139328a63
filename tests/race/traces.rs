//! What the original game does in 52 scenarios.

use crate::compare::{Judge, Tolerance, rows};
use crate::{in_tests, run};
use std::fs;

/// Our rescues are not the original's, so these are judged up to the moment that theirs begins.
const RESCUES: [&str; 2] = ["jump-missed", "off-track-rescue"];

fn load(name: &str) -> (Judge, String) {
    let read =
        |extension| fs::read_to_string(in_tests(&format!("traces/{name}.{extension}"))).unwrap();
    (toml_edit::de::from_str(&read("toml")).unwrap(), read("csv"))
}

fn check(name: &str) -> Result<(), String> {
    let (mut judge, expected) = load(name);
    let actual = run(&[&"simulate", &in_tests(&format!("traces/{name}.toml"))])?;
    assert_eq!(actual.lines().next(), expected.lines().next());
    let (mut expected, mut actual) = (rows(&expected), rows(&actual));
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

#[test]
fn every_trace_passes() {
    let files = fs::read_dir(in_tests("traces"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> =
        files.filter_map(|file| Some(file.strip_suffix(".toml")?.to_owned())).collect();
    assert_eq!(names.len(), 52);
    let failures: Vec<_> =
        names.iter().filter_map(|name| Some((name, check(name).err()?))).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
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
        let (expected, mut actual) = (rows(&trace), rows(&trace));
        assert_eq!(judge.compare(&expected, &actual), Ok(()));
        actual[50].0.insert(column, value);
        assert!(judge.compare(&expected, &actual).unwrap_err().starts_with(complaint), "{column}");
    }
}
