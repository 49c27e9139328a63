//! Scenario files as people write them, rightly and wrongly.

use crate::{assert_refused, in_tests, run};
use std::fs;

fn sample() -> String {
    fs::read_to_string(in_tests("traces/weapon-shield.toml")).unwrap()
}

fn simulate(scenario: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my race.toml"), scenario).unwrap();
    run(&[&"simulate", &folder.path().join("my race.toml")])
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = simulate(sample());
    assert!(clean.is_ok());
    for variant in [
        format!("\u{feff}{}", sample().replace('\n', "\r\n")),
        sample().replace(".0,", ",").replace("rate = 120", "rate = 120.0"),
        sample().replace("ships = [1, 7]", "ships = [7, 1]"),
    ] {
        assert_eq!(simulate(variant), clean);
    }
}

#[test]
fn a_mistake_is_named() {
    for (right, wrong, complaint) in [
        ("altima", "ultima", "karbonis"),
        ("view =", "veiw =", "line 6"),
        ("pilot = 7", "pilot = 8", "pilot is 8 and must be from 0 to 7"),
        ("rate = 120", "rate = 0", "rate is 0"),
        ("rate = 120", "rate = nan", "rate is NaN"),
        ("rate = 120\n", "", "rate"),
        ("frames = 1729", "frames = 4000000000", "to 1000000"),
        ("random = 0.89", "random = 1.0", "below 1"),
        ("every = 6", "every = 0", "print.every"),
        ("ships = [1, 7]", "ships = [9]", "print.ships"),
        ("fire = 1.0", "fire = 2.0", "entry 1 of inputs, fire is 2"),
        ("section = 274", "section = 326", "from 0 to 325"),
        ("49122.0", "inf", "position"),
        ("pace = 700.0", "thrust = 700.0", "entry 2 of place, an opponent must have a pace"),
        ("\"turbo\"", "\"laser\"", "electro_bolt"),
        ("frame = 841", "frame = 41", "countdown"),
    ] {
        assert!(sample().contains(right));
        assert_refused(simulate(sample().replacen(right, wrong, 1)), &["my race.toml", complaint]);
    }
}

#[test]
fn what_is_no_scenario_is_refused() {
    assert_refused(simulate([0xff, 0xfe, b'a', 0]), &["my race.toml", "UTF-8"]);
    assert_refused(simulate(vec![b'#'; 5 << 20]), &["my race.toml", "4 MiB"]);
    assert_refused(run(&[&"simulate", &"absent.toml"]), &["absent.toml"]);
}
