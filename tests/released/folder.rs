//! A user folder with all that release 0.1.0 could put in it: a disc, and records and recordings of three packs.

use std::fs;

use assets_layout::{GameData, Source};
use test_support::making::{disc_data, read_files, tool, write_files};
use test_support::{Home, Session, wait_until};
use wipeout_game::Save;

use crate::Released;

pub fn a_whole_user_folder_opens(file: &Released) {
    let edited = file.release.join("edited");
    let home = file.home();
    let folder = home.folder();
    let run = |home: &Home, arguments: &[&dyn AsRef<std::ffi::OsStr>]| {
        String::from_utf8(tool(home.command().args(arguments))).unwrap()
    };
    write_files(&folder.join("wipeout"), &disc_data());
    write_files(&folder.join("ghosts"), &read_files(&edited.join("ghosts")));
    let [first, second] =
        [&file.release, &edited].map(|from| fs::read_to_string(from.join("save.toml")).unwrap());
    let text = first + &second[second.find("\n[packs.").unwrap()..];
    fs::write(folder.join("save.toml"), &text).unwrap();

    // The replay shows that the descriptions give that release's very tracks, so with its description this is its pack.
    let built = tempfile::tempdir().unwrap();
    run(&home, &[&"build-pack", &edited.join("descriptions"), &built.path()]);
    fs::copy(edited.join("pack.toml"), built.path().join("wipeout/pack.toml")).unwrap();
    run(&home, &[&"import", &built.path()]);

    let replays = read_files(&file.release).into_keys().filter(|name| name.ends_with(".replay"));
    for replay in replays.map(|name| file.release.join(name)) {
        let printed = run(&home, &[&"replay", &replay, &"--verify"]);
        assert_eq!(printed, fs::read_to_string(replay.with_extension("txt")).unwrap());
    }

    let ghosts = read_files(&folder.join("ghosts"));
    let session = Session::start(home, &[]);
    assert!(session.log().contains("data: overglide-edited pack"));
    session.press("Return");
    for (name, id) in [("WIPEOUT", "retail"), ("OVERGLIDE", "overglide")] {
        session.choose(&["OPTIONS", "PACKS", name]);
        wait_until(|| session.log().contains(&format!("data: {id} pack")));
    }
    let home = session.into_home();

    let read = |text: &str| Save::from_toml(text.as_bytes()).unwrap();
    let (mut expected, _) = read(&text);
    let waiting: usize = expected.packs.values().map(|pack| pack.unplaced.len()).sum();
    let builtin = Source::on_demand("built in", builtin_pack::FILES.iter().copied());
    for source in [builtin, Source::folder(&folder).unwrap(), Source::folder(built.path()).unwrap()]
    {
        assert!(expected.place_records(&GameData::open(source).unwrap().pack_with_roads()));
    }
    let (stored, slips) = read(&fs::read_to_string(folder.join("save.toml")).unwrap());
    assert_eq!(
        (&stored.records, stored.records.len(), slips),
        (&expected.records, waiting, vec![])
    );
    assert_eq!(
        (stored.bindings, stored.options, stored.name),
        (expected.bindings, expected.options, expected.name)
    );
    assert!(read_files(&home.folder().join("ghosts")) == ghosts);
}
