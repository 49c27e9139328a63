//! The save.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;
use wipeout_game::Save;
use wipeout_game::save::{Entry, Name, RecordKey, Table, Time};
use wipeout_race::Walls;
use wipeout_settings::{Key, Percent, SettingsTable};
use wipeout_storage::save::describe;
use wipeout_storage::{Answer, Job, Storage};

const ALL_FILES: [&str; 3] = ["save.lock", "save.toml", "vr.toml"];

fn open(folder: &Path) -> (Storage, Save) {
    let (storage, stored) = crate::open(folder);
    (storage, stored.save)
}

fn saving(save: &Save) -> Job {
    Job::Save(Box::new(save.clone()))
}

fn notice(storage: &mut Storage) -> Option<String> {
    storage.poll().map(|answer| match answer {
        Answer::Notice(notice) => notice,
        other => panic!("{other:?} is no notice"),
    })
}

fn key(circuit: usize) -> RecordKey {
    RecordKey {
        road: circuit.to_string().parse().unwrap(),
        table: Table::Race,
        walls: Walls::Original,
    }
}

fn set_record(save: &mut Save, circuit: usize, name: &str, seconds: f64) {
    let entry = Entry { name: Name::new(name), time: Time::from_seconds(seconds) };
    save.records_mut(key(circuit)).enter(entry);
}

fn with_a_record() -> Save {
    let mut save = Save::default();
    set_record(&mut save, 0, "ZOE", 99.5);
    save
}

fn load(folder: &Path) -> Save {
    open(folder).1
}

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn the_last_of_many_saves_is_there_after_quitting() {
    let home = tempdir().unwrap();
    let folder = home.path().join("not yet made");
    let (mut store, mut save) = open(&folder);
    assert_eq!(
        (&save, notice(&mut store), folder.join("save.toml").exists()),
        (&Save::default(), None, false)
    );
    for circuit in 0..23 {
        set_record(&mut save, circuit, "ZOE", 99.5);
        store.ask(saving(&save));
    }
    drop(store);
    assert_eq!(load(&folder), save);
    assert_eq!(files(&folder), ALL_FILES);
}

#[test]
fn two_running_copies_lose_no_record() {
    let folder = tempdir().unwrap();
    let copies = [("ONE", 10.0, Key::MusicVolume), ("TWO", 20.0, Key::EffectsVolume)];
    let copies = copies.map(|copy| (open(folder.path()), copy));
    std::thread::scope(|scope| {
        for ((mut store, mut save), (name, seconds, option)) in copies {
            scope.spawn(move || {
                save.options.set(option, 10.0);
                for circuit in 0..23 {
                    set_record(&mut save, circuit, name, seconds);
                    store.ask(saving(&save));
                    std::thread::sleep(std::time::Duration::from_millis(2));
                }
            });
        }
    });
    let save = load(folder.path());
    for circuit in 0..23 {
        let names = save.records[&key(circuit)].times().iter().map(|entry| entry.name.as_str());
        assert!(names.eq(["ONE", "TWO"]), "circuit {circuit}");
    }
    assert_eq!(
        [save.options.music_volume, save.options.effects_volume],
        [Percent(10), Percent(10)]
    );
}

#[test]
fn each_damaged_save_is_kept_aside_with_a_message() {
    let folder = tempdir().unwrap();
    let too_large = vec![b' '; Save::MAX_BYTES + 1];
    let damaged: [&[u8]; 4] = [b"Dear diary,\n", b"", b"\xff\xfe\0\0", &too_large];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(folder.path().join("save.toml"), bytes).unwrap();
        assert!(describe(folder.path()).contains("save.toml is damaged"));
        let (mut store, save) = open(folder.path());
        assert_eq!(save, Save::default());
        assert!(notice(&mut store).unwrap().contains(&format!("save.damaged-{number}.toml")));
        store.ask(saving(&with_a_record()));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(folder.path().join(format!("save.damaged-{number}.toml"))).unwrap(),
            bytes
        );
    }
    assert_eq!(load(folder.path()), with_a_record());
}

