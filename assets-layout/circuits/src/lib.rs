//! The player's circuit files: finding them, noticing when they are saved, and turning them into tracks.
//!
//! A [`Watcher`] keeps the list of [`CircuitFile`]s up to date, and [`CircuitFile::files`] gives one's track.

mod cache;
mod file;
mod folder;
mod watcher;

pub use file::{CircuitFile, Error, State};
pub use folder::{MOST_FILES, list};
pub use watcher::Watcher;
