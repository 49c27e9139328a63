//! Packs and the disc never cost each other anything.

use std::fs;
use std::path::Path;

use disc_import::{Edition, Error, Progress, import_as_data};
use tempfile::tempdir;
use test_support::making::*;

use crate::layouts::zip;
use crate::{folder_of, import, marked};

/// The test data as a pack with this id and these further files, by paths from the folder that holds `wipeout/`.
pub fn pack(id: &str, more: &[&str]) -> Files {
    let mut files = disc_data();
    files.insert("pack.toml".into(), format!("id = '{id}'\ntunes = ['ONE']").into());
    files.extend(marked(more));
    under("wipeout", files)
}

/// The same, with its first circuit's roads changed.
fn with_other_roads(mut pack: Files) -> Files {
    for file in ["track.trv", "track.trf", "track.trs"] {
        pack.insert(
            format!("wipeout/track02/{file}"),
            pack[&format!("wipeout/track03/{file}")].clone(),
        );
    }
    pack
}

/// A folder's files, without the lists of packs' own.
pub fn contents(folder: &Path) -> Files {
    let mut files = read_files(folder);
    files.retain(|path, _| !path.ends_with("/.pack-files"));
    files
}

#[test]
fn a_pack_goes_to_its_own_folder_however_it_comes_and_the_disc_stays() {
    let source = folder_of(&under("friend", pack("Theirs", &[])));
    let at = |name: &str| source.path().join(name);
    zip(&at("friend"), &at("a.zip"));
    seven_zip(&at("friend/wipeout"), &at("a.7z"));
    for name in ["friend", "friend/wipeout", "friend/wipeout/pack.toml", "a.zip", "a.7z"] {
        let mut expected = marked(&["wipeout/common/allsh.prm"]);
        let user = folder_of(&expected);
        let report = import(&at(name), user.path()).unwrap();
        assert_eq!(report.edition, Edition::Pack("theirs".into()));
        assert_eq!(report.playable, Some(user.path().join("packs/theirs")));
        assert!(report.to_string().ends_with("Nothing is missing."), "{report}");
        expected.extend(under("packs/theirs", pack("Theirs", &[])));
        assert_same(&contents(user.path()), &expected);
    }
}

#[test]
fn a_later_edition_replaces_all_of_the_earlier_and_none_of_the_players_files() {
    let user = tempdir().unwrap();
    let home = user.path().join("packs/a");
    let earlier = ["music/gone.mp3", "music/same name.mp3", "old/readme", "changed.txt"];
    import(folder_of(&pack("a", &earlier)).path(), user.path()).unwrap();
    let mine = ["wipeout/changed.txt", "wipeout/music/Mine.mp3", "wipeout/new.txt"];
    let mut mine = marked(&mine);
    write_files(&home, &mine);

    let mut later = pack("a", &["music/same name.mp3", "new.txt"]);
    later.insert("wipeout/music/same name.mp3".into(), b"later".into());
    let report = import(folder_of(&later).path(), user.path()).unwrap().to_string();
    assert!(
        report.contains("It replaced the earlier a") && report.contains("new.txt.replaced"),
        "{report}"
    );
    let in_the_way = mine.remove("wipeout/new.txt").unwrap();
    later.insert("wipeout/new.txt.replaced".into(), in_the_way);
    later.extend(mine);
    assert_same(&contents(user.path()), &under("packs/a", later));
    assert!(!home.join("wipeout/old").exists());
}

#[test]
fn a_different_pack_with_the_same_id_is_kept_beside_the_new_one() {
    let user = tempdir().unwrap();
    let first = pack("a", &["first.txt"]);
    let second = with_other_roads(pack("a", &[]));
    import(folder_of(&first).path(), user.path()).unwrap();
    let report = import(folder_of(&second).path(), user.path()).unwrap().to_string();
    assert!(
        report.contains("held a different pack, a, which is now in")
            && report.contains("packs/a-2."),
        "{report}"
    );
    let mut expected = under("packs/a", second);
    expected.extend(under("packs/a-2", first));
    assert_same(&contents(user.path()), &expected);
}

#[test]
fn a_pack_must_be_whole_by_itself() {
    let user = tempdir().unwrap();
    import(folder_of(&pack("a", &[])).path(), user.path()).unwrap();
    let before = read_files(user.path());
    let mut partial = pack("a", &[]);
    partial.remove("wipeout/track07/track.trs");
    assert!(matches!(import(folder_of(&partial).path(), user.path()), Err(Error::Unplayable(..))));
    assert!(matches!(
        import(folder_of(&pack("../a", &[])).path(), user.path()),
        Err(Error::Description(..))
    ));
    assert_same(&read_files(user.path()), &before);
}

#[test]
fn a_pack_in_the_discs_place_moves_to_packs_even_if_its_description_is_faulty() {
    for (id, home) in [("old", "packs/old"), ("not valid", "packs/unnamed")] {
        let old = pack(id, &["notes.txt", "common/extra.prm"]);
        let user = folder_of(&old);
        let disc = under("wipeout", disc_data());
        let report = import(folder_of(&disc).path(), user.path()).unwrap().to_string();
        assert!(report.contains(home), "{report}");
        let mut expected = under(home, old);
        expected.extend(disc);
        expected.extend(under("wipeout", marked(&["notes.txt"])));
        assert_same(&read_files(user.path()), &expected);
    }
}

#[test]
fn a_data_folder_takes_a_pack_or_a_disc_but_never_one_over_the_other() {
    let disc = folder_of(&under("wipeout", disc_data()));
    let source = folder_of(&pack("a", &[]));
    let folder = tempdir().unwrap();
    let into = |source: &Path, folder: &Path| import_as_data(source, folder, &Progress::default());
    into(source.path(), folder.path()).unwrap();
    assert!(matches!(into(disc.path(), folder.path()), Err(Error::HoldsPack(..))));
    assert!(matches!(into(source.path(), disc.path()), Err(Error::HoldsDisc(_))));
    assert_same(&contents(folder.path()), &pack("a", &[]));
    assert_same(&read_files(disc.path()), &under("wipeout", disc_data()));

    fs::write(folder.path().join("a.mp3"), "").unwrap();
    assert!(matches!(
        into(&folder.path().join("a.mp3"), folder.path()),
        Err(Error::NotGameData(_))
    ));
}
