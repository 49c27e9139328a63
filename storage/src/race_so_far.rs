//! The replay of the race in progress, on its way to the storage thread.

use std::sync::{Arc, Mutex, PoisonError};

use wipeout_race::{LiveRace, Replay};

/// One buffer that is used again and again, so that the frame's thread neither allocates nor waits.
#[derive(Clone, Default)]
pub(super) struct RaceSoFar(Arc<Mutex<Slot>>);

#[derive(Default)]
struct Slot {
    replay: Option<Replay>,
    is_new: bool,
}

impl RaceSoFar {
    /// Does nothing while the other thread is taking the last one, since another follows in a few seconds.
    pub fn offer(&self, race: &LiveRace) {
        if let Ok(mut slot) = self.0.try_lock() {
            race.copy_replay_into(slot.replay.get_or_insert_with(|| race.replay()));
            slot.is_new = true;
        }
    }

    /// Gives each offer at most once.
    pub fn take(&self) -> Option<Replay> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut slot.is_new).then(|| slot.replay.clone())?
    }
}
