//! Where each shot puts the camera.

use super::{COCKPIT_POINT, Camera, CameraMode, Direction, FLY_OVER_ENDS_SECONDS_BEFORE_GO};
use crate::geometry::{Frame, heading, nearest_on_line, up};
use crate::time::{Step, Timer};
use crate::{Angles, Course, Pose, Race, Ship};
use glam::Vec3;
use std::f32::consts::TAU;

const BEHIND_THE_SHIP: Vec3 = Vec3::new(0.0, 0.0, -1024.0);
const CHASE_HEIGHT: f32 = 200.0;
/// The share of its way from behind the ship that the chase camera makes up in a beat.
const CHASE_RETURN_PER_BEAT: f32 = 1.0 / 8.0;
/// The fly-over swings in along a sine of this height and rate, and comes down this many units a second.
const FLY_OVER_SWING: f32 = 4096.0;
const FLY_OVER_SWING_RATE: f32 = 0.138_058_27;
const FLY_OVER_DESCENT: f32 = 60.0;
/// A rescue's camera looks between the ship and its droid.
const RESCUE_AIM_HEIGHT: f32 = 175.0;
const ORBIT_RADIUS: f32 = 512.0;
const ORBIT_SECONDS_PER_RADIAN: f32 = 4.0;
/// The orbit is this far up in the world, and then this far down in the ship's own frame.
const ORBIT_HEIGHT: f32 = 600.0;
const ORBIT_DROP: f32 = 256.0;
const SECTIONS_BETWEEN_POSTS: usize = 18;
/// A post watches a ship come from afar, and then go for this many sections.
const SECTIONS_SEEN_GOING: usize = 6;
/// To the right of the centre line and above it: over the edge of the road, or under a tunnel's roof.
const POST_IN_THE_OPEN: [f32; 2] = [1300.0, 1100.0];
const POST_IN_A_TUNNEL: [f32; 2] = [900.0, 650.0];

impl Camera {
    pub(super) fn film(&mut self, race: &Race, step: Step) {
        let ship = race.ship(self.ship);
        let course = race.course();
        match self.mode {
            CameraMode::FlyOver => {
                self.pose = fly_over(&ship.frame, ship, race.world.countdown.left);
                self.section = course.nearest(self.pose.position, self.section);
            }
            CameraMode::Cockpit => {
                self.pose = Pose { position: ship.frame.point(COCKPIT_POINT), ..ship.pose };
                self.section = ship.section;
            }
            CameraMode::Chase => self.chase(ship, course, step),
            CameraMode::Rescue => self.film_rescue(ship, course),
            CameraMode::Trackside => self.turn_to(ship),
            CameraMode::Orbit => self.orbit(ship),
            CameraMode::Post { pans } => self.stand_at_post(ship, course, pans),
        }
    }

    /// Hangs behind the ship, drawn towards the centre line and upwards.
    fn chase(&mut self, ship: &Ship, course: &Course, step: Step) {
        let anchor = ship.frame.point(BEHIND_THE_SHIP) + up(CHASE_HEIGHT);
        self.section = course.nearest(anchor, self.section);
        let section = &course.sections[self.section];
        let astray = anchor - nearest_on_line(anchor, course.centre(section.next), section.centre);
        self.chase_offset -= step.travel(astray - up(astray.length() / 2.0));
        self.chase_offset -= self.chase_offset * (step.beats * CHASE_RETURN_PER_BEAT);
        self.pose = Pose {
            position: anchor + self.chase_offset,
            angles: Angles { roll: 0.0, ..ship.pose.angles },
        };
    }

    /// Stands over the road, a little beyond where the droid will set the ship down.
    fn film_rescue(&mut self, ship: &Ship, course: &Course) {
        if let Some(rescue) = ship.rescue() {
            let landing = &course.sections[rescue.landing];
            self.section = landing.next;
            self.pose.position = landing.rescue_viewpoint;
        }
        self.pose =
            Pose::looking_at(self.pose.position, ship.pose.position + up(RESCUE_AIM_HEIGHT));
    }

    fn orbit(&mut self, ship: &Ship) {
        let seconds_left =
            if let Direction::Roaming(left) = self.direction { left.seconds() } else { 0.0 };
        let Pose { position, angles } = ship.pose;
        let (sin_yaw, cos_yaw) = libm::sincosf(angles.yaw);
        let (sin_orbit, cos_orbit) = libm::sincosf(seconds_left as f32 / ORBIT_SECONDS_PER_RADIAN);
        let around = Vec3::new(sin_yaw + sin_orbit, angles.pitch / TAU, cos_orbit - cos_yaw);
        self.pose.position = position
            + around * ORBIT_RADIUS
            + up(ORBIT_HEIGHT)
            + ship.frame.axes.y_axis * ORBIT_DROP;
        self.section = ship.section;
        self.turn_to(ship);
    }

    /// As in the original, the cockpit's last roll lingers here. `pose` levels it for drawing.
    fn turn_to(&mut self, ship: &Ship) {
        self.pose.angles = Angles {
            roll: self.pose.angles.roll,
            ..Angles::along(ship.pose.position - self.pose.position)
        };
    }

    fn stand_at_post(&mut self, ship: &Ship, course: &Course, pans: bool) {
        let ring = course.ring();
        let lap = ring.len();
        let posts = (lap / SECTIONS_BETWEEN_POSTS).max(1);
        let behind_ship =
            (course.sections_from_line(ship.section) + lap - SECTIONS_SEEN_GOING % lap) % lap;
        let from_line = (behind_ship * posts / lap + 1) % posts * lap / posts;
        self.section = ring[from_line];

        let here = course.centre(self.section);
        let before = course.centre(ring[(from_line + lap - 1) % lap]);
        let [right, height] =
            if course.is_tunnel(self.section) { POST_IN_A_TUNNEL } else { POST_IN_THE_OPEN };
        let position = here + Vec3::Y.cross(here - before).normalize_or_zero() * right + up(height);
        self.pose = Pose::looking_at(
            position,
            if pans { ship.pose.position } else { before.with_y(position.y) },
        );
    }
}

pub(super) fn fly_over(frame: &Frame, ship: &Ship, countdown: Timer) -> Pose {
    let seconds_left = (countdown.seconds() - FLY_OVER_ENDS_SECONDS_BEFORE_GO) as f32;
    let swing = FLY_OVER_SWING * libm::sinf(FLY_OVER_SWING_RATE * seconds_left);
    let position = frame.point(BEHIND_THE_SHIP)
        + Vec3::new(swing, -FLY_OVER_DESCENT * seconds_left - CHASE_HEIGHT, swing);
    let yaw = heading(ship.pose.position - position);
    Pose { position, angles: Angles { pitch: ship.pose.angles.pitch / 2.0, yaw, roll: 0.0 } }
}
