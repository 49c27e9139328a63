//! The models that spin in the menus. Each is built about two units across, facing +z.

use super::bake_model_light;
use crate::art::chevron;
use crate::art::lettering::{emblem, headline};
use crate::colour::{AMBER, CYAN, Colour, INK, LIME, PINK, RED, STEEL, WHITE};
use crate::description::league::{Pilot, Team};
use crate::maths::{circle, polygon, rotation, smoothstep};
use crate::mesh::{Finish, Mesh, UNITS_PER_METRE, glowing, matt};
use glam::{Mat3, Vec2, Vec3, vec2, vec3};

/// One unit of a model, as a share of the distance from which the menus show it.
const APPARENT_SIZE: f32 = 0.25;

/// Lights a model, turns its front to the viewer and sizes it for a distance in the files' units.
pub fn menu_model(distance: f32, build: impl FnOnce(&mut Mesh)) -> Mesh {
    let mut mesh = Mesh::default();
    build(&mut mesh);
    bake_model_light(&mut mesh);
    mesh.moved(rotation(Vec3::Y, 0.5) * (distance * APPARENT_SIZE / UNITS_PER_METRE), Vec3::ZERO)
}

/// Makes outlines that were drawn with y down solid.
fn extrude(mesh: &mut Mesh, outlines: &[Vec<Vec2>], depth: f32, colour: Colour) {
    for outline in outlines {
        let upright: Vec<Vec2> = outline.iter().map(|point| vec2(point.x, -point.y)).collect();
        mesh.prism(&upright, [-depth, depth], matt(colour), matt(colour * 0.6));
    }
}

/// The same relief on the front and on the back.
fn both_faces(mesh: &mut Mesh, depth: f32, outlines: &[Vec<Vec2>], colour: Colour) {
    for turns in [0.0, 0.5] {
        let turn = rotation(Vec3::Y, turns);
        mesh.part(turn, turn * Vec3::Z * depth, |mesh| extrude(mesh, outlines, 0.05, colour));
    }
}

/// Part of a ring in the plane of x and y.
fn hoop(mesh: &mut Mesh, radius: f32, turns: [f32; 2], thickness: f32, colour: Colour) {
    let path: Vec<Vec3> = (0..=16)
        .map(|step| {
            (circle(turns[0] + (turns[1] - turns[0]) * step as f32 / 16.0) * radius).extend(0.0)
        })
        .collect();
    mesh.tube(&path, 6, |_| thickness, |_, _| matt(colour));
    for end in [path[0], path[16]] {
        mesh.ball(end, Vec3::splat(thickness), 6, |_, _| matt(colour));
    }
}

pub fn team_logo(mesh: &mut Mesh, team: &Team) {
    let livery = team.pilots[0].livery;
    extrude(mesh, &[polygon(Vec2::ZERO, 1.2, 6)], 0.08, livery.stripe.0);
    extrude(mesh, &[polygon(Vec2::ZERO, 1.08, 6)], 0.13, livery.body.0);
    both_faces(mesh, 0.17, &emblem(&team.emblem.0, Vec2::ZERO, 1.3), livery.stripe.0);
}

