//! Speed classes: how the ships handle, and how fast the rail goes.

use super::check;
use crate::Fault;
use crate::font::displayable;
use crate::layout::{PILOTS, TEAMS};
use serde::{Deserialize, Serialize};

/// A speed class, by its place in [`Pack::classes`](super::Pack::classes).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Class(pub usize);

impl Class {
    /// The disc's first class.
    pub const VENOM: Self = Self(0);
    /// The disc's second class.
    pub const RAPIER: Self = Self(1);
}

/// A class's entry in the description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassInfo {
    pub id: String,
    /// The menus add the word "class".
    pub name: String,
    /// The unlock that opens it.
    pub needs: Option<String>,
    /// In team order.
    pub handling: [Handling; TEAMS],
    pub rail: RailPace,
}

/// One team's ship in one class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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

/// The pace of the original's opponents, by grid slot from the back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RailPace {
    /// The pace that each settles at.
    pub cruise: [f32; PILOTS - 1],
    /// The pace that each gains in a thirtieth of a second.
    pub gain: [f32; PILOTS - 1],
}

impl ClassInfo {
    /// With " CLASS" after it, a name must still fit a heading.
    pub const LONGEST_NAME: usize = 12;

    /// With only its first letter a capital.
    pub fn name_in_prose(&self) -> String {
        let (initial, rest) = self.name.split_at(1);
        initial.to_owned() + &rest.to_ascii_lowercase()
    }

    /// Refuses figures with which the flight model is not stable, and puts the name and ids into their usual case.
    pub fn check(&mut self) -> Result<(), Fault> {
        check::id(&mut self.id)?;
        self.needs.iter_mut().try_for_each(check::id)?;
        self.name = displayable(&self.name, Self::LONGEST_NAME)?;
        let within = |key: &str, value, range| {
            check::within(value, range, format_args!("{key} of the class {}", self.name))
        };
        for handling in &self.handling {
            within("full_thrust", handling.full_thrust, 100.0..=3000.0)?;
            within("glide", handling.glide, 50.0..=300.0)?;
            within("slip", handling.slip, 2.0..=100.0)?;
            within("turn_acceleration", handling.turn_acceleration, 0.5..=20.0)?;
            within("turn_limit", handling.turn_limit, 0.25..=6.0)?;
        }
        for (cruise, gain) in self.rail.cruise.into_iter().zip(self.rail.gain) {
            within("cruise", cruise, 500.0..=8000.0)?;
            within("gain", gain, 1.0..=200.0)?;
        }
        Ok(())
    }
}
