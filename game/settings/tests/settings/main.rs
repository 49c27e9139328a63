//! The settings, through the crate's public face.
#![allow(clippy::disallowed_methods, reason = "the tests read files")]

mod page;
mod properties;
mod typed;

use std::path::Path;

use wipeout_settings::{Settings, SettingsFile};

fn read(text: impl AsRef<[u8]>) -> SettingsFile {
    SettingsFile::read(text.as_ref(), &Settings::default())
}

fn fresh_text() -> String {
    String::from_utf8(read("").mended()).unwrap()
}

#[test]
fn the_manual_lists_the_table_as_it_is() {
    const HEADING: &str = "## Reference\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/settings.md");
    let manual = std::fs::read_to_string(&path).unwrap();
    let current = format!(
        "{}{HEADING}{}",
        manual.split_once(HEADING).unwrap().0,
        wipeout_settings::reference()
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, current).unwrap();
    }
    assert!(
        manual == current,
        "docs/settings.md is out of date: run `UPDATE_DOCS=1 cargo test -p wipeout-settings`"
    );
}
