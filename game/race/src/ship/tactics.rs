//! How an opponent chooses its lane, its pace and its weapons, all by where the player is.

use super::{Field, Ship};
use crate::course::Side;
use crate::time::{BEATS_PER_SECOND, Step, Timer};
use crate::world::World;
use crate::{Course, Event, SHIPS, Weapon, weapons};

const LAUNCH_EXTRA_PACE: f32 = 1200.0;
const LAUNCH_EXTRA_GAIN: f32 = 150.0;
const CHARGE_EXTRA_PACE: f32 = 700.0;
const SHORT_DECISION: Timer = Timer::new(5.0);
const LONG_DECISION: Timer = Timer::new(20.0 / 3.0);
/// Beyond this lead, in sections, an opponent no longer waits for the player.
const OUT_OF_REACH: i32 = 150;

/// Which part of the road a ship in automatic flight keeps to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lane {
    Centre,
    Keep(Side),
    /// The player's side.
    Block,
    /// The side that the player is not on.
    Yield,
    Weave,
    /// The centre, but without gaining from boost pads.
    Autopilot,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tactics {
    pub(super) lane: Lane,
    /// Time left of the dash from the grid that spreads the field.
    pub(super) launch: Timer,
    pub(super) taking_branch: bool,
    charging: bool,
    pub just_ahead: bool,
}

impl Tactics {
    pub(super) fn new(slot: usize, course: &Course) -> Tactics {
        let row = slot.saturating_sub(1) as f64;
        let beats =
            row * (f64::from(course.launch_beats[0]) + row * f64::from(course.launch_beats[1]));
        let launch = Timer::new(beats / f64::from(BEATS_PER_SECOND));
        Tactics {
            lane: Lane::Centre,
            launch,
            taking_branch: false,
            charging: false,
            just_ahead: false,
        }
    }
}

impl Lane {
    /// The side of the road to fly on; none for the middle.
    pub fn side(self, player: Side, decision: Timer) -> Option<Side> {
        match self {
            Lane::Centre | Lane::Autopilot => None,
            Lane::Keep(side) => Some(side),
            Lane::Block => Some(player),
            Lane::Yield => Some(player.opposite()),
            Lane::Weave if (decision.seconds() * 30.0 / 50.0) as i32 % 2 != 0 => Some(Side::Right),
            Lane::Weave => Some(Side::Left),
        }
    }

    /// Boost pads reward the lane that a ship means to keep, wherever it really is.
    pub fn uses_pads_on(self, side: Side) -> bool {
        self == Lane::Centre || self == Lane::Keep(side)
    }
}

impl Ship {
    pub(super) fn choose_tactics(
        &mut self,
        field: &Field,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        let (cruise, gain, catch_up) = (self.pace.cruise, self.pace.gain, course.catch_up);
        let lead = self.laps.progress - field.player_progress;
        self.tactics.just_ahead = false;
        if self.tactics.launch.running() {
            self.tactics.launch.fall(step);
            self.settle_in(Lane::Yield);
            return self.rise_to(cruise + LAUNCH_EXTRA_PACE, gain + LAUNCH_EXTRA_GAIN, step);
        }
        let (pace, gain) = match lead {
            ..-10 => {
                self.settle_in(Lane::Yield);
                (cruise + catch_up, gain)
            }
            -10..=0 => {
                self.decide_when_due(step, |ship| ship.decide_just_behind(world));
                if field.player_is_blocked {
                    (self.tactics.lane, self.tactics.charging) = (Lane::Yield, false);
                }
                if self.tactics.charging {
                    (cruise + CHARGE_EXTRA_PACE, 2.0 * gain)
                } else {
                    (cruise + catch_up, gain)
                }
            }
            1..=4 => {
                self.tactics.just_ahead = true;
                self.decide_when_due(step, |ship| ship.decide_just_ahead(course, world));
                (cruise + if self.tactics.charging { catch_up } else { catch_up / 2.0 }, gain)
            }
            OUT_OF_REACH.. => {
                self.settle_in(Lane::Yield);
                (cruise, gain)
            }
            _ if lead > 15 * (SHIPS - self.place) as i32 => {
                // Waiting for the player.
                self.settle_in(Lane::Centre);
                self.speed = (self.speed + gain * step.beats / 2.0).min(cruise / 2.0);
                return;
            }
            5..=10 => {
                self.decide_when_due(step, |ship| ship.decide_in_sight(world));
                (cruise, gain)
            }
            11.. => {
                self.settle_in(Lane::Centre);
                (cruise, gain)
            }
        };
        self.rise_to(pace, gain, step);
    }

    /// Speeds up towards `pace`, but never slows down to it.
    pub(super) fn rise_to(&mut self, pace: f32, gain: f32, step: Step) {
        if self.speed < pace {
            self.speed += gain * step.beats;
        }
    }

    /// Takes a lane with nothing to decide, so that a decision is due as soon as the player is near.
    fn settle_in(&mut self, lane: Lane) {
        self.tactics.lane = lane;
        self.phase = Timer::ZERO;
    }

    fn decide_when_due(&mut self, step: Step, decide: impl FnOnce(&mut Ship)) {
        if !self.phase.running() {
            decide(self);
        }
        self.phase.fall(step);
    }

    fn decide_just_ahead(&mut self, course: &Course, world: &mut World) {
        self.phase = SHORT_DECISION;
        self.tactics.lane = Lane::Block;
        match world.random.below(64) {
            _ if self.weapon.is_none() => {}
            40..52 => self.attack(Weapon::Mines, world),
            52.. if !self.shield.running() => weapons::fire(Weapon::Shield, self, course, world),
            _ => {}
        }
    }

    fn decide_just_behind(&mut self, world: &mut World) {
        self.phase = LONG_DECISION;
        if self.weapon.is_none() {
            (self.tactics.lane, self.tactics.charging) = (Lane::Yield, true);
            return;
        }
        let weapon = match world.random.below(64) {
            0..48 => return self.tactics.lane = Lane::Block,
            48..54 => Weapon::Rocket,
            54..60 => Weapon::Missile,
            _ => Weapon::ElectroBolt,
        };
        (self.tactics.lane, self.tactics.charging) = (Lane::Yield, false);
        self.attack(weapon, world);
    }

    fn decide_in_sight(&mut self, world: &mut World) {
        const LANES: [Lane; 5] = [
            Lane::Centre,
            Lane::Keep(Side::Left),
            Lane::Keep(Side::Right),
            Lane::Block,
            Lane::Weave,
        ];
        self.phase = LONG_DECISION;
        self.tactics.lane = LANES[world.random.below(LANES.len())];
    }

    /// Warns the player and queues the shot.
    fn attack(&mut self, weapon: Weapon, world: &mut World) {
        if world.setup.control != crate::Control::Attract && !self.shield.running() {
            self.weapon = Some(weapon);
            self.target = Some(world.setup.pilot);
            world.announce(Event::Warning(weapon));
            weapons::fire_later(weapon, self, world);
        }
    }
}
