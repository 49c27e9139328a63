//! The camera that follows a ship: which shot it takes, and its shake.

mod shots;

use crate::geometry::up;
use crate::time::{Step, Timer};
use crate::{Course, Driver, Event, Pose, Race, Random, Ship, ShipId};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use shots::fly_over;

/// Where the cockpit camera sits, in ship space.
pub const COCKPIT_POINT: Vec3 = up(128.0);
/// The share of the ship's roll that the cockpit camera takes unless the player chooses another.
pub const DEFAULT_COCKPIT_ROLL: f32 = 0.6;

const FLY_OVER_ENDS_SECONDS_BEFORE_GO: f64 = 10.0 / 3.0;
const ROAMING_SHOT: Timer = Timer::new(5.0);
const TRACKSIDE_SECTIONS_AHEAD: usize = 11;
const TRACKSIDE_HEIGHT: f32 = 500.0;
const JOLT_SHAKE_SECONDS: f32 = 1.0 / 15.0;

/// The two cameras that a ship is flown with. Replays store these by their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    #[default]
    Cockpit,
    Chase,
}

/// Which shot the camera takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraMode {
    /// Sweeps down to the ship during the countdown.
    FlyOver,
    Cockpit,
    Chase,
    /// Stands still and watches the droid.
    Rescue,
    /// Stands over the road ahead for a few seconds, and watches the ship go by.
    Trackside,
    /// Circles the ship.
    Orbit,
    /// Stands at the nearest of a row of posts. Unless it `pans` after the ship it stays level, for a head to turn.
    Post {
        pans: bool,
    },
}

/// What chooses the shots.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Direction {
    /// The fly-over, until it gives way to this view.
    Opening(View),
    /// This view, except in a rescue.
    Racing(View),
    /// Chance, whenever this timer runs out.
    Roaming(Timer),
    /// The caller.
    Held,
}

/// The camera's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    ship: ShipId,
    pub(crate) pose: Pose,
    previous: Pose,
    mode: CameraMode,
    direction: Direction,
    /// The shot that the next tick cuts to.
    next_mode: Option<CameraMode>,
    must_change_view: bool,
    cuts: u32,
    section: usize,
    chase_offset: Vec3,
    shake: Timer,
    /// The ship as it was a tick ago.
    was_competing: bool,
    was_in_rescue: bool,
    random: Random,
}

impl Camera {
    /// The shake after a hit, which is the longest.
    pub const HIT_SHAKE_SECONDS: f32 = 2.0 / 3.0;

    /// The camera as it will be on the first tick, so that a race can be drawn before it has run.
    pub(super) fn new(race: &Race, id: ShipId, view: View, random: Random) -> Camera {
        let ship = race.ship(id);
        let pose = fly_over(&ship.pose.frame(), ship, race.world.countdown.left);
        let roams = ship.driver == Driver::Demonstration;
        Camera {
            ship: id,
            pose,
            previous: pose,
            mode: CameraMode::FlyOver,
            direction: if roams {
                Direction::Roaming(Timer::ZERO)
            } else {
                Direction::Opening(view)
            },
            next_mode: None,
            must_change_view: false,
            cuts: 0,
            section: ship.section,
            chase_offset: Vec3::ZERO,
            shake: Timer::ZERO,
            was_competing: ship.is_competing(),
            was_in_rescue: false,
            random,
        }
    }

    /// The ship that it follows.
    pub fn ship(&self) -> ShipId {
        self.ship
    }

    /// The pose to draw from. Only the cockpit camera rolls, by `cockpit_roll` times the ship's roll.
    pub fn pose(&self, blend: f32, cockpit_roll: f32) -> Pose {
        // Blending rounds even equal angles, and a camera that stands still must stay exactly level.
        let is_still = self.previous == self.pose;
        let mut pose = if is_still { self.pose } else { self.previous.blend(&self.pose, blend) };
        pose.angles.roll *= if self.mode == CameraMode::Cockpit { cockpit_roll } else { 0.0 };
        pose
    }

    pub fn mode(&self) -> CameraMode {
        self.mode
    }

    /// Rises by one whenever the camera jumps. [`Camera::pose`] never blends across a jump.
    pub fn cuts(&self) -> u32 {
        self.cuts
    }

    /// How far the camera moved in the last tick; nothing across a cut.
    pub fn displacement(&self) -> Vec3 {
        self.pose.position - self.previous.position
    }

    /// The section that the camera is in.
    pub fn section(&self) -> usize {
        self.section
    }

    /// How much longer the picture shakes.
    pub fn shake_seconds(&self) -> f32 {
        self.shake.left()
    }

