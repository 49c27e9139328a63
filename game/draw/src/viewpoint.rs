//! Where a race is seen from.

use std::f32::consts::{PI, TAU};

use vr_commands::{Camera, Mode};
use wipeout_race::{CameraMode, Pose, Ship, TICKS_PER_SECOND};

use crate::cockpit::Seating;
use crate::looks::{angles, jitter};
use crate::{CommonMeshes, RaceView, tabletop};

/// For each second of shake that is left: half-screens at full strength when flat, and units in stereo.
const SCREEN_SHAKE: f32 = 0.25;
const SEAT_SHAKE: f32 = 3.0;
const SHAKE_STREAM: u32 = 1000;
/// Radians a second at which the vignette is fully closed.
const HARDEST_TURN: f32 = 1.2;

/// Where a race is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// The viewer's own camera.
    Camera,
    /// A place of the caller's choice, to pose a picture.
    Free(Pose),
    /// The whole circuit as a model in front of the seat, turned by an angle, with a pin in the followed ship.
    Tabletop { turn: f32 },
}

/// The game's projection, at the origin.
pub fn lens() -> Camera {
    Camera {
        vertical_fov: 73.75_f32.to_radians(),
        near: 16.0,
        fade_start: 48_000.0,
        far: 64_000.0,
        ..Camera::default()
    }
}

impl RaceView<'_> {
    /// Whether the frame shows a cockpit, whose instruments then replace the floating HUD.
    pub fn is_in_cockpit(&self, meshes: &CommonMeshes, mode: Mode) -> bool {
        self.seating(meshes, mode).is_some()
    }

    /// The camera that the frame is recorded with. In a cockpit it is at the seat.
    pub fn camera(&self, meshes: &CommonMeshes, mode: Mode) -> Camera {
        self.camera_for(self.seating(meshes, mode).as_ref(), mode)
    }

    pub(crate) fn camera_for(&self, seating: Option<&Seating>, mode: Mode) -> Camera {
        let at = |pose: Pose| Camera { position: pose.position, angles: angles(&pose), ..lens() };
        let camera = match (seating, self.viewpoint) {
            (Some(seating), _) => seating.camera,
            (_, Viewpoint::Camera) => at(self.viewer.camera.pose(self.blend, self.cockpit_roll)),
            (_, Viewpoint::Free(pose)) => at(pose),
            (_, Viewpoint::Tabletop { .. }) => tabletop::camera(mode),
        };
        let seconds = self.shake_seconds();
        if seconds <= 0.0 {
            return camera;
        }
        let jolt = jitter(self.race.clock(self.blend), SHAKE_STREAM) * seconds;
        Camera {
            screen_offset: jolt.truncate() * SCREEN_SHAKE * self.screen_shake,
            shake: jolt * SEAT_SHAKE,
            ..camera
        }
    }

    pub(crate) fn seating(&self, meshes: &CommonMeshes, mode: Mode) -> Option<Seating> {
        let ship = self.ridden().filter(|_| mode == Mode::Stereo && self.settings.cockpit)?;
        meshes.cockpits.seat(ship.pilot, &ship.pose(self.blend), self.settings)
    }

    pub(crate) fn followed(&self) -> &Ship {
        self.race.ship(self.viewer.camera.ship())
    }

    /// The ship that the view is inside.
    pub(crate) fn ridden(&self) -> Option<&Ship> {
        let is_inside =
            self.viewpoint == Viewpoint::Camera && self.viewer.camera.mode() == CameraMode::Cockpit;
        is_inside.then(|| self.followed())
    }

    /// How hard the view is being turned or shaken, from 0 to 1.
    pub(crate) fn strain(&self) -> f32 {
        if self.viewpoint != Viewpoint::Camera {
            return 0.0;
        }
        let [before, after] = [0.0, 1.0].map(|blend| angles(&self.viewer.camera.pose(blend, 0.0)));
        let turn = (after - before).truncate().map(|angle| (angle + PI).rem_euclid(TAU) - PI);
        (turn.length() * TICKS_PER_SECOND as f32 / HARDEST_TURN)
            .max(self.shake_seconds() / wipeout_race::Camera::HIT_SHAKE_SECONDS)
            .min(1.0)
    }

    fn shake_seconds(&self) -> f32 {
        if self.viewpoint == Viewpoint::Camera { self.viewer.camera.shake_seconds() } else { 0.0 }
    }
}
