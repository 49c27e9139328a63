//! Carries a change from one copy of the save to another, as between the game and a file that others also write.

use std::collections::{BTreeMap, BTreeSet};

use wipeout_settings::{Settings, SettingsTable, StoredIn};

use super::{Progress, Records, Save};

impl Save {
    /// Does to this save whatever turned `before` into `after`, deletions too, and leaves the rest as it is.
    pub fn apply_change(&mut self, before: &Self, after: &Self) {
        let changed = after.options.changes_since(&before.options).stored_in(StoredIn::Save);
        Settings::copy(&mut self.options, changed.keys, &after.options);
        replace(&mut self.bindings, &before.bindings, &after.bindings);
        replace(&mut self.name, &before.name, &after.name);
        replace(&mut self.chosen_pack, &before.chosen_pack, &after.chosen_pack);
        replace(&mut self.taken_over, &before.taken_over, &after.taken_over);
        change_each(&mut self.packs, &before.packs, &after.packs, change_progress);
        change_each(&mut self.records, &before.records, &after.records, change_records);
        change_each(&mut self.road_names, &before.road_names, &after.road_names, replace);
    }
}

fn replace<T: Clone + PartialEq>(value: &mut T, before: &T, after: &T) {
    if before != after {
        value.clone_from(after);
    }
}

/// An entry that is absent counts as one that is empty, and the other way round.
fn change_each<K: Ord + Clone, V: Default + PartialEq>(
    map: &mut BTreeMap<K, V>,
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
    change: fn(&mut V, &V, &V),
) {
    let empty = V::default();
    for key in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let [before, after] = [before, after].map(|map| map.get(key).unwrap_or(&empty));
        if before != after {
            let mut value = map.remove(key).unwrap_or_default();
            change(&mut value, before, after);
            map.extend((value != empty).then(|| (key.clone(), value)));
        }
    }
}

fn change_progress(progress: &mut Progress, before: &Progress, after: &Progress) {
    let is_taken_away =
        |unlock: &_| before.unlocks.contains(unlock) && !after.unlocks.contains(unlock);
    progress.unlocks.retain(|unlock: &String| !is_taken_away(unlock));
    progress.unlocks.extend(after.unlocks.difference(&before.unlocks).cloned());
    change_each(&mut progress.championships, &before.championships, &after.championships, replace);
    change_each(&mut progress.unplaced, &before.unplaced, &after.unplaced, change_records);
}

fn change_records(records: &mut Records, before: &Records, after: &Records) {
    if records.lap == before.lap {
        records.lap = after.lap;
    } else if let Some(lap) = after.lap.filter(|_| after.lap != before.lap) {
        records.enter_lap(lap);
    }
    for entry in before.times().iter().filter(|entry| !after.times().contains(entry)) {
        records.remove(*entry);
    }
    for entry in after.times().iter().filter(|entry| !before.times().contains(entry)) {
        records.enter(*entry);
    }
}
