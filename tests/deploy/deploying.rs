//! steam-frame/deploy.sh, end to end.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use test_support::checkout;
use test_support::making::*;
use test_support::wait_until;

use crate::headset::*;

const STAND_IN_GAME: &str = include_str!("stand-ins/game.sh");

fn texts(files: &[(&str, &str)]) -> Files {
    files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

/// A headset with version 1 installed, and that version's files.
fn installed() -> (Headset, Files) {
    let headset = Headset::new();
    let package = headset.package("one", STAND_IN_GAME);
    headset.deploy(&["--package", "one.tar.gz"]);
    (headset, package)
}

/// The inode and time of every file.
fn stamps(headset: &Headset) -> Vec<u8> {
    tool(Command::new("find").arg(&headset.home).args(["-type", "f", "-printf", "%p %i %T@\n"]))
}

#[test]
fn a_first_deploy_installs_registers_imports_and_configures_and_a_second_changes_nothing() {
    let headset = Headset::new();
    let package = headset.package("one", STAND_IN_GAME);
    let sheet = multi_file(
        &headset.desk.join("-dumps"),
        "Wip'é $HOME",
        &Disc::ntsc().raw(),
        &Tune::three(),
    );
    let sheet = sheet.strip_prefix(&headset.desk).unwrap().to_str().unwrap();
    let options = ["--data", sheet, "--config", "hud_mode=far", "--config=haptics=0.25"];
    // The script inside an unpacked package needs no --package.
    let script = headset.desk.join("one/WipEoutVR/deploy.sh");
    let output = headset.run(&script, &options).unwrap();
    assert!(
        output.contains("Registered") && output.contains("NTSC-U") && output.contains("Tunes: 3."),
        "{output}"
    );

    assert_same(&headset.files(GAME), &package);
    let title: serde_json::Value = serde_json::from_str(&headset.text("steam-title.json")).unwrap();
    let expected = serde_json::json!({
        "gameid": "WipEoutVR", "directory": headset.home.join(GAME), "argv": ["LAUNCH-STEAM-FRAME.sh"], "env": {},
        "settings": {"steam_play": "0", "compat_tool": "SteamLinuxRuntime_4-arm64"}, "force_appid": "", "lepton_args": "",
    });
    assert_eq!(title, expected);
    let settings: toml_edit::DocumentMut =
        headset.text(&format!("{USER}/vr.toml")).parse().unwrap();
    assert_eq!(settings["vr"]["hud_mode"].as_str(), Some("far"));
    assert_eq!(settings["vr"]["haptics"].as_float(), Some(0.25));
    let mut data = headset.files(&format!("{USER}/wipeout"));
    data.retain(|path, _| !path.starts_with("music/") && path != "intro.str");
    assert_same(&data, &disc_data());

    let before = stamps(&headset);
    let output = headset.run(&script, &options).unwrap();
    assert_eq!(output.matches("already").count(), 2, "{output}");
    assert!(output.contains("The installed version stays"), "{output}");
    assert!(stamps(&headset) == before);
}

#[test]
fn a_data_folder_is_imported_and_a_bad_image_is_named() {
    let (headset, _) = installed();
    write_files(&headset.desk.join("my data/wipeout"), &disc_data());
    headset.deploy(&["--data", "my data/", "--package", "one.tar.gz"]);
    assert_same(&headset.files(&format!("{USER}/wipeout")), &disc_data());
    headset.refuses(
        &["--data", "ssh config", "--package", "one.tar.gz"],
        "ssh config is not a disc image",
    );
}

#[test]
fn a_pack_a_circuit_and_a_tune_each_go_to_their_own_place_and_spare_the_disc() {
    let headset = Headset::new();
    let first_release =
        "case $2 in --help) echo 'Import your own disc image' && exit ;; esac\nif [";
    headset.package("old", &STAND_IN_GAME.replacen("if [", first_release, 1));
    headset.package("new", STAND_IN_GAME);
    write_files(&headset.desk.join("wipeout"), &disc_data());
    headset.deploy(&["--package", "old.tar.gz", "--data", "wipeout"]);
    tool(Command::new(test_support::program()).arg("export-pack").arg(headset.desk.join("pack")));
    headset.refuses(&["--data", "pack"], "add --package to upgrade it first");

    let circuit = "pack/descriptions/circuits/farside.toml";
    let tune = "pack/wipeout/music/track01.qoa";
    let options = ["--package", "new.tar.gz", "--data", "pack", "--data", circuit, "--data", tune];
    let output = headset.deploy(&options);
    assert!(output.contains("Imported 1 circuit"), "{output}");
    assert_same(&headset.files(&format!("{USER}/wipeout")), &disc_data());
    let user = headset.files(USER);
    assert!(user.contains_key("circuits/farside.toml") && user.contains_key("music/track01.qoa"));
    assert!(user.keys().any(|path| path.starts_with("packs/") && path.ends_with("/pack.toml")));

    assert!(headset.deploy(&["--data", tune]).contains("imported already"));
    fs::remove_file(headset.home.join(USER).join("music/track01.qoa")).unwrap();
    headset.deploy(&["--data", tune]);
    assert!(headset.files(USER).contains_key("music/track01.qoa"));
}

#[test]
fn an_image_travels_with_its_own_sheet_and_tracks_and_no_others() {
    let headset = Headset::new();
    let lister = r#"if [ "$1" = import ] && [ "$2" != --help ]; then echo "Got $2:" *; exit; fi
if [ $# -gt 0 ]"#;
    headset.package("one", &STAND_IN_GAME.replacen("if [ $# -gt 0 ]", lister, 1));
    headset.deploy(&["--package", "one.tar.gz"]);
    let mut dumps = texts(&[
        ("a.cue", "FILE \"DATA.BIN\" BINARY\r\n  FILE \"C:\\rips\\two.wav\" WAVE\r\n"),
        ("mega.cue", "FILE \"megadata.bin\" BINARY\n"),
    ]);
    for name in "data.bin.ecm two.flac megadata.bin b.ccd b.img b.sub b.7z song.mp3".split(' ') {
        dumps.insert(name.into(), name.into());
    }
    write_files(&headset.desk, &dumps);
    for (named, sent) in [
        ("a.cue", "a.cue data.bin.ecm two.flac"),
        ("data.bin.ecm", "a.cue data.bin.ecm two.flac"),
        ("b.ccd", "b.ccd b.img"),
        ("b.img", "b.ccd b.img"),
        ("b.7z", "b.7z"),
        ("two.flac", "two.flac"),
    ] {
        let output = headset.deploy(&["--data", named]);
        assert!(output.contains(&format!("Got ./{named}: {sent}\n")), "{output}");
    }
    fs::copy(headset.desk.join("song.mp3"), headset.desk.join("again.mp3")).unwrap();
    let output = headset.deploy(&["--data", "song.mp3", "--data", "again.mp3"]);
    assert!(output.contains("Got ./song.mp3") && output.contains("Got ./again.mp3"), "{output}");
}

#[test]
fn after_a_rollback_each_option_does_only_its_own_work() {
    let (headset, one) = installed();
    let two = headset.package("two", STAND_IN_GAME);
    let script = headset.desk.join("two/WipEoutVR/deploy.sh");
    headset.run(&script, &[]).unwrap();
    headset.run(&script, &["--rollback"]).unwrap();
    write_files(&headset.desk.join("wipeout"), &disc_data());
    for options in [&["--config", "hud_mode=far"][..], &["--data", "wipeout"], &["--register"]] {
        headset.run(&script, options).unwrap();
        assert_same(&headset.files(GAME), &one);
    }
    assert_eq!(
        headset.text(&format!("{USER}/vr.toml")),
        "version = 2\n\n[vr]\nhud_mode = \"far\"\n"
    );
    assert_same(&headset.files(&format!("{USER}/wipeout")), &disc_data());
    assert_eq!(headset.registrations(), 2);
    headset.run(&script, &[]).unwrap();
    assert_same(&headset.files(GAME), &two);
}

#[test]
fn a_setting_that_the_game_would_not_take_is_refused_before_anything_changes() {
    let (headset, _) = installed();
    headset.package("two", STAND_IN_GAME);
    let typo = "unknown key hud_mdoe; did you mean hud_mode?";
    let awkward = format!("hud_mode={AWKWARD}\\");
    for (options, cause) in [
        (&["--config", "haptics=0.5", "--config", "hud_mdoe=far"][..], typo),
        (&["--config", "hud_mdoe=far", "--package", "two.tar.gz"], typo),
        (&["--config", "hud_mode=fra"], "hud_mode = \"fra\" cannot be used ("),
        (&["--config", &awkward], "$(name) `x`; *\\\\\" cannot be used"),
        (&["--config", "haptics=70"], "haptics = 70 is not among the values allowed"),
        (&["--config", "haptics=0", "--config", "haptics=1"], "haptics is given twice"),
        (&["--config", "version=9"], "version is not a setting"),
    ] {
        headset.refuses(options, cause);
    }
    headset.deploy(&["--package", "two.tar.gz"]);
    headset.refuses(&["--rollback", "--config", "hud_mdoe=far"], typo);

    // In a file this old, the game would take 90 for the default of its day.
    write_files(&headset.home.join(USER), &texts(&[("vr.toml", "[vr]\n")]));
    headset.refuses(&["--config", "refresh_rate=90"], "would not be read as meant");
}

#[test]
fn a_linked_settings_file_keeps_its_link_its_permissions_and_its_other_lines() {
    let (headset, _) = installed();
    let target = headset.home.join(".local/dotfiles.toml");
    fs::write(&target, "vr.hud_mode = 'near'\nvr.typo = 1\n").unwrap();
    fs::create_dir_all(headset.home.join(USER)).unwrap();
    symlink(&target, headset.home.join(USER).join("vr.toml")).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o400)).unwrap();
    headset.refuses(&["--config", "hud_mode=far"], "is read-only");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    headset.deploy(&["--config", "hud_mode=far"]);
    assert_eq!(fs::read_to_string(&target).unwrap(), "vr.hud_mode = \"far\"\nvr.typo = 1\n");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_c_port_home_survives_two_upgrades_and_the_way_back() {
    let headset = Headset::new();
    let c_port = texts(&[
        ("LAUNCH-STEAM-FRAME.sh", "exec ./wipegame"),
        ("wipegame", "C"),
        ("lib/lib SDL2.so", "S"),
    ]);
    let toml = "version = 2\r\n[other]\r\nhud_mode = 1\r\n[VR]\r\n# mine\r\nHUD_mode = near # why\r\nseated = yes\r\n";
    let mut user =
        texts(&[("vr.toml", toml), ("save.dat", "wosd"), ("wipeout/common/allsh.prm", "ships")]);
    write_files(&headset.home.join(GAME), &c_port);
    write_files(&headset.home.join(USER), &user);
    let [_, two, three] = ["one", "two", "three"].map(|name| headset.package(name, STAND_IN_GAME));

    headset.deploy(&[
        "--package",
        "one.tar.gz",
        "--config",
        "hud_mode=far",
        "--config",
        "cockpit=false",
    ]);
    headset.deploy(&["--package", "two.tar.gz"]);
    headset.deploy(&["--package", "three/WipEoutVR"]);
    assert_same(&headset.files(GAME), &three);
    headset.deploy(&["--rollback"]);
    assert_same(&headset.files(GAME), &two);
    headset.deploy(&["--rollback"]);
    assert_same(&headset.files(GAME), &c_port);
    headset.refuses(&["--rollback"], "no earlier version");
    headset.refuses(&["--uninstall"], "wipeout-vr is not installed");
    let script = headset.desk.join("three/WipEoutVR/deploy.sh");
    headset.run(&script, &["--config", "hud_mode=far"]).unwrap();
    assert_same(&headset.files(GAME), &c_port);

    user.insert(
        "vr.toml".into(),
        toml.replace("near", "\"far\"").replace("[VR]", "[VR]\r\ncockpit = false").into(),
    );
    assert_same(&headset.files(USER), &user);
    assert_eq!(headset.registrations(), 0);
}

#[test]
fn a_broken_connection_or_package_leaves_the_install_working() {
    let (headset, one) = installed();
    let two = headset.package("two", STAND_IN_GAME);
    for bytes in [2000, 100_000, 300_000] {
        headset.refuses(
            &["--package", "two.tar.gz", "--port", &headset.failing_port(bytes)],
            "the connection to",
        );
    }
    fs::write(headset.desk.join("two/WipEoutVR/bulk"), "changed").unwrap();
    headset.refuses(&["--package", "two/WipEoutVR"], "does not match its checksums");
    headset.package("alien", "#!/no/such/processor");
    headset.refuses(&["--package", "alien.tar.gz"], "does not start on the headset");
    assert_same(&headset.files(GAME), &one);

    headset.deploy(&["--package", "two.tar.gz"]);
    assert_same(&headset.files(GAME), &two);
    fs::write(headset.home.join(".local/state/WipEoutVR/kept/1/bulk"), "rot").unwrap();
    headset.refuses(&["--rollback"], "does not match its checksums");
    fs::write(headset.home.join(GAME).join("bulk"), "rot").unwrap();
    assert!(headset.deploy(&["--package", "two.tar.gz"]).contains("Repaired"));
    assert_same(&headset.files(GAME), &two);
    assert_eq!(headset.registrations(), 1);
}

#[test]
fn a_swap_that_a_power_cut_stopped_is_finished() {
    let (headset, one) = installed();
    fs::rename(headset.home.join(GAME), headset.home.join(".local/state/WipEoutVR/arriving"))
        .unwrap();
    headset.deploy(&["--package", "one.tar.gz"]);
    assert_same(&headset.files(GAME), &one);
    assert_eq!(headset.registrations(), 1);
}

#[test]
fn a_refused_registration_fails_and_is_tried_again() {
    let headset = Headset::new();
    headset.package("one", STAND_IN_GAME);
    headset.deploy(&["--package", "one.tar.gz", "--no-register"]);
    assert_eq!(headset.registrations(), 0);
    fs::write(headset.home.join("steam-is-down"), "").unwrap();
    headset.refuses(
        &["--package", "one.tar.gz"],
        "did not register it (the Steam client is not running)",
    );
    fs::remove_file(headset.home.join("steam-is-down")).unwrap();
    assert!(headset.deploy(&["--package", "one.tar.gz"]).contains("Registered"));
    assert!(
        !headset
            .files("")
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains("SECRET-TOKEN"))
    );
}

