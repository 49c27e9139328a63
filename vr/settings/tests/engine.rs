//! The engine, on a small table that has nothing to do with any game.

use lamp::{Colour, Group, Key, Settings};
use vr_settings::{InEffect, Percent, SettingsFile, SettingsTable, Step, StoredIn};

pub mod lamp {
    use vr_settings::{Format, Kind, OldDefault, Percent};

    vr_settings::settings! {
        format: Format {
            table: "lamp",
            version: 5,
            preamble: "# A lamp.\n",
            variable_prefix: "LAMP_",
            ignored_keys: &["wick"],
            old_defaults: &[OldDefault { key: Key::Timer, value: 30.0, before_version: 4 }],
        };
        Light "Light" in SettingsFile {
            /// The tint.
            Colour colour: Colour = Colour::Warm, "Tint", Colour::KIND;
            /// When it goes out.
            Timer timer: u32 = 60, "Timer", Kind::Whole { stops: &[0, 30, 60], unit: " s", zero: Some("never") };
        }
        Habits "Habits" in Save {
            /// How bright it is.
            Level level: Percent = Percent(50), "Level", Kind::Percent { step: 25.0, max: 75.0 };
        }
    }

    vr_settings::choices! {
        /// A tint.
        Colour { Warm "warm", Cold "ice blue" }
    }
}

fn read(text: &str) -> SettingsFile<Settings> {
    SettingsFile::read(text.as_bytes(), &Settings::default())
}

#[test]
fn a_fresh_file_has_the_tables_format_and_none_of_the_saves_keys() {
    let expected = "# A lamp.\nversion = 5\n\n[lamp]\n\n# ---- Light ----\n\n\
        # The tint. (warm, ice blue)\ncolour = \"warm\"\n\n# When it goes out. (0 to 60)\ntimer = 60\n";
    assert_eq!(String::from_utf8(read("").mended()).unwrap(), expected);
}

#[test]
fn the_table_says_which_keys_are_known_ignored_or_out_of_date() {
    let file = read("version = 3\nlamp.colour = Ice Blue\nwick = 1\nlevel = 25\ntimer = 30\n");
    assert_eq!(file.values, Settings { colour: Colour::Cold, ..Settings::default() });
    let notes = [
        "line 4: unknown key level",
        "line 5: timer = 30 was the default before version 4; using 60",
    ];
    assert_eq!(file.notes, notes);
    assert_eq!(read("version = 4\ntimer = 30").values.timer, 30);
}

#[test]
fn a_value_that_spans_lines_hides_them_unless_it_never_ends() {
    for (opener, closer) in [("'''", "'''"), ("\"\"\"", "\"\"\""), ("{", "}"), ("[ # ]\n{", "}]")] {
        assert_eq!(
            read(&format!("wick = {opener}\ntimer = 0\n{closer}")).values.timer,
            60,
            "{opener}"
        );
        assert_eq!(read(&format!("wick = {opener}\ntimer = 0\n")).values.timer, 0, "{opener}");
    }
}

#[test]
fn variables_override_only_the_settings_files_keys_and_lock_them() {
    let mut settings = InEffect::<Settings>::default();
    let variables = [("LAMP_TIMER", "0"), ("LAMP_LEVEL", "25"), ("LAMP_COLOR", "warm")];
    let notes = settings.override_from(variables.map(|(name, value)| (name.into(), value.into())));
    assert_eq!(notes, ["LAMP_COLOR is not a setting; did you mean LAMP_COLOUR?"]);
    settings.step(Key::Timer, Step::Up);
    settings.reset(Group::Light.keys().collect());
    assert_eq!(settings.values, Settings { timer: 0, ..Settings::default() });
    assert_eq!(settings.text(Key::Timer).to_string(), "never");
}

#[test]
fn a_percentage_wraps_round_and_is_read_to_the_nearest_step() {
    let mut settings = InEffect::<Settings>::default();
    let levels = [Step::Up, Step::Up, Step::Down].map(|step| {
        settings.step(Key::Level, step);
        settings.values.level.0
    });
    assert_eq!(levels, [75, 0, 75]);
    settings.values.set_typed(Key::Level, "30%");
    assert_eq!(settings.values.level, Percent(25));
}

#[test]
fn the_manual_lists_one_files_settings() {
    let manual = vr_settings::reference::<Settings>(StoredIn::Save);
    assert!(manual.starts_with("\n### Habits\n"), "{manual}");
    assert!(
        manual.ends_with("|\n| `level` | `50` | 0 to 75, in steps of 25 | How bright it is. |\n")
    );
}
