//! The engine for a table of settings that an application declares with [`settings!`].
//!
//! It reads and mends the settings file's text, applies overrides, steps values for a menu and writes the manual.
//! It touches no file, thread or clock: the application brings the bytes.

mod declare;
mod file;
mod in_effect;
mod keys;
mod kind;
mod manual;
mod table;

pub use file::{MAX_FILE_BYTES, Says, SettingsFile, Statement, statements};
pub use in_effect::InEffect;
pub use keys::{Changes, KeySet};
pub use kind::{Field, Kind, Percent, Step};
pub use manual::reference;
pub use table::{Declaration, Format, OldDefault, SettingsTable, StoredIn};
