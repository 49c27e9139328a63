//! Changes the player's folders: wholly or not at all, and only what is the game's.

mod carry;
mod files;
mod installed;
mod pack;
mod staging;

pub(crate) use carry::Carried;
pub(crate) use files::{
    copy_link_or_file, have_same_bytes, is_there, numbered, unused_aside, write,
};
pub(crate) use installed::game_folder;
pub use installed::{Installed, InstalledPack};
pub use pack::{PackFiles, write_pack};
pub(crate) use pack::{keep_among_packs, list_files};
pub(crate) use staging::Staging;