#[test]
fn a_newer_releases_save_is_never_replaced() {
    let folder = tempdir().unwrap();
    let newer = "version = 3\ntrophies = 3\n";
    fs::write(folder.path().join("save.toml"), newer).unwrap();
    let (mut store, _) = open(folder.path());
    assert!(notice(&mut store).unwrap().contains("newer release"));
    store.ask(saving(&with_a_record()));
    drop(store);
    assert_eq!(fs::read_to_string(folder.path().join("save.toml")).unwrap(), newer);
}

#[test]
fn the_c_games_save_is_taken_over_once_and_left_untouched() {
    let folder = tempdir().unwrap();
    let mut save_dat = [b"wosd".as_slice(), &[0; 1260]].concat();
    save_dat[12..16].copy_from_slice(&0.8_f32.to_le_bytes());
    fs::write(folder.path().join("save.dat"), &save_dat).unwrap();
    assert!(describe(folder.path()).ends_with("save.dat will be taken over"));
    assert_eq!(load(folder.path()).options.music_volume, Percent(80));
    assert!(describe(folder.path()).ends_with("save.toml is in order"));

    let (mut store, mut save) = open(folder.path());
    save.options.music_volume = Percent(20);
    store.ask(saving(&save));
    drop(store);
    assert_eq!(load(folder.path()).options.music_volume, Percent(20));
    assert_eq!(fs::read(folder.path().join("save.dat")).unwrap(), save_dat);
}

#[test]
fn a_forks_save_dat_is_declined_with_a_message() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("save.dat"), [b"wosd".as_slice(), &[0; 2000]].concat()).unwrap();
    let (mut store, save) = open(folder.path());
    assert!(notice(&mut store).unwrap().contains("save.dat has none of the layouts"));
    assert_eq!(save, Save::default());
}

#[test]
fn a_folder_that_cannot_be_written_costs_no_old_record_and_is_tried_again_on_quitting() {
    let folder = tempdir().unwrap();
    let old = with_a_record().to_toml();
    let lock = folder.path().join("save.lock");
    fs::write(folder.path().join("save.toml"), &old).unwrap();
    // Permissions do not stop root; a link into nowhere stops anyone.
    symlink("nowhere/lock", &lock).unwrap();
    let (mut store, mut save) = open(folder.path());
    set_record(&mut save, 1, "NEW", 50.0);
    store.ask(saving(&save));
    let mut told = None;
    test_support::wait_until(|| {
        told = notice(&mut store);
        told.is_some()
    });
    let notice = told.unwrap();
    assert!(
        notice.contains("save.toml cannot be written") && notice.contains("free space"),
        "{notice}"
    );
    assert_eq!(fs::read_to_string(folder.path().join("save.toml")).unwrap(), old);

    fs::remove_file(lock).unwrap();
    drop(store);
    assert_eq!(load(folder.path()), save);
}

/// The test runs itself as the victim, under a limit on file sizes or under strace's faults.
#[test]
fn failing_or_killing_any_step_of_a_write_leaves_the_old_save_or_the_new() {
    const FOLDER_VARIABLE: &str = "SAVE_VICTIM_FOLDER";
    let old = with_a_record();
    let mut new = with_a_record();
    (1..23).for_each(|circuit| set_record(&mut new, circuit, "NEW", 50.0));
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        return open(folder.as_ref()).0.ask(saving(&new));
    }

    let mut mishaps = vec![(String::new(), &new)];
    for blocks in [0, 1] {
        mishaps.push((format!("ulimit -c 0; ulimit -f {blocks};"), &old));
        mishaps.push((format!("trap '' XFSZ; ulimit -f {blocks};"), &old));
    }
    for (call, nth, left) in [
        ("flock", "1+", &old),
        ("fsync", "1+", &old),
        ("/^rename", "1+", &old),
        ("fsync", "2+2", &new),
    ] {
        for fault in ["error=ENOSPC", "error=EROFS", "signal=KILL"] {
            let does_without = call == "flock" && fault != "signal=KILL";
            let strace = format!("strace -f -e trace={call} -e inject={call}:{fault}:when={nth}");
            mishaps.push((strace, if does_without { &new } else { left }));
        }
    }
    for (mishap, left) in mishaps {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("save.toml"), old.to_toml()).unwrap();
        // With the settings in order, the save is all that the victim writes.
        fs::write(folder.path().join("vr.toml"), crate::fresh_text()).unwrap();
        let victim = Command::new("sh")
            .args(["-c", &format!("{mishap} \"$0\" any_step_of_a_write")])
            .arg(std::env::current_exe().unwrap())
            .env(FOLDER_VARIABLE, folder.path())
            .output()
            .unwrap();
        let is_killed = mishap.contains("KILL") || mishap.starts_with("ulimit");
        assert_eq!(victim.status.success(), !is_killed, "{mishap}: {victim:?}");
        assert!(
            String::from_utf8_lossy(&victim.stdout).contains("running 1 test"),
            "{mishap}: {victim:?}"
        );
        assert_eq!(load(folder.path()), *left, "{mishap}");
        assert!(is_killed || files(folder.path()) == ALL_FILES, "{mishap}");
    }
}

