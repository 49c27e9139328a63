//! Places where people live.

use super::PropContext;
use crate::circuit::signs::{BANNERS, FACADES, HOARDINGS};
use crate::colour::{AMBER, RED, WHITE, rgb};
use crate::maths::{at_height, circle, polygon, rotation};
use crate::mesh::{Mesh, glowing, matt, prelit, rectangle};
use glam::{Vec2, Vec3, vec3};

/// The height that one picture of windows covers.
const STOREYS_METRES: f32 = 58.0;

pub fn tower(mesh: &mut Mesh, context: &mut PropContext) {
    let mut width = context.random.between(28.0, 42.0);
    let mut depth = context.random.between(26.0, 38.0);
    let windows = prelit(context.any_image(FACADES));
    let neon = context.any_neon();
    let tiers = 1 + (context.road_height / 45.0) as usize + context.random.below(3);
    let mut floor = -6.0;
    for tier in 0..tiers {
        let first = mesh.facets.len();
        let roof = floor + STOREYS_METRES * context.random.between(0.85, 1.1);
        let ring =
            |height: f32, extra: f32| rectangle(Vec3::Y * height, width + extra, depth + extra);
        mesh.skin(&[ring(floor, 0.0), ring(roof, 0.0)], |_, _| windows);
        for corner in mesh.facets[first..]
            .iter_mut()
            .flat_map(|facet| &mut facet.corners)
            .filter(|corner| corner.point.y < 0.0)
        {
            corner.colour += neon.colour * 0.9;
        }
        if tier + 1 == tiers || context.random.chance(0.5) {
            mesh.skin(&[ring(roof - 1.6, 0.8), ring(roof, 0.8)], |_, _| neon);
        }
        mesh.face(&ring(roof, 0.8), context.shadow);
        if (floor..roof).contains(&(context.road_height + 24.0)) {
            signs(mesh, context, vec3(width, (floor + roof) / 2.0, depth));
        }
        let setback = context.random.pick(&[1.0, 0.85, 0.7]);
        floor = roof;
        width *= setback;
        depth *= setback;
    }
    if context.random.chance(0.4) {
        mesh.lathe(Vec3::Y * floor, 3, &[(2.0, 0.0), (0.5, 26.0), (0.0, 34.0)], |band| {
            [context.shadow, glowing(RED)][band]
        });
    }
}

/// A hoarding on one side of a tier of this width, middle height and depth, and a banner on the next.
fn signs(mesh: &mut Mesh, context: &mut PropContext, tier: Vec3) {
    for quarter in 0..4 {
        let (width, depth) = if quarter % 2 == 0 { (tier.x, tier.z) } else { (tier.z, tier.x) };
        mesh.part(rotation(Vec3::Y, quarter as f32 / 4.0), Vec3::Y * tier.y, |mesh| match context
            .random
            .below(4)
        {
            0 => mesh.panel(
                vec3(0.0, 8.0, depth / 2.0 + 0.6),
                width,
                width / 4.0,
                glowing(WHITE).with_image(context.any_image(HOARDINGS)),
            ),
            1 => mesh.panel(
                vec3(width * 0.25, 0.0, depth / 2.0 + 0.6),
                11.0,
                44.0,
                glowing(WHITE).with_image(context.any_image(BANNERS)),
            ),
            _ => {}
        });
    }
}

pub fn hotel(mesh: &mut Mesh, context: &mut PropContext) {
    let floors = 4 + context.random.below(4);
    let mut profile = Vec::new();
    for floor in 0..floors {
        let radius = 25.0 - 15.0 * floor as f32 / floors as f32;
        let height = floor as f32 * 10.0;
        profile.extend([
            (radius - 4.0, height),
            (radius - 4.0, height + 5.5),
            (radius, height + 8.0),
        ]);
    }
    let roof = floors as f32 * 10.0;
    profile.extend([(5.0, roof), (1.0, roof + 5.0), (0.0, roof + 24.0)]);
    let glass = glowing(context.neon[0].colour.lerp(context.shadow.colour, 0.5));
    mesh.lathe(Vec3::ZERO, 8, &profile, |band| match band % 3 {
        _ if band >= floors * 3 => context.accent,
        0 => glass,
        _ => context.structure,
    });
}

