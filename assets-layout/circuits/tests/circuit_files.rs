//! A circuit file, from the player's folder to a race.

use assets_layout::{Class, ClassInfo, GameData, Pack, Source};
use circuit_files::{CircuitFile, State, Watcher, list};
use pack_generator::BUILTIN_DESCRIPTIONS;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use tempfile::TempDir;
use test_support::wait_until;

const RING: &str = "name = 'Ring'
theme = 'moon'
width = 30
start = 1.8
corners = [[-400, 0, 9, 99], [400, 0, 9, 99], [0, 600, 9, 99]]
";

fn builtin() -> GameData {
    GameData::open(Source::on_demand("the pack", builtin_pack::FILES.iter().copied())).unwrap()
}

fn description(name: &str) -> &'static str {
    BUILTIN_DESCRIPTIONS.iter().find(|(path, _)| *path == name).unwrap().1
}

fn read_for(text: &str, classes: &[ClassInfo]) -> CircuitFile {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my ring.toml");
    fs::write(&path, text).unwrap();
    CircuitFile::read(&path, classes)
}

fn read(text: &str) -> CircuitFile {
    read_for(text, &Pack::disc().classes)
}

/// The contents of some files of the circuit's first track.
fn contents(file: &CircuitFile, cache: &Path) -> [Vec<u8>; 3] {
    let source = file.files(Class::VENOM, cache).unwrap();
    let folder = &file.info().unwrap().tracks[0].folder;
    ["track.trf", "scene.prm", "library.cmp"]
        .map(|name| source.read(&format!("{folder}/{name}")).unwrap().into_owned())
}

#[test]
fn a_built_in_circuit_as_a_file_has_the_same_roads_times_and_files() {
    let builtin = builtin();
    let pack = builtin.pack_with_roads();
    for circuit in &pack.circuits[..pack.own_circuits()] {
        let file = read(description(&format!("circuits/{}.toml", circuit.id)));
        for (own, packed) in file.info().unwrap().tracks.iter().zip(&circuit.tracks) {
            assert!(own.road.is_some());
            assert_eq!(
                assets_layout::Tuning { folder: packed.folder.clone(), ..own.clone() },
                *packed
            );
        }
    }

    let cache = TempDir::new().unwrap();
    let file = read(description("circuits/coral-keys.toml"));
    let info = file.info().unwrap();
    assert_eq!([&file.id, &info.id, &info.name], ["my ring", "my ring", "CORAL KEYS"]);
    let source = file.files(Class::RAPIER, cache.path()).unwrap();
    for name in ["track.trv", "track.trf", "scene.prm", "scene.cmp", "sky.cmp", "library.cmp"] {
        let packed =
            builtin.source().read(&format!("{}/{name}", pack.circuits[0].tracks[1].folder));
        assert!(
            source.read(&format!("{}/{name}", info.tracks[1].folder)).unwrap() == packed.unwrap()
        );
    }
    let place = pack.circuits.len();
    let data = builtin.with_circuit(place, info.clone(), source);
    assert_eq!(Some(data.road(place, Class::RAPIER).unwrap().id), info.tracks[1].road);
    assert_eq!(data.circuit(place, Class::RAPIER).unwrap().warnings, [""; 0]);
}

#[test]
fn a_theme_in_the_file_changes_the_colours_and_not_the_road() {
    let cache = TempDir::new().unwrap();
    let themeless = RING.replace("theme = 'moon'\n", "");
    let whole = description("themes/moon.toml").replace("\n[[", "\n[[theme.");
    let whole = ["palette", "ground", "venom", "rapier"].iter().fold(whole, |text, table| {
        text.replace(&format!("\n[{table}"), &format!("\n[theme.{table}"))
    });
    let road = "road = { paving = 'grid', deck = '#ff0000', line = '#ffffff', wall = '#00ff00' }";
    let named = read(RING);
    let copied = read(&format!("{themeless}[theme]\n{whole}"));
    let changed = read(&format!("{themeless}[theme]\nlike = 'moon'\n{road}"));
    assert!(contents(&copied, cache.path()) == contents(&named, cache.path()));
    assert!(contents(&changed, cache.path())[2] != contents(&named, cache.path())[2]);

    let road = |file: &CircuitFile| file.info().unwrap().tracks[0].road;
    assert_eq!(road(&changed), road(&named));
    assert_ne!(changed.revision, named.revision);
    assert_ne!(road(&read(&RING.replace("width = 30", "width = 31"))), road(&named));
}

