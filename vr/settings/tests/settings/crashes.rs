//! Fails or kills a save at each of its system calls, with strace.

use std::fs;
use std::process::Command;

use vr_settings::Settings;

use crate::{open, read};

const FOLDER_VARIABLE: &str = "SETTINGS_CRASH_FOLDER";
const OLD: &str = "version = 2\n[vr]\nhaptics = 0.1 # mine\nbroken line\n";

/// The test runs itself as the victim, which opens the folder: that copies the file and then replaces it.
#[test]
fn failing_or_killing_any_step_leaves_the_old_file_or_the_new() {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        let store = open(folder.as_ref(), &[]);
        return assert!(
            [0.1, Settings::default().haptics].contains(&store.in_effect().values.haptics)
        );
    }
    let new = read(OLD).mended();
    let (mut kept_old, mut got_new) = (0, 0);
    for call in ["openat", "flock", "fchmod", "write", "fsync", "/^rename"] {
        for fault in ["error=ENOSPC", "error=EROFS", "signal=KILL"] {
            for nth in 1.. {
                let folder = tempfile::tempdir().unwrap();
                let path = |name: &str| folder.path().join(name);
                fs::write(path("vr.toml"), OLD).unwrap();
                let mut strace = Command::new("strace");
                for name in ["vr.toml", "vr.toml.new", "vr.toml.bak.new"] {
                    strace.arg("-P").arg(path(name));
                }
                let run = strace
                    .arg("-P")
                    .arg(folder.path())
                    .args([
                        "-f",
                        "-e",
                        &format!("trace={call}"),
                        "-e",
                        &format!("inject={call}:{fault}:when={nth}"),
                    ])
                    .arg(std::env::current_exe().unwrap())
                    .arg("failing_or_killing_any_step")
                    .env(FOLDER_VARIABLE, folder.path())
                    .output()
                    .expect("this test needs strace");
                let trace = String::from_utf8_lossy(&run.stderr);
                if !trace.contains("INJECTED") && !trace.contains("SIGKILL") {
                    assert!(nth > 1, "{call} was never reached: {trace}");
                    break;
                }
                assert!(run.status.success() || fault == "signal=KILL", "{trace}");
                if fs::read(path("vr.toml")).unwrap() == OLD.as_bytes() {
                    kept_old += 1;
                } else {
                    assert_eq!(fs::read(path("vr.toml")).unwrap(), new, "{trace}");
                    assert_eq!(fs::read(path("vr.toml.bak")).unwrap(), OLD.as_bytes(), "{trace}");
                    got_new += 1;
                }
                drop(open(folder.path(), &[]));
                assert_eq!(
                    fs::read(path("vr.toml")).unwrap(),
                    new,
                    "the next launch finishes the job"
                );
            }
        }
    }
    assert!(kept_old > 10 && got_new > 3, "{kept_old} and {got_new}");
}
