//! The displays: each shows its part of the face sheet from a housing that faces the eye.

use glam::{Vec2, Vec3};
use vr_commands::{Mesh, NEUTRAL, Rect, Sides, Surface, Triangle, Vertex};

use super::cabin::{CARBON, METAL, RUBBER};
use super::faces;
use super::shapes::{Paint, Plane, Shapes, in_units, on};
use super::trim::Trim;

const POD: Vec2 = Vec2::new(0.28, 0.16);
const WEAPON_CENTRE: Vec3 = Vec3::new(0.0, -0.405, 0.555);
const WEAPON: Vec2 = Vec2::splat(0.07);
const REAR_VIEW_CENTRE: Vec3 = Vec3::new(0.0, -0.3, 0.58);
const REAR_VIEW: Vec2 = Vec2::new(0.165, 0.055);
const BEZEL: f32 = 0.009;

/// The displays that every cockpit has.
pub fn add_main(shapes: &mut Shapes, trim: Trim) {
    for (side, area) in [(-1.0, faces::LEFT), (1.0, faces::RIGHT)] {
        let centre = on(side, 0.22, -0.335, 0.47);
        display(shapes, centre, POD, area, Paint::Matt(trim.main));
        shapes.bar(
            &[centre + Vec3::new(0.0, -0.04, 0.03), centre + Vec3::new(0.0, -0.13, 0.04)],
            0.022,
            METAL,
        );
    }
    display(shapes, WEAPON_CENTRE, WEAPON, faces::WEAPON, Paint::Matt(trim.accent));
}

pub fn rear_view() -> Mesh {
    let mut shapes = Shapes::default();
    // Swapped left for right, as in a mirror.
    let Rect { min, max } = faces::REAR_VIEW;
    display(
        &mut shapes,
        REAR_VIEW_CENTRE,
        REAR_VIEW,
        Rect { min: min.with_x(max.x), max: max.with_x(min.x) },
        METAL,
    );
    shapes.mesh
}

fn display(shapes: &mut Shapes, centre: Vec3, size: Vec2, area: Rect, rim: Paint) {
    let plane = Plane::facing_eye(centre);
    // Two texels in from the edge, beyond the reach of the neighbouring faces' mipmaps.
    let inset = area.size().signum().as_vec2() * 2.0;
    let min = area.min.as_vec2() + inset;
    let max = area.max.as_vec2() - inset;
    let texels = [min, min.with_x(max.x), max, min.with_y(max.y)];
    let points = plane.rectangle(Vec2::ZERO, size, 0.0);
    let corner = |index: usize| Vertex {
        position: in_units(points[index]),
        texel: texels[index],
        colour: NEUTRAL,
        ..Vertex::default()
    };
    for corners in [[0, 3, 1], [1, 3, 2]] {
        shapes.mesh.triangles.push(Triangle {
            corners: corners.map(corner),
            texture: None,
            surface: Surface::Instruments,
            sides: Sides::Front,
        });
    }
    // Outwards from the screen's edge: margin, cut of the corners, and height.
    let rings = [
        (0.0, 0.0, 0.0),
        (0.003, 0.003, 0.003),
        (0.006, 0.006, 0.003),
        (BEZEL, 0.009, -0.003),
        (BEZEL, 0.009, -0.025),
        (-0.015, 0.009, -0.045),
    ];
    let rings = rings.map(|(margin, cut, height)| plane.ring(size + 2.0 * margin, cut, height));
    let closed = |ring: [Vec3; 8]| std::array::from_fn::<_, 9, _>(|corner| ring[corner % 8]);
    for (pair, paint) in rings.windows(2).zip([RUBBER, rim, CARBON, CARBON, CARBON]) {
        shapes.skin(&[closed(pair[0]), closed(pair[1])], |_| paint);
    }
    shapes.polygon(&rings[rings.len() - 1], -plane.out, CARBON, false);
}
