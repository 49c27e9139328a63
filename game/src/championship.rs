//! Lives, points and unlocks.

use std::collections::BTreeSet;

use assets_layout::layout::PILOTS;
use assets_layout::{Class, Pack, Series};
use wipeout_race::Grid;

/// By place, from first.
pub const POINTS: [u32; PILOTS] = [9, 7, 5, 3, 2, 1, 0, 0];
pub const LAST_QUALIFYING_PLACE: usize = 3;

const LIVES: usize = 3;
/// Far more than the longest series can give.
const MOST_POINTS: u32 = 1_000_000;

/// A championship in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Championship {
    pub pilot: usize,
    /// The next race, by its place in the series' circuits.
    pub round: usize,
    pub lives: usize,
    /// Highest first.
    pub table: [Standing; PILOTS],
}

/// One row of a table of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub pilot: usize,
    pub points: u32,
}

/// What finishing a series has led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    NewClass(Class),
    NewCircuit,
    /// Nothing new, and there is a faster class.
    FasterClassWaits,
    Champion,
}

/// A series as it stands for this player, without the circuits that are locked or missing.
#[derive(Clone, Copy)]
pub struct Season<'a> {
    pub pack: &'a Pack,
    pub series: &'a Series,
    pub unlocks: &'a BTreeSet<String>,
}

impl Championship {
    pub(crate) fn new(pilot: usize, round: usize) -> Self {
        let table = std::array::from_fn(|pilot| Standing { pilot, points: 0 });
        Self { pilot, round, lives: LIVES, table }
    }

    /// Whether a round has been scored. Until then there is nothing to save.
    pub(crate) fn is_under_way(&self) -> bool {
        self.table.iter().any(|standing| standing.points > 0)
    }

    /// Whether play could have led here. A stored one may have been edited.
    pub(crate) fn is_possible(&self) -> bool {
        let is_listed = |pilot| self.table.iter().any(|standing| standing.pilot == pilot);
        self.pilot < PILOTS
            && self.round < Pack::MOST_CIRCUITS
            && (1..=LIVES).contains(&self.lives)
            && (0..PILOTS).all(is_listed)
            && self.table.iter().all(|standing| standing.points <= MOST_POINTS)
    }

    /// The order that decides the grid; in the first race chance does.
    pub(crate) fn grid(&self) -> Grid {
        if self.is_under_way() {
            Grid::Table(self.table.map(|standing| standing.pilot))
        } else {
            Grid::Shuffled
        }
    }

    /// Awards the points of the one attempt that qualified. Ties keep their order.
    pub(crate) fn score(&mut self, finishing_order: [usize; PILOTS]) {
        for standing in &mut self.table {
            let place = finishing_order.iter().position(|&pilot| pilot == standing.pilot);
            standing.points += place.map_or(0, |place| POINTS[place]);
        }
        self.table.sort_by_key(|standing| std::cmp::Reverse(standing.points));
    }
}

impl Season<'_> {
    /// The first round from `round` on that can be raced, and its circuit.
    pub fn round_from(&self, round: usize) -> Option<(usize, usize)> {
        self.series.circuits.iter().enumerate().skip(round).find_map(|(round, id)| {
            let circuit = self.pack.circuit_with_id(id)?;
            let info = &self.pack.circuits[circuit];
            (info.installed && is_open(&info.needs, self.unlocks)).then_some((round, circuit))
        })
    }

    /// Ask before the series' unlock is given.
    pub fn ending(&self) -> Ending {
        let Self { pack, series, unlocks } = *self;
        let opens = |needs: &Option<String>| *needs == series.unlocks && !is_open(needs, unlocks);
        if let Some(class) = pack.all_classes().find(|&class| opens(&pack.class(class).needs)) {
            Ending::NewClass(class)
        } else if pack.circuits.iter().any(|circuit| opens(&circuit.needs)) {
            Ending::NewCircuit
        } else if pack.classes.last().is_some_and(|fastest| fastest.id != series.class) {
            Ending::FasterClassWaits
        } else {
            Ending::Champion
        }
    }
}

/// Whether a class or circuit that `needs` this may be chosen.
pub fn is_open(needs: &Option<String>, unlocks: &BTreeSet<String>) -> bool {
    needs.as_ref().is_none_or(|needed| unlocks.contains(needed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_discs_championships_has_its_length_ending_and_unlock() {
        let mut pack = Pack::retail();
        pack.circuits.iter_mut().for_each(|circuit| circuit.installed = true);
        let both = &["rapier_class", "bonus_circuit"][..];
        for (series, won, rounds, ending, unlock) in [
            (0, &[][..], 6, Ending::NewClass(Class::RAPIER), "rapier_class"),
            (0, both, 7, Ending::FasterClassWaits, "rapier_class"),
            (1, &both[..1], 6, Ending::NewCircuit, "bonus_circuit"),
            (1, both, 7, Ending::Champion, "bonus_circuit"),
        ] {
            let unlocks = &won.iter().map(|id| id.to_string()).collect();
            let season = Season { pack: &pack, series: &pack.series[series], unlocks };
            let circuits = (0..9).map_while(|round| season.round_from(round));
            assert!(circuits.eq((0..rounds).map(|round| (round, round))));
            assert_eq!((season.ending(), season.series.unlocks.as_deref()), (ending, Some(unlock)));
        }
    }
}
