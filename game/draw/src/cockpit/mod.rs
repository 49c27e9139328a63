//! The cockpit: a cabin cut into whatever hull is loaded, with its instruments and its pilot.

mod cabin;
pub mod faces;
mod fit;
mod instruments;
mod pilot;
mod shapes;
mod trim;

use std::f32::consts::PI;

use assets_layout::layout::PILOTS;
use glam::{Affine3A, Vec3};
use vr_commands::{
    Camera, CommandList, Draw, Inset, Library, Mesh, MeshId, Presentation, Rgba, orientation,
};
use wipeout_race::Pose;
use wipeout_settings::{CockpitBank, Settings};

use self::pilot::Pilot;
use self::trim::Trim;
use crate::looks::angles;
use crate::{RaceView, craft, lens};

const GLASS: Rgba = [170, 215, 255, 11];
/// From the eye: over the tail, clear of the ship's own flames.
const REAR_CAMERA: Vec3 = Vec3::new(0.0, -40.0, -520.0);
const REAR_FIELD_OF_VIEW: f32 = 26_f32.to_radians();

/// A cabin for each hull that has room for one.
pub struct Cockpits {
    /// By pilot.
    fitted: [Option<Cockpit>; PILOTS],

    rear_view: MeshId,
    pilot: Pilot,
}

/// Meshes have their origin at the eye.
#[derive(Clone, Copy)]
struct Cockpit {
    /// In ship space.
    eye: Vec3,
    cabin: MeshId,
    hull: MeshId,
}

/// A cockpit at one moment.
pub struct Seating {
    pub camera: Camera,
    pilot: usize,
    cockpit: Cockpit,
    transform: Affine3A,
    /// The cockpit's pitch, yaw and roll.
    angles: Vec3,
}

impl Cockpits {
    pub fn new(library: &mut Library, hulls: &[Mesh; PILOTS]) -> Self {
        let fitted = hulls.each_ref().map(|hull| {
            let fit = fit::fit(hull)?;
            let trim = Trim::of(hull, &library.textures);
            Some(Cockpit {
                eye: fit.eye,
                cabin: library.add_mesh(cabin::cabin(trim)),
                hull: library.add_mesh(fit.hull),
            })
        });
        let rear_view = library.add_mesh(instruments::rear_view());
        Self { fitted, rear_view, pilot: Pilot::new(library) }
    }

    /// How many hulls have a cockpit.
    pub fn count(&self) -> usize {
        self.fitted.iter().flatten().count()
    }

    /// The head is at the seat as the ship carries it, and the cockpit turns about the head.
    pub fn seat(&self, pilot: usize, ship: &Pose, settings: &Settings) -> Option<Seating> {
        let cockpit = self.fitted[pilot]?;
        let banked = angles(ship);
        let eye = ship.position + orientation(banked) * cockpit.eye;
        let angles =
            if settings.cockpit_bank == CockpitBank::Level { banked.with_z(0.0) } else { banked };
        let transform = Affine3A::from_mat3_translation(orientation(angles), eye);
        let offset = Vec3::new(0.0, -settings.cockpit_eye_up_cm, settings.cockpit_eye_forward_cm)
            / 100.0
            * settings.world_scale;
        let seat_roll =
            Some(if settings.cockpit_bank == CockpitBank::Follow { banked.z } else { 0.0 });
        let glass = if settings.cockpit_glass { GLASS } else { [0; 4] };
        let camera = Camera {
            position: transform.transform_point3(offset),
            angles: banked,
            seat_roll,
            glass,
            ..lens()
        };
        Some(Seating { camera, pilot, cockpit, transform, angles })
    }

    pub fn record(
        &self,
        seating: &Seating,
        view: &RaceView,
        presentation: &Presentation,
        list: &mut CommandList,
    ) {
        let settings = view.settings;
        let world = &mut list.world;
        let transform = seating.transform;
        let grips = self.pilot.record_levers(transform, &view.controls, world);
        if settings.cockpit_hands {
            for (side, grip) in grips.into_iter().enumerate() {
                match presentation.hands[side] {
                    Some(hand) => self.pilot.record_tracked_arm(
                        side,
                        hand,
                        presentation.head,
                        settings.world_scale,
                        world,
                    ),
                    None => self.pilot.record_resting_arm(side, grip, transform, world),
                }
            }
            self.pilot.record_body(transform, world);
        }
        if settings.cockpit_rear_view {
            world.draw(indoors(self.rear_view, transform));
            let angles = Vec3::new(-seating.angles.x, seating.angles.y + PI, -seating.angles.z);
            let camera = Camera {
                position: transform.transform_point3(REAR_CAMERA),
                angles,
                vertical_fov: REAR_FIELD_OF_VIEW,
                ..lens()
            };
            list.inset = Some(Inset { camera, area: faces::REAR_VIEW });
        }
        world.draw(indoors(seating.cockpit.cabin, transform));
        let length = view.followed().plume_length();
        let plumes =
            world.values(craft::plumes(length, view.race.clock(view.blend), seating.pilot));
        world.draw(Draw::new(seating.cockpit.hull, transform).animated(plumes));
    }
}

fn indoors(mesh: MeshId, transform: Affine3A) -> Draw {
    Draw { is_indoors: true, ..Draw::new(mesh, transform) }
}
