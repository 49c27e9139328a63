//! Leagues of other shapes than the disc's.

use crate::PACK;
use crate::editing::manual_example;
use assets_layout::{Class, GameData, Pack, Source};
use pack_generator::{BUILTIN_DESCRIPTIONS, Descriptions, Error, GeneratedPack, generate};
use std::fs;

const RING: &str = "name = 'Ring'
theme = 'lagoon'
width = 30
start = 1.8
corners = [[-400, 0, 9, 99], [400, 0, 9, 99], [0, 600, 9, 99]]
";

/// A league of the built-in teams, which has these circuits and, from its line 3, these lines.
/// A circuit that is not a built-in one is a small ring.
fn league(circuits: &[impl AsRef<str>], lines: &str) -> Result<GeneratedPack, Error> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let circuits = Vec::from_iter(circuits.iter().map(AsRef::as_ref));
    for name in &circuits {
        write(&format!("circuits/{name}.toml"), RING);
    }
    for (name, text) in BUILTIN_DESCRIPTIONS {
        write(name, text);
    }
    let builtin = BUILTIN_DESCRIPTIONS[0].1;
    let teams = &builtin[builtin.find("[[teams]]").unwrap()..];
    let names = "title = 'T'\nsubtitle = 'S'\nslogans = ['A', 'B', 'C', 'D']";
    write(
        "league.toml",
        &format!("id = 'mine'\ncircuits = {circuits:?}\n{lines}\n{names}\n{teams}"),
    );
    generate(Descriptions::Folder(folder.path()))
}

/// The description as the game reads it, with no file made.
fn pack_of(generated: GeneratedPack) -> Pack {
    Pack::parse(&generated.description().to_toml()).unwrap()
}

fn rings(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("ring{number}")).collect()
}

fn locks(pack: &Pack) -> Vec<Option<&str>> {
    pack.circuits[..pack.own_circuits()].iter().map(|circuit| circuit.needs.as_deref()).collect()
}

#[test]
fn a_league_that_says_nothing_has_the_discs_classes_series_and_unlocks() {
    let pack = PACK.pack();
    assert_eq!(pack.classes, Pack::disc().classes);
    assert_eq!(locks(pack), locks(Pack::disc()));
    for (series, disc) in pack.series.iter().zip(&Pack::disc().series) {
        assert_eq!((&series.class, &series.unlocks), (&disc.class, &disc.unlocks));
    }
    let eight = pack_of(league(&rings(8), "").unwrap());
    assert_eq!(locks(&eight)[6..], [None, Some("bonus_circuit")]);
}

#[test]
fn one_circuit_in_one_class_and_forty_in_three_are_built_whole() {
    let three = "classes = [{ id = 'venom' }, { id = 'rapier' }, { id = 'phantom', speed = 1.2 }]";
    for (circuits, classes, lines) in [(1, 1, "classes = [{ id = 'only' }]"), (40, 3, three)] {
        let files = league(&rings(circuits), lines).unwrap();
        let data = GameData::open(Source::memory("mine", files)).unwrap();
        let pack = data.pack();
        assert_eq!([pack.own_circuits(), pack.classes.len()], [circuits, classes]);
        assert_eq!(pack.series.len(), classes);
        assert!(pack.circuits[..circuits].iter().all(|circuit| circuit.installed));
        let common = data.common().unwrap();
        assert_eq!(common.warnings, [""; 0]);
        assert_eq!(common.pictures.circuits.len(), circuits);
        assert_eq!(data.circuit(circuits - 1, Class(classes - 1)).unwrap().warnings, [""; 0]);
    }
}

#[test]
fn the_manuals_classes_series_and_unlocks_come_through() {
    let files = league(&["coral-keys", "red-mesa", "farside"], manual_example(3)).unwrap();
    let data = GameData::open(Source::memory("mine", files)).unwrap();
    let pack = data.pack();
    let [_, rapier, phantom] = &pack.classes[..] else { panic!("{:?}", pack.classes) };
    assert_eq!((phantom.name.as_str(), phantom.needs.as_deref()), ("PHANTOM", Some("gold")));
    assert_eq!(phantom.handling[0].full_thrust, rapier.handling[0].full_thrust * 1.15);
    assert_eq!(phantom.rail.cruise[0], rapier.rail.cruise[0] * 1.15);
    assert_eq!(locks(pack), [None, None, Some("silver")]);
    assert_eq!(pack.series[0].circuits, ["coral-keys", "red-mesa"]);
    assert_eq!((pack.series[1].name.as_str(), pack.series[1].circuits.len()), ("GRAND TOUR", 3));

    let tracks = &pack.circuits[0].tracks;
    assert!(tracks[2].times.lap < tracks[1].times.lap);
    let file = |class: usize, name| data.source().read(&format!("{}/{name}", tracks[class].folder));
    assert!(file(2, "track.trv").unwrap() == file(1, "track.trv").unwrap());
    assert!(file(2, "sky.cmp").unwrap() == file(0, "sky.cmp").unwrap());
}

#[test]
fn a_circuit_may_have_any_file_name_and_be_listed_twice() {
    let lines = "series = [{ id = 'cup', class = 'rapier', circuits = ['My Ring!'] }]";
    let pack = pack_of(league(&["a", "My Ring!", "a"], lines).unwrap());
    let ids = pack.circuits[..3].iter().map(|circuit| circuit.id.as_str());
    assert_eq!(Vec::from_iter(ids), ["a", "my-ring-", "a-2"]);
    assert_eq!(pack.series[0].circuits, ["my-ring-"]);
}

#[test]
fn a_mistake_in_a_league_is_named_with_its_line() {
    let fault = |circuits, lines: &str| league(&rings(circuits), lines).err().unwrap().to_string();
    assert!(fault(0, "").contains("(line 2: a pack needs at least one circuit)"));
    assert!(fault(201, "").contains("(line 2: this list is past its limit of 200 entries)"));
    for (lines, cause) in [
        ("classes = [{ id = 'a' },\n{ id = 'A' }]", "line 4: two classes have the id \"a\""),
        ("classes = [\n{ id = 'a', speed = 0 }]", "line 4: the full_thrust of the class A must"),
        ("classes = [\n{ id = 'a', needs = 'x' }]", "line 4: no series that can be entered"),
        ("needs.ring9 = 'x'", "line 3: \"ring9\" is not in the league's list"),
        ("series = [{ id = 'a', class = 'x' }]", "line 3: the league has no class \"x\""),
        ("series = [{ id = 'a', class = 'venom', circuits = [\n'x'] }]", "line 4: \"x\" is not"),
        ("series = [{ id = 'a', class = 'venom', circuits = [] }]", "line 3: a series needs"),
    ] {
        let error = fault(2, lines);
        assert!(error.contains(&format!("league.toml cannot be built ({cause}")), "{error}");
    }
}