#[test]
fn a_running_game_is_left_alone_and_its_logs_come_home() {
    let (headset, _) = installed();
    headset.package("two", STAND_IN_GAME);
    write_files(
        &headset.home,
        &texts(&[("keep-playing", ""), (&format!("{GAME}/run-stdout.txt"), "last time")]),
    );
    write_files(
        &headset.home.join(USER),
        &texts(&[("vr-dumps/vr-state.txt", "frame 1"), ("replays/last.replay", "race")]),
    );
    headset.deploy(&["--launch"]);
    wait_until(|| headset.text(&format!("{GAME}/run-stdout.txt")).contains("playing"));
    for options in
        [&["--package", "two.tar.gz"][..], &["--rollback"], &["--uninstall"], &["--launch"]]
    {
        headset.refuses(options, "the game is running");
    }
    headset.deploy(&["--logs", "--out", AWKWARD]);
    let log = format!("playing in {} with x11 on :0\n", headset.home.join(GAME).display());
    let expected = [
        ("run-stdout.txt", &*log),
        ("run-stdout.prev.txt", "last time"),
        ("vr-dumps/vr-state.txt", "frame 1"),
        ("replays/last.replay", "race"),
    ];
    assert_eq!(read_files(&headset.desk.join(AWKWARD)), texts(&expected));
}

