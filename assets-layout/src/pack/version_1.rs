//! Version 1 of `pack.toml`, which gave other names and figures to the disc's seven circuits and two classes.

use super::{Pack, TuneInfo, Tuning, retail_pilots, retail_teams};
use crate::Fault;
use crate::layout::{PILOTS, TEAMS};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Description {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    id: String,
    #[serde(default = "retail_teams")]
    teams: [String; TEAMS],
    #[serde(default = "retail_pilots")]
    pilots: [String; PILOTS],
    #[serde(default)]
    tunes: Vec<String>,
    circuits: Option<Vec<Circuit>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Circuit {
    name: String,
    venom: Tuning,
    rapier: Tuning,
}

impl Description {
    pub fn upgrade(self) -> Result<Pack, Fault> {
        let Self { id, teams, pilots, .. } = self;
        let tune = |(index, title)| TuneInfo { id: format!("track{:02}", index + 1), title };
        let tunes = self.tunes.into_iter().enumerate().map(tune).collect();
        let mut pack =
            Pack { id, name: String::new(), teams, pilots, tunes, ..Pack::disc().clone() };
        let Some(circuits) = self.circuits else { return Ok(pack) };
        if circuits.len() != pack.circuits.len() {
            return Err(Fault(format!(
                "it lists {} circuits, and any number but {} needs version = 2",
                circuits.len(),
                pack.circuits.len()
            )));
        }
        for (circuit, listed) in pack.circuits.iter_mut().zip(circuits) {
            circuit.name = listed.name;
            for (track, tuning) in circuit.tracks.iter_mut().zip([listed.venom, listed.rapier]) {
                *track =
                    Tuning { class: track.class.clone(), folder: track.folder.clone(), ..tuning };
            }
        }
        Ok(pack)
    }
}
