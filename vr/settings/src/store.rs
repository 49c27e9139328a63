//! The settings of a running game.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use crate::keeper::Keeper;
use crate::keys::KeySet;
use crate::load::{FILE_NAME, ONCE_FILE_NAME, listed, log_notes};
use crate::{InEffect, Loaded, Settings};

/// Holds the settings in effect, while a thread keeps them and `vr.toml` in step. Dropping it finishes any save.
pub struct Store {
    in_effect: InEffect,
    exchange: Exchange,
    keeper: Option<JoinHandle<()>>,
}

impl Store {
    /// Loads and mends `folder/vr.toml`, uses up `vr.once.toml`, and applies `variables`. Faults are logged, never fatal.
    pub fn open(
        folder: &Path,
        defaults: Settings,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Store {
        let Loaded { in_effect, notes, in_file } = Loaded::read(folder, defaults, variables);
        log_notes(&notes);
        if !in_effect.overridden.is_empty() {
            log::info!(
                "[vr] overridden for this launch: {}",
                listed(in_effect.overridden, &in_effect.values)
            );
        }
        let once = folder.join(ONCE_FILE_NAME);
        if let Err(error) =
            std::fs::symlink_metadata(&once).and_then(|_| std::fs::remove_file(&once))
            && error.kind() != ErrorKind::NotFound
        {
            log::warn!(
                "[vr] cannot delete {} ({error}), so the next launch will use it too",
                once.display()
            );
        }
        let shared = Shared { values: in_file, to_save: KeySet::default(), is_closing: false };
        let exchange = Exchange(Arc::new(Mutex::new(shared)));
        let keeper = Keeper::start(folder.join(FILE_NAME), defaults, in_file, exchange.clone());
        Store { in_effect, exchange, keeper }
    }

    /// The settings as of the last `poll` or `change`.
    pub fn in_effect(&self) -> &InEffect {
        &self.in_effect
    }

    /// Takes in edits made to the file, and says whether there were any. Cheap enough for every frame.
    pub fn poll(&mut self) -> bool {
        let mut values = self.exchange.lock().values;
        values.copy(self.in_effect.overridden, &self.in_effect.values);
        std::mem::replace(&mut self.in_effect.values, values) != values
    }

    /// Takes, at once, each value that differs from the one in effect, and has it saved. Overridden keys stay.
    pub fn change(&mut self, values: &Settings) {
        let changed = values.differences(&self.in_effect.values).without(self.in_effect.overridden);
        self.in_effect.values.copy(changed, values);
        let mut shared = self.exchange.lock();
        shared.values.copy(changed, values);
        shared.to_save = shared.to_save.with(changed);
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.exchange.lock().is_closing = true;
        if let Some(keeper) = self.keeper.take() {
            keeper.thread().unpark();
            // A panic there is already in the log.
            let _ = keeper.join();
        }
    }
}

/// Where the frame's thread and the keeper meet. Neither holds it while it does anything slow.
#[derive(Clone)]
pub(crate) struct Exchange(Arc<Mutex<Shared>>);

pub(crate) struct Shared {
    /// The settings without overrides.
    pub values: Settings,
    pub to_save: KeySet,
    pub is_closing: bool,
}

impl Exchange {
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
