use assets_layout::Class;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wipeout_game::save::{Entry, Name, RecordKey, Table, Time};
use wipeout_game::{Button, Column, FlightAction, Save, SaveError};
use wipeout_race::Walls;
use wipeout_settings::Percent;

/// Every later release must read this file.
const VERSION_1: &str = include_str!("save-version-1.toml");
const KEY: RecordKey =
    RecordKey { class: Class::RAPIER, circuit: 2, table: Table::TimeTrial, walls: Walls::Glancing };

fn entry(name: &str, seconds: f64) -> Entry {
    Entry { name: Name::new(name), time: Time::from_seconds(seconds) }
}

fn version_1() -> Save {
    let mut save = Save { name: Name::new("ZOE"), ..Save::default() };
    save.options.music_volume = Percent(80);
    save.options.full_screen = true;
    save.bindings.bind(FlightAction::Fire, Button::LEFT_TRIGGER);
    let progress = save.progress_mut("retail");
    progress.unlocks.rapier_class = true;
    progress.records_mut(KEY).enter_lap(Time::from_seconds(41.207));
    progress.records_mut(KEY).enter(entry("ZOE", 128.5));
    progress.records_mut(KEY).enter(entry("AL", 131.042));
    save
}

#[test]
fn version_1_reads_and_writes_as_documented() {
    assert_eq!(Save::from_toml(VERSION_1.as_bytes()), Ok(version_1()));
    assert_eq!(version_1().to_toml(), VERSION_1);
}

#[test]
fn a_save_as_people_edit_it_means_the_same() {
    for edited in [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n"),
        format!("# mine\n\n{}", VERSION_1.trim_end()),
        VERSION_1.replace('"', "'").replace(" = ", "\t=  "),
        VERSION_1.replace("\"on\"", "true").replace("\"off\"", "false"),
        VERSION_1.replace("= 80", "= \"80%\"").replace("= 60", "= 61.5"),
        VERSION_1
            .replace("LTRIG", "ltrig")
            .replace("ZOE", "zoe")
            .replace("\"rapier\"", "\"Rapier \""),
        VERSION_1.replace("\"native\"", "\"720p\"").replace("\"DPUP\"", "\"no such button\""),
    ] {
        assert_eq!(Save::from_toml(edited.as_bytes()), Ok(version_1()), "{edited}");
    }
}

#[test]
fn one_button_typed_for_two_actions_serves_the_first() {
    let bindings = Save::from_toml(VERSION_1.replace("LTRIG", "A").as_bytes()).unwrap().bindings;
    let bound = [FlightAction::Thrust, FlightAction::Fire]
        .map(|action| bindings.get(action, Column::Joystick));
    assert_eq!(bound, [Some(Button::A), Some(Button::X)]);
}

#[test]
fn damage_is_named_and_never_read_as_fewer_records() {
    for (damaged, named) in [
        (String::new(), "version"),
        (VERSION_1.replace("times", "tims"), "tims"),
        (VERSION_1.replace("128.5", "-3.0"), "-3"),
        (VERSION_1.replace("128.5", "nan"), "NaN"),
        (VERSION_1.replace("circuit = 3", "circuit = 0"), "line 36"),
        (VERSION_1.replace("\"rapier\"", "\"phantom\""), "phantom"),
        (VERSION_1[..VERSION_1.len() - 9].to_owned(), "line 40"),
        (VERSION_1.to_owned() + &" ".repeat(Save::MAX_BYTES), "larger"),
    ] {
        let error = Save::from_toml(damaged.as_bytes()).unwrap_err();
        assert!(matches!(&error, SaveError::Damaged(cause) if cause.contains(named)), "{error}");
    }
    assert_eq!(Save::from_toml(b"version = 2\nnews = true"), Err(SaveError::Newer(2)));
}

#[test]
fn merging_keeps_the_records_unlocks_and_changes_of_both() {
    let base = version_1();
    let mut ours = base.clone();
    let mut theirs = base.clone();
    ours.progress_mut("retail").records_mut(KEY).enter(entry("US", 130.0));
    ours.options.music_volume = Percent(10);
    theirs.progress_mut("retail").records_mut(KEY).enter(entry("THM", 120.0));
    theirs.progress_mut("retail").records_mut(KEY).enter_lap(Time::from_seconds(39.0));
    theirs.progress_mut("builtin").unlocks.bonus_circuit = true;
    theirs.options.effects_volume = Percent(20);
    ours.merge(&base, &theirs);

    let records = ours.packs["retail"].records(KEY).unwrap();
    assert_eq!(
        records.times(),
        [entry("THM", 120.0), entry("ZOE", 128.5), entry("US", 130.0), entry("AL", 131.042)]
    );
    assert_eq!(records.lap, Some(Time::from_seconds(39.0)));
    assert!(
        ours.packs["builtin"].unlocks.bonus_circuit && !ours.packs["retail"].unlocks.bonus_circuit
    );
    assert_eq!(
        [ours.options.music_volume, ours.options.effects_volume],
        [Percent(10), Percent(20)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_garbled_save_is_refused_or_can_be_stored_again(place in 0..VERSION_1.len(), byte in any::<u8>()) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[place] = byte;
        if let Ok(save) = Save::from_toml(&bytes) {
            prop_assert_eq!(Save::from_toml(save.to_toml().as_bytes()), Ok(save));
        }
    }
}
