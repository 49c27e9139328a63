//! Fails or kills a write of `vr.toml` at each of its system calls, with strace.

use std::fs;
use std::process::Command;

use wipeout_settings::Settings;

use crate::{open, read};

const FOLDER_VARIABLE: &str = "SETTINGS_CRASH_FOLDER";
const OLD: &str = "version = 2\n[vr]\nhaptics = 0.1 # mine\nbroken line\n";

/// What a mishap left of the file.
#[derive(PartialEq)]
enum Left {
    Old,
    New,
}

/// The test runs itself as the victim, which opens the folder: that copies the file and then replaces it.
#[test]
fn failing_or_killing_any_step_leaves_the_old_file_or_the_new() {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        let haptics = open(folder.as_ref()).1.settings.values.haptics;
        return assert!([0.1, Settings::default().haptics].contains(&haptics));
    }
    let mut outcomes = Vec::new();
    for call in ["openat", "flock", "fchmod", "fsync", "/^rename"] {
        // The loader's own opens must be spared.
        let paths = match call {
            "openat" => format!("-P \"${FOLDER_VARIABLE}\" -P \"${FOLDER_VARIABLE}/vr.toml\""),
            _ => String::new(),
        };
        for fault in ["error=ENOSPC", "error=EROFS", "signal=KILL"] {
            for nth in 1.. {
                let strace = format!(
                    "strace {paths} -f -e trace={call} -e inject={call}:{fault}:when={nth}"
                );
                let (left, trace) = suffer(&strace, fault == "signal=KILL");
                if !trace.contains("INJECTED") && !trace.contains("SIGKILL") {
                    assert!(nth > 1, "{call} was never reached: {trace}");
                    break;
                }
                outcomes.push(left);
            }
        }
    }
    let kept_old = outcomes.iter().filter(|left| **left == Left::Old).count();
    let got_new = outcomes.len() - kept_old;
    assert!(kept_old > 10 && got_new > 3, "{kept_old} and {got_new}");

    // The copy fits in one block, and the new file does not.
    for blocks in [0, 1] {
        assert!(suffer(&format!("ulimit -c 0; ulimit -f {blocks};"), true).0 == Left::Old);
        assert!(suffer(&format!("trap '' XFSZ; ulimit -f {blocks};"), false).0 == Left::Old);
    }
}

/// Runs the victim after the shell words `mishap`, and checks the folder. Also returns the standard error.
fn suffer(mishap: &str, may_kill: bool) -> (Left, String) {
    let folder = tempfile::tempdir().unwrap();
    let bytes_of = |name: &str| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("vr.toml"), OLD).unwrap();
    let victim = Command::new("sh")
        .args(["-c", &format!("{mishap} \"$0\" leaves_the_old_file_or_the_new")])
        .arg(std::env::current_exe().unwrap())
        .env(FOLDER_VARIABLE, folder.path())
        .output()
        .unwrap();
    let trace = String::from_utf8_lossy(&victim.stderr).into_owned();
    assert!(
        String::from_utf8_lossy(&victim.stdout).contains("running 1 test"),
        "{mishap}: {trace}"
    );
    assert!(victim.status.success() || may_kill, "{mishap}: {trace}");

    let new = read(OLD).mended();
    let left = if bytes_of("vr.toml") == OLD.as_bytes() { Left::Old } else { Left::New };
    if left == Left::New {
        assert_eq!(bytes_of("vr.toml"), new, "{trace}");
        assert_eq!(bytes_of("vr.toml.bak"), OLD.as_bytes(), "{trace}");
    }
    drop(open(folder.path()));
    assert_eq!(bytes_of("vr.toml"), new, "the next launch finishes the job");
    (left, trace)
}
