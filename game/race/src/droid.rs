//! The rescue droid. It leaves the grid, patrols a jump, and carries the player back to the road.

use crate::geometry::{heading, up, wrap};
use crate::time::{Step, Timer};
use crate::{Angles, Course, Pose, Ship};
use glam::Vec3;

const DEPARTURE_SECONDS: f64 = 80.0 / 3.0;
const DEPARTURE_TURN_RATE: f32 = 0.368_155_4;
const PATROL_HEIGHT: f32 = 3000.0;
const GRIP_HEIGHT: f32 = 350.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Depart(Timer),
    Patrol,
    Fetch,
    /// Out of sight until it is needed, on a track with no jump.
    Rest,
}

/// The droid's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Droid {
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

    /// How far it moved in the last tick.
    pub fn displacement(&self) -> Vec3 {
        self.pose.position - self.previous.position
    }

    pub(crate) fn new(player: &Ship, course: &Course) -> Droid {
        let pose = Pose { position: player.pose.position + up(200.0), angles: Angles::default() };
        Droid {
            pose,
            previous: pose,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            yaw_rate: 0.0,
            task: Task::Depart(Timer::new(DEPARTURE_SECONDS)),
            post: course.first_jump,
        }
    }

    pub(crate) fn tick(&mut self, player: &Ship, course: &Course, step: Step) {
        self.previous = self.pose;
        if let Some(rescue) = player.rescue() {
            let swoop = Vec3::new(0.0, -2500.0, -1500.0) * rescue.droid_distance();
            let angles = Angles { yaw: player.pose.angles.yaw, ..Angles::default() };
            self.pose = Pose { position: player.pose.position + up(GRIP_HEIGHT) + swoop, angles };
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
                (self.velocity, self.acceleration) = (up(4000.0), Vec3::ZERO);
                self.task =
                    if self.post.is_some() { Task::Patrol } else { Task::Depart(Timer::new(20.0)) };
            }
            (Task::Patrol, Some(post)) => self.patrol(station(course, post)),
            (Task::Patrol | Task::Rest, _) => return,
        }
        self.velocity += self.acceleration * step.beats;
        self.velocity -= self.velocity * (step.beats / 8.0);
        self.pose.position += step.travel(self.velocity);
        self.pose.angles.yaw = wrap(self.pose.angles.yaw + self.yaw_rate * step.seconds);
    }

    /// Hovers, rises turning, climbs away, and at last appears at its post.
    fn depart(&mut self, mut timer: Timer, course: &Course, step: Step) {
        timer.fall(step);
        self.task = Task::Depart(timer);
        let forward = self.pose.angles.forward();
        if timer.seconds() < 40.0 / 3.0 {
            (self.acceleration, self.yaw_rate) = ((forward * 1024.0).with_y(0.0), 0.0);
        } else if timer.seconds() < 71.0 / 3.0 {
            (self.acceleration, self.yaw_rate) =
                ((forward * 512.0).with_y(-140.0), -DEPARTURE_TURN_RATE);
        } else if timer.seconds() < 77.0 / 3.0 {
            self.acceleration.y -= 90.0 * step.seconds;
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
        self.yaw_rate = 0.46875 * wrap(heading(way) - self.pose.angles.yaw);
        self.acceleration = (self.pose.angles.forward() * 512.0).with_y(way.y / 64.0);
    }
}

fn station(course: &Course, post: usize) -> Vec3 {
    let section = &course.sections[post];
    section.centre + (section.axis / 2.0).with_y(-PATROL_HEIGHT)
}
