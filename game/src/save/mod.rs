//! What lasts from one launch to the next: options, bindings, each pack's progress and each road's records.

mod change;
mod legacy;
mod read;
mod records;
mod unplaced;
mod words;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use assets_layout::RoadId;
use wipeout_settings::Settings;

pub use read::{SaveError, Slip};
pub(crate) use records::TABLE_LENGTH;
pub use records::{Entry, Name, RecordKey, Records, Table, Time};
pub use unplaced::MenuPlace;
pub use words::walls_word;

pub use crate::championship::{Championship, Standing};
use crate::input::Bindings;

/// The newest version of `save.toml`.
const VERSION: i64 = 2;

/// All that `save.toml` holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// Of these, only the settings that the table puts in the save count.
    pub options: Settings,
    pub bindings: Bindings,
    /// The name last entered in the hall of fame.
    pub name: Name,
    /// The [key](crate::PackEntry::key) of the pack that was last chosen or imported.
    pub chosen_pack: Option<String>,
    /// A checksum of the C game's `save.dat` as it was taken over, so that it is taken only once.
    pub taken_over: Option<u32>,
    /// By pack id.
    pub packs: BTreeMap<String, Progress>,
    /// The player's own. A pack's default times are not stored.
    pub records: BTreeMap<RecordKey, Records>,
    /// What each road was called when a record was last set on it, for someone who reads the file.
    pub road_names: BTreeMap<RoadId, String>,
}

/// How far the player has come in one pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The ids of what has been won.
    pub unlocks: BTreeSet<String>,
    /// Those under way, by the id of their series.
    pub championships: BTreeMap<String, Championship>,
    /// Records from an older save, which wait until this pack is played and their roads are known.
    pub unplaced: BTreeMap<MenuPlace, Records>,
}

impl Save {
    /// No save comes near this size, so a larger file is something else.
    pub const MAX_BYTES: usize = 16 << 20;

    pub fn progress_mut(&mut self, pack_id: &str) -> &mut Progress {
        self.packs.entry(pack_id.to_owned()).or_default()
    }

    pub fn records_mut(&mut self, key: RecordKey) -> &mut Records {
        self.records.entry(key).or_default()
    }
}