#[test]
fn a_class_takes_its_own_table_or_that_of_the_nearest_or_the_defaults() {
    let [venom, rapier] = [0, 1].map(|class| Pack::disc().classes[class].clone());
    let named = |id: &str, like: &ClassInfo| ClassInfo { id: id.into(), ..like.clone() };
    let classes = [named("slow", &venom), named("fast", &rapier), named("phantom", &rapier)];
    let tables = "[rapier]\ncatch_up = 1\n[phantom]\ncatch_up = 2\n[elsewhere]\ncatch_up = 3";
    let file = read_for(&format!("{RING}{tables}"), &classes);
    let catch_ups = file.info().unwrap().tracks.iter().map(|track| track.catch_up);
    assert_eq!(Vec::from_iter(catch_ups), [300.0, 1.0, 2.0]);
}

#[test]
fn a_faulty_file_gives_its_line_and_cause_and_no_track() {
    let themeless = RING.replace("theme = 'moon'\n", "");
    for (text, cause) in [
        (RING.replace("moon", "mars"), "line 2: \"mars\" is none of the built-in themes: lagoon, "),
        (format!("{RING}\n[rapeir]"), "line 7: there is no class \"rapeir\", but there is"),
        (format!("{themeless}[theme]\nseed = 1"), "line 5: the theme needs `skyline`, or `like`"),
        (format!("{themeless}[theme]\nlike = 'moon'\nseed = 'x'"), "line 7: expected a whole"),
        (format!("{RING}[rapier]\nscale = 0.5"), "line 7: with this scale the lap is"),
        (
            format!("{RING}[rapier]\nfeatures = [{{ kind = 'gorge', over = [1, 9] }}]"),
            "number 3, in the rapier class",
        ),
        (format!("{RING}#{}", "x".repeat(70_000)), "larger than 64 KiB"),
    ] {
        let file = read(&text);
        let State::Faulty(sentence) = &file.state else { panic!("{text} was accepted") };
        assert!(sentence.contains("my ring.toml") && sentence.contains(cause), "{sentence}");
        let error = file.files(Class::VENOM, Path::new("unused")).unwrap_err();
        assert_eq!(error.to_string(), *sentence);
    }
}

#[test]
fn the_cache_is_used_and_when_damaged_or_unwritable_costs_only_time() {
    let home = TempDir::new().unwrap();
    let cache = home.path().join("cache");
    let file = read(RING);
    let fresh = contents(&file, &cache);
    let entry = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let sound = fs::read(&entry).unwrap();
    let inode = fs::metadata(&entry).unwrap().ino();
    assert!(contents(&file, &cache) == fresh);
    assert_eq!(fs::metadata(&entry).unwrap().ino(), inode, "it was generated again");

    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [&flipped[..], &sound[..100], &[]] {
        fs::write(&entry, damaged).unwrap();
        assert!(contents(&file, &cache) == fresh && fs::read(&entry).unwrap() == sound);
    }
    assert!(contents(&file, &entry.join("under a file")) == fresh);
    assert!(contents(&read(&RING.replace("30", "40")), &cache) != fresh);
    file.files(Class::RAPIER, &cache).unwrap();
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 3);
}

#[test]
fn the_watcher_reports_a_folder_that_appears_and_a_file_that_is_saved() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("circuits");
    let classes = &Pack::disc().classes;
    let watcher = Watcher::start(folder.clone(), None, classes.clone());
    let news = || -> Arc<[CircuitFile]> {
        let mut list = None;
        wait_until(|| {
            list = watcher.poll();
            list.is_some()
        });
        list.unwrap()
    };
    assert!(news().is_empty() && watcher.poll().is_none());
    fs::create_dir(&folder).unwrap();
    for name in ["RING", "RENAMED"] {
        fs::write(folder.join("draft"), RING.replace("Ring", name)).unwrap();
        fs::rename(folder.join("draft"), folder.join("ring.toml")).unwrap();
        let files = news();
        assert_eq!(files[0].info().unwrap().name, name);
        assert_eq!(files[0].state, list(&folder, classes)[0].state);
    }
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(news()[0].state, State::Gone);
}