/// A pilot's helmet, which is also their logo.
pub fn helmet(mesh: &mut Mesh, pilot: &Pilot) {
    const SIDES: usize = 20;
    // Height, half-width, and how far forward the ring is pushed.
    const RINGS: [[f32; 3]; 11] = [
        [-0.85, 0.0, 0.0],
        [-0.9, 0.62, 0.16],
        [-0.76, 0.74, 0.2],
        [-0.36, 0.85, 0.16],
        [-0.28, 0.86, 0.1],
        [0.02, 0.89, 0.06],
        [0.3, 0.87, 0.04],
        [0.38, 0.87, 0.06],
        [0.68, 0.68, 0.0],
        [0.9, 0.38, -0.03],
        [0.98, 0.0, -0.04],
    ];
    let ring = |[y, half, forward]: [f32; 3]| {
        polygon(Vec2::ZERO, half, SIDES)
            .into_iter()
            .map(|at| vec3(at.y, y, at.x * 1.12 + forward))
            .collect()
    };
    let first = mesh.facets.len();
    let livery = pilot.livery;
    mesh.skin(&RINGS.map(ring), |band, side| match (band, (side + 1).min(SIDES - 1 - side)) {
        (4 | 5, ..=4) => glowing(INK),
        (0 | 1, _) | (3..=6, ..=5) | (2, 0) => matt(livery.trim.0),
        (7.., 0 | 1 | 9 | 10) | (3, _) => matt(livery.stripe.0),
        _ => matt(livery.body.0),
    });
    for facet in mesh.facets[first..].iter_mut().filter(|facet| facet.finish == Finish::Glowing) {
        for corner in &mut facet.corners {
            corner.colour = INK
                .lerp(PINK, 0.5 * smoothstep(corner.point.y, 0.0, -0.4))
                .lerp(CYAN, smoothstep(corner.point.y - 0.3 * corner.point.x, -0.1, 0.6));
        }
    }
    for turns in [0.27, 0.73] {
        mesh.part(rotation(Vec3::Y, turns), Vec3::ZERO, |mesh| {
            mesh.part(Mat3::IDENTITY, vec3(0.0, -0.02, 0.86), |mesh| {
                extrude(mesh, &[polygon(Vec2::ZERO, 0.33, 12)], 0.07, livery.stripe.0);
                extrude(
                    mesh,
                    &headline(&pilot.number.to_string(), Vec2::ZERO, 0.28, 0.5),
                    0.09,
                    livery.body.0,
                );
            });
        });
    }
}

/// One arrow for the slower class and two for the faster.
pub fn class_badge(mesh: &mut Mesh, arrows: usize) {
    let colour = if arrows == 1 { LIME } else { PINK };
    hoop(mesh, 1.05, [0.0, 1.0], 0.08, WHITE);
    for arrow in 0..arrows {
        let tip = vec2(0.0, -0.5 - 0.26 * (arrows - 1) as f32 + 0.56 * arrow as f32);
        extrude(mesh, &chevron(tip, vec2(0.0, 0.5), vec2(0.6, 0.0), 0.38), 0.14, colour);
    }
}

pub fn trophy(mesh: &mut Mesh) {
    let profile = [
        (0.0, -1.05),
        (0.6, -1.05),
        (0.55, -0.75),
        (0.35, -0.72),
        (0.1, -0.5),
        (0.12, -0.15),
        (0.5, 0.15),
        (0.66, 0.6),
        (0.7, 1.0),
        (0.62, 1.0),
        (0.0, 0.3),
    ];
    mesh.lathe(Vec3::ZERO, 14, &profile, |band| matt(if band < 3 { STEEL } else { AMBER * 1.25 }));
    mesh.mirrored(|mesh| {
        mesh.part(Mat3::IDENTITY, vec3(0.62, 0.48, 0.0), |mesh| {
            hoop(mesh, 0.38, [-0.33, 0.25], 0.07, AMBER)
        })
    });
}

pub fn flag(mesh: &mut Mesh) {
    mesh.lathe(
        vec3(-0.95, 0.0, 0.0),
        6,
        &[(0.0, -1.1), (0.05, -1.1), (0.05, 0.95), (0.11, 1.02), (0.0, 1.14)],
        |_| matt(AMBER),
    );
    for (column, row) in (0..6).flat_map(|column| (0..4).map(move |row| (column, row))) {
        let corner = |(x, y): (i32, i32)| {
            let wave = circle((column + x) as f32 / 5.0).y;
            vec3(
                (column + x) as f32 * 0.32 - 0.92,
                (row + y) as f32 * 0.32 - 0.4 + wave * 0.06,
                wave * 0.16,
            )
        };
        let paint = matt(if (column + row) % 2 == 0 { WHITE } else { INK * 2.0 });
        for inside in [Vec3::Z, Vec3::NEG_Z] {
            mesh.cap(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), inside * 100.0, paint);
        }
    }
}

