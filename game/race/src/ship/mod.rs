//! A ship, and the step that every ship takes in every tick.

mod automatic;
mod countdown;
mod flight;
mod glancing;
mod laps;
mod readings;
mod rescue;
mod tactics;
mod walls;

use crate::course::Side;
use crate::geometry::{Frame, heading};
use crate::time::{Step, Timer};
use crate::tuning::{Handling, Pace};
use crate::world::World;
use crate::{Angles, Controls, Course, Event, Noise, Pose, SHIPS, Weapon, pads};
use glam::Vec3;
use laps::Laps;
use rescue::Rescue;
use tactics::Tactics;

pub use countdown::COUNTDOWN_SECONDS;

/// Further than this from the nearest section's centre, a ship is airborne.
const AIRBORNE_DISTANCE: f32 = 3700.0;
const SECONDS_BETWEEN_IMPACT_SOUNDS: f64 = 0.2;
const SECONDS_BETWEEN_JOLTS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// Bobbing about a height, which the first tick records.
    Countdown {
        height: Option<f32>,
    },
    Piloted,
    Rescue(Rescue),
    Automatic,
}

/// One ship's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Ship {
    /// 0 to 7; also the ship's number.
    pub pilot: usize,
    /// The nearest section's index in the track file.
    pub section: usize,
    /// In speed units: see [`crate::UNITS_PER_SECOND_PER_SPEED`].
    pub velocity: Vec3,
    /// The size of the velocity when piloted; in automatic flight the pace, about an eighth of it.
    pub speed: f32,
    /// Up to `handling.full_thrust`, or more after a boosted start. 0 in automatic flight from the grid.
    pub thrust: f32,
    /// Left and right, 0 to 256.
    pub brakes: [f32; 2],
    pub handling: Handling,
    /// 1 to 8.
    pub place: usize,
    /// The weapon held. An opponent's only says that it is armed.
    pub weapon: Option<Weapon>,
    pub airborne: bool,
    pub wrong_way: bool,
    /// Struck by an electro-bolt.
    pub shocked: bool,
    pub(crate) is_player: bool,
    pub(crate) pose: Pose,
    previous: Pose,
    /// Whether this tick put the ship somewhere else, rather than moved it.
    pub(crate) jumped: bool,
    /// The pose at the end of the ship's last step. Flight depends on its being a step old.
    pub(crate) frame: Frame,
    /// The rates of the three angles.
    pub(crate) spin: Angles,
    acceleration: Vec3,
    mode: Mode,
    pub(crate) side: Side,
    /// Time to "go"; then the player's time in the start's boost or stall, or an opponent's to its next decision.
    pub(crate) phase: Timer,
    thrust_ceiling: f32,
    on_boost_pad: bool,
    pub(crate) target: Option<usize>,
    pub(crate) shield: Timer,
    pub(crate) shock: Timer,
    /// A yaw rate that a hit adds in automatic flight.
    pub(crate) hit_spin: f32,
    since_jolt: Timer,
    since_impact_sound: Timer,
    off_road: Timer,
    pub(crate) laps: Laps,
    pace: Pace,
    pub(crate) tactics: Tactics,
}

/// What a ship may know of the others during its step.
pub(crate) struct Field {
    pub player_progress: i32,
    pub player_side: Side,
    /// Whether another ship is just ahead of the player.
    pub player_is_blocked: bool,
    pub sections: [usize; SHIPS],
}

impl Ship {
    /// Slot 0, the player's, is at the back.
    pub(crate) fn on_grid(pilot: usize, slot: usize, course: &Course) -> Ship {
        let (section, face) = course.grid_slot(slot);
        let pose = Pose {
            position: face.corners[0].midpoint(face.corners[2]) + face.normal * 200.0,
            angles: Angles { yaw: heading(course.sections[section].axis), ..Angles::default() },
        };
        Ship {
            pilot,
            section,
            velocity: Vec3::ZERO,
            speed: 0.0,
            thrust: 0.0,
            brakes: [0.0; 2],
            handling: Handling::of(pilot, course.class),
            place: SHIPS - slot,
            weapon: None,
            airborne: false,
            wrong_way: false,
            shocked: false,
            is_player: slot == 0,
            pose,
            previous: pose,
            jumped: false,
            frame: Frame::IDENTITY,
            spin: Angles::default(),
            acceleration: Vec3::ZERO,
            mode: Mode::Countdown { height: None },
            side: Side::Right,
            phase: Timer::new(COUNTDOWN_SECONDS),
            thrust_ceiling: 0.0,
            on_boost_pad: false,
            target: None,
            shield: Timer::ZERO,
            shock: Timer::ZERO,
            hit_spin: 0.0,
            since_jolt: Timer::ZERO,
            since_impact_sound: Timer::ZERO,
            off_road: Timer::ZERO,
            laps: Laps::new(-1, section, pose.position, course),
            pace: Pace::of_grid_slot(slot, course.class),
            tactics: Tactics::new(slot, course),
        }
    }

    pub(crate) fn step(
        &mut self,
        controls: &Controls,
        field: &Field,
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
        let (section, located_at) = (self.section, self.pose.position);
        self.since_impact_sound.rise(step);
        match self.mode {
            Mode::Countdown { height } => self.count_down(height, controls, world, step),
            Mode::Piloted if !world.competing => self.mode = Mode::Automatic,
            Mode::Piloted => self.fly(controls, field, course, world, step),
            Mode::Rescue(rescue) => self.be_rescued(rescue, course, world, step),
            Mode::Automatic => self.fly_automatically(controls, field, course, world, step),
        }
        self.frame = self.pose.frame();
        self.count_laps(section, located_at, course, world, step);
    }

    pub(crate) fn place_at(&mut self, section: usize, lap: i32, pose: Pose, course: &Course) {
        self.section = section;
        (self.pose, self.previous) = (pose, pose);
        if self.in_rescue() {
            self.mode = Mode::Piloted;
        }
        self.frame = pose.frame();
        self.laps = Laps {
            lap_seconds: self.laps.lap_seconds,
            ..Laps::new(lap, section, pose.position, course)
        };
        self.spin = Angles::default();
        self.brakes = [0.0; 2];
        self.hit_spin = 0.0;
        self.off_road = Timer::ZERO;
        if !self.is_player {
            self.tactics.launch = Timer::ZERO;
            self.phase = Timer::ZERO;
        }
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        matches!(self.mode, Mode::Countdown { .. })
    }

    /// Hands the player's ship to the autopilot for good.
    pub(crate) fn retire(&mut self, world: &mut World) {
        if std::mem::take(&mut world.competing) {
            self.pace = Pace::LAP_OF_HONOUR;
            self.speed = self.pace.cruise;
            world.camera.roam();
        }
    }

    pub(crate) fn rescue(&self) -> Option<&Rescue> {
        if let Mode::Rescue(rescue) = &self.mode { Some(rescue) } else { None }
    }

    /// Makes a noise unless this ship has only just made one. Says whether it did.
    pub(crate) fn sound_impact(&mut self, noise: Noise, position: Vec3, world: &mut World) -> bool {
        let due = self.since_impact_sound.seconds() > SECONDS_BETWEEN_IMPACT_SOUNDS;
        if due {
            self.since_impact_sound = Timer::ZERO;
            world.make_noise(noise, position);
        }
        due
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
        self.weapon = Some(if self.is_player {
            world.announce(Event::PickedUp);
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
        angles.roll -= angles.roll * step.beats / 8.0;
        *angles = angles.wrapped();
    }
}
