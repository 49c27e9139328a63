//! Turns a player's disc image, folder or ZIP into a data folder.
//!
//! [`import`] opens a source, plans where its files go, writes them to a staging folder with the old
//! files that it lacks, loads the result as the game would, and only then swaps it in.

mod copied_film;
pub mod disc;
mod error;

mod import;
mod plan;
mod progress;
mod report;
mod source;
mod staging;
mod survey;
mod tracks;

use assets_layout::layout::GAME_FOLDER;
pub use error::Error;
pub use import::import;
pub use progress::Progress;
pub use report::{Edition, Report};
pub use source::images_in;

/// The first game's folder, then those of 2097 and 64.
const GAME_FOLDERS: [&str; 3] = [GAME_FOLDER, "wipeout2", "wipeout64"];

/// Limits on a source. The disc has about 520 files, three deep, and holds 0.7 GiB.
const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 8;
const MAX_BYTES: u64 = 2 << 30;
