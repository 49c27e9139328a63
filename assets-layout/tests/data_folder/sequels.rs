//! Tracks of 2097 and 64, made from the test data.

use crate::{open, tidy_files};
use assets_layout::format::{archive, picture};
use assets_layout::{Class, Face, GameData, Image, Source};
use test_support::rough::Files;

/// Copies `track02` to a sequel's folder.
fn with_copy(folder: &str) -> Files {
    let mut files = tidy_files();
    let copies = files.clone().into_iter().filter(|(path, _)| path.contains("track02/"));
    files.extend(copies.map(|(path, bytes)| (path.replace("wipeout/track02", folder), bytes)));
    files
}

#[test]
fn a_2097_track_takes_tiles_and_flags_from_its_own_file() {
    let mut files = with_copy("wipeout2/track08");
    files.insert(
        "wipeout2/track08/track.tex".to_owned(),
        vec![2, 0, 5, Face::DECK | Face::BOOST | Face::MIRRORED],
    );
    let data = open(&files);
    let installed = data.pack().circuits[7..].iter().filter(|circuit| circuit.installed);
    assert_eq!(installed.map(|circuit| &*circuit.name).collect::<Vec<_>>(), ["SAGARMATHA"]);
    let faces = data.circuit(8, Class::RAPIER).unwrap().track.faces;
    let original = data.track(0, Class::VENOM).unwrap().faces;
    assert_eq!(
        faces[1],
        Face { tile: 5, flags: Face::DECK | Face::BOOST | Face::MIRRORED, ..original[1] }
    );
    assert_eq!(faces[2..], original[2..]);
}

#[test]
fn a_64_track_has_whole_tiles_two_scenes_and_a_borrowed_sky() {
    let mut files = with_copy("wipeout64/track03");
    let path = |name: &str| format!("wipeout64/track03/{name}");
    for kind in ["prm", "cmp"] {
        let scene = files.remove(&path(&format!("scene.{kind}"))).unwrap();
        files.extend(
            ["sceneCom", "sceneSin"].map(|half| (path(&format!("{half}.{kind}")), scene.clone())),
        );
    }
    let tiles: Vec<Image> =
        (1..=16).map(|tile| Image::from_fn(64, 64, |_, _| [tile * 8, 0, 0, 255])).collect();
    let mut entries: Vec<_> = tiles.iter().map(picture::write).collect();
    entries.iter_mut().for_each(|entry| entry[4] |= 0xf0);
    files.extend([
        (path("library.cmp"), archive::write_entries(&entries)),
        (path("library.ttf"), vec![0xff; 50]),
        (path("sky.prm"), vec![9; 500]),
    ]);

    let data = open(&files);
    let circuit = data.circuit(18, Class::VENOM).unwrap();
    let half = data.circuit(0, Class::VENOM).unwrap().scenery;
    assert_eq!((circuit.tiles, circuit.warnings), (tiles, vec![]));
    assert_eq!(circuit.sky.object, data.circuit(2, Class::VENOM).unwrap().sky.object);
    let images = |objects: &[assets_layout::Object]| {
        objects
            .iter()
            .flat_map(|object| &object.primitives)
            .filter_map(|primitive| primitive.image())
            .collect::<Vec<_>>()
    };
    let (first, second) = circuit.scenery.objects.split_at(half.objects.len());
    assert_eq!(
        images(second),
        images(first).iter().map(|image| image + half.images.len() as u16).collect::<Vec<_>>()
    );
    assert_eq!(circuit.scenery.images.len(), 2 * half.images.len());
}

#[test]
fn sequels_are_found_beside_a_folder_that_is_named_directly() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["Game/COMMON", "WIPEOUT2/TRACK01"] {
        std::fs::create_dir_all(folder.path().join(path)).unwrap();
    }
    std::fs::write(folder.path().join("WIPEOUT2/TRACK01/TRACK.TRS"), []).unwrap();
    let data = GameData::open(Source::folder(&folder.path().join("Game")).unwrap()).unwrap();
    assert_eq!(data.pack().circuits.iter().position(|circuit| circuit.installed), Some(7));
}