    /// For how long `event` shakes the picture when it happens to the camera's ship, if it does.
    pub fn shake_from(&self, event: Event) -> Option<f32> {
        match (event, self.mode) {
            (_, CameraMode::Post { .. }) => None,
            (Event::Slowed, _) => Some(Self::HIT_SHAKE_SECONDS),
            (Event::Jolted, CameraMode::Cockpit) => Some(JOLT_SHAKE_SECONDS),
            _ => None,
        }
    }

    /// Goes to the other [`View`] in the next tick, unless the ship is being rescued or has stopped competing.
    pub fn change_view(&mut self) {
        self.must_change_view = true;
    }

    /// Takes this shot of this ship at once, and keeps to it whatever happens.
    pub fn hold(&mut self, mode: CameraMode, id: ShipId, race: &Race) {
        let before = (self.mode, self.section);
        self.ship = id;
        self.mode = mode;
        self.direction = Direction::Held;
        self.next_mode = None;
        self.shake = Timer::ZERO;
        self.jump_to(race.ship(id).section);
        self.film(race, Step::new(0.0));
        self.previous = self.pose;
        let has_stayed = matches!(mode, CameraMode::Post { .. }) && before == (mode, self.section);
        self.cuts += u32::from(!has_stayed);
    }

    /// Catches up with its ship after [`Race::place`].
    pub fn follow_placement(&mut self, race: &Race) {
        let ship = race.ship(self.ship);
        self.follow_rescue(ship);
        self.jump_to(ship.section);
    }

    pub(super) fn follow(&mut self, race: &Race) {
        let ship = race.ship(self.ship);
        let step = race.last_step;
        self.previous = self.pose;
        let section_before = self.section;
        let is_new_shot = self.choose_shot(ship, race.course(), step);
        self.film(race, step);
        let has_jumped = match self.mode {
            CameraMode::Trackside => false,
            CameraMode::Post { .. } => self.section != section_before,
            _ => ship.jumped,
        };
        if is_new_shot || has_jumped {
            self.cuts += 1;
            self.previous = self.pose;
        }
        if let Direction::Opening(view) = self.direction
            && race.world.countdown.left.seconds() <= FLY_OVER_ENDS_SECONDS_BEFORE_GO
        {
            self.select(view);
        }

        if self.shake.running() {
            self.shake.fall(step);
        }
        for &(_, event) in race.events().iter().filter(|(id, _)| *id == ship.id) {
            if let Some(seconds) = self.shake_from(event) {
                self.shake = Timer::new(seconds.max(self.shake.left()).into());
            }
        }
    }

    /// Says whether a new shot begins.
    fn choose_shot(&mut self, ship: &Ship, course: &Course, step: Step) -> bool {
        if self.must_change_view && !self.was_in_rescue {
            match self.direction {
                Direction::Opening(_) | Direction::Racing(View::Chase) => {
                    self.select(View::Cockpit)
                }
                Direction::Racing(View::Cockpit) => self.select(View::Chase),
                Direction::Roaming(_) | Direction::Held => {}
            }
        }
        self.must_change_view = false;
        self.follow_rescue(ship);
        if self.was_competing && !ship.is_competing() && self.direction != Direction::Held {
            self.direction = Direction::Roaming(Timer::ZERO);
        }
        self.was_competing = ship.is_competing();

        if let Direction::Roaming(mut left) = self.direction {
            if !left.running() {
                left = ROAMING_SHOT;
                self.roam(ship, course);
            }
            left.fall(step);
            self.direction = Direction::Roaming(left);
        }
        let next_mode = self.next_mode.take();
        self.mode = next_mode.unwrap_or(self.mode);
        next_mode.is_some()
    }

    fn follow_rescue(&mut self, ship: &Ship) {
        match (self.direction, self.was_in_rescue, ship.in_rescue()) {
            (Direction::Racing(_), false, true) => self.next_mode = Some(CameraMode::Rescue),
            (Direction::Racing(view), true, false) => {
                self.jump_to(ship.section);
                self.select(view);
            }
            _ => {}
        }
        self.was_in_rescue = ship.in_rescue();
    }

    fn select(&mut self, view: View) {
        self.direction = Direction::Racing(view);
        self.next_mode = Some(match view {
            View::Cockpit => CameraMode::Cockpit,
            View::Chase => CameraMode::Chase,
        });
    }

    fn roam(&mut self, ship: &Ship, course: &Course) {
        let mode = [CameraMode::Trackside, CameraMode::Orbit][self.random.below(2)];
        self.next_mode = Some(mode);
        if mode == CameraMode::Trackside {
            self.section = course.ahead(ship.section, TRACKSIDE_SECTIONS_AHEAD);
            self.pose.position = course.centre(self.section) + up(TRACKSIDE_HEIGHT);
        }
    }

    fn jump_to(&mut self, section: usize) {
        self.section = section;
        self.chase_offset = Vec3::ZERO;
    }
}
