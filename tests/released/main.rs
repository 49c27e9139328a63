//! Every file that a release wrote must still work. These tests work the program from outside, as a player does.

mod folder;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use test_support::making::{read_files, tool};
use test_support::{Home, Session, run_on, wait_until};
use toml_edit::{DocumentMut, Item, Value};
use wipeout_game::Save;

/// A stored file.
struct Released {
    /// The folder of the release that wrote it.
    release: PathBuf,
    /// Its path in that folder.
    name: String,
}

fn main() {
    let mut trials = Vec::new();
    for path in read_files(&test_support::path("released")).into_keys() {
        let Some((version, name)) = path.split_once('/') else { continue };
        let test: fn(&Released) = match name {
            "edited/save.toml" => folder::a_whole_user_folder_opens,
            _ if name.starts_with("edited/") => continue,
            "save.toml" => the_save_loses_nothing,
            _ if name.ends_with("vr.toml") => the_settings_lose_nothing,
            _ if name.ends_with(".ghost") => the_ghost_is_taken_up_by_its_time_trial,
            _ if name.ends_with(".replay") => the_replay_gives_the_same_result,
            _ if name.ends_with(".txt") || name == "README.md" => continue,
            _ => panic!("no test knows what {path} is"),
        };
        let release = test_support::path("released").join(version);
        let file = Released { release, name: name.to_owned() };
        trials.push(Trial::test(path, move || {
            test(&file);
            Ok(())
        }));
    }
    assert!(!trials.is_empty());
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

impl Released {
    fn path(&self) -> PathBuf {
        self.release.join(&self.name)
    }

    /// The value for `--data`. A recording's name begins with the id of its pack.
    fn data(&self) -> PathBuf {
        if self.name.contains("/overglide-") {
            "builtin".into()
        } else {
            test_support::path("data")
        }
    }

    /// A home with the release's save, settings and ghosts.
    fn home(&self) -> Home {
        let home = Home::new();
        for name in ["save.toml", "vr.toml"] {
            fs::copy(self.release.join(name), home.folder().join(name)).unwrap();
        }
        let ghosts = read_files(&self.release.join("ghosts"));
        test_support::making::write_files(&home.folder().join("ghosts"), &ghosts);
        home
    }

    #[track_caller]
    fn assert_ghosts_are_unchanged(&self, home: &Home) {
        test_support::making::assert_same(
            &read_files(&home.folder().join("ghosts")),
            &read_files(&self.release.join("ghosts")),
        );
    }
}

/// The program refuses a replay unless every ship ends exactly as it did when it was recorded.
fn the_replay_gives_the_same_result(replay: &Released) {
    let printed = run_on(&replay.data(), &[&"replay", &replay.path(), &"--verify"]);
    assert_eq!(printed, Ok(fs::read_to_string(replay.path().with_extension("txt")).unwrap()));
}

fn the_save_loses_nothing(save: &Released) {
    let home = save.home();
    let report = check(&home);
    assert!(report.contains("save.toml is in order\n"), "{report}");

    let stored = home.folder().join("save.toml");
    let mut session = Session::start(home, &[&"--data", &save.data()]);
    // The save is written only when it changes, so full screen is switched on and off again.
    for _ in 0..2 {
        let before = fs::read(&stored).unwrap();
        session.press("alt+Return");
        wait_until(|| fs::read(&stored).unwrap() != before);
    }
    session.quit();
    // What each pack has earned is laid out anew, so that is compared as the game reads it.
    assert_nothing_is_lost(&save.path(), &stored, |key| !key.starts_with("packs."));
    let read = |path: &Path| {
        let (mut save, slips) = Save::from_toml(&fs::read(path).unwrap()).unwrap();
        assert_eq!(slips, []);
        save.place_records(&test_support::player::PACK);
        save
    };
    let [before, after] = [&save.path(), &stored].map(|path| read(path));
    assert_eq!(
        (&before.records, before.packs.get("overglide")),
        (&after.records, after.packs.get("overglide"))
    );
    let text = fs::read_to_string(&stored).unwrap();
    let is_time = |key: &String| key.contains(".times.") || key.ends_with(".lap");
    for (key, value) in values(&save.path()).iter().filter(|(key, _)| is_time(key)) {
        assert!(text.contains(value), "{key}");
    }
    assert!(text.contains("[roads."), "the records have moved to their roads");
    save.assert_ghosts_are_unchanged(session.home());
}

fn the_settings_lose_nothing(settings: &Released) {
    let home = settings.home();
    let stored = home.folder().join("vr.toml");
    fs::copy(settings.path(), &stored).unwrap();
    let report = check(&home);
    assert!(report.contains("vr.toml\nSave:"), "the settings have warnings:\n{report}");

    let mut session = Session::start(home, &[&"--data", &settings.data()]);
    session.quit();
    assert_nothing_is_lost(&settings.path(), &stored, |_| true);
}

fn the_ghost_is_taken_up_by_its_time_trial(ghost: &Released) {
    let time_trial = |home| {
        let mut session = Session::start(home, &[&"--data", &ghost.data()]);
        session.start_time_trial();
        session.quit();
        session
    };
    let session = time_trial(ghost.home());
    assert!(!session.log().contains(".ghost"), "there is a notice about the ghost");
    ghost.assert_ghosts_are_unchanged(session.home());

    // That would pass as well if the file were never opened, which a damaged one shows that it is.
    let home = ghost.home();
    let bytes = fs::read(ghost.path()).unwrap();
    fs::write(home.folder().join(&ghost.name), &bytes[..bytes.len() / 2]).unwrap();
    let session = time_trial(home);
    assert!(session.log().contains(&ghost.name), "the time trial does not read this file");
}

/// What `wipeout-vr check` prints.
fn check(home: &Home) -> String {
    let mut command = home.command();
    command.arg("check").arg("--data").arg(test_support::path("data"));
    command.env("XR_RUNTIME_JSON", home.folder().join("no runtime")).env_remove("DISPLAY");
    String::from_utf8(tool(&mut command)).unwrap()
}

/// A later release may add keys and raise the version.
#[track_caller]
fn assert_nothing_is_lost(before: &Path, after: &Path, counts: fn(&str) -> bool) {
    let mut before = values(before);
    before.retain(|key, _| key != "version" && counts(key));
    assert!(!before.is_empty());
    let after = values(after);
    for (key, value) in &before {
        assert_eq!(after.get(key), Some(value), "{key}");
    }
}

/// Every plain value in a TOML file, by a path such as `packs.retail.records.0.lap`.
fn values(file: &Path) -> BTreeMap<String, String> {
    let document: DocumentMut = fs::read_to_string(file).unwrap().parse().unwrap();
    let root = Item::Table(document.into_table()).into_value().unwrap();
    let mut found = BTreeMap::new();
    let mut pending = vec![(String::new(), &root)];
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::InlineTable(table) => {
                pending.extend(table.iter().map(|(key, value)| (format!("{path}{key}."), value)));
            }
            Value::Array(array) => {
                let entries = array.iter().enumerate();
                pending.extend(entries.map(|(index, value)| (format!("{path}{index}."), value)));
            }
            plain => {
                let text = plain.clone().decorated("", "").to_string();
                found.insert(path.trim_end_matches('.').to_owned(), text);
            }
        }
    }
    found
}
