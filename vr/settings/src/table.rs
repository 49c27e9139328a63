//! What the engine asks of a table of settings.

use std::fmt::Debug;

use crate::kind::Reading;
use crate::{Changes, KeySet, Kind};

/// A struct with one field for each setting. [`settings!`](crate::settings) writes it and this.
pub trait SettingsTable: Copy + Debug + Default + PartialEq + 'static {
    /// Names one setting.
    type Key: Copy + Debug + PartialEq + Into<usize> + 'static;

    /// Every key, in the order declared.
    const KEYS: &'static [Self::Key];
    const FORMAT: Format<Self::Key>;

    fn declaration(key: Self::Key) -> Declaration;

    /// The value as a number: a switch is 0 or 1, and a choice is its index.
    fn get(&self, key: Self::Key) -> f32;

    /// Takes a number as [`get`](Self::get) gives it.
    fn set(&mut self, key: Self::Key, value: f32);

    /// The keys that this file holds.
    fn keys_in(file: StoredIn) -> KeySet<Self> {
        Self::KEYS.iter().copied().filter(|key| Self::declaration(*key).stored_in == file).collect()
    }

    /// Takes the allowed value that is nearest to `value`, unless that is no number.
    fn set_nearest(&mut self, key: Self::Key, value: f32) {
        if value.is_finite() {
            self.set(key, Self::declaration(key).kind.nearest(value));
        }
    }

    /// Takes a value as people type it, and says whether it could be used.
    fn set_typed(&mut self, key: Self::Key, typed: &str) -> bool {
        let (Reading::Exact(value) | Reading::Nearest(value)) =
            Self::declaration(key).kind.read(typed)
        else {
            return false;
        };
        self.set(key, value);
        true
    }

    /// The keys whose values differ.
    fn differences(&self, other: &Self) -> KeySet<Self> {
        Self::KEYS.iter().copied().filter(|key| self.get(*key) != other.get(*key)).collect()
    }

    /// Takes the values of `keys` from another table.
    fn copy(&mut self, keys: KeySet<Self>, from: &Self) {
        for key in keys.iter() {
            self.set(key, from.get(key));
        }
    }

    /// The changes that turn `earlier` into this.
    fn changes_since(&self, earlier: &Self) -> Changes<Self> {
        Changes { keys: self.differences(earlier), values: *self }
    }
}

/// All that is declared of one setting, but its default.
#[derive(Clone, Copy)]
pub struct Declaration {
    /// The key in its file.
    pub name: &'static str,
    /// The name in a menu.
    pub label: &'static str,
    pub help: &'static str,
    /// The title of its group.
    pub section: &'static str,
    pub stored_in: StoredIn,
    pub kind: Kind,
}

/// The file that holds a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredIn {
    /// The file that this crate reads and mends. Only its keys can be overridden.
    SettingsFile,
    /// A file that the application reads and writes itself.
    Save,
}

/// What is particular to one application's settings file.
pub struct Format<Key: 'static> {
    /// The TOML table that holds the keys, in lower case.
    pub table: &'static str,
    pub version: u16,
    /// The comment at the top of a fresh file.
    pub preamble: &'static str,
    /// With a key in capitals, this names the environment variable that overrides it.
    pub variable_prefix: &'static str,
    /// Keys that are kept without a warning, though they mean nothing.
    pub ignored_keys: &'static [&'static str],
    pub old_defaults: &'static [OldDefault<Key>],
}

/// A default that has changed. A file from before the change that still has it gets the new one.
pub struct OldDefault<Key> {
    pub key: Key,
    pub value: f32,
    pub before_version: u16,
}
