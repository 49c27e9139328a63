//! Puts what a player brings in its own place: a disc, a pack, circuits or music.
//!
//! [`import`] opens a source and tells what it holds. It stages the new files beside the old ones, adds the player's
//! own, loads the result as the game would, and only then swaps it in. [`write_pack`] does that for a generated pack.

pub mod disc;
mod dropped;
mod error;
mod game;
mod import;
mod intro;
mod loose;
mod place;
mod plan;
mod progress;
mod report;
mod source;
mod survey;
mod tracks;

use assets_layout::layout::GAME_FOLDER;
pub use dropped::{Dropped, dropped_in};
pub use error::Error;
pub use import::{import, import_as_data};
pub use place::{Installed, InstalledPack, PackFiles, write_pack};
pub use progress::Progress;
pub use report::{Edition, Report};

/// The first game's folder, then those of 2097 and 64.
const GAME_FOLDERS: [&str; 3] = [GAME_FOLDER, "wipeout2", "wipeout64"];
/// In the user folder: a folder for each pack, which holds its `wipeout/`.
pub const PACKS_FOLDER: &str = "packs";
/// In the user folder: a file for each circuit.
pub const CIRCUITS_FOLDER: &str = "circuits";

/// Limits on a source. The disc has about 520 files, three deep, and holds 0.7 GiB.
const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 8;
const MAX_BYTES: u64 = 2 << 30;
/// The limit for a source of music alone.
const MAX_MUSIC_BYTES: u64 = 256 << 30;
