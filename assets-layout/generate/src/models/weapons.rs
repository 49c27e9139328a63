//! Weapons and the rescue droid. The game recolours the first facets of some, which are their lamps.

use super::bake_model_light;
use crate::colour::{AMBER, CYAN, INK, PINK, RED, STEEL, WHITE};
use crate::maths::{at_height, circle, rotation};
use crate::mesh::{Mesh, glowing, matt};
use glam::{Vec3, vec2, vec3};

/// The only image of the weapons' and the droid's archives is white.
const PLAIN_IMAGE: u16 = 0;

fn lit(build: impl FnOnce(&mut Mesh)) -> Mesh {
    let mut mesh = Mesh::default();
    build(&mut mesh);
    bake_model_light(&mut mesh);
    mesh
}

/// A finned dart, nose forward.
fn projectile(length: f32, fins: usize, colour: Vec3) -> Mesh {
    lit(|mesh| {
        mesh.part(rotation(Vec3::X, -0.25), Vec3::ZERO, |mesh| {
            let profile =
                [(0.0, -0.75), (0.2, -0.5), (0.3, -0.45), (0.3, 0.1), (0.3, 0.25), (0.0, 0.55)];
            let paints = [glowing(AMBER), matt(INK), matt(WHITE), matt(INK), glowing(colour)];
            mesh.lathe(
                Vec3::ZERO,
                6,
                &profile.map(|(radius, along)| (radius, along * length)),
                |band| paints[band],
            );
            for fin in 0..fins {
                let outline = [
                    vec2(0.2, -0.42 * length),
                    vec2(0.9, -0.55 * length),
                    vec2(0.2, -0.05 * length),
                ];
                mesh.part(rotation(Vec3::Y, fin as f32 / fins as f32), Vec3::ZERO, |mesh| {
                    mesh.prism(&outline, [-0.03, 0.03], matt(colour), matt(colour))
                });
            }
        });
    })
}

pub fn rocket() -> Mesh {
    projectile(2.2, 3, RED)
}

pub fn missile() -> Mesh {
    projectile(3.0, 4, AMBER)
}

pub fn mine() -> Mesh {
    lit(|mesh| {
        mesh.lathe(Vec3::ZERO, 4, &[(0.0, -0.85), (0.85, 0.0), (0.0, 0.85)], |_| {
            glowing(RED).with_image(PLAIN_IMAGE)
        });
        mesh.lathe(Vec3::ZERO, 8, &[(0.5, -0.2), (1.05, 0.0), (0.5, 0.2)], |_| matt(INK * 2.0));
        for spike in 0..6 {
            let out = at_height(circle(spike as f32 / 6.0), 0.0);
            mesh.tube(&[out * 0.7, out * 1.6], 3, |end| [0.24, 0.0][end], |_, _| matt(AMBER));
        }
    })
}

pub fn shield() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.ball(vec3(0.0, 0.3, -0.3), vec3(3.5, 2.1, 5.8), 12, |_, _| glowing(CYAN));
    mesh
}

pub fn electro_bolt() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.ball(Vec3::ZERO, Vec3::splat(0.5), 6, |_, _| glowing(WHITE));
    for spike in 0..10 {
        let out = circle(spike as f32 * 0.3).extend(spike as f32 * 0.3 - 1.35).normalize();
        mesh.tube(
            &[out * 0.3, out * 1.6],
            3,
            |end| [0.22, 0.0][end],
            |_, _| glowing([CYAN, PINK][spike % 2]),
        );
    }
    mesh
}

/// The droid that carries a fallen ship back to the road.
pub fn droid() -> Mesh {
    lit(|mesh| {
        let lamp = glowing(WHITE).with_image(PLAIN_IMAGE);
        mesh.part(rotation(Vec3::Y, 0.5), vec3(0.0, 0.2, -1.12), |mesh| {
            for x in [-0.3, 0.3] {
                mesh.panel(Vec3::X * x, 0.4, 0.22, lamp);
            }
        });
        mesh.lathe(Vec3::ZERO, 4, &[(0.0, -1.15), (0.6, -0.6)], |_| lamp);
        mesh.lathe(Vec3::ZERO, 5, &[(0.3, 0.8), (0.0, 1.35)], |_| lamp);
        for (index, facet) in mesh.facets.iter_mut().enumerate() {
            for corner in &mut facet.corners {
                corner.colour = if index < 6 { CYAN } else { RED };
            }
        }
        let profile =
            [(0.0, -0.62), (0.8, -0.6), (1.2, -0.1), (1.2, 0.45), (0.8, 0.8), (0.0, 0.85)];
        mesh.lathe(Vec3::ZERO, 8, &profile, |band| matt([STEEL, AMBER, INK, AMBER, WHITE][band]));
        mesh.mirrored(|mesh| {
            mesh.beam(vec3(1.0, 0.2, 0.0), vec3(1.7, 0.4, 0.0), 0.25, matt(STEEL));
            let duct =
                [(0.0, 0.0), (0.45, 0.0), (0.6, -0.1), (0.68, 0.35), (0.5, 0.35), (0.0, 0.2)];
            mesh.lathe(vec3(2.1, 0.25, 0.0), 8, &duct, |band| {
                [glowing(CYAN), matt(INK), matt(WHITE), matt(AMBER), matt(INK)][band]
            });
            let claw = [vec3(0.7, -0.4, 0.0), vec3(1.3, -1.0, 0.0), vec3(0.9, -1.8, 0.0)];
            mesh.tube(&claw, 4, |at| [0.16, 0.2, 0.02][at], |_, _| matt(STEEL));
        });
    })
}
