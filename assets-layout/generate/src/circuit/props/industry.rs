//! Machines.

use super::PropContext;
use crate::circuit::signs::SOLAR_CELLS;
use crate::colour::{AMBER, RED, WHITE};
use crate::maths::{circle, rotation};
use crate::mesh::{Mesh, glowing, matt};
use glam::{Vec3, vec2, vec3};

pub fn turbine(mesh: &mut Mesh, context: &mut PropContext) {
    const HUB: Vec3 = vec3(0.0, 72.0, 3.0);
    mesh.lathe(Vec3::ZERO, 5, &[(3.2, 0.0), (2.9, 8.0), (1.4, HUB.y)], |band| {
        [context.accent, context.structure][band]
    });
    mesh.block(HUB - vec3(0.0, 1.8, 3.5), vec3(3.6, 3.6, 9.0), context.structure);
    let phase = context.random.between(0.0, 1.0);
    for blade in 0..3 {
        let point = |along: f32, across: f32| {
            HUB + circle(phase + blade as f32 / 3.0).rotate(vec2(along, across)).extend(1.1)
        };
        mesh.two_sided_face(
            &[point(0.0, -0.8), point(28.0, -0.8), point(28.0, 0.9), point(6.0, 3.0)],
            context.structure,
        );
        mesh.two_sided_face(
            &[point(28.0, -0.8), point(37.0, -0.4), point(28.0, 0.9)],
            context.accent,
        );
    }
}

pub fn chimney(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(60.0, 100.0) + context.road_height * 0.6;
    let shaft = [
        (7.5, 0.0),
        (5.5, 0.62),
        (5.2, 0.72),
        (4.9, 0.82),
        (4.6, 0.92),
        (5.6, 0.93),
        (5.6, 1.0),
        (2.0, 1.0),
        (3.0, 1.04),
        (0.0, 1.13),
    ];
    let paints = [
        context.structure,
        context.accent,
        matt(WHITE),
        context.accent,
        context.shadow,
        context.shadow,
        context.shadow,
        glowing(AMBER),
        context.neon[0],
    ];
    mesh.lathe(Vec3::ZERO, 6, &shaft.map(|(radius, share)| (radius, share * height)), |band| {
        paints[band]
    });
}

pub fn tank(mesh: &mut Mesh, context: &mut PropContext) {
    if context.road_height > 22.0 || context.random.chance(0.5) {
        let height = context.random.between(20.0, 40.0) + context.road_height.max(0.0) * 0.6;
        let profile = [
            (15.0, 0.0),
            (15.0, height - 8.0),
            (15.0, height - 4.0),
            (15.0, height),
            (0.0, height + 4.0),
        ];
        mesh.lathe(Vec3::ZERO, 10, &profile, |band| {
            if band == 1 { context.accent } else { context.structure }
        });
        return;
    }
    mesh.lathe(Vec3::ZERO, 5, &[(12.0, 0.0), (7.0, 14.0)], |_| context.shadow);
    mesh.ball(Vec3::Y * 25.0, Vec3::splat(15.5), 10, |band, _| {
        if band == 2 { context.accent } else { context.structure }
    });
}

/// A power station's cooling tower.
pub fn cooler(mesh: &mut Mesh, context: &mut PropContext) {
    let profile = [
        (31.0, 0.0),
        (29.0, 7.0),
        (22.5, 32.0),
        (18.5, 58.0),
        (18.5, 76.0),
        (19.5, 84.0),
        (21.0, 92.0),
        (18.0, 92.0),
        (0.0, 80.0),
    ];
    mesh.lathe(Vec3::ZERO, 12, &profile, |band| match band {
        0 | 7 => context.neon[0],
        4 => context.accent,
        _ => context.structure,
    });
    mesh.lamp(Vec3::Y * 4.0, context.neon[0].colour, 90.0);
}

