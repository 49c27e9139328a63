//! Everything that decides a race, apart from its course and the player's controls.

use crate::{Random, SHIPS};
use serde::{Deserialize, Serialize};

/// The choices made before a race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub kind: RaceKind,
    /// The player's pilot, 0 to 7. A ship's number is its pilot's.
    pub pilot: usize,
    pub grid: Grid,
    pub seed: u64,
    /// The camera that follows the fly-over.
    pub view: View,
    pub control: Control,
    pub walls: Walls,
}

/// Who is on the track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RaceKind {
    /// Eight ships with weapons: a single race, or a round of a championship.
    #[default]
    Single,
    /// The player alone, with a turbo each lap.
    TimeTrial,
}

/// How the grid's order is drawn. The player always starts last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grid {
    #[default]
    Shuffled,
    /// Nearly in the order of this championship table: each pilot once, the leader first.
    Table([usize; SHIPS]),
}

/// The two cameras that the player races with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    #[default]
    Cockpit,
    Chase,
}

/// Who flies the player's ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    #[default]
    Player,
    /// A real race, seen as the player sees it, in which the ship flies itself.
    Autopilot,
    /// The demonstration: nobody competes, controls are ignored and the cameras roam.
    Attract,
}

/// What a wall does to the player's ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Walls {
    /// Any touch costs much of the ship's speed.
    #[default]
    Original,
    /// A touch costs speed in proportion to its angle.
    Glancing,
}

impl Setup {
    /// The pilots by grid slot, from the player's at the back to pole.
    pub(crate) fn draw_grid(&self, random: &mut Random) -> [usize; SHIPS] {
        let mut from_pole = std::array::from_fn(|pilot| pilot);
        match self.grid {
            Grid::Shuffled => random.shuffle(&mut from_pole),
            Grid::Table(table) => {
                from_pole = table;
                random.shuffle(&mut from_pole[..2]);
                random.shuffle(&mut from_pole[4..7]);
            }
        }
        from_pole.sort_by_key(|&pilot| pilot == self.pilot);
        from_pole.reverse();
        from_pole
    }

    /// Whether every pilot named exists, and a table names each once.
    pub(crate) fn is_valid(&self) -> bool {
        self.pilot < SHIPS
            && match self.grid {
                Grid::Shuffled => true,
                Grid::Table(table) => (0..SHIPS).all(|pilot| table.contains(&pilot)),
            }
    }
}
