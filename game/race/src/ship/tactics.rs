//! How a ship on the rail chooses its lane, its pace and its weapons, all by where its rival is: the nearest seat.

use super::automatic::{Automatic, Line};
use super::{Flight, Others, Ship};
use crate::course::Side;
use crate::time::{BEATS_PER_SECOND, Step, Timer};
use crate::world::World;
use crate::{Course, Driver, Event, SHIPS, ShipId, Weapon, weapons};

const LAUNCH_EXTRA_PACE: f32 = 1200.0;
const LAUNCH_EXTRA_GAIN: f32 = 150.0;
const CHARGE_EXTRA_PACE: f32 = 700.0;
const SHORT_DECISION: Timer = Timer::new(5.0);
const LONG_DECISION: Timer = Timer::new(20.0 / 3.0);
/// A weaving ship changes sides after this many beats.
const WEAVE_BEATS: f64 = 50.0;
/// A ship waits for its rival once it leads by this many sections for each place that it is from the last.
const LEAD_PER_PLACE: i32 = 15;
/// Beyond this lead, in sections, it no longer waits.
const OUT_OF_REACH: i32 = 150;

/// Which part of the road a ship on the rail keeps to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lane {
    Centre,
    Keep(Side),
    /// The rival's side.
    Block,
    /// The side that the rival is not on.
    Yield,
    Weave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tactics {
    pub(super) lane: Lane,
    /// Time left of the dash from the grid that spreads the field.
    launch: Timer,
    /// Time to the next decision.
    decision: Timer,
    charging: bool,
    /// The seat that the ship is just ahead of.
    blocking: Option<ShipId>,
}

impl Tactics {
    pub(super) fn new(slot: usize, course: &Course) -> Tactics {
        let row = slot.saturating_sub(1) as f64;
        let [base, growth] = course.launch_beats.map(f64::from);
        let launch = Timer::new(row * (base + row * growth) / f64::from(BEATS_PER_SECOND));
        Tactics {
            lane: Lane::Centre,
            launch,
            decision: Timer::ZERO,
            charging: false,
            blocking: None,
        }
    }

    /// For a ship that has been put somewhere else.
    pub(super) fn start_afresh(&mut self) {
        self.launch = Timer::ZERO;
        self.decision = Timer::ZERO;
    }

    fn line(&self, rival_side: Side) -> Line {
        let weaves = (self.decision.seconds() * f64::from(BEATS_PER_SECOND) / WEAVE_BEATS) as i32;
        let side = match self.lane {
            Lane::Centre => None,
            Lane::Keep(side) => Some(side),
            Lane::Block => Some(rival_side),
            Lane::Yield => Some(rival_side.opposite()),
            Lane::Weave if weaves % 2 != 0 => Some(Side::Right),
            Lane::Weave => Some(Side::Left),
        };
        let uses_pads_on = |side| self.lane == Lane::Centre || self.lane == Lane::Keep(side);
        Line { side, uses_pads: [Side::Left, Side::Right].map(uses_pads_on) }
    }

    /// Takes a lane with nothing to decide, so that a decision is due as soon as the rival is near.
    fn settle_in(&mut self, lane: Lane) {
        self.lane = lane;
        self.decision = Timer::ZERO;
    }

    fn decide_when_due(&mut self, step: Step, decide: impl FnOnce(&mut Tactics)) {
        if !self.decision.running() {
            decide(self);
        }
        self.decision.fall(step);
    }

    fn give_way(&mut self) {
        self.lane = Lane::Yield;
        self.charging = false;
    }

    fn decide_in_sight(&mut self, world: &mut World) {
        const LANES: [Lane; 5] = [
            Lane::Centre,
            Lane::Keep(Side::Left),
            Lane::Keep(Side::Right),
            Lane::Block,
            Lane::Weave,
        ];
        self.decision = LONG_DECISION;
        self.lane = LANES[world.random.below(LANES.len())];
    }
}

