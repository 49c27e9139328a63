//! Everything that decides a race, apart from its course and its seats' controls.

use crate::{Random, SHIPS};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The choices made before a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub entrants: Entrants,
    pub seed: u64,
}

/// How the race is run. Released rules never change: a new behaviour is a new value here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub kind: RaceKind,
    pub walls: Walls,
}

/// What the ships can do to each other. Replays store these by their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RaceKind {
    /// With weapons, collisions and places: a single race, or a round of a championship.
    #[default]
    Single,
    /// With none of those, but a turbo each lap.
    TimeTrial,
}

/// What a wall does to a piloted ship.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Walls {
    /// Any touch costs much of the ship's speed.
    #[default]
    Original,
    /// A touch costs speed in proportion to its angle.
    Glancing,
}

/// Who races, and in what order they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrants {
    /// By pilot. A pilot without a driver stays at home.
    pub drivers: [Option<Driver>; SHIPS],
    pub grid: Grid,
}

/// What flies a ship. All but the rail have a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// The seat's controls, through the full flight model.
    Controls,
    /// The seat races for real, but its ship follows the centre line by itself.
    Autopilot,
    /// The same for show: the seat does not compete, and nobody shoots at it.
    Demonstration,
    /// One of the original's opponents, which races against whichever seat is nearest.
    Rail,
}

/// How the grid's order is drawn. Seats always start behind the rail's ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grid {
    #[default]
    Shuffled,
    /// Nearly in the order of this championship table: each pilot once, the leader first.
    Table([usize; SHIPS]),
}

impl Driver {
    pub fn has_seat(self) -> bool {
        self != Driver::Rail
    }
}

impl Entrants {
    /// The pilots who race, from the back of the grid to pole.
    pub(crate) fn draw_grid(&self, random: &mut Random) -> ArrayVec<usize, SHIPS> {
        // Absent pilots are shuffled too, so that the draws which follow do not depend on who races.
        let mut from_pole = std::array::from_fn(|pilot| pilot);
        match self.grid {
            Grid::Shuffled => random.shuffle(&mut from_pole),
            Grid::Table(table) => {
                from_pole = table;
                random.shuffle(&mut from_pole[..2]);
                random.shuffle(&mut from_pole[4..7]);
            }
        }
        from_pole.sort_by_key(|&pilot| self.drivers[pilot].is_some_and(Driver::has_seat));
        from_pole.into_iter().rev().filter(|&pilot| self.drivers[pilot].is_some()).collect()
    }

    /// Whether there is a seat, and a table names each pilot once.
    pub(crate) fn are_valid(&self) -> bool {
        self.drivers.into_iter().flatten().any(Driver::has_seat)
            && match self.grid {
                Grid::Shuffled => true,
                Grid::Table(table) => (0..SHIPS).all(|pilot| table.contains(&pilot)),
            }
    }
}
