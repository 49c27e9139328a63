//! Files as the C port writes them and as people type them.

use wipeout_settings::{CockpitBank, HudMode, Msaa, Settings, SettingsTable, StoredIn};

use crate::{fresh_text, read};

/// Checks the values, the notes, that each line's text survives mending, and that the mended file is final.
#[track_caller]
fn check(text: &str, expected: Settings, notes: &[&str]) -> String {
    let file = read(text);
    assert_eq!(file.values, expected, "{text}");
    assert_eq!(file.notes.len(), notes.len(), "{:?}", file.notes);
    for (note, expected) in file.notes.iter().zip(notes) {
        assert!(note.contains(expected), "{note:?} lacks {expected:?}");
    }
    let mended = String::from_utf8(file.mended()).unwrap();
    for word in text.trim_start_matches('\u{feff}').split([' ', '=', '\r', '\n']) {
        assert!(mended.contains(word), "{word:?} was lost from:\n{mended}");
    }
    let again = read(&mended);
    assert_eq!(again.values, expected);
    assert!(
        again.notes.iter().all(|note| note.contains("unknown key") || note.contains("no effect")),
        "{:?}",
        again.notes
    );
    assert_eq!(again.mended(), mended.as_bytes());
    mended
}

fn far_and_soft() -> Settings {
    Settings { hud_mode: HudMode::Far, haptics: 0.25, cockpit: false, ..Settings::default() }
}

#[test]
fn a_fresh_file_is_toml_with_every_key_and_its_comment() {
    let text = fresh_text();
    let document: toml_edit::DocumentMut = text.parse().unwrap();
    assert_eq!(document["version"].as_integer(), Some(2));
    let keys = Settings::keys_in(StoredIn::SettingsFile);
    assert_eq!(document["vr"].as_table().unwrap().len(), keys.iter().count());
    assert_eq!(document["vr"]["world_scale"].as_integer(), Some(88));
    assert!(keys.iter().all(|key| text.contains(key.help())));
    assert_eq!(check(&text, Settings::default(), &[]), text);
}

#[test]
fn every_way_of_typing_gives_the_same_settings() {
    for text in [
        "version = 2\n[vr]\nhud_mode = \"far\"\nhaptics = 0.25\ncockpit = false\n",
        "\u{feff}[vr]\nhud_mode = far\nhaptics = .25\ncockpit = no",
        "version = 2\r\n\r\n[vr] # mine\r\nhud_mode = far # yes\r\nhaptics = 0.25\r\ncockpit = 0\r\n",
        "[VR]\nHUD_Mode = FAR\nHaptics = '0.25'\nCOCKPIT = \"Off\"\n",
        "[ vr ]\n\thud_mode=Far  \n  haptics\t=\t0,25\n\"cockpit\" = FALSE\n",
        "hud_mode = “far”\nhaptics = +2.5e-1\ncockpit\u{a0}=\u{a0}off\n",
        "vr.hud_mode = far\nvr.haptics = \"0,250\"\nvr.cockpit = off\n",
    ] {
        let mended = check(text, far_and_soft(), &[]);
        assert!(
            text.lines().all(|line| mended.contains(line.trim_start_matches('\u{feff}'))),
            "{mended}"
        );
    }
}

#[test]
fn the_c_ports_file_keeps_its_bytes_and_gains_the_new_keys() {
    let text = "# VR settings\nversion = 2\n\n[vr]\n# units\nworld_scale = 88.000\nturn_mode = \"snap\"\nsnap_angle = 45\n\
                roomscale = true\ndiag_two_handed = false\ncockpit = yes\ncockpit_bank = follow\nrefresh_rate = 90\n";
    let expected =
        Settings { cockpit_bank: CockpitBank::Follow, refresh_rate: 90, ..Settings::default() };
    let mended = check(text, expected, &[]);
    assert!(mended.starts_with(text) && mended.contains("\nmsaa = \"auto\"\n"));
    assert!(!fresh_text().contains("turn_mode"));
}

