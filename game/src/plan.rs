//! What the player chose to race, and how it ended.

use assets_layout::Class;
use assets_layout::layout::PILOTS;

use crate::championship::LAST_QUALIFYING_PLACE;
use crate::save::{Table, Time};

/// The choices that lead to a race. Pilots and circuits count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub race_type: RaceType,
    pub class: Class,
    pub pilot: usize,
    pub circuit: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RaceType {
    /// By its place in the pack's series.
    Championship(usize),
    #[default]
    Single,
    TimeTrial,
}

/// A finished race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub plan: Plan,
    pub finishing_order: [usize; PILOTS],
    pub laps: [Time; 3],
    pub total: Time,
}

impl RaceType {
    /// Where its times are kept.
    pub fn table(self) -> Table {
        if self == Self::TimeTrial { Table::TimeTrial } else { Table::Race }
    }
}

impl Outcome {
    /// From 1; a time trial has none.
    pub fn place(&self) -> Option<usize> {
        let ahead = self.finishing_order.iter().position(|&pilot| pilot == self.plan.pilot)?;
        (self.plan.race_type != RaceType::TimeTrial).then_some(ahead + 1)
    }

    /// Whether the place is good enough for a championship to go on.
    pub fn qualified(&self) -> bool {
        self.place().is_some_and(|place| place <= LAST_QUALIFYING_PLACE)
    }

    pub fn best_lap(&self) -> Time {
        self.laps.into_iter().fold(self.total, Time::min)
    }
}
