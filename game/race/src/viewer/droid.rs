//! A seat's rescue droid. It leaves the grid, patrols a jump, and is seen to carry its ship back to the road.

use crate::geometry::{heading, up, wrap};
use crate::time::{Step, Timer};
use crate::{Angles, Course, Pose, Race, Ship, ShipId};
use glam::Vec3;

const DEPARTURE_SECONDS: f64 = 80.0 / 3.0;
/// The stages of a departure, by the seconds that are left of it.
const RISES_AT: f64 = 77.0 / 3.0;
const CLIMBS_AT: f64 = 71.0 / 3.0;
const LEAVES_AT: f64 = 40.0 / 3.0;
/// The part of a departure that follows a rescue.
const CLIMB_AWAY: Timer = Timer::new(20.0);
/// rad/s, and in a patrol rad/s for each radian that it is off course.
const DEPARTURE_TURN_RATE: f32 = 0.368_155_4;
const PATROL_TURN_RATE: f32 = 0.46875;
/// Pushes are in speed units a beat.
const CRUISING_PUSH: f32 = 512.0;
const CLIMBING_PUSH: f32 = 140.0;
const RISING_PUSH_PER_SECOND: f32 = 90.0;
const PUSH_PER_UNIT_OF_HEIGHT: f32 = 1.0 / 64.0;
const DRAG_PER_BEAT: f32 = 1.0 / 8.0;
const RELEASE_SPEED: f32 = 4000.0;
/// Where it comes from, as seen from its ship.
const SWOOP: Vec3 = Vec3::new(0.0, -2500.0, -1500.0);
const HEIGHT_ON_GRID: f32 = 200.0;
const PATROL_HEIGHT: f32 = 3000.0;
const GRIP_HEIGHT: f32 = 350.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Depart(Timer),
    Patrol,
    Fetch,
    /// Out of sight until it is needed.
    Rest,
}

/// The droid's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Droid {
    ship: ShipId,
    pose: Pose,
    previous: Pose,
    velocity: Vec3,
    acceleration: Vec3,
    yaw_rate: f32,
    task: Task,
    /// The section that it patrols over.
    post: Option<usize>,
}

impl Droid {
    /// The pose to draw, or nothing while it is away.
    pub fn pose(&self, blend: f32) -> Option<Pose> {
        (self.task != Task::Rest).then(|| self.previous.blend(&self.pose, blend))
    }

    pub fn position(&self) -> Vec3 {
        self.pose.position
    }

    /// Whether it is circling over a jump, waiting for work.
    pub fn is_patrolling(&self) -> bool {
        self.task == Task::Patrol
    }

    /// Whether it has come for its ship.
    pub fn is_rescuing(&self) -> bool {
        self.task == Task::Fetch
    }

    /// How far it moved in the last tick.
    pub fn displacement(&self) -> Vec3 {
        self.pose.position - self.previous.position
    }

    /// Only the first seat's droid starts over its ship, or the grid would be crowded with them.
    pub(super) fn on_grid(ship: &Ship, course: &Course) -> Droid {
        Droid {
            task: Task::Depart(Timer::new(DEPARTURE_SECONDS)),
            post: course.first_jump,
            ..Droid::out_of_sight(ship)
        }
    }

    pub(super) fn out_of_sight(ship: &Ship) -> Droid {
        let pose =
            Pose { position: ship.pose.position + up(HEIGHT_ON_GRID), angles: Angles::default() };
        Droid {
            ship: ship.id,
            pose,
            previous: pose,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            yaw_rate: 0.0,
            task: Task::Rest,
            post: None,
        }
    }

    pub(super) fn follow(&mut self, race: &Race) {
        let ship = race.ship(self.ship);
        let course = race.course();
        let step = race.last_step;
        self.previous = self.pose;
        if let Some(rescue) = ship.rescue() {
            let swoop = SWOOP * rescue.droid_distance();
            let angles = Angles { yaw: ship.pose.angles.yaw, ..Angles::default() };
            self.pose = Pose { position: ship.pose.position + up(GRIP_HEIGHT) + swoop, angles };
            if self.task != Task::Fetch {
                self.previous = self.pose;
                self.task = Task::Fetch;
            }
            self.post = course.sections[rescue.landing].jump_behind.or(self.post);
            return;
        }
        match (self.task, self.post) {
            (Task::Depart(timer), _) => self.depart(timer, course, step),
            (Task::Fetch, _) => {
                self.velocity = up(RELEASE_SPEED);
                self.acceleration = Vec3::ZERO;
                self.task =
                    if self.post.is_some() { Task::Patrol } else { Task::Depart(CLIMB_AWAY) };
            }
            (Task::Patrol, Some(post)) => self.patrol(station(course, post)),
            (Task::Patrol | Task::Rest, _) => return,
        }
        self.velocity += self.acceleration * step.beats;
        self.velocity -= self.velocity * (step.beats * DRAG_PER_BEAT);
        self.pose.position += step.travel(self.velocity);
        self.pose.angles.yaw = wrap(self.pose.angles.yaw + self.yaw_rate * step.seconds);
    }

    /// Hovers, rises turning, climbs away, and at last appears at its post.
    fn depart(&mut self, mut timer: Timer, course: &Course, step: Step) {
        timer.fall(step);
        self.task = Task::Depart(timer);
        let forward = self.pose.angles.forward();
        if timer.seconds() < LEAVES_AT {
            self.acceleration = (forward * 2.0 * CRUISING_PUSH).with_y(0.0);
            self.yaw_rate = 0.0;
        } else if timer.seconds() < CLIMBS_AT {
            self.acceleration = (forward * CRUISING_PUSH).with_y(-CLIMBING_PUSH);
            self.yaw_rate = -DEPARTURE_TURN_RATE;
        } else if timer.seconds() < RISES_AT {
            self.acceleration.y -= RISING_PUSH_PER_SECOND * step.seconds;
            self.yaw_rate = DEPARTURE_TURN_RATE;
        }
        if !timer.running() {
            self.task = Task::Rest;
            if let Some(post) = self.post {
                self.task = Task::Patrol;
                self.pose.position = course.sections[post].centre.with_y(-PATROL_HEIGHT);
                self.previous = self.pose;
            }
        }
    }

    fn patrol(&mut self, station: Vec3) {
        let way = station - self.pose.position;
        self.yaw_rate = PATROL_TURN_RATE * wrap(heading(way) - self.pose.angles.yaw);
        self.acceleration =
            (self.pose.angles.forward() * CRUISING_PUSH).with_y(way.y * PUSH_PER_UNIT_OF_HEIGHT);
    }
}

fn station(course: &Course, post: usize) -> Vec3 {
    let section = &course.sections[post];
    section.centre + (section.axis / 2.0).with_y(-PATROL_HEIGHT)
}
