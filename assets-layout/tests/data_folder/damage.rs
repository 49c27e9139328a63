//! Damage is reported by file and cause, and costs no more than it must.

use crate::{open, tidy_files};
use assets_layout::format::archive;
use assets_layout::{Class, Error, Source};
use test_support::rough::{each, each_model};

type Damage = fn(&mut Vec<u8>);

const CUT_SHORT: Damage = |bytes| bytes.truncate(bytes.len() / 2);

#[test]
fn damage_to_what_a_race_needs_is_an_error() {
    let cases: [(&str, Damage, &str); 13] = [
        ("common/allsh.prm", |bytes| bytes.truncate(200), "object 0: it is cut short"),
        ("common/allsh.cmp", |bytes| *bytes = archive::write(&[]), "is needed, but it has only 0"),
        ("common/allsh.cmp", |bytes| bytes[..4].fill(0xff), "past the limit of 16384"),
        ("common/allsh.cmp", |bytes| bytes[4..8].fill(0xff), "more than the limit of 32 MiB"),
        ("common/alcol.prm", Vec::clear, "it has 0 of the 8 objects needed"),
        ("common/alcol.prm", |bytes| bytes[177] = 9, "primitive type 9 is unknown"),
        ("textures/drfonts.cmp", CUT_SHORT, "it is cut short"),
        ("track02/track.trs", |bytes| bytes[25] = 7, "section 0 is not of version 8"),
        ("track02/track.trs", CUT_SHORT, "links to a section that does not exist"),
        ("track02/track.trs", |bytes| bytes[156 * 5 + 11] = 2, "do not form a loop"),
        (
            "track02/track.trs",
            |bytes| bytes[156 * 5 + 11] = 0,
            "its lap ends before the start line",
        ),
        ("track02/track.trf", |bytes| bytes[..2].fill(0xff), "face 0 uses vertex 65535"),
        ("track02/library.ttf", |bytes| bytes.truncate(42), "is needed, but it has only 1"),
    ];
    for (path, damage, cause) in cases {
        let mut files = tidy_files();
        each(&mut files, path, damage);
        let data = open(&files);
        let error = data.common().and(data.circuit(0, Class::VENOM)).expect_err(cause).to_string();
        assert!(
            error.starts_with(&format!("wipeout/{path} of the copy is damaged"))
                && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_damaged_ornament_costs_only_itself() {
    let mut files = tidy_files();
    let ornaments = [
        "common/pilot.prm",
        "textures/wiptitle.tim",
        "textures/paul.cmp",
        "sound/wipeout.vb",
        "track02/scene.cmp",
    ];
    ornaments.into_iter().for_each(|path| each(&mut files, path, CUT_SHORT));
    let data = open(&files);
    let common = data.common().unwrap();
    let circuit = data.circuit(0, Class::VENOM).unwrap();
    let survey = data.survey();
    assert!(
        common.menu.pilot_logos[0].model.object.primitives.is_empty()
            && !common.menu.team_logos[0].model.object.primitives.is_empty()
    );
    assert!(common.pictures.title.is_empty() && !common.pictures.menu_background.is_empty());
    assert!(
        common.pictures.portraits[7].qualified.is_empty()
            && !common.pictures.portraits[6].qualified.is_empty()
    );
    assert!(common.sounds[29].is_empty() && !common.sounds[0].is_empty());
    assert!(circuit.scenery.objects.is_empty() && !circuit.sky.object.primitives.is_empty());
    assert_eq!((survey.errors.len(), survey.warnings.len()), (0, ornaments.len()));
    assert!(
        survey.warnings.iter().zip(ornaments).all(|(warning, path)| warning.contains(path)),
        "{survey:?}"
    );
}

#[test]
fn a_survey_lists_every_missing_file_once() {
    let mut files = tidy_files();
    let missing =
        ["common/allsh.prm", "common/mine.cmp", "track05/track.trv", "track05/library.ttf"];
    files.retain(|path, _| !missing.iter().any(|name| path.ends_with(name)));
    let sentence = |path| {
        format!("wipeout/{path} of the copy is missing; restore it or import the disc again")
    };
    assert_eq!(open(&files).survey().errors, missing.map(sentence));
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Source::folder(folder.path()), Err(Error::NotData { .. })));
    std::fs::create_dir(folder.path().join("common")).unwrap();
    std::fs::File::create(folder.path().join("common/allsh.prm"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    let error = Source::folder(folder.path())
        .unwrap()
        .read("wipeout/common/allsh.prm")
        .unwrap_err()
        .to_string();
    assert!(error.contains("common/allsh.prm is larger than the limit of 16 MiB"), "{error}");
}

#[test]
fn the_fingerprint_follows_the_road_and_hulls_but_not_the_scenery() {
    let mut files = tidy_files();
    let fingerprint = |files: &_| open(files).fingerprint(0, Class::VENOM).unwrap();
    let mut last = fingerprint(&files);
    each_model(&mut files, "track02/scene.prm", Vec::clear);
    assert_eq!(fingerprint(&files), last);
    for path in ["track02/track.trv", "track02/track.trf", "track02/track.trs", "alcol.prm"] {
        each(&mut files, path, |bytes| bytes[3] ^= 1);
        assert_ne!(std::mem::replace(&mut last, fingerprint(&files)), last, "{path}");
    }
}
