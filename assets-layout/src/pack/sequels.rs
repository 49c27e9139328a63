//! The tracks of 2097 and 64, which join whichever pack they lie beside.

use super::{CircuitInfo, DefaultTimes, Pack, Tuning};

/// The names and folders of the circuits of 2097 and 64.
const CIRCUITS: [(&str, &str); 16] = [
    ("TALONS REACH", "wipeout2/track01"),
    ("SAGARMATHA", "wipeout2/track08"),
    ("VALPARAISO", "wipeout2/track13"),
    ("PHENITIA PARK", "wipeout2/track20"),
    ("GARE DEUROPA", "wipeout2/track02"),
    ("ODESSA KEYS", "wipeout2/track17"),
    ("VOSTOK ISLAND", "wipeout2/track06"),
    ("SPILSKINANKE", "wipeout2/track07"),
    ("UNFINISHED TRACK", "wipeout2/track04"),
    ("KLIES BRIDGE", "wipeout64/track01"),
    ("QORON IV", "wipeout64/track02"),
    ("SOKANA", "wipeout64/track03"),
    ("DYRONESS", "wipeout64/track04"),
    ("MACHAON II", "wipeout64/track05"),
    ("TERAFUMOS", "wipeout64/track06"),
    ("VELOCITAR", "wipeout64/track07"),
];

/// It opens together with the pack's own hidden circuit, if there is one.
const HIDDEN_FOLDER: &str = "wipeout2/track04";

/// An entry for each of them, in every class of `pack`.
pub(super) fn circuits(pack: &Pack) -> [CircuitInfo; CIRCUITS.len()] {
    let hidden = pack.circuits.iter().find_map(|circuit| circuit.needs.as_ref());
    CIRCUITS.map(|(name, folder)| {
        let tracks = pack.classes.iter().enumerate().map(|(index, class)| Tuning {
            class: class.id.clone(),
            folder: folder.to_owned(),
            start_line: 27,
            sky_offset: 0.0,
            catch_up: if index == 0 { 300.0 } else { 500.0 },
            launch_base: 80.0,
            launch_growth: if index == 0 { 20.0 } else { 11.0 },
            aurora: false,
            times: DefaultTimes::default(),
            road: None,
        });
        CircuitInfo {
            id: folder.replace('/', "-"),
            name: name.to_owned(),
            needs: hidden.filter(|_| folder == HIDDEN_FOLDER).cloned(),
            tracks: tracks.collect(),
            installed: false,
            origin: super::Origin::Sequel,
        }
    })
}
