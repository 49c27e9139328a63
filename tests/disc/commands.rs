//! What `import` and `check` say.

use std::fs;

use test_support::making::*;

use crate::Home;

#[track_caller]
fn assert_says(output: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(output.contains(phrase), "no {phrase:?} in {output}");
    }
}

#[test]
fn an_imported_disc_is_named_and_then_used() {
    let home = Home::new();
    assert_says(
        &home.run(&["check"]).unwrap(),
        &["Data: the built-in pack", "GL: ", "Runtime: none", "can be played"],
    );
    assert!(!home.user_folder().exists());

    multi_file(home.path(), "disc", &Disc::ntsc().raw(), &Tune::three());
    fs::remove_file(home.path().join("disc (Track 3).bin")).unwrap();
    assert_says(
        &home.run(&["import", "disc.cue"]).unwrap(),
        &["NTSC-U (SCUS-94301)", "Tunes: 2.", "CD track 3 was skipped"],
    );
    let report = home.run(&["check"]).unwrap();
    assert_says(&report, &["WipEoutVR/wipeout (retail), with 7 circuits, 2 tunes and a film"]);
    assert!(!report.contains("warning"), "{report}");
}

#[test]
fn the_data_option_names_where_an_import_goes() {
    let home = Home::new();
    write_files(&home.path().join("source"), &disc_data());
    for (option, folder) in [("a", "a/wipeout"), ("b/wipeout", "b/wipeout"), ("wipeout", "wipeout")]
    {
        home.run(&["import", "source", "--data", option]).unwrap();
        assert_same(&read_files(&home.path().join(folder)), &disc_data());
    }
    assert_says(
        &home.run(&["import", "source", "--data", "builtin"]).unwrap_err(),
        &["leave out --data"],
    );
    assert!(!home.user_folder().exists());
}

#[test]
fn check_names_what_an_empty_partial_or_damaged_folder_lacks() {
    let home = Home::new();
    fs::create_dir(home.path().join("empty")).unwrap();
    assert_says(
        &home.run(&["check", "--data", "empty"]).unwrap_err(),
        &["empty holds no game data"],
    );

    let mut files = disc_data();
    files.insert("music/track05.qoa".into(), b"not music".into());
    write_files(&home.user_folder().join("wipeout"), &files);
    fs::write(home.user_folder().join("vr.toml"), "[vr]\nhud_scale = huge\n").unwrap();
    assert_says(
        &home.run(&["check"]).unwrap(),
        &["track05.qoa is damaged", "0 tunes", "hud_scale"],
    );

    fs::remove_dir_all(home.user_folder().join("wipeout/track04")).unwrap();
    assert_says(
        &home.run(&["check"]).unwrap_err(),
        &["track04/track.trv is missing", "track04/library.cmp is missing"],
    );
    home.run(&["check", "--data", "builtin"]).unwrap();
}

#[test]
fn the_players_music_is_counted_with_the_packs_and_a_faulty_file_is_named() {
    let home = Home::new();
    for name in ["a.mp3", "b.flac"] {
        tool(home.command("ffmpeg").args(["-f", "lavfi", "-i", "sine=d=0.2", name]));
    }
    assert_says(&home.run(&["import", "a.mp3", "b.flac"]).unwrap(), &["Imported 1 tune into"]);
    fs::write(home.user_folder().join("music/c.ogg"), "not music").unwrap();
    assert_says(&home.run(&["check"]).unwrap(), &["5 tunes", "music/c.ogg is damaged"]);
}

#[test]
fn importing_any_file_of_a_dropped_dump_ends_its_offer() {
    let home = Home::new();
    multi_file(&home.user_folder(), "a", &Disc::ntsc().raw(), &Tune::three());
    let list = home.user_folder().join("offered-discs.txt");
    fs::write(&list, b"1 caf\xe9.iso").unwrap();
    home.run(&["import", "WipEoutVR/a (Track 1).bin"]).unwrap();
    assert!(wipeout_storage::offered_discs::find_new(&home.user_folder()).is_empty());
    assert!(fs::read(list).unwrap().starts_with(b"1 caf\xe9.iso\n"));
}

#[test]
fn finding_a_dumps_sheet_among_other_games_costs_in_proportion_to_them() {
    let calls_among = |games: usize| {
        let home = Home::new();
        for game in 0..games {
            multi_file(&home.path().join("all"), &format!("{game}"), &[], &[Tune::new(0, 0, 0)]);
        }
        multi_file(&home.path().join("all"), "z", &Disc::ntsc().raw(), &Tune::three());
        let mut strace = home.command("strace");
        strace.args(["-e", "trace=%file,getdents64", "-o", "calls"]).arg(test_support::program());
        let report = tool(strace.args(["import", "all/z (Track 1).bin"]));
        assert_says(&String::from_utf8_lossy(&report), &["Tunes: 3."]);
        let calls = fs::read_to_string(home.path().join("calls")).unwrap();
        calls.lines().filter(|call| call.contains("\"all") || call.starts_with("getdents")).count()
    };
    let [few, many] = [30, 300].map(calls_among);
    assert!(many <= 10 * few, "{few} calls among 30 games, and {many} among 300");
}
