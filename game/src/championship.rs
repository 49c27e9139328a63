//! Lives, points and unlocks.

use assets_layout::Class;
use assets_layout::layout::PILOTS;
use wipeout_race::Grid;

use crate::save::Unlocks;

/// By place, from first.
pub const POINTS: [u32; PILOTS] = [9, 7, 5, 3, 2, 1, 0, 0];
pub const LAST_QUALIFYING_PLACE: usize = 3;

const BONUS_CIRCUIT: usize = 6;
const LIVES: usize = 3;

/// A championship in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Championship {
    pub class: Class,
    pub circuit: usize,
    pub lives: usize,
    /// Highest first.
    pub table: [Standing; PILOTS],
    includes_bonus_circuit: bool,
}

/// One row of a table of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub pilot: usize,
    pub points: u32,
}

/// Which championship was completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Venom,
    CompleteVenom,
    Rapier,
    CompleteRapier,
}

impl Championship {
    pub fn new(class: Class, unlocks: Unlocks) -> Self {
        let table = std::array::from_fn(|pilot| Standing { pilot, points: 0 });
        Self {
            class,
            circuit: 0,
            lives: LIVES,
            table,
            includes_bonus_circuit: unlocks.bonus_circuit,
        }
    }

    /// The order that decides the grid; on the first circuit chance does.
    pub fn grid(&self) -> Grid {
        if self.circuit == 0 {
            Grid::Shuffled
        } else {
            Grid::Table(self.table.map(|standing| standing.pilot))
        }
    }

    /// Awards the points of the one attempt that qualified. Ties keep their order.
    pub fn score(&mut self, finishing_order: [usize; PILOTS]) {
        for standing in &mut self.table {
            let place = finishing_order.iter().position(|&pilot| pilot == standing.pilot);
            standing.points += place.map_or(0, |place| POINTS[place]);
        }
        self.table.sort_by_key(|standing| std::cmp::Reverse(standing.points));
    }

    /// What qualifying on this circuit completes, if it is the last.
    pub fn ending(&self) -> Option<Ending> {
        let last = if self.includes_bonus_circuit { BONUS_CIRCUIT } else { BONUS_CIRCUIT - 1 };
        (self.circuit == last).then_some(match (self.class, self.includes_bonus_circuit) {
            (Class::VENOM, false) => Ending::Venom,
            (Class::VENOM, true) => Ending::CompleteVenom,
            (_, false) => Ending::Rapier,
            (_, true) => Ending::CompleteRapier,
        })
    }
}

impl Ending {
    pub fn unlock(self, unlocks: &mut Unlocks) {
        match self {
            Self::Venom | Self::CompleteVenom => unlocks.rapier_class = true,
            Self::Rapier | Self::CompleteRapier => unlocks.bonus_circuit = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_championship_has_its_length_ending_and_unlock() {
        let unlocks = |rapier_class, bonus_circuit| Unlocks { rapier_class, bonus_circuit };
        for (class, before, rounds, ending, after) in [
            (Class::VENOM, unlocks(false, false), 6, Ending::Venom, unlocks(true, false)),
            (Class::VENOM, unlocks(false, true), 7, Ending::CompleteVenom, unlocks(true, true)),
            (Class::RAPIER, unlocks(true, false), 6, Ending::Rapier, unlocks(true, true)),
            (Class::RAPIER, unlocks(true, true), 7, Ending::CompleteRapier, unlocks(true, true)),
        ] {
            let endings = (0..rounds).map(|circuit| {
                Championship { circuit, ..Championship::new(class, before) }.ending()
            });
            assert_eq!(
                endings.enumerate().find(|(_, ending)| ending.is_some()),
                Some((rounds - 1, Some(ending)))
            );
            let mut unlocked = before;
            ending.unlock(&mut unlocked);
            assert_eq!(unlocked, after);
        }
    }
}
