//! The settings of a running application, and what a menu does with them.

use std::ffi::OsString;
use std::fmt;

use crate::{Changes, KeySet, SettingsTable, Step, keys};

/// The settings in effect, and which of them the player cannot change. Only `override_from` allocates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InEffect<T> {
    pub values: T,
    overridden: KeySet<T>,
    defaults: T,
}

impl<T: SettingsTable> InEffect<T> {
    /// Starts from this device's defaults.
    pub fn new(defaults: T) -> Self {
        Self { values: defaults, overridden: KeySet::default(), defaults }
    }

    /// Takes new values. Overridden keys keep theirs.
    pub fn change(&mut self, changes: &Changes<T>) {
        self.values.copy(changes.keys.without(self.overridden), &changes.values);
    }

    /// Moves a value by one notch, unless it is overridden.
    pub fn step(&mut self, key: T::Key, step: Step) {
        if !self.is_overridden(key) {
            self.values.set(key, T::declaration(key).kind.stepped(self.values.get(key), step));
        }
    }

    /// Puts these keys back to this device's defaults.
    pub fn reset(&mut self, keys: KeySet<T>) {
        self.change(&Changes { keys, values: self.defaults });
    }

    /// The value with its unit, such as "on", "dark" or "2.4 m".
    pub fn text(&self, key: T::Key) -> impl fmt::Display + use<T> {
        T::declaration(key).kind.text(self.values.get(key))
    }

    /// Whether an override holds this key for the whole launch.
    pub fn is_overridden(&self, key: T::Key) -> bool {
        self.overridden.contains(key)
    }

    pub fn overrides(&self) -> Changes<T> {
        Changes { keys: self.overridden, values: self.values }
    }

    /// Takes values that last for the whole launch. They win over earlier overrides.
    pub fn override_with(&mut self, changes: &Changes<T>) {
        self.values.copy(changes.keys, &changes.values);
        self.overridden = self.overridden.with(changes.keys);
    }

    /// Takes overrides from environment variables. Returns what was wrong, a sentence each.
    pub fn override_from(
        &mut self,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Vec<String> {
        let prefix = T::FORMAT.variable_prefix;
        let mut overrides = self.overrides();
        let mut notes = Vec::new();
        for (variable, typed) in variables {
            let variable = variable.to_string_lossy();
            let typed = typed.to_string_lossy();
            let Some(name) = variable.strip_prefix(prefix).filter(|_| !typed.trim().is_empty())
            else {
                continue;
            };
            if let Some(key) = keys::named::<T>(name) {
                notes
                    .extend(overrides.read(key, &typed).map(|fault| format!("{variable}={fault}")));
            } else if let Some(meant) = keys::close_to::<T>(name) {
                let meant = meant.to_uppercase();
                notes.push(format!("{variable} is not a setting; did you mean {prefix}{meant}?"));
            }
        }
        self.override_with(&overrides);
        notes
    }
}
