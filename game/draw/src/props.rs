//! Records the things that move, one at a time.

use glam::{Affine3A, Vec3};
use vr_commands::{Draw, MeshId, Rgba, Sprite, SpriteStyle, World};
use wipeout_race::{COCKPIT_POINT, Particle, Pose, Weapon};

use crate::looks::transform;
use crate::{CommonMeshes, craft};

const HALF_STRENGTH: Rgba = [128; 4];
/// A reticle has less to stand on in a headset than on a screen, so it is stronger there.
const RETICLE: Rgba = [128, 128, 128, 200];
const RETICLE_WIDTH: f32 = 3_f32.to_radians();

/// Records the things that move in a race: ships, weapons, droids and particles.
pub struct Props<'a> {
    pub meshes: &'a CommonMeshes,
    pub world: &'a mut World,
    /// Seconds, for lamps and flames.
    pub clock: f64,
}

impl Props<'_> {
    pub fn ship(&mut self, pilot: usize, pose: &Pose, plume_length: f32) {
        let plumes = self.world.values(craft::plumes(plume_length, self.clock, pilot));
        self.model(self.meshes.ships[pilot], pose, plumes);
    }

    pub fn ghost(&mut self, pilot: usize, pose: &Pose, opacity: f32) {
        let plumes = self.world.values(craft::NO_PLUMES);
        self.world.draw(Draw {
            opacity,
            ..Draw::new(self.meshes.ships[pilot], transform(pose)).animated(plumes)
        });
    }

    pub fn shadow(&mut self, pilot: usize, corners: [Vec3; 3]) {
        self.world
            .draw(Draw::new(self.meshes.shadows[pilot / 2], craft::shadow_transform(corners)));
    }

    pub fn shield(&mut self, ship: &Pose, seconds_left: f32, from_inside: bool) {
        let ripple = self.world.values(craft::shield_ripple(seconds_left));
        let centre = if from_inside { COCKPIT_POINT } else { Vec3::ZERO };
        let mesh = self.meshes.shields[usize::from(from_inside)];
        self.world.draw(
            Draw::new(mesh, transform(ship) * Affine3A::from_translation(centre)).animated(ripple),
        );
    }

    pub fn droid(&mut self, pose: &Pose) {
        let lamps = self.world.values(craft::droid_lamps(self.clock));
        self.model(self.meshes.droid, pose, lamps);
    }

    pub fn weapon(&mut self, weapon: Weapon, pose: &Pose) {
        let (mesh, lamps) = match weapon {
            Weapon::Mines => {
                (self.meshes.mine, self.world.values(craft::mine_lamps(self.clock, pose.position)))
            }
            Weapon::Rocket => (self.meshes.rocket, 0),
            Weapon::Missile => (self.meshes.missile, 0),
            Weapon::ElectroBolt => (self.meshes.electro_bolt, 0),
            Weapon::Shield | Weapon::Turbo => return,
        };
        self.model(mesh, pose, lamps);
    }

    #[inline]
    pub fn particle(&mut self, Particle { kind, position, size }: Particle) {
        let texture = self.meshes.particles[kind as usize];
        self.world.sprite(Sprite {
            centre: position,
            size,
            colour: HALF_STRENGTH,
            texture,
            style: SpriteStyle::Glow,
        });
    }

    /// It is in the world, at the target, so each eye finds it at the target's own depth.
    pub fn reticle(&mut self, target: Vec3, viewer: Vec3) {
        let size = 2.0 * target.distance(viewer) * (RETICLE_WIDTH / 2.0).tan();
        let texture = self.meshes.reticle;
        self.world.sprite(Sprite {
            centre: target,
            size,
            colour: RETICLE,
            texture,
            style: SpriteStyle::Marker,
        });
    }

    fn model(&mut self, mesh: MeshId, pose: &Pose, first_value: u32) {
        self.world.draw(Draw::new(mesh, transform(pose)).animated(first_value));
    }
}
