//! A ship, and the step that every ship takes in every tick. docs/architecture.md outlines the flight model.

mod automatic;
mod glancing;
mod grid;
mod laps;
mod piloted;
mod readings;
mod rescue;
mod tactics;
mod walls;

use crate::Handling;
use crate::course::Side;
use crate::geometry::{Frame, heading};
use crate::time::{Step, Timer};
use crate::tuning::Pacing;
use crate::world::World;
use crate::{Angles, Controls, Course, Driver, Event, Noise, Pose, Weapon, pads};
use automatic::Automatic;
use glam::Vec3;
use grid::OnGrid;
use laps::Laps;
use piloted::Piloted;
use rescue::Rescue;
use tactics::Tactics;

pub(crate) use piloted::{ACCELERATION_PER_THRUST, GLIDE_SHARE};

/// Further than this from the nearest section's centre, a ship is airborne.
const AIRBORNE_DISTANCE: f32 = 3700.0;
const HEIGHT_ON_GRID: f32 = 200.0;
const SECONDS_BETWEEN_IMPACT_SOUNDS: f64 = 0.2;
const SECONDS_BETWEEN_JOLTS: f64 = 0.1;
/// One jolt in this many also costs thrust or pace.
const JOLTS_TO_A_BAD_ONE: usize = 10;
/// The wings come level by this share of their roll in each beat.
const LEVELLING_PER_BEAT: f32 = 1.0 / 8.0;

/// Names one of a race's ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShipId(pub(crate) usize);

/// The way that a ship is flying, with the state that only that way has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flight {
    OnGrid(OnGrid),
    Piloted(Piloted),
    Rescue(Rescue),
    Autopilot {
        automatic: Automatic,
        /// What the engine was left at. Only its flames show it.
        thrust: f32,
        /// The ship stands still for the tick in which the autopilot takes it from the controls.
        is_taking_over: bool,
    },
    Rail(Automatic, Tactics),
}

/// One ship's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Ship {
    pub id: ShipId,
    /// 0 to 7.
    pub pilot: usize,
    pub driver: Driver,
    /// The nearest section's index in the track file.
    pub section: usize,
    /// In speed units: see [`crate::UNITS_PER_SECOND_PER_SPEED`].
    pub velocity: Vec3,
    pub handling: Handling,
    /// From 1.
    pub place: usize,
    /// The weapon held. On the rail it only says that the ship is armed.
    pub weapon: Option<Weapon>,
    pub airborne: bool,
    /// Struck by an electro-bolt.
    pub shocked: bool,
    competing: bool,
    pub(crate) flight: Flight,
    pub(crate) pose: Pose,
    previous: Pose,
    /// Whether this tick put the ship somewhere else, rather than moved it.
    pub(crate) jumped: bool,
    /// The pose at the end of the ship's last step. Flight depends on its being a step old.
    pub(crate) frame: Frame,
    /// The rates of the three angles.
    pub(crate) spin: Angles,
    pub(crate) side: Side,
    pub(crate) shield: Timer,
    pub(crate) shock: Timer,
    /// The yaw rate that the last hit left. Only automatic flight feels it, even if it took over after the hit.
    pub(crate) hit_spin: f32,
    since_jolt: Timer,
    since_impact_sound: Timer,
    off_road: Timer,
    pub(crate) laps: Laps,
}

/// The rest of the field during one ship's step. Those before it have taken theirs.
#[derive(Clone, Copy)]
pub(crate) struct Others<'a> {
    before: &'a [Ship],
    after: &'a [Ship],
}

impl<'a> Others<'a> {
    /// The ship at `index`, and the rest.
    pub fn split(ships: &'a mut [Ship], index: usize) -> (&'a mut Ship, Others<'a>) {
        let (before, rest) = ships.split_at_mut(index);
        let (ship, after) = rest.split_first_mut().expect("the index is a ship's");
        (ship, Others { before, after })
    }

    pub fn iter(self) -> impl Iterator<Item = &'a Ship> {
        self.before.iter().chain(self.after)
    }
}

impl Ship {
    /// Slot 0 is at the back.
    pub(crate) fn on_grid(
        id: ShipId,
        pilot: usize,
        driver: Driver,
        slot: usize,
        course: &Course,
    ) -> Ship {
        let (section, face) = course.grid_slot(slot);
        let pose = Pose {
            position: face.corners[0].midpoint(face.corners[2]) + face.normal * HEIGHT_ON_GRID,
            angles: Angles { yaw: heading(course.sections[section].axis), ..Angles::default() },
        };
        Ship {
            id,
            pilot,
            driver,
            section,
            velocity: Vec3::ZERO,
            handling: course.handling[pilot / 2],
            place: 1,
            weapon: None,
            airborne: false,
            shocked: false,
            competing: matches!(driver, Driver::Controls | Driver::Autopilot),
            flight: Flight::OnGrid(OnGrid::in_slot(slot)),
            pose,
            previous: pose,
            jumped: false,
            frame: Frame::IDENTITY,
            spin: Angles::default(),
            side: Side::Right,
            shield: Timer::ZERO,
            shock: Timer::ZERO,
            hit_spin: 0.0,
            since_jolt: Timer::ZERO,
            since_impact_sound: Timer::ZERO,
            off_road: Timer::ZERO,
            laps: Laps::new(-1, section, pose.position, course),
        }
    }