#[test]
fn the_first_wear_check_reports_each_mode_and_leaves_the_settings_alone() {
    let (headset, _) = installed();
    let output = headset.deploy(&["--first-wear"]);
    let report = fs::read_to_string(headset.desk.join("frame-logs/first-wear/report.txt")).unwrap();
    assert!(output.contains(&report));
    let report = report.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    for expected in [
        "data: some pack",
        "[vr] display: 120.0 Hz",
        "[vr] probe: done",
        "default singlepass 119.50 3 0.25 1.50 2.25",
        "default: singlepass, msaa 2, eye 2160x2160; focus came 2.5 s after the launch",
        "foveated: twopass, msaa 2, eye 2160x2160; focus came 2.5 s after the launch",
        "black wedges",
        "twopass twopass 119.50 3 0.25 1.50 2.25",
        "multiview singlepass 119.50 3 0.25 1.50 2.25",
        "C port cockpit 120 0.89 2.77 3.2",
    ] {
        assert!(report.contains(expected), "no {expected} in {report}");
    }
    assert!(headset.desk.join("frame-logs/first-wear/vr-dumps/vr-state.txt").exists());
    assert_eq!(Vec::from_iter(headset.files(USER).keys()), ["vr-dumps/vr-state.txt"]);
    assert!(!headset.home.join(GAME).join("foveation.once").exists());

    write_files(&headset.home.join(USER), &texts(&[("vr.once.toml", "cockpit = false")]));
    headset.refuses(&["--first-wear"], "waits for a launch");
}

