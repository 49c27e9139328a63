//! Prints the settings that a `vr.toml` gives, and its faults: `cargo run -p wipeout-settings --example show FILE`.
#![allow(clippy::disallowed_methods, reason = "it reads a file")]

use wipeout_settings::{Settings, SettingsFile};

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).ok_or(std::io::Error::other("name a settings file"))?;
    let file = SettingsFile::read(&std::fs::read(path)?, &Settings::default());
    for note in &file.notes {
        eprintln!("{note}");
    }
    println!("{:#?}", file.values);
    Ok(())
}
