//! How each team's ships handle, and how fast ships go by themselves.

use crate::Class;

/// One team's ship in one class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    pub full_thrust: f32,
    /// Higher means less drag.
    pub glide: f32,
    /// Higher means less grip.
    pub slip: f32,
    /// rad/s²
    pub turn_acceleration: f32,
    /// rad/s
    pub turn_limit: f32,
}

impl Handling {
    pub(crate) fn of(pilot: usize, class: Class) -> Handling {
        const NIMBLE: f32 = 1.840_777;
        const STIFF: f32 = 1.380_582_7;
        let team = pilot / 2;
        let (full_thrust, glide, slip, turn_acceleration, turn_limit) = match (team, class) {
            (0, Class::Venom) => (790.0, 140.0, 12.0, 3.451_456_8, NIMBLE),
            (0, Class::Rapier) => (1200.0, 140.0, 10.0, 3.451_456_8, NIMBLE),
            (1, Class::Venom) => (850.0, 134.0, 20.0, 3.020_024_8, STIFF),
            (1, Class::Rapier) => (1400.0, 140.0, 14.0, 2.588_592_5, STIFF),
            (2, Class::Venom) => (850.0, 140.0, 24.0, 2.588_592_5, STIFF),
            (2, Class::Rapier) => (1400.0, 130.0, 16.0, 3.020_024_8, STIFF),
            (_, Class::Venom) => (790.0, 134.0, 12.0, 3.882_888_8, NIMBLE),
            (_, Class::Rapier) => (1200.0, 130.0, 8.0, 3.882_888_8, NIMBLE),
        };
        Handling { full_thrust, glide, slip, turn_acceleration, turn_limit }
    }
}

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
    pub fn of_grid_slot(slot: usize, class: Class) -> Pacing {
        let cruise: [u16; 7] = match class {
            Class::Venom => [2550, 2600, 2630, 2660, 2700, 2720, 2750],
            Class::Rapier => [3750, 3780, 3800, 3850, 3900, 3950, 4000],
        };
        let gain: [u8; 7] = match class {
            Class::Venom => [44, 45, 45, 46, 47, 48, 49],
            Class::Rapier => [50, 53, 55, 57, 60, 62, 65],
        };
        Pacing { cruise: cruise[slot - 1].into(), gain: gain[slot - 1].into() }
    }
}
