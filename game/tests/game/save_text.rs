use assets_layout::Class;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use test_support::player::{PACK, record_key};
use wipeout_game::save::{Championship, Entry, MenuPlace, Name, RecordKey, Standing, Table, Time};
use wipeout_game::{Button, Column, FlightAction, Save, SaveError};
use wipeout_race::Walls;
use wipeout_settings::Percent;

/// Every later release must read these files.
const VERSION_1: &str = include_str!("save-version-1.toml");
const VERSION_2: &str = include_str!("save-version-2.toml");
const PLACE: MenuPlace =
    MenuPlace { class: Class::RAPIER, circuit: 2, table: Table::TimeTrial, walls: Walls::Glancing };

fn entry(name: &str, seconds: f64) -> Entry {
    Entry { name: Name::new(name), time: Time::from_seconds(seconds) }
}

fn version_1() -> Save {
    let mut save = Save { name: Name::new("ZOE"), ..Save::default() };
    save.options.music_volume = Percent(80);
    save.options.full_screen = true;
    save.bindings.bind(FlightAction::Fire, Button::LEFT_TRIGGER);
    let progress = save.progress_mut("retail");
    progress.unlocks.insert("rapier_class".into());
    let records = progress.unplaced.entry(PLACE).or_default();
    records.enter_lap(Time::from_seconds(41.207));
    records.enter(entry("ZOE", 128.5));
    records.enter(entry("AL", 131.042));
    save
}

fn key() -> RecordKey {
    RecordKey { walls: PLACE.walls, ..record_key(PLACE.circuit, PLACE.class, PLACE.table) }
}

fn version_2() -> Save {
    let mut save = Save { chosen_pack: Some("packs/mine".into()), ..version_1() };
    assert!(save.place_records(&PACK));
    let table = std::array::from_fn(|pilot| Standing { pilot, points: 14 - 2 * pilot as u32 });
    let championship = Championship { pilot: 1, round: 2, lives: 3, table };
    save.progress_mut("retail").championships.insert("rapier".into(), championship);
    save
}

/// The save, and the lines of its slips.
fn read(text: &str) -> (Save, Vec<usize>) {
    let (save, slips) = Save::from_toml(text.as_bytes()).unwrap();
    (save, slips.iter().map(|slip| slip.line).collect())
}

#[test]
fn each_version_reads_as_documented_and_the_newest_is_written() {
    assert_eq!(read(VERSION_1), (version_1(), vec![]));
    assert_eq!(read(&version_1().to_toml()), (version_1(), vec![]));
    assert_eq!(version_2().to_toml(), VERSION_2);
    assert_eq!(read(VERSION_2), (version_2(), vec![]));
}

#[test]
fn older_records_move_to_their_roads_only_with_their_own_pack() {
    let mut save = version_1();
    let mut other = PACK.clone();
    other.id = "other".into();
    assert!(!save.place_records(&other) && save == version_1());
    assert!(save.place_records(&PACK));
    assert_eq!(
        save.records,
        [(key(), version_1().packs["retail"].unplaced[&PLACE].clone())].into()
    );
    assert!(save.packs["retail"].unplaced.is_empty());
}

#[test]
fn the_lap_of_a_short_ring_does_not_become_the_record_of_a_long_circuit() {
    let mut edited = PACK.clone();
    edited.id = "overglide-edited".into();
    for (lap, is_placed) in [("41.207", true), ("10.0", false)] {
        let (mut save, _) = read(&VERSION_1.replace("retail", &edited.id).replace("41.207", lap));
        assert_eq!(save.place_records(&edited), is_placed);
        assert_eq!(save.packs[&edited.id].unplaced.is_empty(), is_placed);
    }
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
        VERSION_1.replace("\"on\"", "on").replace("\"ZOE\"\n", "ZOE # me\n"),
        VERSION_1.replace("view = { key = \"A\", pad = \"Y\" }", "view = \"A\""),
        VERSION_1.replace("[packs.retail]", "[Packs.Retail").replace("records]]", "records]"),
        VERSION_1.replace("[[\"ZOE\", 128.5], ", "[\n  [\"ZOE\", 128.5], # first\n"),
        VERSION_1.replace("version = 1\n", ""),
    ] {
        assert_eq!(read(&edited), (version_1(), vec![]), "{edited}");
    }
    let bindings = read("[controls]\nfire = \"Q\"").0.bindings;
    assert_eq!(bindings.get(FlightAction::Fire, Column::Keyboard), Some(Button::letter(b'Q')));
    assert_eq!(bindings.get(FlightAction::Fire, Column::Joystick), Some(Button::X));
}

#[test]
fn one_button_typed_for_two_actions_serves_the_first() {
    let bindings = read(&VERSION_1.replace("LTRIG", "A")).0.bindings;
    let bound = [FlightAction::Thrust, FlightAction::Fire]
        .map(|action| bindings.get(action, Column::Joystick));
    assert_eq!(bound, [Some(Button::A), Some(Button::X)]);
}

