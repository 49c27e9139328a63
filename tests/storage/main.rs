//! The storage thread: settings, the save, replays and ghosts on a real disk.

mod crashes;
mod recordings;
mod saves;
mod settings;

use std::path::Path;

use wipeout_settings::{Settings, SettingsFile};
use wipeout_storage::{Storage, Stored};

fn open(folder: &Path) -> (Storage, Stored) {
    Storage::open(folder, Settings::default(), [])
}

fn read(text: impl AsRef<[u8]>) -> SettingsFile {
    SettingsFile::read(text.as_ref(), &Settings::default())
}

fn fresh_text() -> String {
    String::from_utf8(read("").mended()).unwrap()
}