#[test]
fn line_endings_and_the_byte_order_mark_stay() {
    let mended = check(
        "\u{feff}[vr]\r\nmsaa = 4\r\n",
        Settings { msaa: Msaa::Four, ..Settings::default() },
        &[],
    );
    assert!(mended.starts_with("\u{feff}version = 2\r\n[vr]\r\n"));
    assert_eq!(mended.matches('\n').count(), mended.matches("\r\n").count());
}

#[test]
fn other_encodings_are_read() {
    let utf16: Vec<u8> =
        "\u{feff}[vr]\r\nhud_mode = far\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).values.hud_mode, HudMode::Far);
    assert_eq!(read("# mine\r[vr]\rhud_mode = far\r").values.hud_mode, HudMode::Far);
    let mended =
        read(b"version = 2\n[vr]\n# gr\xf6\xdfer\nhud_scale = 900 # f\xfcr mich\n").mended();
    assert!(mended.starts_with(
        b"version = 2\n[vr]\n# gr\xf6\xdfer\nhud_scale = 200 # was 900 # f\xfcr mich\n"
    ));
}

#[test]
fn each_repair_names_line_key_and_value_used() {
    let text = "version = 2\n[vr]\nhud_scale = 500\neye_size = 1000.6\nhud_mode = sideways\nhaptics = nan\ncockpit =\ndump_frame = 2,160\n";
    let notes = [
        "line 3: hud_scale = 500 is not among the values allowed (50 to 200); using 200",
        "line 4: eye_size = 1000.6 is not among the values allowed (0 to 4096); using 1001",
        "line 5: hud_mode = sideways cannot be used (near, far, leash); using \"near\"",
        "line 6: haptics = nan cannot be used (0 to 1); using 0.6",
        "line 7: cockpit =  cannot be used (true, false); using true",
        "line 8: dump_frame = 2,160 cannot be used",
    ];
    check(text, Settings { hud_scale: 200.0, eye_size: 1001, ..Settings::default() }, &notes);
}

#[test]
fn a_repeated_key_or_a_broken_line_does_not_cost_the_rest() {
    let text = "[vr]\nhud_mode = far\nhud_mode = leash\nhud_scale 120\nhaptics = 0.25\nnote = \"open\n[vr\ncockpit = off\n";
    let notes = [
        "line 3: hud_mode is already set on line 2",
        "line 4: this is not",
        "line 6: unknown key",
        "line 7: ",
    ];
    check(text, far_and_soft(), &notes);
}

#[test]
fn unknown_keys_and_other_tables_stay_in_place() {
    let ours = "version = 2\n[vr]\nhud_scael = 150\nfriends = [\n  'a',\n]\n";
    let theirs =
        "\n# about the tool\n[tool]\nstory = '''\n[vr]\nhaptics = 0\n'''\n???\nhud_scale = 50\n";
    let notes = [
        "line 3: unknown key hud_scael; did you mean hud_scale?",
        "line 4: unknown key friends",
        "line 15: ",
    ];
    let mended = check(&format!("{ours}{theirs}"), Settings::default(), &notes);
    assert!(mended.starts_with(ours) && mended.ends_with(theirs));
}

#[test]
fn the_old_default_rate_is_raised_once() {
    for head in ["", "version = 1\n"] {
        let mended = check(
            &format!("{head}[vr]\nrefresh_rate = 90\n"),
            Settings::default(),
            &["before version 2"],
        );
        assert!(mended.starts_with("version = 2\n[vr]\nrefresh_rate = 120 "));
    }
    check("[vr]\nrefresh_rate = 72\n", Settings { refresh_rate: 72, ..Settings::default() }, &[]);
}

#[test]
fn a_later_releases_file_is_left_as_it_is() {
    let text = "version = 3\n[vr]\nrefresh_rate = 90\nhud_mode = wrist\n";
    let file = read(text);
    assert_eq!(file.values, Settings { refresh_rate: 90, ..Settings::default() });
    assert_eq!(file.mended(), text.as_bytes());
}
