//! Getting a ship that has left the road back on to it. Every rescue takes the same short time.

use super::automatic::Automatic;
use super::piloted::Piloted;
use super::{Flight, Ship};
use crate::course::Side;
use crate::geometry::{nearest_on_line, up};
use crate::time::{Step, Timer};
use crate::{Angles, Course, Pose};
use glam::Vec3;

/// Longer than any jump, so that only a ship that is really lost is fetched.
const PATIENCE_SECONDS: f64 = 4.0;
const FETCH_SECONDS: f32 = 0.8;
const TOW_SECONDS: f32 = 2.2;
/// The tow arcs this high, to clear the walls.
const TOW_ARC_HEIGHT: f32 = 1500.0;
/// A ship that is further than this from its landing is first brought this near.
const LONGEST_TOW: f32 = 40_000.0;
const RELEASE_HEIGHT: f32 = 300.0;
/// Over the deck. Outside these, a ship in automatic flight is lost.
const HEIGHTS_ON_ROAD: std::ops::Range<f32> = -500.0..5000.0;
/// An airborne ship has strayed when it is this far from the centre line, over a jump and elsewhere.
const STRAYED_AT_JUMP: f32 = 8000.0;
const STRAYED: f32 = 10_000.0;
/// From this far below the line, distance counts eightfold.
const FALLEN_DEPTH: f32 = 512.0;

/// A rescue under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rescue {
    pub landing: usize,
    from: Pose,
    seconds: f32,
    /// How the ship will fly on. It keeps its thrust.
    pub(super) piloted: Piloted,
}

impl Rescue {
    /// Whether the droid has reached the ship and is carrying it.
    pub fn in_tow(&self) -> bool {
        self.seconds >= FETCH_SECONDS
    }

    /// From 1 when the droid is called to 0 when it takes hold.
    pub fn droid_distance(&self) -> f32 {
        1.0 - ease(self.seconds / FETCH_SECONDS)
    }
}

impl Ship {
    pub(super) fn needs_rescue(&mut self, course: &Course, step: Step) -> bool {
        let off_road = self.airborne || !course.is_over_road(self.pose.position, self.section);
        self.out_of_patience(off_road, step) || (self.airborne && self.has_strayed(course))
    }

    pub(super) fn call_droid(&mut self, mut piloted: Piloted, course: &Course) -> Flight {
        let landing = course.sections[self.section].landing;
        let target = release_pose(landing, course);
        let away = self.pose.position - target.position;
        if !away.is_finite() || away.length() > LONGEST_TOW {
            let position = target.position + away.normalize_or_zero() * LONGEST_TOW;
            self.jump_to(Pose { position, ..target });
        }
        self.airborne = true;
        self.come_to_rest();
        piloted.speed = 0.0;
        piloted.start = Timer::ZERO;
        piloted.brakes = [0.0; 2];
        piloted.wrong_way = false;
        Flight::Rescue(Rescue { landing, from: self.pose, seconds: 0.0, piloted })
    }

    pub(super) fn be_rescued(&mut self, mut rescue: Rescue, course: &Course, step: Step) -> Flight {
        rescue.seconds += step.seconds;
        let towed = (rescue.seconds - FETCH_SECONDS) / TOW_SECONDS;
        let share = ease(towed);
        let target = release_pose(rescue.landing, course);
        self.pose = rescue.from.blend(&target, share);
        // Up first and then across, so that a ship from below comes into sight early.
        self.pose.position.y = rescue.from.blend(&target, ease(2.0 * towed)).position.y;
        self.pose.position += up(TOW_ARC_HEIGHT * 4.0 * share * (1.0 - share));
        if towed < 1.0 {
            return Flight::Rescue(rescue);
        }
        self.section = rescue.landing;
        self.airborne = false;
        self.released(rescue.piloted)
    }

    /// A ship that flies itself has no floor and no droid. If it is lost for long it is simply put back.
    pub(super) fn return_if_lost(
        &mut self,
        automatic: &mut Automatic,
        course: &Course,
        step: Step,
    ) {
        let height = course.deck(self.section, Side::Right).height(self.pose.position);
        if self.out_of_patience(self.airborne || !HEIGHTS_ON_ROAD.contains(&height), step) {
            self.section = course.sections[self.section].landing;
            self.jump_to(release_pose(self.section, course));
            automatic.pace = automatic.pacing.cruise / 2.0;
            self.come_to_rest();
        }
    }

    fn out_of_patience(&mut self, off_road: bool, step: Step) -> bool {
        if off_road {
            self.off_road.rise(step);
        } else {
            self.off_road = Timer::ZERO;
        }
        self.off_road.seconds() > PATIENCE_SECONDS
    }

    /// The original's test, in which falling below the road counts eightfold and flying above it not at all.
    fn has_strayed(&self, course: &Course) -> bool {
        let section = &course.sections[self.section];
        let position = self.pose.position;
        let way_back =
            nearest_on_line(position, course.sections[section.next].centre, section.centre)
                - position;
        let weights = if way_back.y <= -FALLEN_DEPTH {
            Vec3::splat(8.0)
        } else {
            Vec3::new(1.0, 0.0001, 1.0)
        };
        (way_back * weights).length() > if section.jump { STRAYED_AT_JUMP } else { STRAYED }
    }

    fn jump_to(&mut self, pose: Pose) {
        self.pose = pose;
        self.previous = pose;
        self.jumped = true;
    }
}

/// At hover height over the middle of a section, facing along the road.
fn release_pose(section: usize, course: &Course) -> Pose {
    let deck = course.deck(section, Side::Left);
    Pose {
        position: deck.crown() + deck.normal * RELEASE_HEIGHT,
        angles: Angles::along(course.sections[section].axis),
    }
}

/// Starts and ends gently.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
