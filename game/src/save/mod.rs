//! What lasts from one launch to the next: options, bindings, and each pack's unlocks and records.

mod legacy;
mod records;
mod text;
mod words;

use std::collections::BTreeMap;

use wipeout_settings::{Settings, SettingsTable, StoredIn};

pub(crate) use records::TABLE_LENGTH;
pub use records::{Entry, Name, RecordKey, Records, Table, Time};
pub use text::SaveError;
pub use words::{class_word, walls_word};

use crate::input::Bindings;

/// All that `save.toml` holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// Of these, only the settings that the table puts in the save count.
    pub options: Settings,
    pub bindings: Bindings,
    /// The name last entered in the hall of fame.
    pub name: Name,
    /// By pack id, so that times set on different circuits never mix.
    pub packs: BTreeMap<String, Progress>,
}

/// What the player has achieved with one pack. The pack's own default times are not stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub unlocks: Unlocks,
    records: Vec<(RecordKey, Records)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unlocks {
    pub rapier_class: bool,
    pub bonus_circuit: bool,
}

impl Save {
    /// Takes in what another copy of the game stored. `base` is what this copy last stored or loaded.
    ///
    /// No record or unlock of either is lost. Of a preference that both changed, this copy's stays.
    pub fn merge(&mut self, base: &Self, theirs: &Self) {
        let unchanged =
            Settings::keys_in(StoredIn::Save).without(self.options.differences(&base.options));
        self.options.copy(unchanged, &theirs.options);
        if self.bindings == base.bindings {
            self.bindings = theirs.bindings;
        }
        if self.name == base.name {
            self.name = theirs.name;
        }
        for (id, theirs) in &theirs.packs {
            let ours = self.progress_mut(id);
            ours.unlocks.rapier_class |= theirs.unlocks.rapier_class;
            ours.unlocks.bonus_circuit |= theirs.unlocks.bonus_circuit;
            for (key, records) in &theirs.records {
                ours.records_mut(*key).merge(records);
            }
        }
    }

    pub fn progress_mut(&mut self, pack_id: &str) -> &mut Progress {
        self.packs.entry(pack_id.to_owned()).or_default()
    }
}

impl Progress {
    pub fn records(&self, key: RecordKey) -> Option<&Records> {
        self.place(key).ok().map(|place| &self.records[place].1)
    }

    pub fn records_mut(&mut self, key: RecordKey) -> &mut Records {
        let place = self.place(key).unwrap_or_else(|place| {
            self.records.insert(place, (key, Records::default()));
            place
        });
        &mut self.records[place].1
    }

    fn place(&self, key: RecordKey) -> Result<usize, usize> {
        let order = |key: RecordKey| (key.walls as u8, key.class, key.circuit, key.table as u8);
        self.records.binary_search_by_key(&order(key), |&(key, _)| order(key))
    }
}