pub fn lighthouse(mesh: &mut Mesh, context: &mut PropContext) {
    let shaft = (0..=5).map(|band| (9.0 - band as f32 * 0.8, band as f32 * 12.0));
    let profile: Vec<_> =
        shaft.chain([(8.0, 62.0), (4.0, 63.0), (4.0, 70.0), (6.0, 70.5), (0.0, 77.0)]).collect();
    mesh.lathe(Vec3::ZERO, 8, &profile, |band| match band {
        7 => glowing(rgb(0xfff2b0)),
        5 | 6 | 8 => context.shadow,
        _ => [context.structure, context.accent][band % 2],
    });
}

pub fn yacht(mesh: &mut Mesh, context: &mut PropContext) {
    let outline = |height: f32, size: f32| {
        [(-2.4, 8.0), (2.4, 8.0), (2.8, -1.0), (0.0, -11.0), (-2.8, -1.0)]
            .map(|(x, z)| vec3(x * size, height, z * size))
            .into()
    };
    mesh.slab([outline(-0.5, 0.7), outline(2.0, 1.0)], matt(rgb(0xd8b080)), context.structure);
    mesh.two_sided_face(
        &[vec3(0.0, 2.0, -2.0), vec3(3.0, 3.5, 8.0), vec3(0.0, 26.0, -1.0)],
        context.structure,
    );
    mesh.two_sided_face(
        &[vec3(0.0, 2.0, -11.0), vec3(3.0, 3.5, -3.0), vec3(0.0, 22.0, -1.2)],
        context.random.pick(&[context.accent, matt(AMBER)]),
    );
}

pub fn pagoda(mesh: &mut Mesh, context: &mut PropContext) {
    let floors = 3 + context.random.below(3);
    for floor in 0..floors {
        let radius = 13.0 - floor as f32 * 1.7;
        let profile = [
            (radius, 0.0),
            (radius, 2.5),
            (radius, 5.5),
            (radius + 9.0, 7.8),
            (radius + 2.5, 8.6),
            (radius - 1.7, 11.0),
        ];
        let paints = [
            context.accent,
            glowing(context.neon[1].colour.lerp(WHITE, 0.4)),
            context.accent,
            context.shadow,
            context.shadow,
        ];
        mesh.lathe(Vec3::Y * (floor as f32 * 11.0), 4, &profile, |band| paints[band]);
    }
    let top = 13.0 - floors as f32 * 1.7;
    mesh.lathe(
        Vec3::Y * (floors as f32 * 11.0),
        4,
        &[(top, 0.0), (1.0, 4.0), (0.0, 18.0)],
        |band| [context.shadow, matt(AMBER)][band],
    );
}

pub fn dome(mesh: &mut Mesh, context: &mut PropContext) {
    let neon = context.any_neon();
    mesh.lathe(Vec3::ZERO, 10, &[(26.0, 0.0), (26.0, 4.0), (25.0, 6.0), (25.0, 8.0)], |band| {
        [context.accent, neon, context.shadow][band]
    });
    let ring = |band: usize| {
        let slope = circle(band as f32 / 16.0);
        polygon(Vec2::ZERO, 25.0 * slope.x, 10)
            .into_iter()
            .map(|place| at_height(place, 8.0 + 22.0 * slope.y))
            .collect()
    };
    let glass = glowing(neon.colour * 0.6);
    mesh.skin(&(0..=4).map(ring).collect::<Vec<_>>(), |band, side| {
        if band == 1 && side % 2 == 0 { glass } else { context.structure }
    });
    mesh.lamp(Vec3::Y * 8.0, neon.colour * 0.7, 75.0);
}
