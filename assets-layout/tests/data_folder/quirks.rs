//! Untidy files load.

use crate::{data_folder, open, tidy_files};
use assets_layout::{Class, GameData, Primitive, Source};
use test_support::rough::{INVISIBLE_QUIRKS, write_rough_copy};

#[test]
fn quirks_that_carry_no_meaning_change_nothing() {
    let loaded = |data: GameData| {
        format!("{:?}", (data.common().unwrap(), data.circuit(2, Class::VENOM).unwrap()))
    };
    let tidy = loaded(open(&tidy_files()));
    for (name, roughen) in INVISIBLE_QUIRKS {
        let mut files = tidy_files();
        files.retain(|path, _| !path.starts_with("wipeout/track") || path.contains("/track01"));
        let before = files.clone();
        roughen(&mut files);
        assert!(files != before, "{name} changed no file");
        assert!(loaded(open(&files)) == tidy, "{name} changed what was loaded");
    }
}

#[test]
fn a_copy_with_every_quirk_loads_from_either_folder() {
    let folder = tempfile::tempdir().unwrap();
    write_rough_copy(&data_folder(), folder.path());
    for path in [folder.path().to_owned(), folder.path().join("WIPEOUT")] {
        let data = GameData::open(Source::folder(&path).unwrap()).unwrap();
        let survey = data.survey();
        assert_eq!(survey.errors, [""; 0]);
        assert!(
            matches!(&survey.warnings[..], [only] if only.contains("TRACK02/SKY.PRM uses vertices that it lacks")),
            "{survey:?}"
        );

        let common = data.common().unwrap();
        let circuit = data.circuit(0, Class::VENOM).unwrap();
        assert_eq!(circuit.scenery.objects.last().unwrap().name, "Mixed\u{e9}CaseNoEnd!");
        assert!(matches!(
            circuit.sky.object.primitives[2..5],
            [Primitive::Polygon(_), Primitive::Undrawn { .. }, Primitive::Polygon(_)]
        ));
        assert_eq!(
            Vec::from_iter(common.pictures.circuits.iter().map(|picture| picture.is_empty())),
            [false, false, true, false, false, false, false]
        );
        assert_eq!(
            common.pictures.speed_gauge.pixels,
            [[248, 0, 0, 255], [0, 0, 0, 255], [0; 4], [0; 4]]
        );
    }
}

#[test]
fn the_consoles_models_stand_in_for_those_of_the_pc_version() {
    let mut files = tidy_files();
    assert_eq!(open(&files).common().unwrap().menu.classes[0].distance, 350.0);
    files.retain(|path, _| !path.contains("leeg") && !path.contains("msdos"));
    let common = open(&files).common().unwrap();
    let menu = &common.menu;
    for (stand_in, original) in [
        (&menu.classes[0], &menu.team_logos[1]),
        (&menu.classes[1], &menu.team_logos[2]),
        (&menu.quit, &menu.droid),
        (&menu.single_race, &menu.controller),
        (&menu.options, &menu.stopwatch),
    ] {
        assert_eq!(
            (&stand_in.model.object, stand_in.distance),
            (&original.model.object, original.distance)
        );
    }
    assert!(menu.championship.distance > 2.0 * menu.championship.model.object.radius());
    assert_eq!(common.warnings, [""; 0]);
}
