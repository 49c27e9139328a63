//! Names the commit that the binary is built from.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=WIPEOUT_VR_COMMIT");
    // Only a release build follows the checkout: in development every commit would rebuild the program.
    let head_log = git(&["rev-parse", "--git-path", "logs/HEAD"])
        .filter(|path| std::path::Path::new(path).exists());
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    if let Some(path) = head_log.filter(|_| is_release) {
        println!("cargo::rerun-if-changed={path}");
    }
    let described = || {
        if is_release {
            git(&["rev-parse", "--short=12", "HEAD"])
        } else {
            Some("development build".into())
        }
    };
    let commit = std::env::var("WIPEOUT_VR_COMMIT").ok().or_else(described);
    println!(
        "cargo::rustc-env=WIPEOUT_VR_COMMIT={}",
        commit.as_deref().unwrap_or("unknown commit")
    );
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git")
        .args(arguments)
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}
