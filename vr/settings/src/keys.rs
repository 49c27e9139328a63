//! Finding keys, sets of them, and new values for some.

use std::fmt;
use std::marker::PhantomData;

use crate::kind::Reading;
use crate::{SettingsTable, StoredIn};

/// The settings file's key with this name, in any letter case.
pub(crate) fn named<T: SettingsTable>(name: &str) -> Option<T::Key> {
    T::keys_in(StoredIn::SettingsFile)
        .iter()
        .find(|key| T::declaration(*key).name.eq_ignore_ascii_case(name))
}

/// The name in the settings file that `name` is probably a misspelling of.
pub(crate) fn close_to<T: SettingsTable>(name: &str) -> Option<&'static str> {
    const LEAST_LIKENESS: f64 = 0.7;
    let name = name.to_lowercase();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(known, &name);
    let known = T::keys_in(StoredIn::SettingsFile).iter().map(|key| T::declaration(key).name);
    let best = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.filter(|best| likeness(best) >= LEAST_LIKENESS)
}

/// One value, as the settings file has it.
pub(crate) fn toml<T: SettingsTable>(values: &T, key: T::Key) -> String {
    T::declaration(key).kind.write(values.get(key))
}

/// Some of a table's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeySet<T>(u128, PhantomData<T>);

impl<T: SettingsTable> KeySet<T> {
    /// The most keys that a table can have.
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn contains(self, key: T::Key) -> bool {
        self.0 & 1 << key.into() != 0
    }

    pub fn insert(&mut self, key: T::Key) {
        self.0 |= 1 << key.into();
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keys of either set.
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }

    /// In the order declared.
    pub fn iter(self) -> impl Iterator<Item = T::Key> {
        T::KEYS.iter().copied().filter(move |key| self.contains(*key))
    }
}

impl<T: SettingsTable> FromIterator<T::Key> for KeySet<T> {
    fn from_iter<Keys: IntoIterator<Item = T::Key>>(keys: Keys) -> Self {
        let mut set = Self::default();
        for key in keys {
            set.insert(key);
        }
        set
    }
}

/// New values for some settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes<T> {
    pub keys: KeySet<T>,
    /// Only the values of `keys` count.
    pub values: T,
}

impl<T: SettingsTable> Changes<T> {
    /// The changes to settings that this file holds.
    pub fn stored_in(self, file: StoredIn) -> Self {
        let keys = self.keys.iter().filter(|key| T::declaration(*key).stored_in == file).collect();
        Self { keys, ..self }
    }

    /// Adds a typed value, if it is usable. Returns what was wrong with it.
    pub(crate) fn read(&mut self, key: T::Key, typed: &str) -> Option<String> {
        const LONGEST_QUOTE: usize = 40;
        let kind = T::declaration(key).kind;
        let reading = kind.read(typed);
        if let Reading::Exact(value) | Reading::Nearest(value) = reading {
            self.values.set(key, value);
            self.keys.insert(key);
        }
        let fault = match reading {
            Reading::Exact(_) => return None,
            Reading::Nearest(_) => "is not among the values allowed",
            Reading::Unusable => "cannot be used",
        };
        let quote: String =
            typed.chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect();
        Some(format!("{quote} {fault} ({}); using {}", kind.range(), toml(&self.values, key)))
    }
}

/// Such as `theme = "dark", volume = 0.5`.
impl<T: SettingsTable> fmt::Display for Changes<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pair = |key| format!("{} = {}", T::declaration(key).name, toml(&self.values, key));
        out.write_str(&Vec::from_iter(self.keys.iter().map(pair)).join(", "))
    }
}
