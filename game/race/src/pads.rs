//! Pickup pads. Only those that are recharging cost anything.

use crate::time::{Step, Timer};
use crate::{Random, Weapon};
use arrayvec::ArrayVec;

const RECHARGE: Timer = Timer::new(1.0);

/// What a pickup pad is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadState {
    /// In a time trial: it keeps the colour that its file gives it.
    Dormant,
    Armed,
    /// Just taken: white until it has recharged.
    Recharging,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pads {
    live: bool,
    /// Face numbers and their time left, which starts at the end of the tick that took them.
    recharging: ArrayVec<(usize, Option<Timer>), 64>,
}

impl Pads {
    pub fn state(&self, face: usize) -> PadState {
        if !self.live {
            PadState::Dormant
        } else if self.recharging.iter().any(|&(taken, _)| taken == face) {
            PadState::Recharging
        } else {
            PadState::Armed
        }
    }

    /// Takes the pad if it is armed. Ships hold one weapon each, so the list of taken pads does not fill.
    pub fn take(&mut self, face: usize) -> bool {
        self.state(face) == PadState::Armed && self.recharging.try_push((face, None)).is_ok()
    }

    /// Counts down the pads that have been taken, and frees those whose time is up.
    pub fn recharge(&mut self, step: Step) {
        self.live = true;
        self.recharging.retain(|(_, left)| {
            match left {
                None => *left = Some(RECHARGE),
                Some(timer) if timer.running() => timer.fall(step),
                Some(_) => return false,
            }
            true
        });
    }
}

/// The weapon that a pad gives a seat. A shielded ship is never offered mines or another shield.
pub(crate) fn draw_weapon(shielded: bool, random: &mut Random) -> Weapon {
    if shielded {
        match random.below(60) {
            0..27 => Weapon::Rocket,
            27..40 => Weapon::Missile,
            40..50 => Weapon::Turbo,
            _ => Weapon::ElectroBolt,
        }
    } else {
        match random.below(65) {
            0..17 => Weapon::Rocket,
            17..35 => Weapon::Mines,
            35..45 => Weapon::Shield,
            45..53 => Weapon::Missile,
            53..59 => Weapon::Turbo,
            _ => Weapon::ElectroBolt,
        }
    }
}
