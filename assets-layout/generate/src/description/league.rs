//! `league.toml`: the pack's name, its teams, classes and series, and which circuits and tunes it has.

use super::class::LeagueClass;
use super::{AtMost, Id, Name};
use crate::colour::Hex;
use assets_layout::layout::TEAMS;
use assets_layout::{Located, Pack};
use serde::Deserialize;
use std::collections::BTreeMap;

/// Each takes seconds to render.
const MOST_TUNES: usize = 200;

/// Files in `circuits/`.
type CircuitNames = Located<AtMost<Located<String>, { Pack::MOST_CIRCUITS }>>;

/// The whole of `league.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct League {
    /// What unlocks and championships are kept under.
    pub id: Id,
    pub title: Name,
    pub subtitle: Name,
    /// Easiest first.
    pub circuits: CircuitNames,
    /// Files in `tunes/`.
    #[serde(default)]
    pub tunes: AtMost<Located<String>, MOST_TUNES>,
    /// What the hoardings say, besides the teams' names.
    pub slogans: [Name; 4],
    pub teams: [Team; TEAMS],
    /// Slowest first. With none, it has the disc's two.
    #[serde(default)]
    pub classes: AtMost<Located<LeagueClass>, { Pack::MOST_CLASSES }>,
    /// With none, each class has one over all the circuits.
    #[serde(default)]
    pub series: AtMost<Located<LeagueSeries>, { Pack::MOST_SERIES }>,
    /// The circuits that are locked, each with the unlock that opens it.
    pub needs: Option<BTreeMap<String, Located<Id>>>,
}

/// A championship.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueSeries {
    pub id: Id,
    pub name: Option<Name>,
    pub class: Located<Id>,
    /// In the order raced. Without the list, it has them all.
    pub circuits: Option<CircuitNames>,
    pub unlocks: Option<Id>,
}

/// A team's ship, and the two pilots who fly it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub name: Name,
    pub hull: HullShape,
    pub emblem: Emblem,
    /// The first pilot's livery is also the team's.
    pub pilots: [Pilot; 2],
}

/// A pilot, with the number and colours on their ship.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pilot {
    pub name: Name,
    pub number: u8,
    pub livery: Livery,
}

/// Convex polygons, as in [`crate::art::lettering`].
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Emblem(pub String);

impl TryFrom<String> for Emblem {
    type Error = String;

    fn try_from(drawing: String) -> Result<Self, String> {
        for polygon in drawing.split('|') {
            let points: Vec<_> = polygon.split_whitespace().collect();
            if let Some(point) = points.iter().find(|point| point.parse::<u8>().is_err()) {
                return Err(format!("{point:?} is not a point of two digits, such as 08"));
            }
            if (1..3).contains(&points.len()) {
                return Err(format!("the polygon {:?} needs at least 3 points", polygon.trim()));
            }
        }
        Ok(Self(drawing))
    }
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
