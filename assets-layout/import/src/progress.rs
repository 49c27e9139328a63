//! What an import shares with the thread that watches it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::error::{Error, Result};

/// How far an import has come, and the means to stop it.
#[derive(Default)]
pub struct Progress {
    /// Set this to cancel; a signal handler can share it.
    pub cancelled: Arc<AtomicBool>,
    done_bytes: AtomicU64,
    total_bytes: AtomicU64,
}

impl Progress {
    /// For one of several imports that are cancelled together.
    pub fn cancelled_by(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..Self::default() }
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done_bytes.load(Relaxed) as f32 / self.total_bytes.load(Relaxed).max(1) as f32)
            .min(1.0)
    }

    /// Says how much is still to be read.
    pub(crate) fn expect(&self, bytes: u64) {
        self.total_bytes.store(self.done_bytes.load(Relaxed) + bytes, Relaxed);
    }

    /// Counts bytes as read, and fails if the import has been cancelled.
    pub(crate) fn advance(&self, bytes: usize) -> Result<()> {
        self.done_bytes.fetch_add(bytes as u64, Relaxed);
        self.check_cancelled()
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