    pub(crate) fn step(
        &mut self,
        controls: &Controls,
        others: Others,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        self.previous = self.pose;
        self.jumped = false;
        if !self.in_rescue() {
            self.locate(course);
            self.take_pickup(course, world);
        }
        let section = self.section;
        let located_at = self.pose.position;
        self.since_impact_sound.rise(step);
        self.flight = match self.flight {
            Flight::OnGrid(on_grid) => self.wait_on_grid(on_grid, controls, course, world, step),
            Flight::Piloted(piloted) => self.fly(piloted, controls, others, course, world, step),
            Flight::Rescue(rescue) => self.be_rescued(rescue, course, step),
            Flight::Autopilot { mut automatic, thrust, is_taking_over } => {
                if !is_taking_over {
                    self.fly_on_autopilot(&mut automatic, course, world, step);
                }
                Flight::Autopilot { automatic, thrust, is_taking_over: false }
            }
            Flight::Rail(mut automatic, mut tactics) => {
                self.ride_rail(&mut automatic, &mut tactics, others, course, world, step);
                Flight::Rail(automatic, tactics)
            }
        };
        self.frame = self.pose.frame();
        self.count_laps(section, located_at, course, world, step);
    }

    pub(crate) fn place_at(&mut self, section: usize, lap: i32, pose: Pose, course: &Course) {
        self.section = section;
        self.pose = pose;
        self.previous = pose;
        self.frame = pose.frame();
        self.laps = Laps {
            lap_seconds: self.laps.lap_seconds,
            ..Laps::new(lap, section, pose.position, course)
        };
        self.come_to_rest();
        match &mut self.flight {
            Flight::Piloted(piloted) => piloted.brakes = [0.0; 2],
            &mut Flight::Rescue(rescue) => self.flight = self.released(rescue.piloted),
            Flight::Rail(_, tactics) => tactics.start_afresh(),
            Flight::OnGrid(_) | Flight::Autopilot { .. } => {}
        }
    }

    /// Whether it has a seat that is still in a race that counts: not in a demonstration, and not after its finish or
    /// a game over.
    pub fn is_competing(&self) -> bool {
        self.competing
    }

    /// Hands a competing ship to the autopilot for good. On the grid or in a rescue, that takes effect afterwards.
    pub(crate) fn retire(&mut self) {
        if !self.competing {
            return;
        }
        self.competing = false;
        match &mut self.flight {
            &mut Flight::Piloted(piloted) => self.flight = self.released(piloted),
            Flight::Autopilot { automatic, .. } => automatic.cruise_at(Pacing::LAP_OF_HONOUR),
            Flight::OnGrid(_) | Flight::Rescue(_) | Flight::Rail(..) => {}
        }
    }

    /// How a seat's ship flies when nothing holds it.
    fn released(&self, piloted: Piloted) -> Flight {
        if self.competing {
            return Flight::Piloted(piloted);
        }
        Flight::Autopilot {
            automatic: Automatic::lap_of_honour(),
            thrust: piloted.thrust,
            is_taking_over: true,
        }
    }

    /// Makes a noise unless this ship has only just made one. Says whether it did.
    pub(crate) fn sound_impact(&mut self, kind: Noise, position: Vec3, world: &mut World) -> bool {
        let is_due = self.since_impact_sound.seconds() > SECONDS_BETWEEN_IMPACT_SOUNDS;
        if is_due {
            self.since_impact_sound = Timer::ZERO;
            world.announce(self.id, Event::Noise { kind, position });
        }
        is_due
    }

    fn locate(&mut self, course: &Course) {
        let (section, distance_squared) = course.nearest_to_ship(self.pose.position, self.section);
        self.section = section;
        self.airborne = distance_squared > AIRBORNE_DISTANCE * AIRBORNE_DISTANCE;
        self.side = course.sections[section].side_of(self.pose.position);
    }

    fn take_pickup(&mut self, course: &Course, world: &mut World) {
        let deck = course.sections[self.section].deck(self.side);
        if self.weapon.is_some() || !course.faces[deck].pickup || !world.pads.take(deck) {
            return;
        }
        world.announce(self.id, Event::PickedUp);
        self.weapon = Some(if self.driver.has_seat() {
            pads::draw_weapon(self.shield.running(), &mut world.random)
        } else {
            Weapon::Mines
        });
    }

    fn let_shock_wear_off(&mut self, step: Step) {
        if self.shock.running() {
            self.shock.fall(step);
        } else {
            self.shocked = false;
        }
    }

    /// Whether a shocked ship is due another jolt.
    fn jolt_is_due(&mut self, step: Step) -> bool {
        if !self.shocked {
            return false;
        }
        self.since_jolt.rise(step);
        let overdue = self.since_jolt.seconds() - SECONDS_BETWEEN_JOLTS;
        if overdue > 0.0 {
            self.since_jolt = Timer::new(overdue);
        }
        overdue > 0.0
    }

    /// Turns by the present rates while the wings come level.
    fn turn(&mut self, step: Step) {
        let angles = &mut self.pose.angles;
        angles.advance(self.spin, step.seconds);
        angles.roll -= angles.roll * step.beats * LEVELLING_PER_BEAT;
        *angles = angles.wrapped();
    }

    fn come_to_rest(&mut self) {
        self.velocity = Vec3::ZERO;
        self.spin = Angles::default();
        self.hit_spin = 0.0;
        self.off_road = Timer::ZERO;
    }
}
