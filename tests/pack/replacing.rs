//! What `export-pack` and `build-pack` do to what is in their folder.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use test_support::Home;
use test_support::making::{Files, assert_same, read_files, write_files};

use crate::{edit, game, refusal};

#[test]
fn another_pack_is_refused_even_under_the_built_in_id() {
    let home = Home::new();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    edit(&home.folder().join("mine/descriptions/league.toml"), "\ntunes = [", "\ntunes = [] # ");
    for (id, command) in [
        ("friend", &["export-pack", "theirs"][..]),
        ("overglide", &["export-pack", "theirs"]),
        ("friend", &["build-pack", "mine/descriptions", "theirs"]),
    ] {
        let theirs = Files::from([
            ("wipeout/pack.toml".into(), format!("id = '{id}'").into()),
            ("wipeout/common/allsh.prm".into(), b"their ships".into()),
        ]);
        write_files(&home.folder().join("theirs"), &theirs);
        assert!(refusal(game(&home, command)).contains(&format!("theirs holds the pack {id}")));
        assert_same(&read_files(&home.folder().join("theirs")), &theirs);
    }
}

#[test]
fn links_and_the_players_own_files_outlast_an_export() {
    let home = Home::new();
    let at = |path: &str| home.folder().join(path);
    for folder in ["mine/descriptions", "card"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    symlink("../card", at("mine/wipeout")).unwrap();
    symlink("unplugged", at("mine/descriptions/league.toml")).unwrap();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    let mut expected = read_files(&at("card"));
    assert!(expected.len() > 170);

    fs::write(at("song.qoa"), "a song").unwrap();
    fs::remove_file(at("card/music/track01.qoa")).unwrap();
    symlink("../../song.qoa", at("card/music/track01.qoa")).unwrap();
    fs::write(at("card/textures/wiptitle.tim"), "a painting").unwrap();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    expected.insert("music/track01.qoa".into(), b"a song".into());
    expected.insert("textures/wiptitle.tim.replaced".into(), b"a painting".into());
    assert_same(&read_files(&at("card")), &expected);
    for link in ["mine/wipeout", "mine/descriptions/league.toml", "card/music/track01.qoa"] {
        assert!(at(link).is_symlink(), "{link}");
    }
}

#[test]
fn an_export_that_fails_or_is_killed_leaves_what_was_there() {
    let home = Home::new();
    let folder = home.folder().join("mine");
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    let whole = read_files(&folder);
    // Something for an export to mend, in each of its two folders.
    fs::remove_dir_all(folder.join("descriptions")).unwrap();
    fs::remove_dir_all(folder.join("wipeout/common")).unwrap();
    fs::create_dir(folder.join("wipeout/common")).unwrap();
    let old = read_files(&folder);
    for fault in [
        "write:error=ENOSPC:when=100",
        "fsync:error=EIO:when=100",
        "renameat2:error=EIO:when=2",
        "write:signal=KILL:when=100",
    ] {
        let mut strace = Command::new("strace");
        strace.current_dir(home.folder()).args(["-o", "calls", "-e", &format!("inject={fault}")]);
        let output = strace.arg(test_support::program()).args(["export-pack", "mine"]).output();
        assert!(!output.expect("install strace").status.success(), "{fault}");
        let mut left = read_files(&folder);
        left.retain(|path, _| !(fault.contains("KILL") && path.starts_with('.')));
        assert_same(&left, &old);
    }
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    assert_same(&read_files(&folder), &whole);
}