pub fn crane(mesh: &mut Mesh, context: &mut PropContext) {
    let top = context.road_height.max(0.0) + context.random.between(42.0, 54.0);
    let yellow = matt(AMBER);
    mesh.block(Vec3::ZERO, vec3(5.0, top, 5.0), yellow);
    mesh.block(vec3(0.0, top - 6.0, -19.0), vec3(6.0, 8.0, 9.0), context.shadow);
    mesh.block(vec3(0.0, top - 8.0, 4.0), vec3(6.0, 5.0, 6.0), context.neon[1]);
    let apex = vec3(0.0, top + 16.0, 0.0);
    let jib = |z: f32| vec3(0.0, top, z);
    mesh.block(jib(22.0), vec3(3.0, 3.0, 88.0), yellow);
    for (from, to, thickness) in [
        (jib(0.0), apex, 2.2),
        (apex, jib(-20.0), 0.7),
        (apex, jib(58.0), 0.7),
        (jib(46.0), jib(46.0) - Vec3::Y * 13.0, 0.6),
    ] {
        mesh.beam(from, to, thickness, context.shadow);
    }
    mesh.block(jib(46.0) - Vec3::Y * 18.0, vec3(6.0, 5.5, 14.0), context.accent);
}

/// A radio telescope.
pub fn dish(mesh: &mut Mesh, context: &mut PropContext) {
    mesh.lathe(Vec3::ZERO, 6, &[(10.0, 0.0), (7.0, 7.0), (6.5, 9.0), (3.0, 28.0)], |band| {
        [context.structure, context.neon[0], context.structure][band]
    });
    mesh.part(rotation(Vec3::X, context.random.between(0.09, 0.16)), Vec3::Y * 27.0, |mesh| {
        let profile = [
            (0.0, -3.0),
            (14.0, 1.0),
            (25.0, 9.0),
            (22.0, 7.5),
            (13.0, 3.0),
            (2.0, 1.0),
            (0.5, 20.0),
            (2.0, 21.0),
            (0.0, 24.0),
        ];
        mesh.lathe(Vec3::ZERO, 12, &profile, |band| match band {
            2 => context.accent,
            0 | 5 => context.shadow,
            6.. => glowing(RED),
            _ => context.structure,
        });
    });
}

/// A solar panel.
pub fn solar(mesh: &mut Mesh, context: &mut PropContext) {
    mesh.beam(Vec3::NEG_Y * 3.0, Vec3::Y * 9.0, 1.4, context.structure);
    let corners = [(-10.0, -1.0), (10.0, -1.0), (10.0, 1.0), (-10.0, 1.0)];
    mesh.two_sided_face(
        &corners.map(|(x, up)| vec3(x, 9.6 + up * 4.0, -up * 3.5)),
        matt(WHITE * 1.2).with_image(SOLAR_CELLS),
    );
}

pub fn rocket(mesh: &mut Mesh, context: &mut PropContext) {
    let profile = [
        (6.0, 0.0),
        (8.5, 8.0),
        (8.5, 52.0),
        (8.5, 60.0),
        (6.5, 68.0),
        (6.5, 96.0),
        (6.5, 100.0),
        (4.5, 114.0),
        (0.0, 128.0),
    ];
    let paints = [
        context.shadow,
        context.structure,
        context.accent,
        context.shadow,
        context.structure,
        context.neon[0],
        context.structure,
        context.accent,
    ];
    mesh.lathe(Vec3::ZERO, 8, &profile, |band| paints[band]);
    mesh.mirrored(|mesh| {
        mesh.lathe(
            vec3(12.0, 0.0, 0.0),
            6,
            &[(4.5, 0.0), (3.8, 6.0), (3.8, 40.0), (0.0, 50.0)],
            |band| [context.shadow, context.structure, context.accent][band],
        );
    });
    mesh.block(vec3(0.0, 0.0, -17.0), vec3(7.0, 108.0, 7.0), context.accent);
    for height in [40.0, 70.0, 94.0] {
        mesh.beam(vec3(0.0, height, -15.0), vec3(0.0, height, -4.0), 2.5, context.shadow);
    }
}
