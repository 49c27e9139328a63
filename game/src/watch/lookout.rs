//! Where a replay is seen and heard from.

use std::f32::consts::TAU;

use glam::Vec3;
use vr_commands::{Mode, Presentation};
use wipeout_draw::Viewpoint;
use wipeout_race::{Angles, Course, Pose, Race};
use wipeout_sound::Listener;

const BEHIND_THE_SHIP: Vec3 = Vec3::new(0.0, 0.0, -1100.0);
const CHASE_HEIGHT: f32 = 330.0;
const SECTIONS_BETWEEN_POSTS: usize = 18;
/// A post watches a ship come from afar, and then go for this many sections.
const SECTIONS_SEEN_GOING: usize = 6;
/// To the right of the centre line and above it: over the edge of the road, or under a tunnel's roof.
const POST_IN_THE_OPEN: [f32; 2] = [1300.0, 1100.0];
const POST_IN_A_TUNNEL: [f32; 2] = [900.0, 650.0];
const TABLE_STEP: f32 = TAU / 12.0;
/// How fast, per second, the table closes on the angle asked for.
const TABLE_EASING: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Cockpit,
    Chase,
    Trackside,
    Tabletop,
}

pub struct Lookout {
    pub shot: Shot,
    pub pilot: usize,
    /// The trackside post that the ship is near, in sections from the line.
    post: usize,
    table_angle: f32,
    wanted_table_angle: f32,
}

impl Shot {
    pub const ALL: [Self; 4] = [Self::Cockpit, Self::Chase, Self::Trackside, Self::Tabletop];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cockpit => "COCKPIT",
            Self::Chase => "CHASE",
            Self::Trackside => "TRACKSIDE",
            Self::Tabletop => "TABLETOP",
        }
    }
}

impl Lookout {
    pub fn new(shot: Shot, race: &Race) -> Self {
        Self {
            shot,
            pilot: race.player().pilot,
            post: 0,
            table_angle: 0.0,
            wanted_table_angle: 0.0,
        }
    }

    pub fn follow(&mut self, race: &Race, seconds: f32) {
        let (course, lap) = (race.course(), race.course().ring().len());
        let posts = (lap / SECTIONS_BETWEEN_POSTS).max(1);
        let behind_ship = (course.sections_from_line(race.ship(self.pilot).section) + lap
            - SECTIONS_SEEN_GOING % lap)
            % lap;
        self.post = (behind_ship * posts / lap + 1) % posts * lap / posts;
        self.table_angle +=
            (self.wanted_table_angle - self.table_angle) * (TABLE_EASING * seconds).min(1.0);
    }

    pub fn turn_table(&mut self, steps: f32) {
        self.wanted_table_angle += steps * TABLE_STEP;
    }

    /// Changes exactly when the viewer is moved to another place.
    pub fn place(&self) -> (Shot, usize) {
        match self.shot {
            Shot::Cockpit | Shot::Chase => (self.shot, self.pilot),
            Shot::Trackside => (self.shot, self.post),
            Shot::Tabletop => (self.shot, 0),
        }
    }

    pub fn rides_along(&self) -> bool {
        matches!(self.shot, Shot::Cockpit | Shot::Chase)
    }

    pub fn viewpoint(&self, race: &Race, blend: f32, mode: Mode) -> Viewpoint {
        let ship = race.ship(self.pilot).pose(blend);
        match self.shot {
            Shot::Cockpit => Viewpoint::Inside(self.pilot),
            Shot::Chase => Viewpoint::Free(Pose {
                position: ship.point(BEHIND_THE_SHIP) - Vec3::Y * CHASE_HEIGHT,
                angles: Angles { roll: 0.0, ..ship.angles },
            }),
            Shot::Trackside => Viewpoint::Free(self.at_post(race.course(), ship.position, mode)),
            Shot::Tabletop => Viewpoint::Tabletop { turn: self.table_angle, pilot: self.pilot },
        }
    }

    /// Over the model, the sound is that of the chosen ship.
    pub fn listener(&self, race: &Race, presentation: &Presentation) -> Listener {
        let head = presentation.head.rotation;
        if self.shot != Shot::Trackside {
            return Listener::with_ship(race, self.pilot, head);
        }
        let pose = self.at_post(race.course(), race.ship(self.pilot).position(), presentation.mode);
        Listener::new(pose, Vec3::ZERO, race.course().ring()[self.post], head)
    }

    /// A screen's camera pans after the ship. In a headset the post stands still and level, and the head does that.
    fn at_post(&self, course: &Course, ship: Vec3, mode: Mode) -> Pose {
        let ring = course.ring();
        let [before, here] =
            [ring.len() - 1, 0].map(|step| course.centre(ring[(self.post + step) % ring.len()]));
        let [right, height] =
            if course.is_tunnel(ring[self.post]) { POST_IN_A_TUNNEL } else { POST_IN_THE_OPEN };
        let position =
            here + Vec3::Y.cross(here - before).normalize_or_zero() * right - Vec3::Y * height;
        Pose::looking_at(
            position,
            if mode == Mode::Stereo { before.with_y(position.y) } else { ship },
        )
    }
}
