//! How fast ships go by themselves.

use assets_layout::RailPace;

/// How fast a ship in automatic flight means to go. Pace is a forward acceleration, in speed units a beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pacing {
    pub cruise: f32,
    /// Pace gained per beat.
    pub gain: f32,
}

impl Pacing {
    /// A seat's ship that flies itself from the grid.
    pub const AUTOPILOT: Pacing = Pacing { cruise: 2900.0, gain: 46.0 };
    /// A seat's ship after its finish.
    pub const LAP_OF_HONOUR: Pacing = Pacing { cruise: 3160.0, gain: 32.0 };

    /// A ship on the rail. Slot 7 is pole, and slot 0 is always a seat's.
    pub fn of_grid_slot(slot: usize, rail: &RailPace) -> Pacing {
        Pacing { cruise: rail.cruise[slot - 1], gain: rail.gain[slot - 1] }
    }
}
