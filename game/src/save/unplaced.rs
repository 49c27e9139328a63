//! Records that version 1 of the save and the C game kept by a circuit's place in the menu, and their move to its road.

use assets_layout::{Class, Pack, Tuning};
use wipeout_race::Walls;

use super::{RecordKey, Records, Save, Table};

/// Which table such a record belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MenuPlace {
    /// One of the disc's two.
    pub class: Class,
    /// From 0.
    pub circuit: usize,
    pub table: Table,
    pub walls: Walls,
}

impl Save {
    /// Gives the records that wait under this pack's id to its roads, and says whether any moved.
    pub fn place_records(&mut self, pack: &Pack) -> bool {
        let Some(progress) = self.packs.get_mut(&pack.id) else { return false };
        let mut placed = Vec::new();
        progress.unplaced.retain(|place, records| {
            let class = pack.class_with_id(&Pack::disc().class(place.class).id);
            let track =
                class.zip(pack.circuits.get(place.circuit)).map(|(class, info)| info.tuning(class));
            let road = track
                .filter(|track| could_be_of(track, records, pack))
                .and_then(|track| track.road);
            placed.extend(
                road.zip(class).map(|(road, class)| (road, class, *place, records.clone())),
            );
            road.is_none()
        });
        for &(road, class, MenuPlace { circuit, table, walls, .. }, ref records) in &placed {
            self.records_mut(RecordKey { road, table, walls }).merge(records);
            self.name_road(road, &pack.circuits[circuit].name, &pack.class(class).name);
        }
        !placed.is_empty()
    }

    pub(crate) fn name_road(&mut self, road: assets_layout::RoadId, circuit: &str, class: &str) {
        self.road_names.insert(road, format!("{circuit}, {class}"));
    }
}

/// All edited packs once shared an id, so a lap in under half of a good time was flown on some shorter road.
fn could_be_of(track: &Tuning, records: &Records, pack: &Pack) -> bool {
    let is_too_fast =
        records.lap.is_some_and(|lap| lap.seconds() < f64::from(track.times.lap) / 2.0);
    !(pack.id.ends_with("-edited") && is_too_fast)
}
