//! A locked file that outlives only a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A file that only a launch which crashed leaves behind.
pub struct CrashMarker {
    /// None if another copy of the program holds it, or the folder is read-only.
    held: Option<(PathBuf, File)>,
    follows_crash: bool,
}

impl CrashMarker {
    /// Creates and locks the file, noting whether it had been left behind.
    pub fn set(path: &Path) -> Self {
        let was_left = path.exists();
        let held = File::create(path)
            .ok()
            .filter(|file| file.try_lock().is_ok())
            .map(|file| (path.to_owned(), file));
        let follows_crash = was_left && held.is_some();
        if follows_crash {
            log::warn!("[vr] the last launch crashed, so this one is in safe mode");
        }
        Self { held, follows_crash }
    }

    pub fn follows_crash(&self) -> bool {
        self.follows_crash
    }

    /// Lets the next launch find it.
    pub fn leave(mut self) {
        self.held = None;
    }
}

impl Drop for CrashMarker {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.held {
            // If it stays, the worst is one launch in safe mode.
            let _ = fs::remove_file(path);
        }
    }
}
