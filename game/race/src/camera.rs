//! The game's camera, which always follows the player's ship.

use crate::geometry::{heading, nearest_on_line, up};
use crate::time::{Step, Timer};
use crate::{Angles, Course, Pose, Random, Ship, View};
use glam::Vec3;
use std::f32::consts::TAU;

/// Where the cockpit camera sits, in ship space.
pub const COCKPIT_POINT: Vec3 = up(128.0);
/// The share of the ship's roll that the cockpit camera takes unless the player chooses another.
pub const DEFAULT_COCKPIT_ROLL: f32 = 0.6;

const BEHIND_THE_SHIP: Vec3 = Vec3::new(0.0, 0.0, -1024.0);
const CHASE_HEIGHT: f32 = 200.0;
const FLY_OVER_ENDS_SECONDS_BEFORE_GO: f64 = 10.0 / 3.0;
const ATTRACT_SHOT: Timer = Timer::new(5.0);

/// Which camera is filming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraMode {
    /// Sweeps down to the ship during the countdown.
    FlyOver,
    Cockpit,
    Chase,
    /// Stands still and watches the droid.
    Rescue,
    /// Stands still and watches the ship go by.
    Trackside,
    /// Circles the ship.
    Orbit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Request {
    Mode(CameraMode),
    AttractShot,
}

/// The camera's state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub(crate) pose: Pose,
    previous: Pose,
    mode: CameraMode,
    request: Option<Request>,
    cuts: u32,
    /// The racing camera, once the fly-over is past.
    view: Option<View>,
    section: usize,
    chase_offset: Vec3,
    shot_timer: Timer,
    shake: Timer,
}

impl Camera {
    pub(crate) const LONG_SHAKE_SECONDS: f32 = 2.0 / 3.0;
    pub(crate) const SHORT_SHAKE_SECONDS: f32 = 1.0 / 15.0;

