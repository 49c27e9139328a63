//! Overrides, saving, and sharing the file with an editor or a second game.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Mutex;

use wipeout_settings::{HudMode, InEffect, Key, MAX_FILE_BYTES, Settings, SettingsTable};
use wipeout_storage::settings::Loaded;
use wipeout_storage::{Answer, Job, Storage};

use crate::{fresh_text, read};

/// The storage, and the settings that a game would keep beside it.
struct Running {
    storage: Storage,
    settings: InEffect,
}

fn open(folder: &Path, variables: &[(&str, &str)]) -> Running {
    let variables = variables.iter().map(|(name, value)| (name.into(), value.into()));
    let (storage, stored) = Storage::open(folder, Settings::default(), variables);
    Running { storage, settings: stored.settings }
}

/// What any test has logged since the first call of [`times_logged`].
struct Log(Mutex<Vec<String>>);

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

fn times_logged(text: &str) -> usize {
    static LOG: Log = Log(Mutex::new(Vec::new()));
    let _ = log::set_logger(&LOG);
    log::set_max_level(log::LevelFilter::Info);
    LOG.0.lock().unwrap().iter().filter(|line| line.contains(text)).count()
}

fn folder_with(text: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("vr.toml"), text).unwrap();
    folder
}

fn text_in(folder: &Path) -> String {
    fs::read_to_string(folder.join("vr.toml")).unwrap()
}

fn change(store: &mut Running, change: impl Fn(&mut Settings)) {
    let before = store.settings.values;
    let mut values = before;
    change(&mut values);
    store.settings.change(&values.changes_since(&before));
    store.storage.ask(Job::ChangeSettings(store.settings.values.changes_since(&before)));
}

fn take_edits(store: &mut Running) {
    while let Some(answer) = store.storage.poll() {
        if let Answer::SettingsEdited(changes) = answer {
            store.settings.change(&changes);
        }
    }
}

fn wait_until(store: &mut Running, is_done: impl Fn(&Settings) -> bool) {
    test_support::wait_until(|| {
        take_edits(store);
        is_done(&store.settings.values)
    });
}

#[test]
fn the_first_launch_writes_the_file_and_the_second_leaves_it() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("share/game");
    drop(open(&folder, &[]));
    assert_eq!(text_in(&folder), fresh_text());
    let written = || fs::metadata(folder.join("vr.toml")).unwrap().modified().unwrap();
    let first = written();
    drop(open(&folder, &[]));
    assert_eq!(written(), first);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the file and the lock");
}

#[test]
fn overrides_win_in_order_and_are_never_saved() {
    let folder = folder_with(
        "version = 2\n[vr]\nhud_scale = 60\nhaptics = 0.1\nworld_scale = 50\nhud_mode = far\n",
    );
    fs::write(
        folder.path().join("vr.once.toml"),
        "hud_scale = 70\nrefresh_rate = 90\nworld_scale = big\n",
    )
    .unwrap();
    let variables = [
        ("WIPEOUT_VR_HUD_SCALE", "900"),
        ("WIPEOUT_VR_HAPTICS", ""),
        ("WIPEOUT_VR_HUD_MODE", "up"),
        ("WIPEOUT_VR_COCKPIT", "Off"),
        ("WIPEOUT_VR_TIMMING", "1"),
    ];
    let notes = Loaded::read(
        folder.path(),
        Settings::default(),
        variables.map(|(a, b)| (a.into(), b.into())),
    )
    .notes;
    assert!(
        notes[0].ends_with(
            "vr.once.toml line 3: world_scale = big cannot be used (16 to 1024); using 50"
        )
    );
    assert_eq!(notes[2], "WIPEOUT_VR_HUD_MODE=up cannot be used (near, far, leash); using \"far\"");
    assert!(notes[3].ends_with("did you mean WIPEOUT_VR_TIMING?"));

    let saved = Settings {
        hud_scale: 60.0,
        haptics: 0.1,
        world_scale: 50.0,
        hud_mode: HudMode::Far,
        ..Settings::default()
    };
    let mut store = open(folder.path(), &variables);
    let launch = Settings { hud_scale: 200.0, refresh_rate: 90, cockpit: false, ..saved };
    assert_eq!(store.settings.values, launch);
    let overridden: Vec<_> =
        Key::ALL.iter().filter(|key| store.settings.is_overridden(**key)).collect();
    assert_eq!(overridden, [&Key::Cockpit, &Key::HudScale, &Key::RefreshRate]);
    change(&mut store, |values| *values = Settings { hud_scale: 80.0, vignette: true, ..launch });
    assert_eq!(store.settings.values, Settings { vignette: true, ..launch });
    drop(store);
    assert_eq!(open(folder.path(), &[]).settings.values, Settings { vignette: true, ..saved });
}

#[test]
fn a_change_alters_one_value_and_no_other_byte() {
    let text =
        fresh_text().replace("hud_scale = 100", "  HUD_SCALE='100'\t# my eyes") + "\n[mine]\nx = 1";
    let folder = folder_with(&text);
    change(&mut open(folder.path(), &[]), |values| values.hud_scale = 120.0);
    assert_eq!(text_in(folder.path()), text.replace("'100'", "120"));
}

