//! The races that the original offers: one seat, alone or against the rail.

use crate::{Driver, Entrants, Grid, RaceKind, Rules, SHIPS, Setup, View, Walls};
use serde::{Deserialize, Serialize};

/// A race with one seat, and how it is first seen. Replays store this, so its fields keep their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solo {
    pub kind: RaceKind,
    /// The seat's pilot, 0 to 7.
    pub pilot: usize,
    pub grid: Grid,
    pub seed: u64,
    /// The camera that follows the fly-over.
    pub view: View,
    pub control: Control,
    pub walls: Walls,
}

/// The seat's [`Driver`]. Replays store these by their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    #[default]
    Player,
    Autopilot,
    Demonstration,
}

impl Solo {
    /// The seat's pilot races the other seven, or in a time trial nobody.
    pub fn setup(&self) -> Setup {
        let seat = match self.control {
            Control::Player => Driver::Controls,
            Control::Autopilot => Driver::Autopilot,
            Control::Demonstration => Driver::Demonstration,
        };
        let opponent = (self.kind == RaceKind::Single).then_some(Driver::Rail);
        let drivers: [_; SHIPS] =
            std::array::from_fn(|pilot| if pilot == self.pilot { Some(seat) } else { opponent });
        Setup {
            rules: Rules { kind: self.kind, walls: self.walls },
            entrants: Entrants { drivers, grid: self.grid },
            seed: self.seed,
        }
    }
}
