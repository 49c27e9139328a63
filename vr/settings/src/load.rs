//! Gathers the settings from `vr.toml`, `vr.once.toml` and the environment, changing nothing on disk.

use std::ffi::OsString;
use std::path::Path;

use crate::keys::KeySet;
use crate::{InEffect, Key, Settings, SettingsFile, disk};

pub(crate) const FILE_NAME: &str = "vr.toml";
pub(crate) const ONCE_FILE_NAME: &str = "vr.once.toml";
const VARIABLE_PREFIX: &str = "WIPEOUT_VR_";
/// A file of junk has a fault on every line.
const MOST_NOTES_A_FILE: usize = 20;

/// What a launch would use.
pub struct Loaded {
    pub in_effect: InEffect,
    /// What was wrong, a sentence each.
    pub notes: Vec<String>,
    pub(crate) in_file: Settings,
}

impl Loaded {
    /// Reads the files in `folder`, then `variables` (usually `std::env::vars_os()`).
    pub fn read(
        folder: &Path,
        defaults: Settings,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Loaded {
        let mut notes = Vec::new();
        let in_file =
            read_file(&folder.join(FILE_NAME), &defaults, SettingsFile::read, &mut notes).values;
        let once =
            read_file(&folder.join(ONCE_FILE_NAME), &in_file, SettingsFile::read_as_is, &mut notes);
        let mut in_effect = InEffect { values: once.values, overridden: once.given, defaults };
        in_effect.take_variables(variables, &mut notes);
        Loaded { in_effect, notes, in_file }
    }
}

impl InEffect {
    /// The defaults under `WIPEOUT_VR_*`, with no file. Faults are logged.
    pub fn from_environment() -> InEffect {
        let (mut in_effect, mut notes) = (InEffect::default(), Vec::new());
        in_effect.take_variables(std::env::vars_os(), &mut notes);
        log_notes(&notes);
        in_effect
    }

    fn take_variables(
        &mut self,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
        notes: &mut Vec<String>,
    ) {
        for (variable, typed) in variables {
            let (variable, typed) = (variable.to_string_lossy(), typed.to_string_lossy());
            let Some(name) =
                variable.strip_prefix(VARIABLE_PREFIX).filter(|_| !typed.trim().is_empty())
            else {
                continue;
            };
            if let Some(key) = Key::named(name) {
                let fault = self.values.read(key, &typed, &mut self.overridden);
                notes.extend(fault.map(|fault| format!("{variable}={fault}")));
            } else if let Some(key) = Key::close_to(name) {
                notes
                    .push(format!("{variable} is not a setting; did you mean {}?", key.variable()));
            }
        }
    }
}

impl Key {
    /// The environment variable that overrides it.
    pub fn variable(self) -> String {
        format!("{VARIABLE_PREFIX}{}", self.name().to_uppercase())
    }
}

pub(crate) fn read_file(
    path: &Path,
    fallback: &Settings,
    read: fn(&[u8], &Settings) -> SettingsFile,
    notes: &mut Vec<String>,
) -> SettingsFile {
    let shown = path.display();
    let bytes = disk::read(path).unwrap_or_else(|error| {
        notes.push(format!("{shown} is ignored: {error}"));
        Vec::new()
    });
    let file = read(&bytes, fallback);
    notes.extend(file.notes.iter().take(MOST_NOTES_A_FILE).map(|note| format!("{shown} {note}")));
    if file.notes.len() > MOST_NOTES_A_FILE {
        notes
            .push(format!("{shown} has {} more such faults", file.notes.len() - MOST_NOTES_A_FILE));
    }
    file
}

pub(crate) fn log_notes(notes: &[String]) {
    notes.iter().for_each(|note| log::warn!("[vr] {note}"));
}

/// Such as `hud_mode = "far", haptics = 0.5`.
pub(crate) fn listed(keys: KeySet, values: &Settings) -> String {
    let pairs: Vec<_> = keys
        .iter()
        .map(|key| format!("{} = {}", key.name(), key.kind().write(values.get(key))))
        .collect();
    pairs.join(", ")
}
