//! What an import does to the data that is there.

use std::fs;
use std::sync::atomic::Ordering::Relaxed;

use disc_import::{Edition, Error, Progress};
use tempfile::tempdir;
use test_support::checkout;
use test_support::making::*;

use crate::{folder_of, import, marked};

#[test]
fn files_that_the_source_lacks_are_kept_and_the_rest_replaced() {
    let mut kept = under("wipeout", read_files(&checkout().join("tests/data/wipeout")));
    kept.extend(marked(&[
        "wipeout/My Notes.txt",
        "wipeout/My Maps/First.png",
        "wipeout/intro.str",
        "wipeout2/track01/track.trs",
        "save.dat",
    ]));
    let destination = folder_of(&kept);
    fs::rename(
        destination.path().join("wipeout/track01"),
        destination.path().join("wipeout/TRACK01"),
    )
    .unwrap();
    fs::remove_file(destination.path().join("wipeout/TRACK01/sky.prm")).unwrap();
    write_files(
        destination.path(),
        &marked(&["wipeout/common/allsh.prm", "wipeout/TRACK01/SKY.PRM"]),
    );
    let source = folder_of(&Files::from([("a.iso".into(), Disc::ntsc().iso())]));

    let report = import(&source.path().join("a.iso"), destination.path()).unwrap();
    assert!(report.to_string().ends_with("Tunes: 11. Nothing is missing."), "{report}");
    assert!(report.changes[0].starts_with("It replaced 1"), "{report}");
    assert_eq!(report.playable.as_deref(), Some(destination.path()));
    assert_same(&read_files(destination.path()), &kept);
}

#[test]
fn a_folder_can_be_imported_onto_itself() {
    let files = under("wipeout", disc_data());
    let folder = folder_of(&files);
    import(folder.path(), folder.path()).unwrap();
    assert_same(&read_files(folder.path()), &files);
}

#[test]
fn later_games_add_their_tracks_and_not_their_music() {
    let source = tempdir().unwrap();
    let destination = tempdir().unwrap();
    let mut expected = marked(&["wipeout2/track01/track.trs"]);
    let disc = Disc { files: expected.clone(), film: Vec::new() };
    let report = import(
        &single_file(source.path(), "2097", &disc.raw(), &Tune::three()),
        destination.path(),
    )
    .unwrap();
    assert_eq!(report.edition, Edition::LaterGame);
    assert!(report.to_string().contains("appear once wipEout (1995) is imported"), "{report}");

    let cartridge = folder_of(&Files::from([("WIPEOUT64/TRACK01/SCENECOM.PRM".into(), vec![1])]));
    import(&cartridge.path().join("WIPEOUT64"), destination.path()).unwrap();
    expected.insert("wipeout64/track01/sceneCom.prm".into(), vec![1]);
    assert_same(&read_files(destination.path()), &expected);
}

#[test]
fn the_pc_edition_adds_only_its_menu_models() {
    let mut menus = read_files(&checkout().join("tests/data/wipeout"));
    menus.retain(|path, _| PC_MENU_FILES.contains(&path.as_str()));
    let source = folder_of(&under("wipeout", menus.clone()));
    write_files(
        source.path(),
        &marked(&["wipeout/common/allsh.prm", "wipeout/textures/wiptitle.pcx"]),
    );
    assert!(matches!(
        import(source.path(), tempdir().unwrap().path()),
        Err(Error::PcEditionAlone(_))
    ));

    let destination = folder_of(&under("wipeout", disc_data()));
    assert_eq!(import(source.path(), destination.path()).unwrap().edition, Edition::Pc);
    menus.extend(disc_data());
    assert_same(&read_files(destination.path()), &under("wipeout", menus));
}

#[test]
fn a_cancelled_import_and_a_second_one_at_once_change_nothing() {
    let old = marked(&["wipeout/common/allsh.prm"]);
    let source = checkout().join("tests/data");
    let destination = folder_of(&old);
    let progress = Progress::default();
    progress.cancelled.store(true, Relaxed);
    assert!(matches!(
        disc_import::import(&source, destination.path(), &progress),
        Err(Error::Cancelled)
    ));

    fs::create_dir(destination.path().join(".import")).unwrap();
    let first = fs::File::open(destination.path().join(".import")).unwrap();
    first.lock().unwrap();
    assert!(matches!(import(&source, destination.path()), Err(Error::Busy(_))));
    assert_same(&read_files(destination.path()), &old);

    first.unlock().unwrap();
    let progress = Progress::default();
    disc_import::import(&source, destination.path(), &progress).unwrap();
    assert_eq!(progress.fraction(), 1.0);
}

#[test]
fn a_folder_that_release_0_1_0_left_aside_is_put_back() {
    let destination = folder_of(&marked(&[".import/wipeout.replaced/notes.txt"]));
    import(&checkout().join("tests/data"), destination.path()).unwrap();
    assert!(destination.path().join("wipeout/notes.txt").exists());
}
