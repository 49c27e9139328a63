//! Names the commit that the binary is built from.

use std::env;
use std::path::Path;
use std::process::Command;

/// What the binary is made from, as Git pathspecs.
const SOURCES: [&str; 12] = [
    "Cargo.toml",
    "Cargo.lock",
    "build.rs",
    "src",
    "assets-layout",
    "game",
    "shaders",
    "storage",
    "vr",
    ":(exclude)*/tests/*",
    ":(exclude)*/benches/*",
    ":(exclude)*/examples/*",
];

fn main() {
    println!("cargo::rerun-if-env-changed=WIPEOUT_VR_COMMIT");
    let commit = match env::var("WIPEOUT_VR_COMMIT") {
        Ok(commit) => commit,
        Err(_) if env::var("PROFILE").is_ok_and(|profile| profile == "release") => {
            follow_checkout().unwrap_or_else(|| "unknown commit".to_owned())
        }
        Err(_) => "development build".to_owned(),
    };
    println!("cargo::rustc-env=WIPEOUT_VR_COMMIT={commit}");
}

/// Gives the checkout's commit, and has Cargo ask again once that would no longer describe the binary.
///
/// Running this script again relinks the program, so a commit that changes none of its sources does not.
fn follow_checkout() -> Option<String> {
    let commit = git(&["rev-parse", "--short=12", "HEAD"])?;
    let about_sources = |command: &[&str]| git(&[command, &["--"], &SOURCES].concat());
    for file in about_sources(&["ls-files"]).unwrap_or_default().lines() {
        rerun_if_changed(file);
    }
    // Committing an edit touches no source, but the binary that has the edit must then name that commit.
    let changes = about_sources(&["--no-optional-locks", "status", "--porcelain"]);
    if changes.is_none_or(|changes| !changes.is_empty())
        && let Some(log) = git(&["rev-parse", "--git-path", "logs/HEAD"])
    {
        rerun_if_changed(&log);
    }
    Some(commit)
}

/// Cargo would take a missing file as changed in every build.
fn rerun_if_changed(path: &str) {
    if Path::new(path).exists() {
        println!("cargo::rerun-if-changed={path}");
    }
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}