impl Ship {
    /// Changes the pace, and gives the line to keep to.
    pub(super) fn choose_tactics(
        &mut self,
        automatic: &mut Automatic,
        tactics: &mut Tactics,
        others: Others,
        course: &Course,
        world: &mut World,
        step: Step,
    ) -> Line {
        let lead_over = |other: &Ship| self.laps.progress - other.laps.progress;
        let seats = others.iter().filter(|other| other.driver.has_seat());
        let rival =
            seats.min_by_key(|seat| lead_over(seat).abs()).expect("valid entrants have a seat");
        let lead = lead_over(rival);
        let cruise = automatic.pacing.cruise;
        let gain = automatic.pacing.gain;
        tactics.blocking = None;
        match lead {
            _ if tactics.launch.running() => {
                tactics.launch.fall(step);
                tactics.settle_in(Lane::Yield);
                automatic.rise_to(cruise + LAUNCH_EXTRA_PACE, gain + LAUNCH_EXTRA_GAIN, step);
            }
            ..-10 => {
                tactics.settle_in(Lane::Yield);
                automatic.rise_to(cruise + course.catch_up, gain, step);
            }
            -10..=0 => {
                tactics.decide_when_due(step, |tactics| {
                    self.decide_just_behind(tactics, rival, world)
                });
                if others.iter().any(|other| other.is_blocking(rival)) {
                    tactics.give_way();
                }
                if tactics.charging {
                    automatic.rise_to(cruise + CHARGE_EXTRA_PACE, 2.0 * gain, step);
                } else {
                    automatic.rise_to(cruise + course.catch_up, gain, step);
                }
            }
            1..=4 => {
                tactics.blocking = Some(rival.id);
                tactics.decide_when_due(step, |tactics| {
                    self.decide_just_ahead(tactics, rival, course, world)
                });
                let extra = if tactics.charging { course.catch_up } else { course.catch_up / 2.0 };
                automatic.rise_to(cruise + extra, gain, step);
            }
            OUT_OF_REACH.. => {
                tactics.settle_in(Lane::Yield);
                automatic.rise_to(cruise, gain, step);
            }
            _ if lead > LEAD_PER_PLACE * (SHIPS - self.place) as i32 => {
                // It waits for the rival, at half its pace.
                tactics.settle_in(Lane::Centre);
                automatic.pace = (automatic.pace + gain * step.beats / 2.0).min(cruise / 2.0);
            }
            5..=10 => {
                tactics.decide_when_due(step, |tactics| tactics.decide_in_sight(world));
                automatic.rise_to(cruise, gain, step);
            }
            11.. => {
                tactics.settle_in(Lane::Centre);
                automatic.rise_to(cruise, gain, step);
            }
        }
        tactics.line(rival.side)
    }

    fn is_blocking(&self, seat: &Ship) -> bool {
        matches!(self.flight, Flight::Rail(_, tactics) if tactics.blocking == Some(seat.id))
    }

    fn decide_just_ahead(
        &mut self,
        tactics: &mut Tactics,
        rival: &Ship,
        course: &Course,
        world: &mut World,
    ) {
        tactics.decision = SHORT_DECISION;
        tactics.lane = Lane::Block;
        match world.random.below(64) {
            _ if self.weapon.is_none() => {}
            40..52 => self.attack(Weapon::Mines, rival, world),
            52.. if !self.shield.running() => {
                weapons::fire(Weapon::Shield, self, None, course, world)
            }
            _ => {}
        }
    }

    fn decide_just_behind(&mut self, tactics: &mut Tactics, rival: &Ship, world: &mut World) {
        tactics.decision = LONG_DECISION;
        if self.weapon.is_none() {
            tactics.lane = Lane::Yield;
            tactics.charging = true;
            return;
        }
        let weapon = match world.random.below(64) {
            0..48 => {
                tactics.lane = Lane::Block;
                return;
            }
            48..54 => Weapon::Rocket,
            54..60 => Weapon::Missile,
            _ => Weapon::ElectroBolt,
        };
        tactics.give_way();
        self.attack(weapon, rival, world);
    }

    /// Warns the rival and queues the shot.
    fn attack(&mut self, weapon: Weapon, rival: &Ship, world: &mut World) {
        if rival.driver != Driver::Demonstration && !self.shield.running() {
            self.weapon = Some(weapon);
            world.announce(rival.id, Event::Warning(weapon));
            weapons::fire_later(weapon, self, rival.id, world);
        }
    }
}