#[test]
fn the_page_and_an_editor_do_not_undo_each_other() {
    let folder = folder_with(fresh_text());
    let path = folder.path().join("vr.toml");
    let mut store = open(folder.path(), &[]);
    change(&mut store, |values| values.hud_scale = 120.0);
    wait_until(&mut store, |_| text_in(folder.path()).contains("hud_scale = 120"));

    // The editor still has the text from before, and saves it twice.
    for haptics in [0.2, 0.3] {
        fs::write(&path, fresh_text().replace("haptics = 0.6", &format!("haptics = {haptics}")))
            .unwrap();
        wait_until(&mut store, |values| {
            values.haptics == haptics && text_in(folder.path()).contains("hud_scale = 120")
        });
        assert_eq!(store.settings.values.hud_scale, 120.0);
    }
    // Putting that one value back is meant.
    fs::write(&path, text_in(folder.path()).replace("hud_scale = 120", "hud_scale = 100")).unwrap();
    wait_until(&mut store, |values| values.hud_scale == 100.0);

    // Both at the same moment.
    fs::write(&path, text_in(folder.path()).replace("eye_size = 0", "eye_size = 640")).unwrap();
    change(&mut store, |values| values.vignette = true);
    wait_until(&mut store, |values| values.eye_size == 640);
    drop(store);
    assert_eq!(
        read(text_in(folder.path())).values,
        Settings { haptics: 0.3, eye_size: 640, vignette: true, ..Settings::default() }
    );
}

#[test]
fn a_change_that_crosses_an_edit_of_the_same_key_wins_in_the_game_and_in_the_file() {
    let folder = folder_with(fresh_text());
    let path = folder.path().join("vr.toml");
    let edited = format!("{} was edited: hud_scale = 50", path.display());
    assert_eq!(times_logged(&edited), 0);
    let mut store = open(folder.path(), &[]);
    fs::write(&path, fresh_text().replace("hud_scale = 100", "hud_scale = 50")).unwrap();
    test_support::wait_until(|| times_logged(&edited) == 1);
    change(&mut store, |values| values.hud_scale = 120.0);
    store.storage.close();
    take_edits(&mut store);
    assert_eq!(store.settings.values.hud_scale, 120.0);
    assert_eq!(read(text_in(folder.path())).values.hud_scale, 120.0);
}

#[test]
fn a_file_caught_empty_or_missing_changes_nothing() {
    let folder = folder_with("haptics = 0.1");
    let mut store = open(folder.path(), &[]);
    fs::write(folder.path().join("vr.toml"), "").unwrap();
    change(&mut store, |values| values.vignette = true);
    wait_until(&mut store, |_| !text_in(folder.path()).is_empty());
    let expected = Settings { haptics: 0.1, vignette: true, ..Settings::default() };
    assert_eq!((store.settings.values, read(text_in(folder.path())).values), (expected, expected));
}

#[test]
fn games_that_save_at_once_lose_no_change() {
    let changes: [fn(&mut Settings); 4] = [
        |s| s.vignette = true,
        |s| s.cockpit = false,
        |s| s.horizon_lock = true,
        |s| s.hud_scale = 70.0,
    ];
    let mut expected = Settings::default();
    changes.iter().for_each(|change| change(&mut expected));
    for _ in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let stores = changes.map(|_| open(folder.path(), &[]));
        std::thread::scope(|scope| {
            for (mut store, edit) in stores.into_iter().zip(changes) {
                scope.spawn(move || change(&mut store, edit));
            }
        });
        assert_eq!(read(text_in(folder.path())).values, expected);
    }
}

#[test]
fn what_was_not_understood_is_copied_first() {
    let folder = tempfile::tempdir().unwrap();
    for (junk, copy) in
        [(&b"\x00\xff\x01 junk"[..], "vr.toml.bak"), (b"[vr\nhaptics: 1\n", "vr.toml.bak2")]
    {
        fs::write(folder.path().join("vr.toml"), junk).unwrap();
        assert_eq!(open(folder.path(), &[]).settings.values, Settings::default());
        assert_eq!(fs::read(folder.path().join(copy)).unwrap(), junk);
    }
}

#[test]
fn a_link_stays_a_link_and_keeps_its_permissions() {
    let theirs = folder_with("haptics = 0.1");
    let folder = tempfile::tempdir().unwrap();
    let target = theirs.path().join("vr.toml");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&target, folder.path().join("vr.toml")).unwrap();
    change(&mut open(folder.path(), &[]), |values| values.vignette = true);
    assert!(read(text_in(theirs.path())).values.vignette);
    assert_eq!(fs::metadata(target).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_cannot_be_written_or_read_still_lets_one_play() {
    let read_only = folder_with("haptics = 0.1");
    fs::set_permissions(read_only.path().join("vr.toml"), fs::Permissions::from_mode(0o444))
        .unwrap();
    let too_large = folder_with("#".repeat(MAX_FILE_BYTES as usize + 1));
    let notes = Loaded::read(too_large.path(), Settings::default(), []).notes;
    assert!(
        notes[0].ends_with("vr.toml is ignored: it is larger than 256 KiB; shorten it"),
        "{notes:?}"
    );

    for folder in [read_only.path(), too_large.path(), &read_only.path().join("vr.toml/no-folder")]
    {
        let before = fs::read(folder.join("vr.toml")).ok();
        let mut store = open(folder, &[]);
        let refusal = format!("cannot save {}", folder.join("vr.toml").display());
        let at_launch = times_logged(&refusal);
        change(&mut store, |values| values.vignette = true);
        wait_until(&mut store, |_| times_logged(&refusal) > at_launch);
        store.storage.close();
        take_edits(&mut store);
        assert!(store.settings.values.vignette);
        assert_eq!(fs::read(folder.join("vr.toml")).ok(), before);
    }
}
