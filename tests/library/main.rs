//! Packs and circuit files in a user folder, through the real binary and real keys.

use std::ffi::OsStr;
use std::fs;

use assets_layout::Pack;
use test_support::making::{disc_data, tool, write_files};
use test_support::{Home, Session, wait_until};

const RING: &str = "name = 'Ring'\ntheme = 'moon'\nwidth = 50\nstart = 1.6
corners = [
    [-700, -400, 15, 380],
    [700, -400, 15, 380],
    [700, 400, 15, 380],
    [-700, 400, 15, 380],
]\n";

fn run(home: &Home, arguments: &[&dyn AsRef<OsStr>]) -> String {
    String::from_utf8(tool(home.command().args(arguments))).unwrap()
}

fn write_pack(folder: &std::path::Path, id: &str) {
    let mut files = disc_data();
    let pack = Pack { id: id.into(), name: String::new(), ..Pack::retail() };
    files.insert("pack.toml".into(), pack.to_toml().into_bytes());
    write_files(&folder.join("wipeout"), &files);
}

/// The id of the pack that a launch with these arguments plays.
fn pack_played(home: &Home, arguments: &[&str]) -> String {
    let mut command = home.command();
    command.args(["bench", "--no-gl", "--screen", "menu", "--from", "0", "--frames", "1"]);
    let log = Home::run(command.args(arguments).env("RUST_LOG", "info"));
    log.split_once("data: ").unwrap().1.split(' ').next().unwrap().to_owned()
}

/// The ids of the roads that have been loaded, in order.
fn roads_loaded(session: &Session) -> Vec<String> {
    session
        .log()
        .lines()
        .filter_map(|line| line.strip_prefix("loaded road "))
        .map(String::from)
        .collect()
}

#[test]
fn packs_are_found_by_themselves_and_the_one_chosen_or_imported_is_remembered() {
    let home = Home::new();
    assert_eq!(pack_played(&home, &[]), "overglide");
    write_files(&home.folder().join("wipeout"), &disc_data());
    write_pack(&home.folder().join("packs/from a friend"), "friend");
    fs::write(home.folder().join("packs/stray.zip"), "").unwrap();
    for (data, id) in [
        ("friend", "friend"),
        ("from a friend", "friend"),
        ("disc", "retail"),
        ("builtin", "overglide"),
    ] {
        assert_eq!(pack_played(&home, &["--data", data]), id);
    }
    assert_eq!(pack_played(&home, &[]), "retail");

    let session = Session::start(home, &[]);
    session.press("Return");
    session.choose(&["OPTIONS", "PACKS", "packs/stray.zip"]);
    session.home().dump().picture("vr-panel.bmp").keep("library-packs");
    session.choose(&["FRIEND"]);
    wait_until(|| session.log().contains("data: friend pack"));
    let home = session.into_home();
    assert_eq!(pack_played(&home, &[]), "friend");

    let gift = tempfile::tempdir().unwrap();
    write_pack(gift.path(), "gift");
    run(&home, &[&"import", &gift.path()]);
    assert_eq!(pack_played(&home, &[]), "gift");
    fs::remove_dir_all(home.folder().join("packs/gift")).unwrap();
    assert_eq!(pack_played(&home, &[]), "retail");
}

#[test]
fn a_file_that_is_dropped_in_is_raced_on_the_disc_and_reloaded_and_its_replay_finds_it() {
    let home = Home::new();
    write_files(&home.folder().join("wipeout"), &disc_data());
    let file = home.folder().join("circuits/my ring.toml");
    let session = Session::start(home, &[]);
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, RING).unwrap();
    session.press("Return");
    session.choose(&[
        "START GAME",
        "VENOM CLASS",
        "TIME TRIAL",
        "QIREX",
        "KEL SOLAAR",
        "YOUR CIRCUITS",
        "RING",
    ]);

    let save = |text: String, loads: usize| {
        fs::write(&file, text).unwrap();
        wait_until(|| {
            roads_loaded(&session).len() == loads && session.state().contains("scene=race")
        });
    };
    save(RING.into(), 1);
    save(RING.replace("moon", "canyon").replace("Ring", "Other"), 2);
    session.home().dump().picture("vr-panel.bmp").keep("library-circuit");
    save(RING.replace("[700, 400", "[900, 400"), 3);
    let roads = roads_loaded(&session);
    assert!(roads[0] == roads[1] && roads[1] != roads[2], "{roads:?}");

    let home = session.into_home();
    let verify =
        [&"replay" as &dyn AsRef<OsStr>, &home.folder().join("replays/last.replay"), &"--verify"];
    fs::write(&file, RING.replace("[700, 400", "[900, 400").replace("moon", "city")).unwrap();
    assert!(
        run(&home, &verify)
            .starts_with("RING, Venom class, original walls, KEL SOLAAR, time trial")
    );
    fs::write(&file, RING).unwrap();
    let refusal = home.command().args(verify).output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("other track data"));
}

#[test]
fn the_race_option_takes_a_files_path_or_its_name_and_gives_a_faults_line() {
    let home = Home::new();
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("ring.toml");
    fs::write(&file, RING.replace("[700, 400, 15,", "[700, 400, 1,5,")).unwrap();
    let output = home.command().arg("--flat").arg("--race").arg(&file).output().unwrap();
    let refusal = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && refusal.contains("ring.toml") && refusal.contains("line 8"),
        "{refusal}"
    );

    fs::write(&file, RING).unwrap();
    let session = Session::start(home, &[&"--race", &file, &"--class", &"rapier"]);
    fs::write(&file, RING.replace("50", "40")).unwrap();
    wait_until(|| roads_loaded(&session).len() == 2);
    let home = session.into_home();

    run(&home, &[&"import", &file]);
    let report =
        run(&home, &[&"bench", &"--no-gl", &"--race", &"Ring", &"--frames", &"1", &"--json"]);
    assert!(report.contains("triangles"), "{report}");
}
