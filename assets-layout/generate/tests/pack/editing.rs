//! Descriptions that a player has edited.

use crate::PACK;
use assets_layout::layout::PACK_FILE;
use assets_layout::{Class, GameData, Source};
use pack_generator::{BUILTIN_DESCRIPTIONS, Descriptions, Error, generate};
use std::fs;

const CIRCUIT: &str = "circuits/coral-keys.toml";

/// Generates a pack without music from the built-in descriptions, each passed through `edit`.
pub fn generate_edited(
    edit: impl Fn(&str, String) -> String,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in BUILTIN_DESCRIPTIONS {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, edit(name, text.replace("\ntunes = [", "\ntunes = [] # "))).unwrap();
    }
    generate(Descriptions::Folder(folder.path())).map(Vec::from_iter)
}

/// One of the blocks of TOML in the manual, counting from 0.
pub fn manual_example(index: usize) -> &'static str {
    let manual = include_str!("../../../../docs/circuits.md");
    manual.split("```toml").nth(index + 1).unwrap().split("```").next().unwrap()
}

#[test]
fn descriptions_saved_on_windows_give_the_same_files() {
    let files =
        generate_edited(|_, text| format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    let differing =
        files.into_iter().filter(|(path, bytes)| PACK.source().read(path).unwrap() != *bytes);
    assert_eq!(
        differing.map(|(path, _)| path).collect::<Vec<_>>(),
        [PACK_FILE],
        "only the list of tunes differs"
    );
}

#[test]
fn the_manuals_circuit_builds() {
    let example = manual_example(0).replace("theme = \"canyon\"\n", "")
        + manual_example(1)
        + manual_example(2);
    let files =
        generate_edited(|name, text| if name == CIRCUIT { example.clone() } else { text }).unwrap();
    let data = GameData::open(Source::memory("mine", files)).unwrap();
    assert_eq!(data.pack().circuits[0].name, "MY RING");
    for class in [Class::VENOM, Class::RAPIER] {
        assert_eq!(crate::racing::faults_by_pad(&data, 0, class), [""; 0]);
    }
}

#[test]
fn a_mistake_is_named_with_its_file_and_cause() {
    for (file, from, to, cause) in [
        (CIRCUIT, "width = 40", "width = 400", "line 4: 400 is not from 24 to 60"),
        (CIRCUIT, "width = 40", "width = nan", "line 4: NaN is not from"),
        (
            CIRCUIT,
            "\"arch\"",
            "\"arc\"",
            "line 23: unknown variant `arc`, expected one of `gantry`",
        ),
        (CIRCUIT, "gap = 40", "gap = 400", "line 43: 400 is not from 20 to 80"),
        (CIRCUIT, "12, 340]", "12,75, 340]", "line 11: this list has 5 entries, and must have 4"),
        (CIRCUIT, "12, 340]", "2, 340]", "line 11: 2 is not from 5 to 250"),
        (CIRCUIT, "[1.9, 2.2]", "[1,9, 2.2]", "line 27: this list has 3 entries, and must have 2"),
        (CIRCUIT, "[1.9, 2.2]", "[1.9, 22]", "line 27: the place 22 is beyond"),
        (CIRCUIT, "start = 1.42", "start = 14.2", "line 5: the place 14.2 is beyond"),
        (CIRCUIT, "picture = 1.56", "picture = 15", "line 6: the place 15 is beyond"),
        (CIRCUIT, "[1080, 150,", "[0, -560,", "line 11: corner 2 turns straight back"),
        (CIRCUIT, "12, 340]", "12, 2000]", "line 11: corners 2 and 3 need 706 m more room"),
        (CIRCUIT, "[750, -560,", "[-800, -560,", "line 10: corners 1 and 2 are in the same place"),
        (CIRCUIT, "at = 4.55", "at = 1.4", "line 43: the jump at 1.4 is too near the grid"),
        (CIRCUIT, "at = 4.55", "at = 3.5", "line 38: the tunnel at 3.3 has a jump in it"),
        (CIRCUIT, "at = 4.55", "at = 8", "line 43: the place 8 is beyond the last corner"),
        (CIRCUIT, "scale = 1.34", "scale = 0.1", "line 62: with this scale the lap is"),
        (CIRCUIT, "Coral Keys\"", "Caf\u{e9}\"", "letters A to Z"),
        (
            "circuits/blossom-pass.toml",
            "[-420, 480, 44,",
            "[-420, 480, 5,",
            ": the road meets itself at east",
        ),
        ("themes/moon.toml", "#f0f0f4", "white", "\"white\" is not a colour"),
        ("league.toml", "\"overglide\"", "\"my pack\"", "line 2: the id \"my pack\" must be"),
        ("league.toml", "\"farside\"", "\"nearside\"", "line 5: there is no file"),
        ("league.toml", "\"Ion cola\"", "\"Ion\", \"cola\"", "line 7: this list has 5 entries"),
        ("league.toml", "00 43 46", "00 4x 46", "line 14: \"4x\" is not a point"),
        ("league.toml", "00 43 46 13|", "00 43|", "line 14: the polygon \"00 43\" needs"),
        (CIRCUIT, "\"lagoon\"", "\"lake\"", "line 3: there is no file"),
        (CIRCUIT, "[rapier]", "[phantom]", "line 61: league.toml has no class \"phantom\""),
        ("themes/lagoon.toml", "[150, 48]", "[150, 48, 1]", "line 30: this list has 3 entries"),
    ] {
        let outcome = generate_edited(
            |name, text| if name == file { text.replacen(from, to, 1) } else { text },
        );
        let error = outcome.err().unwrap_or_else(|| panic!("{to} was accepted")).to_string();
        assert!(
            error.contains(&format!("{file} cannot be built")) && error.contains(cause),
            "{error}"
        );
    }
}
