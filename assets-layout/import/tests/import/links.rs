//! The player's links outlast an import, and nothing is lost through one.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use disc_import::Error;
use tempfile::tempdir;
use test_support::making::*;

use crate::packs::pack;
use crate::{folder_of, import, marked};

fn target(link: &Path) -> String {
    fs::read_link(link).unwrap().display().to_string()
}

#[test]
fn a_linked_folder_is_replaced_where_it_is_even_on_another_file_system() {
    let card = tempfile::tempdir_in("/dev/shm").unwrap();
    write_files(card.path(), &marked(&["game/common/allsh.prm", "game/notes.txt"]));
    let user = tempdir().unwrap();
    let link = user.path().join("wipeout");
    symlink(card.path().join("game"), &link).unwrap();
    let source = folder_of(&disc_data());
    import(source.path(), user.path()).unwrap();

    assert!(link.is_symlink() && fs::read_dir(user.path()).unwrap().count() == 1);
    let mut expected = under("game", disc_data());
    expected.extend(marked(&["game/notes.txt"]));
    assert_same(&read_files(card.path()), &expected);

    drop(card);
    assert!(matches!(import(source.path(), user.path()), Err(Error::BrokenLink(_))));
    assert!(link.is_symlink());
}

#[test]
fn links_inside_stay_and_what_they_lead_to_is_only_added_to() {
    let theirs = marked(&["my music/track01.qoa", "my film.str"]);
    let user = folder_of(&theirs);
    let at = |name: &str| user.path().join(name);
    write_files(user.path(), &marked(&["wipeout/common/allsh.prm"]));
    fs::create_dir(at("wipeout/empty")).unwrap();
    let links = [("music", "../my music"), ("intro.str", "../my film.str"), ("nowhere", "gone")];
    for (name, to) in links {
        symlink(to, at("wipeout").join(name)).unwrap();
    }
    let source = tempdir().unwrap();
    let sheet = single_file(source.path(), "a", &Disc::ntsc().raw(), &Tune::three());
    let report = import(&sheet, user.path()).unwrap();

    for (name, to) in links {
        assert_eq!(target(&at("wipeout").join(name)), to);
    }
    assert!(at("wipeout/empty").is_dir());
    assert!(theirs.iter().all(|(path, bytes)| fs::read(at(path)).unwrap() == *bytes));
    assert_eq!((report.tunes, read_files(&at("my music")).len()), (3, 3));
    let note = &report.notes[0];
    assert!(
        note.contains("music/track01.qoa")
            && note.contains("intro.str")
            && !note.contains("track02"),
        "{report}"
    );
}

#[test]
fn a_pack_that_moves_keeps_its_links_working() {
    let user = folder_of(&pack("old", &[]));
    write_files(user.path(), &marked(&["shared/a.txt"]));
    symlink("../shared", user.path().join("wipeout/outside")).unwrap();
    symlink("pack.toml", user.path().join("wipeout/inside")).unwrap();
    import(folder_of(&disc_data()).path(), user.path()).unwrap();
    let moved = user.path().join("packs/old/wipeout");
    assert!(moved.join("outside/a.txt").exists() && moved.join("outside").is_symlink());
    assert_eq!(target(&moved.join("inside")), "pack.toml");
}

#[test]
fn a_file_in_the_folders_place_is_refused() {
    let user = folder_of(&marked(&["wipeout"]));
    assert!(matches!(
        import(folder_of(&disc_data()).path(), user.path()),
        Err(Error::NotAFolder(_))
    ));
    assert_same(&read_files(user.path()), &marked(&["wipeout"]));
}