    /// The pose to draw from. Only the cockpit camera rolls, by `cockpit_roll` times the ship's roll.
    pub fn pose(&self, blend: f32, cockpit_roll: f32) -> Pose {
        let mut pose = self.previous.blend(&self.pose, blend);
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

    /// How much longer the picture shakes: at most 2/3 s.
    pub fn shake_seconds(&self) -> f32 {
        self.shake.left()
    }

    /// The camera as it will be on the first tick, so that a race can be drawn before it has run.
    pub(crate) fn new(ship: &Ship) -> Camera {
        let pose = fly_over(&ship.pose.frame(), ship);
        Camera {
            pose,
            previous: pose,
            mode: CameraMode::FlyOver,
            request: None,
            cuts: 0,
            view: None,
            section: ship.section,
            chase_offset: Vec3::ZERO,
            shot_timer: Timer::ZERO,
            shake: Timer::ZERO,
        }
    }

    pub(crate) fn in_cockpit(&self) -> bool {
        self.view == Some(View::Cockpit)
    }

    pub(crate) fn change_view(&mut self) {
        self.select(if self.in_cockpit() { View::Chase } else { View::Cockpit });
    }

    /// Goes back to the player's view after a rescue.
    pub(crate) fn resume(&mut self) {
        self.select(self.view.unwrap_or_default());
    }

    pub(crate) fn watch_rescue(&mut self) {
        self.request = Some(Request::Mode(CameraMode::Rescue));
    }

    pub(crate) fn roam(&mut self) {
        self.view = None;
        self.request = Some(Request::AttractShot);
    }

    pub(crate) fn shake(&mut self, seconds: f32) {
        self.shake = Timer::new(seconds.max(self.shake.left()).into());
    }

    /// Follows a ship that was put somewhere else.
    pub(crate) fn jump_to(&mut self, section: usize) {
        self.section = section;
        self.chase_offset = Vec3::ZERO;
    }

    fn select(&mut self, view: View) {
        self.view = Some(view);
        self.request = Some(Request::Mode(match view {
            View::Cockpit => CameraMode::Cockpit,
            View::Chase => CameraMode::Chase,
        }));
    }

    pub(crate) fn follow(
        &mut self,
        ship: &Ship,
        first_view: View,
        course: &Course,
        random: &mut Random,
        step: Step,
    ) {
        self.previous = self.pose;
        let request = self.request.take();
        match request {
            Some(Request::Mode(mode)) => self.mode = mode,
            Some(Request::AttractShot) => self.choose_shot(ship, course, random),
            None => {}
        }
        match self.mode {
            CameraMode::FlyOver => {
                self.pose = fly_over(&ship.frame, ship);
                self.section = course.nearest(self.pose.position, self.section);
                if ship.phase.seconds() <= FLY_OVER_ENDS_SECONDS_BEFORE_GO {
                    self.select(first_view);
                }
            }
            CameraMode::Cockpit => {
                self.pose = Pose { position: ship.frame.point(COCKPIT_POINT), ..ship.pose };
                self.section = ship.section;
            }
            CameraMode::Chase => self.chase(ship, course, step),
            CameraMode::Rescue => self.film_rescue(ship, course),
            CameraMode::Trackside | CameraMode::Orbit => self.film_attract_shot(ship, step),
        }
        if request.is_some() || (ship.jumped && self.mode != CameraMode::Trackside) {
            self.cuts += 1;
            self.previous = self.pose;
        }
        if self.shake.running() {
            self.shake.fall(step);
        }
    }

    /// Hangs behind the ship, drawn towards the centre line and upwards.
    fn chase(&mut self, ship: &Ship, course: &Course, step: Step) {
        let anchor = ship.frame.point(BEHIND_THE_SHIP) + up(CHASE_HEIGHT);
        self.section = course.nearest(anchor, self.section);
        let section = &course.sections[self.section];
        let astray =
            anchor - nearest_on_line(anchor, course.sections[section.next].centre, section.centre);
        self.chase_offset -= step.travel(astray - up(astray.length() / 2.0));
        self.chase_offset -= self.chase_offset * (step.beats / 8.0);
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
        self.pose = Pose::looking_at(self.pose.position, ship.pose.position + up(175.0));
    }

    fn choose_shot(&mut self, ship: &Ship, course: &Course, random: &mut Random) {
        self.shot_timer = ATTRACT_SHOT;
        self.mode = [CameraMode::Trackside, CameraMode::Orbit][random.below(2)];
        if self.mode == CameraMode::Trackside {
            self.section = course.ahead(ship.section, 11);
            self.pose.position = course.sections[self.section].centre + up(500.0);
        }
    }

    fn film_attract_shot(&mut self, ship: &Ship, step: Step) {
        const RADIUS: f32 = 512.0;
        self.shot_timer.fall(step);
        if !self.shot_timer.running() {
            self.request = Some(Request::AttractShot);
        }
        let Pose { position, angles } = ship.pose;
        if self.mode == CameraMode::Orbit {
            let (sin_yaw, cos_yaw) = libm::sincosf(angles.yaw);
            let (sin_orbit, cos_orbit) = libm::sincosf(self.shot_timer.seconds() as f32 / 4.0);
            let around = Vec3::new(sin_yaw + sin_orbit, angles.pitch / TAU, cos_orbit - cos_yaw);
            self.pose.position =
                position + around * RADIUS + up(600.0) + ship.frame.axes.y_axis * 256.0;
            self.section = ship.section;
        }
        // As in the original, the cockpit's last roll lingers here. `pose` levels it for drawing.
        self.pose.angles =
            Angles { roll: self.pose.angles.roll, ..Angles::along(position - self.pose.position) };
    }
}

fn fly_over(frame: &crate::geometry::Frame, ship: &Ship) -> Pose {
    let seconds_left = (ship.phase.seconds() - FLY_OVER_ENDS_SECONDS_BEFORE_GO) as f32;
    let swing = 4096.0 * libm::sinf(0.138_058_27 * seconds_left);
    let position =
        frame.point(BEHIND_THE_SHIP) + Vec3::new(swing, -60.0 * seconds_left - CHASE_HEIGHT, swing);
    let yaw = heading(ship.pose.position - position);
    Pose { position, angles: Angles { pitch: ship.pose.angles.pitch / 2.0, yaw, roll: 0.0 } }
}
