//! An import that fails or is killed at any step leaves the old data or the new, whole.
//!
//! strace makes the N-th use of a system call fail, or sends a signal there.

use std::fs;

use test_support::making::*;

use crate::Home;

/// Every call by which an import changes the disk.
const CALLS: [&str; 7] = ["mkdir", "openat", "write", "linkat", "fsync", "renameat2", "unlinkat"];

struct Trial {
    home: Home,
    old: Files,
    new: Files,
}

impl Trial {
    fn new() -> Self {
        let home = Home::new();
        single_file(home.path(), "disc", &Disc::ntsc().raw(), &Tune::three());
        let old = Files::from(
            ["common/allsh.prm", "music/track09.qoa", "notes"]
                .map(|path| (path.into(), b"old".into())),
        );
        let mut trial = Self { home, old, new: Files::new() };
        assert!(trial.import(&["-e", "trace=none"]).0);
        trial.new = trial.data();
        assert!(trial.new.len() > 100 && trial.new.contains_key("notes"));
        trial
    }

    fn data(&self) -> Files {
        read_files(&self.home.user_folder().join("wipeout"))
    }

    /// Imports over the old data. Scratch files of the last, killed import are left for this one to meet.
    fn import(&self, strace: &[&str]) -> (bool, String) {
        let folder = self.home.user_folder().join("wipeout");
        drop(fs::remove_dir_all(&folder));
        write_files(&folder, &self.old);
        let mut command = self.home.command("strace");
        // Cargo's search path would add hundreds of the dynamic linker's calls.
        command.env_remove("LD_LIBRARY_PATH");
        let output = command
            .args(["-f", "-o", "calls"])
            .args(strace)
            .arg(test_support::program())
            .args(["import", "disc.cue"])
            .output();
        let output = output.expect("install strace");
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
    }

    /// The line of the last import's trace that has the fault.
    fn injected_call(&self) -> String {
        let calls = fs::read_to_string(self.home.path().join("calls")).unwrap();
        calls.lines().filter(|line| line.contains("INJECTED")).collect()
    }

    /// Injects `fault` at evenly spread uses of each call, and returns how often the old and the new data came out.
    fn inject(&self, fault: &str, most_per_call: usize) -> [usize; 2] {
        let mut outcomes = [0; 2];
        for call in CALLS {
            let trace = format!("trace={call}");
            assert!(self.import(&["-e", &trace]).0);
            let uses = fs::read_to_string(self.home.path().join("calls"))
                .unwrap()
                .matches(&format!(" {call}("))
                .count();
            assert!(uses > 0, "an import no longer calls {call}");
            for nth in (1..=uses).rev().step_by(uses.div_ceil(most_per_call)) {
                let (succeeded, errors) = self.import(&[
                    "-e",
                    &trace,
                    "-e",
                    &format!("inject={call}:{fault}:when={nth}"),
                ]);
                let data = self.data();
                let is_new = data == self.new;
                assert!(
                    is_new || (data == self.old && !succeeded),
                    "{fault} at {call} {nth}: {errors}\n{}",
                    self.injected_call()
                );
                outcomes[usize::from(is_new)] += 1;
            }
        }
        outcomes
    }
}

fn check(most_per_call: usize) {
    let trial = Trial::new();
    for fault in ["error=ENOSPC", "signal=KILL", "signal=INT"] {
        let [old, new] = trial.inject(fault, most_per_call);
        assert!(old > 0 && new > 0, "{fault} never struck before or after the swap");
    }
}

#[test]
fn a_sample_of_steps() {
    check(3);
}

#[test]
#[ignore = "full: thousands of imports"]
fn every_step() {
    check(usize::MAX);
}

#[test]
fn a_full_disk_and_ctrl_c_say_so_and_leave_no_scratch_files() {
    let trial = Trial::new();
    for (fault, message) in [
        ("error=ENOSPC", "No space left on device"),
        ("signal=INT", "cancelled, and nothing was changed"),
    ] {
        let (succeeded, errors) = trial.import(&["-e", &format!("inject=write:{fault}:when=50")]);
        assert!(!succeeded && errors.contains(message), "{errors}");
        let mut left = read_files(&trial.home.user_folder());
        // The first import chose the disc.
        left.retain(|path, _| !path.starts_with("save."));
        assert_same(&left, &under("wipeout", trial.old.clone()));
    }
}

#[test]
fn a_file_system_without_swaps_or_links_takes_the_import_too() {
    let trial = Trial::new();
    let (succeeded, errors) =
        trial.import(&["-e", "inject=renameat2:error=EINVAL", "-e", "inject=linkat:error=EPERM"]);
    assert!(succeeded, "{errors}");
    assert_same(&trial.data(), &trial.new);

    // Killed between its two renames, it has left the old folder aside, and the next import puts that back.
    assert!(
        !trial
            .import(&[
                "-e",
                "inject=renameat2:error=EINVAL",
                "-e",
                "inject=rename:signal=KILL:when=2"
            ])
            .0
    );
    trial.home.run(&["import", "disc.cue"]).unwrap();
    assert_same(&trial.data(), &trial.new);
}
