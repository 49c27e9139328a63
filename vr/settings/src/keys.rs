//! Finding keys, and sets of them.

use crate::{Group, Key, Settings};

impl Key {
    /// The key with this name, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The key that `name` is probably a misspelling of.
    pub(crate) fn close_to(name: &str) -> Option<Key> {
        const LEAST_LIKENESS: f64 = 0.7;
        let name = name.to_lowercase();
        let likeness =
            |key: &Key| (strsim::normalized_damerau_levenshtein(key.name(), &name), *key);
        let best = Key::ALL.iter().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS).map(|(_, key)| key)
    }
}

impl Group {
    /// The sections of the in-game page: all but the diagnostics.
    pub const ON_PAGE: &[Group] = Group::ALL.split_at(Group::Diagnostics as usize).0;

    /// The section's heading.
    pub fn title(self) -> &'static str {
        match self {
            Group::Comfort => "Comfort",
            Group::Cockpit => "Cockpit",
            Group::Hud => "HUD and panel",
            Group::Controls => "Controls",
            Group::Display => "Display",
            Group::Diagnostics => "Diagnostics",
        }
    }

    /// The section's keys, in order.
    pub fn keys(self) -> impl Iterator<Item = Key> + Clone {
        Key::ALL.iter().copied().filter(move |key| key.group() == self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct KeySet(u64);

const _: () = assert!(Key::ALL.len() <= u64::BITS as usize);

impl KeySet {
    pub fn contains(self, key: Key) -> bool {
        self.0 & 1 << key as u32 != 0
    }

    pub fn insert(&mut self, key: Key) {
        self.0 |= 1 << key as u32;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, other: KeySet) -> KeySet {
        KeySet(self.0 | other.0)
    }

    pub fn without(self, other: KeySet) -> KeySet {
        KeySet(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |key| self.contains(*key))
    }
}

impl Settings {
    pub(crate) fn differences(&self, other: &Settings) -> KeySet {
        let mut keys = KeySet::default();
        Key::ALL
            .iter()
            .filter(|key| self.get(**key) != other.get(**key))
            .for_each(|key| keys.insert(*key));
        keys
    }

    pub(crate) fn copy(&mut self, keys: KeySet, from: &Settings) {
        keys.iter().for_each(|key| self.set(key, from.get(key)));
    }
}
