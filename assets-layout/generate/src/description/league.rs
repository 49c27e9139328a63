//! `league.toml`: the pack's name, its teams, and which circuits and tunes it has.

use super::{AtMost, Name};
use crate::colour::Hex;
use assets_layout::layout::{TEAMS, TUNES};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct League {
    /// What records are kept under.
    pub id: String,
    pub title: Name,
    pub subtitle: Name,
    /// Files in `circuits/`, easiest first.
    pub circuits: [String; 7],
    /// Files in `tunes/`.
    pub tunes: AtMost<String, TUNES>,
    /// What the hoardings say, besides the teams' names.
    pub slogans: [Name; 4],
    pub teams: [Team; TEAMS],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub name: Name,
    pub hull: HullShape,
    /// Convex polygons, as in [`crate::art::lettering`].
    pub emblem: String,
    /// The first pilot's livery is also the team's.
    pub pilots: [Pilot; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pilot {
    pub name: Name,
    pub number: u8,
    pub livery: Livery,
}

/// The colours of a pilot's ship and helmet.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Livery {
    pub body: Hex,
    pub stripe: Hex,
    pub trim: Hex,
}

/// The shape of a team's ships.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HullShape {
    /// A needle with delta wings and twin fins.
    Dart,
    /// Two prongs ahead of a short cabin.
    Fork,
    /// Two great engines and a bridge of wing.
    Hammer,
    /// One broad wing, swept forward.
    Manta,
}

impl League {
    /// Every pilot with their team, in pilot order.
    pub fn pilots(&self) -> impl Iterator<Item = (&Team, &Pilot)> {
        self.teams.iter().flat_map(|team| team.pilots.iter().map(move |pilot| (team, pilot)))
    }
}
