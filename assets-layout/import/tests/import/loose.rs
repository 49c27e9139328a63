//! Circuits and music.

use std::fs;
use std::os::unix::fs::symlink;

use assets_layout::format::qoa;
use disc_import::Error;
use tempfile::tempdir;
use test_support::checkout;
use test_support::making::*;

use crate::layouts::zip;
use crate::{folder_of, import};

fn tune(level: i16) -> Vec<u8> {
    qoa::write(&[[level; 2]; 100])
}

fn circuit(name: &str) -> Vec<u8> {
    fs::read(checkout().join(format!("assets-layout/generate/descriptions/circuits/{name}.toml")))
        .unwrap()
}

fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Files {
    files.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect()
}

#[test]
fn a_tune_a_folder_and_an_archive_go_to_music() {
    let source = folder_of(&files([
        ("One.qoa", tune(1000)),
        ("Album/a.qoa", tune(2000)),
        ("Album/Disc 2/b.qoa", tune(3000)),
        ("Album/album.cue", b"FILE a.wav WAVE\nTRACK 1 AUDIO\nINDEX 1 0:0:0".into()),
        ("Album/broken.mp3", b"not music".into()),
        ("Album/c.m4a", b"nor this".into()),
        ("flat/d.qoa", tune(4000)),
        ("backup/music/e.qoa", tune(5000)),
    ]));
    let at = |name: &str| source.path().join(name);
    seven_zip(&at("flat"), &at("Flat.7z"));
    zip(&at("backup"), &at("backup.zip"));
    let user = tempdir().unwrap();
    let reports = ["One.qoa", "Album", "Flat.7z", "backup.zip"]
        .map(|name| import(&at(name), user.path()).unwrap());
    let expected = files([
        ("music/One.qoa", tune(1000)),
        ("music/Album/a.qoa", tune(2000)),
        ("music/Album/Disc 2/b.qoa", tune(3000)),
        ("music/Flat/d.qoa", tune(4000)),
        ("music/e.qoa", tune(5000)),
    ]);
    assert_same(&read_files(user.path()), &expected);
    assert!(reports.iter().all(|report| report.playable.is_none()));
    let album = reports[1].to_string();
    for phrase in
        ["Imported 2 tunes into", "Album/broken.mp3 is damaged", "Album/c.m4a is in a format"]
    {
        assert!(album.contains(phrase), "{album}");
    }

    let error = import(&at("Album/broken.mp3"), user.path()).unwrap_err().to_string();
    assert!(error.contains("Album/broken.mp3 is damaged"), "{error}");
    assert_same(&read_files(user.path()), &expected);
}

#[test]
fn a_tune_never_replaces_another_and_is_never_there_twice() {
    let user = folder_of(&files([("elsewhere/a.qoa", tune(1000))]));
    symlink("elsewhere", user.path().join("music")).unwrap();
    let source = folder_of(&files([("a.qoa", tune(2000))]));
    let reports =
        [(); 2].map(|()| import(&source.path().join("a.qoa"), user.path()).unwrap().to_string());
    assert!(
        reports[0].contains("music/a-2.qoa") && reports[1].starts_with("Nothing in it is new"),
        "{reports:?}"
    );
    import(&user.path().join("elsewhere/a.qoa"), user.path()).unwrap();
    assert!(user.path().join("music").is_symlink());
    assert_same(
        &read_files(&user.path().join("elsewhere")),
        &files([("a.qoa", tune(1000)), ("a-2.qoa", tune(2000))]),
    );
}

#[test]
fn a_circuit_is_checked_and_keeps_the_file_that_it_replaces() {
    let user = tempdir().unwrap();
    let source = tempdir().unwrap();
    let import_ring = |text: Vec<u8>| {
        fs::write(source.path().join("ring.toml"), text).unwrap();
        import(&source.path().join("ring.toml"), user.path()).map(|report| report.to_string())
    };
    assert!(import_ring(circuit("farside")).unwrap().starts_with("Imported 1 circuit into"));
    assert!(import_ring(circuit("red-mesa")).unwrap().contains("kept as"));
    let error = import_ring(b"name = 'A'\nwidth = 'wide'".into()).unwrap_err().to_string();
    assert!(
        error.starts_with(source.path().join("ring.toml").to_str().unwrap())
            && error.contains("line 2"),
        "{error}"
    );
    let expected =
        files([("ring.toml", circuit("red-mesa")), ("ring.toml.replaced", circuit("farside"))]);
    assert_same(&read_files(user.path()), &under("circuits", expected));

    let descriptions = checkout().join("assets-layout/generate/descriptions");
    assert!(matches!(import(&descriptions, user.path()), Err(Error::Descriptions(_))));
}

#[test]
fn a_circuit_that_is_a_link_stays_and_so_do_namesakes_in_one_source() {
    let user = folder_of(&files([("work/ring.toml", circuit("farside"))]));
    fs::create_dir(user.path().join("circuits")).unwrap();
    symlink("../work/ring.toml", user.path().join("circuits/ring.toml")).unwrap();
    let source = folder_of(&files([
        ("a/ring.toml", circuit("red-mesa")),
        ("b/ring.toml", circuit("coral-keys")),
    ]));
    import(source.path(), user.path()).unwrap();
    assert!(user.path().join("circuits/ring.toml").is_symlink());
    let expected = files([
        ("ring.toml", circuit("farside")),
        ("ring-2.toml", circuit("red-mesa")),
        ("ring-3.toml", circuit("coral-keys")),
    ]);
    assert_same(&read_files(&user.path().join("circuits")), &expected);
}