pub fn gear(mesh: &mut Mesh) {
    hoop(mesh, 0.36, [0.0, 1.0], 0.12, AMBER);
    for tooth in 0..10 {
        let turned = |outline: [(f32, f32); 4]| {
            outline.map(|(x, y)| circle(tooth as f32 / 10.0).rotate(vec2(x, y))).into()
        };
        let parts = [
            turned([(0.4, -0.13), (0.77, -0.25), (0.77, 0.25), (0.4, 0.13)]),
            turned([(0.77, -0.16), (1.05, -0.1), (1.05, 0.1), (0.77, 0.16)]),
        ];
        extrude(mesh, &parts, 0.16, CYAN);
    }
}

pub fn power_symbol(mesh: &mut Mesh) {
    hoop(mesh, 0.82, [0.35, 1.15], 0.16, RED);
    mesh.block(Vec3::ZERO, vec3(0.26, 1.08, 0.26), matt(WHITE));
}

pub fn stopwatch(mesh: &mut Mesh) {
    hoop(mesh, 0.86, [0.0, 1.0], 0.15, PINK);
    extrude(mesh, &[polygon(Vec2::ZERO, 0.84, 16)], 0.06, WHITE);
    let mark = |turns: f32, from: f32, to: f32, half: f32| {
        [(from, -half), (to, -half / 2.0), (to, half / 2.0), (from, half)]
            .map(|(x, y)| circle(turns).rotate(vec2(x, y)))
            .into()
    };
    both_faces(
        mesh,
        0.04,
        &(0..12).map(|hour| mark(hour as f32 / 12.0, 0.56, 0.7, 0.04)).collect::<Vec<_>>(),
        INK,
    );
    both_faces(mesh, 0.08, &[mark(-0.13, -0.14, 0.6, 0.06)], RED);
    mesh.lathe(
        Vec3::Y * 0.95,
        8,
        &[(0.08, 0.0), (0.08, 0.14), (0.2, 0.14), (0.2, 0.28), (0.0, 0.28)],
        |_| matt(AMBER),
    );
}

pub fn headphones(mesh: &mut Mesh) {
    mesh.part(Mat3::IDENTITY, Vec3::Y * 0.05, |mesh| hoop(mesh, 0.86, [-0.03, 0.53], 0.11, WHITE));
    mesh.mirrored(|mesh| {
        let cup =
            [(0.0, -0.24), (0.34, -0.22), (0.5, -0.08), (0.5, 0.08), (0.42, 0.28), (0.0, 0.24)];
        mesh.part(rotation(Vec3::Z, 0.23), vec3(0.76, -0.4, 0.0), |mesh| {
            mesh.lathe(Vec3::ZERO, 12, &cup, |band| matt([AMBER, PINK, PINK, STEEL, INK][band]))
        });
    });
}

pub fn disc(mesh: &mut Mesh) {
    extrude(mesh, &[polygon(Vec2::ZERO, 1.0, 20)], 0.02, CYAN);
    extrude(mesh, &[polygon(Vec2::ZERO, 0.25, 12)], 0.04, INK);
}

pub fn controller(mesh: &mut Mesh) {
    // Its page shows it lower than the others, so it stands above the origin.
    mesh.part(Mat3::from_diagonal(vec3(1.1, 0.85, 1.0)), Vec3::Y * 0.3, |mesh| {
        extrude(
            mesh,
            &emblem("21 61 72 75 15 12|12 35 18 07|72 87 78 55", Vec2::ZERO, 2.0),
            0.16,
            WHITE,
        );
        both_faces(mesh, 0.18, &emblem("03 83 85 05|30 50 58 38", vec2(-0.42, -0.25), 0.46), STEEL);
        for (button, colour) in [CYAN, LIME, PINK, AMBER].into_iter().enumerate() {
            both_faces(
                mesh,
                0.18,
                &[polygon(vec2(0.42, -0.25) + circle(button as f32 / 4.0) * 0.18, 0.095, 8)],
                colour,
            );
        }
    });
}