#[test]
fn a_slip_costs_only_its_own_line_and_is_kept_as_a_comment() {
    for (sound, slip) in [
        ("\"native\"", "\"720p\""),
        ("music_volume", "musik_volume"),
        ("fire = {", "fire = "),
        ("fire = {", "fire {"),
        ("41.207", "-3.0"),
        ("41.207", "nan"),
        ("41.207", "41,207"),
        ("131.042]]", "131.042]"),
        (".times", ".tims"),
        ("glancing.lap", "rubber.lap"),
        ("lives = 3", "lives = 0"),
        (", [7, 0]]", "]"),
        ("[7, 0]]", "[7, 0, 1]]"),
    ] {
        let text = VERSION_2.replacen(sound, slip, 1);
        let line = VERSION_2[..VERSION_2.find(sound).unwrap()].matches('\n').count();
        let mut others: Vec<&str> = text.lines().collect();
        let slipped = others.remove(line);
        assert_eq!(read(&text), (read(&others.join("\n")).0, vec![line + 1]), "{slipped}");

        let (save, slips) = Save::from_toml(text.as_bytes()).unwrap();
        let rewritten = save.to_toml_over(text.as_bytes(), &slips);
        assert!(rewritten.contains(&format!("# not understood: {slipped}\n")), "{rewritten}");
        assert_eq!(read(&rewritten), (save, vec![]));
    }
}

#[test]
fn a_list_of_the_wrong_length_is_named_and_keeps_its_sound_entries() {
    for times in [
        "[\"AL\", 131, 42]]",
        "[\"AL\"]]",
        "['A', 131], ['B', 132], ['C', 133], ['D', 134], ['E', 135]]",
    ] {
        let (save, slips) = read(&VERSION_2.replace("[\"AL\", 131.042]]", times));
        assert_eq!((slips.len(), save.records[&key()].times()[0]), (1, entry("ZOE", 128.5)));
    }
}

#[test]
fn what_follows_an_unreadable_header_lands_in_no_other_table() {
    let (save, slips) = read(&format!("{VERSION_2}[roads 77]\ntime_trial.glancing.lap = 1.0\n"));
    assert_eq!((save, slips.len()), (version_2(), 2));
}

#[test]
fn comments_stay_with_their_lines() {
    let commented = format!("# top\n{VERSION_2}# end\n")
        .replace("[controls]", "# mine\n[controls]")
        .replace("41.207", "41.207 # at last");
    let mut save = version_2();
    save.name = Name::new("NEW");
    let rewritten = save.to_toml_over(commented.as_bytes(), &[]);
    let expected = commented.replacen("ZOE", "NEW", 1).replace(" # at last", "");
    assert_eq!(
        rewritten,
        expected.replace("time_trial.glancing.lap", "# at last\ntime_trial.glancing.lap")
    );
    assert_eq!(save.to_toml_over(rewritten.as_bytes(), &[]), rewritten);
}

#[test]
fn only_what_is_no_save_at_all_or_a_newer_one_is_refused() {
    for damaged in
        [String::new(), "\0\u{1}".into(), VERSION_1.to_owned() + &" ".repeat(Save::MAX_BYTES)]
    {
        assert!(matches!(Save::from_toml(damaged.as_bytes()), Err(SaveError::Damaged(_))));
    }
    assert_eq!(Save::from_toml(b"version = 3\nnews = true"), Err(SaveError::Newer(3)));
}

#[test]
fn a_change_carries_its_additions_and_deletions_and_spares_the_rest() {
    let before = version_2();
    let mut ours = before.clone();
    ours.records_mut(key()).enter(entry("US", 130.0));
    ours.records_mut(key()).enter_lap(Time::from_seconds(38.0));
    ours.options.music_volume = Percent(10);
    let mut after = before.clone();
    after.records_mut(key()).enter(entry("THM", 120.0));
    after.records_mut(key()).remove(entry("AL", 131.042));
    after.records_mut(key()).enter_lap(Time::from_seconds(39.0));
    after.progress_mut("other").unlocks.insert("bonus_circuit".into());
    after.progress_mut("retail").championships.clear();
    after.options.effects_volume = Percent(20);
    ours.apply_change(&before, &after);

    let records = &ours.records[&key()];
    assert_eq!(records.times(), [entry("THM", 120.0), entry("ZOE", 128.5), entry("US", 130.0)]);
    assert_eq!(records.lap, Some(Time::from_seconds(38.0)));
    assert_eq!(ours.packs, after.packs);
    assert_eq!(
        [ours.options.music_volume, ours.options.effects_volume],
        [Percent(10), Percent(20)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_garbled_save_is_refused_or_can_be_stored_again(is_old: bool, place: prop::sample::Index, byte: u8) {
        let mut bytes = if is_old { VERSION_1 } else { VERSION_2 }.as_bytes().to_vec();
        *place.get_mut(&mut bytes) = byte;
        if let Ok((save, slips)) = Save::from_toml(&bytes) {
            prop_assert_eq!(read(&save.to_toml_over(&bytes, &slips)), (save, vec![]));
        }
    }
}
