//! `vr.toml` and its overrides. `table.rs` declares every setting; [`Store`] serves them to a running game.

mod declare;
mod disk;
mod file;
mod keeper;
mod keys;
mod kind;
mod load;
mod manual;
mod page;
mod store;
mod table;

pub use disk::MAX_FILE_BYTES;
pub use file::SettingsFile;
pub use load::Loaded;
pub use manual::reference;
pub use page::{InEffect, Preset, Step};
pub use store::Store;
pub use table::{
    CockpitBank, DominantHand, Group, HudMode, Key, Mirror, Msaa, Settings, StereoMode,
};