#[test]
fn a_record_that_is_deleted_while_the_game_runs_stays_deleted_and_the_game_is_told() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("save.toml"), with_a_record().to_toml()).unwrap();
    let (mut store, mut save) = open(folder.path());
    fs::write(folder.path().join("save.toml"), Save::default().to_toml()).unwrap();
    let mut told = None;
    test_support::wait_until(|| {
        told = store.poll();
        told.is_some()
    });
    assert!(
        matches!(told, Some(Answer::SaveEdited(edit)) if *edit == [with_a_record(), Save::default()])
    );

    // As from a game that has not yet heard.
    set_record(&mut save, 1, "NEW", 50.0);
    store.ask(saving(&save));
    drop(store);
    assert_eq!(Vec::from_iter(load(folder.path()).records.into_keys()), [key(1)]);
}

#[test]
fn a_slip_is_named_and_neither_it_nor_a_comment_nor_a_link_is_lost() {
    let folder = tempdir().unwrap();
    let text = format!("# mine\ncolour = red\n{}", with_a_record().to_toml());
    fs::write(folder.path().join("elsewhere"), text).unwrap();
    symlink("elsewhere", folder.path().join("save.toml")).unwrap();
    assert!(describe(folder.path()).ends_with("has slips: line 2: colour is no key of the save"));
    let (mut store, mut save) = open(folder.path());
    assert!(
        save == with_a_record() && notice(&mut store).unwrap().starts_with("save.toml, line 2")
    );
    set_record(&mut save, 1, "NEW", 50.0);
    store.ask(saving(&save));
    drop(store);
    let text = fs::read_to_string(folder.path().join("elsewhere")).unwrap();
    assert!(
        text.contains("# mine\n# not understood: colour = red\n") && text.contains("NEW"),
        "{text}"
    );
}

#[test]
fn a_save_dat_that_comes_later_adds_its_records_once_and_spares_chosen_options() {
    let mut save_dat = [b"wosd".as_slice(), &[0; 1260]].concat();
    save_dat[12..16].copy_from_slice(&0.8_f32.to_le_bytes());
    save_dat[72..76].copy_from_slice(&50_f32.to_le_bytes());
    for (chosen, volume) in [(Save::default().options.music_volume, 80), (Percent(20), 20)] {
        let folder = tempdir().unwrap();
        let mut ours = with_a_record();
        ours.options.music_volume = chosen;
        fs::write(folder.path().join("save.toml"), ours.to_toml()).unwrap();
        fs::write(folder.path().join("save.dat"), &save_dat).unwrap();
        let (mut store, mut save) = open(folder.path());
        assert_eq!((&save.records, save.options.music_volume), (&ours.records, Percent(volume)));
        assert_eq!(save.packs["retail"].unplaced.len(), 1);

        store.ask(saving(&save));
        save.packs.clear();
        store.ask(saving(&save));
        drop(store);
        assert_eq!(load(folder.path()), save);
    }
}
