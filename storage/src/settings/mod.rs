//! `vr.toml` and its overrides on disk.

mod watcher;

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use wipeout_settings::{Changes, InEffect, MAX_FILE_BYTES, Settings, SettingsFile};

pub(super) use self::watcher::SettingsWatcher;
use super::files;

pub const FILE: &str = "vr.toml";
const ONCE_FILE: &str = "vr.once.toml";
/// A file of junk has a fault on every line.
const MOST_NOTES_A_FILE: usize = 20;

/// What a launch would use.
pub struct Loaded {
    pub in_effect: InEffect,
    /// What was wrong, a sentence each.
    pub notes: Vec<String>,
    in_file: Settings,
}

impl Loaded {
    /// Reads the files in `folder`, then `variables` (usually `std::env::vars_os()`). It changes nothing on disk.
    pub fn read(
        folder: &Path,
        defaults: Settings,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Self {
        let mut notes = Vec::new();
        let file = read(&folder.join(FILE), &defaults, SettingsFile::read, &mut notes);
        let once =
            read(&folder.join(ONCE_FILE), &file.values, SettingsFile::read_as_is, &mut notes);
        let mut in_effect = InEffect::new(defaults);
        in_effect.change(&file.given());
        in_effect.override_with(&once.given());
        notes.extend(in_effect.override_from(variables));
        Self { in_effect, notes, in_file: file.values }
    }
}

/// The defaults under `WIPEOUT_VR_*`, with no file. Faults are logged.
pub fn from_environment() -> InEffect {
    let mut in_effect = InEffect::default();
    log_notes(&in_effect.override_from(std::env::vars_os()));
    in_effect
}

fn read(
    path: &Path,
    fallback: &Settings,
    parse: fn(&[u8], &Settings) -> SettingsFile,
    notes: &mut Vec<String>,
) -> SettingsFile {
    let shown = path.display();
    let bytes = read_bytes(path).unwrap_or_else(|error| {
        notes.push(format!("{shown} is ignored: {error}"));
        Vec::new()
    });
    let file = parse(&bytes, fallback);
    notes.extend(file.notes.iter().take(MOST_NOTES_A_FILE).map(|note| format!("{shown} {note}")));
    if file.notes.len() > MOST_NOTES_A_FILE {
        notes
            .push(format!("{shown} has {} more such faults", file.notes.len() - MOST_NOTES_A_FILE));
    }
    file
}

/// A missing file is an empty one.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => {
            io::Error::other(format!("it is larger than {} KiB; shorten it", MAX_FILE_BYTES >> 10))
        }
        ErrorKind::IsADirectory | ErrorKind::InvalidInput => {
            io::Error::other("it is not a file; move it away")
        }
        _ => error,
    })?;
    Ok(bytes.unwrap_or_default())
}

/// Mends `vr.toml` as it is now, and makes the changes. Writes only if that alters it.
fn update(folder: &Path, defaults: &Settings, changes: &Changes) -> io::Result<()> {
    // Where there is no lock to be had, the file may still be in order or writable.
    let _turn = files::lock(folder);
    let path = files::follow_links(&folder.join(FILE));
    let old = read_bytes(&path)?;
    let file = SettingsFile::read(&old, defaults);
    let needs_copy = file.needs_copy;
    let new = file.with_changes(changes);
    if new == old {
        return Ok(());
    }
    if fs::metadata(&path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    if needs_copy {
        keep_copy(&path, &old)?;
    }
    files::replace(&path, &new)
}

fn keep_copy(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let copy = files::unused_path(|number| match number {
        1 => path.with_added_extension("bak"),
        _ => path.with_added_extension(format!("bak{number}")),
    });
    files::replace(&copy, bytes)?;
    fs::set_permissions(&copy, fs::metadata(path)?.permissions())?;
    log::warn!(
        "[vr] {} is being mended; it is kept as it was in {}",
        path.display(),
        copy.display()
    );
    Ok(())
}

fn delete_once_file(folder: &Path) {
    let path = folder.join(ONCE_FILE);
    // A read-only disk refuses even to delete a file that is not there.
    if fs::symlink_metadata(&path).is_ok()
        && let Err(error) = fs::remove_file(&path)
    {
        log::warn!(
            "[vr] cannot delete {} ({error}), so the next launch will use it too",
            path.display()
        );
    }
}

fn log_notes(notes: &[String]) {
    for note in notes {
        log::warn!("[vr] {note}");
    }
}