#[test]
fn uninstalling_keeps_what_the_player_made() {
    let (headset, _) = installed();
    headset.package("two", STAND_IN_GAME);
    headset.deploy(&["--package", "two.tar.gz"]);
    let user = texts(&[("vr.toml", "[vr]"), ("save.toml", "mine"), ("wipeout/a", "b")]);
    write_files(&headset.home.join(USER), &user);
    headset.deploy(&["--uninstall"]);
    assert_same(&headset.files(""), &under(USER, user));
    assert_eq!(headset.text("steam-title.json"), "");
    assert!(headset.deploy(&["--package", "two.tar.gz"]).contains("Registered"));
}

#[test]
fn bad_options_and_dry_runs_reach_no_headset() {
    let headset = Headset::new();
    headset.package("one", STAND_IN_GAME);
    headset.refuses(&["--host", "-oBatchMode=no", "--logs"], "is not a host name");
    headset.refuses(&["--host", "127.0.0.1; true", "--logs"], "is not a host name");
    headset.refuses(&["--config", "a b=1"], "--config takes KEY=VALUE");
    headset.refuses(&["--config", "a=1\nb=2"], "must be one line");
    headset.refuses(&["--package", "none.tar.gz"], "none.tar.gz is not a package");
    write_files(&headset.desk, &texts(&[("mine/save.toml", "")]));
    for (options, cause) in [
        ("--out logs", "--out is for --logs"),
        ("--seconds 20", "--seconds is for --first-wear"),
        ("--logs --out --launch", "--out needs a value"),
        ("--logs --out mine", "holds a player's own settings"),
        ("--logs --out one.tar.gz", "is not a folder"),
        ("--dry-run=no", "--dry-run takes no value"),
        ("--rollback --rollback", "is given twice"),
        ("--register --no-register", "work against each other"),
        ("--rollback --package one.tar.gz", "work against each other"),
        ("--uninstall --launch", "work against each other"),
        ("--logs --identity none", "none does not exist"),
        ("--data none.cue --data one.tar.gz", "none.cue does not exist"),
    ] {
        headset.refuses(&Vec::from_iter(options.split(' ')), cause);
    }
    assert!(
        headset
            .deploy(&["--package", "one.tar.gz", "--launch", "--dry-run"])
            .starts_with("Would install")
    );
    assert!(headset.files("").is_empty() && headset.text("steam-calls").is_empty());

    let mut nameless = Command::new(checkout().join("steam-frame/deploy.sh"));
    let output = nameless.env_remove("FRAME_HOST").args(["--logs", "--dry-run"]).output().unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("no headset is named")
    );
}
