//! Whatever the bytes, no reader panics, and what loads has every index in range.

use crate::{seeded, tidy_files};
use assets_layout::{Circuit, Class, GameData, Image, Object, Pack, Primitive, Source};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use test_support::rough::Files;

/// One file for each reader; the track has a junction.
const FILES: [&str; 13] = [
    "track12/track.trv",
    "track12/track.trf",
    "track12/track.trs",
    "track12/library.ttf",
    "track12/library.cmp",
    "track12/scene.prm",
    "track12/scene.cmp",
    "track12/sky.prm",
    "common/allsh.prm",
    "common/alcol.prm",
    "textures/speedo.tim",
    "sound/wipeout.vb",
    "pack.toml",
];

#[test]
fn spoilt_files_never_panic() {
    spoil_each_file(60);
}

#[test]
#[ignore = "full: many more cases"]
fn spoilt_files_never_panic_at_length() {
    spoil_each_file(2000);
}

fn spoil_each_file(cases: u32) {
    let mut files: Files = tidy_files();
    files.retain(|path, _| {
        (!path.contains("/track") || path.contains("track12")) && !path.contains("music")
    });
    files.insert("wipeout/pack.toml".to_owned(), Pack::retail().to_toml().into_bytes());
    for path in FILES.map(|path| format!("wipeout/{path}")) {
        // Half the damage falls near the start, where the counts and sizes are.
        let edits = vec(
            (any::<Index>(), any::<bool>(), prop_oneof![Just(0), Just(0xff), any::<u8>()]),
            0..12,
        );
        let outcome = TestRunner::new(seeded(cases)).run(
            &(edits, proptest::option::weighted(0.2, any::<Index>())),
            |(edits, cut)| {
                let mut files = files.clone();
                let bytes = files.get_mut(&path).unwrap();
                for (place, early, value) in edits {
                    let at = place.index(bytes.len().min(if early { 320 } else { usize::MAX }));
                    bytes[at] = value;
                }
                bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
                if let Ok(data) = GameData::open(Source::memory("spoilt", files)) {
                    use_all(&data, &path);
                }
                Ok(())
            },
        );
        outcome.unwrap_or_else(|failure| panic!("{path}: {failure}"));
    }
}

fn use_all(data: &GameData, path: &str) {
    if path.contains("track12") || path.ends_with(".toml") {
        data.circuit(3, Class::VENOM).iter().for_each(check_circuit);
    } else if let Ok(common) = data.common() {
        common.ships.iter().for_each(|ship| check_object(&ship.object, &ship.images));
        let fewest = common.hulls.iter().map(|hull| hull.vertices.len()).min().unwrap();
        assert!(
            fewest >= 4
                && common
                    .hulls
                    .iter()
                    .flat_map(|hull| hull.triangles.as_flattened())
                    .all(|&vertex| vertex < fewest)
        );
        let gauge = common.pictures.speed_gauge;
        assert_eq!(
            (gauge.pixels.len(), common.sounds.len()),
            ((gauge.width * gauge.height) as usize, 30)
        );
    }
}

fn check_circuit(circuit: &Circuit) {
    let track = &circuit.track;
    assert!(
        track
            .faces
            .iter()
            .flat_map(|face| face.vertices)
            .all(|vertex| usize::from(vertex) < track.vertices.len())
    );
    for section in &track.sections {
        assert!(
            [section.previous, section.next]
                .into_iter()
                .chain(section.junction)
                .all(|link| link < track.sections.len())
        );
        let faces = [
            section.left_wall,
            section.left_deck,
            section.right_deck,
            section.right_wall,
            section.faces.start + 3,
        ];
        assert!(faces.into_iter().all(|face| face < track.faces.len()));
        assert!(
            track.faces[section.faces.clone()]
                .iter()
                .all(|face| usize::from(face.tile) < circuit.tiles.len())
        );
    }
    circuit.scenery.objects.iter().for_each(|object| check_object(object, &circuit.scenery.images));
    check_object(&circuit.sky.object, &circuit.sky.images);
}

fn check_object(object: &Object, images: &[Image]) {
    for primitive in &object.primitives {
        let vertices = match primitive {
            Primitive::Polygon(polygon) => polygon.corners(),
            Primitive::Sprite(sprite) => std::slice::from_ref(&sprite.vertex),
            Primitive::Undrawn { .. } => &[],
        };
        assert!(vertices.iter().all(|&vertex| usize::from(vertex) < object.vertices.len()));
        assert!(primitive.image().is_none_or(|image| usize::from(image) < images.len()));
    }
}
