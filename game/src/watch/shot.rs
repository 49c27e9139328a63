//! The ways of seeing a replay.

use std::f32::consts::TAU;

use wipeout_race::CameraMode;

const TABLE_STEP: f32 = TAU / 12.0;
/// How fast, per second, the table closes on the angle asked for.
const TABLE_EASING: f32 = 8.0;

/// The views that the replay viewer offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Cockpit,
    Chase,
    Trackside,
    Tabletop,
}

/// How far the tabletop is turned, in radians.
#[derive(Default)]
pub struct Turntable {
    pub angle: f32,
    wanted: f32,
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

    /// Over the tabletop the camera is only listened through. In stereo it is the head that pans.
    pub fn camera_mode(self, is_stereo: bool) -> CameraMode {
        match self {
            Self::Cockpit | Self::Tabletop => CameraMode::Cockpit,
            Self::Chase => CameraMode::Chase,
            Self::Trackside => CameraMode::Post { pans: !is_stereo },
        }
    }
}

impl Turntable {
    /// The table follows over the next moments.
    pub fn turn(&mut self, steps: f32) {
        self.wanted += steps * TABLE_STEP;
    }

    pub fn advance(&mut self, seconds: f32) {
        self.angle += (self.wanted - self.angle) * (TABLE_EASING * seconds).min(1.0);
    }
}
