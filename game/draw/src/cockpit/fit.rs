//! Finds the seat in any hull, and cuts the cabin out of it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use vr_commands::{Mesh, Surface, Triangle, Vertex};

use super::cabin::{CUT_BACK, CUT_FRONT, CUT_SIDE, FLOOR, LINING, WALL_TOP};
use super::shapes::{Shapes, in_metres, in_units};
use crate::meshing::move_by;

const EYE_ABOVE_DECK: f32 = 0.2;
/// The eye also has to see over whatever lies between it and the nose.
const EYE_ABOVE_NOSE: f32 = 0.12;
const SAMPLE_EVERY: f32 = 0.1;
const LONGEST_NOSE: f32 = 12.0;
/// A hull with less than this ahead of the seat is no ship to sit in.
const SHORTEST_NOSE: f32 = 1.0;
const ON_THE_PLANE: f32 = 1e-3;

/// The cut's sides and floor: a point is inside when its product with each normal is under the limit.
const CUT: [(Vec3, f32); 5] = [
    (Vec3::X, CUT_SIDE),
    (Vec3::NEG_X, CUT_SIDE),
    (Vec3::Z, CUT_FRONT),
    (Vec3::NEG_Z, -CUT_BACK),
    (Vec3::NEG_Y, -FLOOR),
];

/// Where a cabin goes in one hull.
pub struct Fit {
    /// In ship space.
    pub eye: Vec3,
    /// Relative to the eye.
    pub hull: Mesh,
}

/// `None` if the hull has no place for a cabin.
pub fn fit(hull: &Mesh) -> Option<Fit> {
    let solid = hull.triangles.iter().filter(|triangle| triangle.surface == Surface::Solid);
    let skin: Vec<[Vec3; 3]> =
        solid.map(|triangle| triangle.corners.map(|corner| in_metres(corner.position))).collect();
    let highest = |from: f32, to: f32| {
        let stations = (0..=((to - from) / SAMPLE_EVERY) as usize)
            .map(|step| from + step as f32 * SAMPLE_EVERY);
        let places =
            stations.flat_map(|forward| [-0.1, 0.0, 0.1].map(|right| Vec2::new(right, forward)));
        places
            .flat_map(|place| skin.iter().filter_map(move |triangle| height_at(triangle, place)))
            .reduce(f32::max)
    };
    let height = (highest(0.0, CUT_FRONT)? + EYE_ABOVE_DECK)
        .max(highest(SHORTEST_NOSE, LONGEST_NOSE)? + EYE_ABOVE_NOSE);
    let eye = in_units(Vec3::Y * height);

    let mut whole = hull.clone();
    move_by(&mut whole, -eye);
    let mut shapes = Shapes::default();
    for triangle in &whole.triangles {
        cut(triangle, &mut shapes);
    }
    Some(Fit { eye, hull: shapes.mesh })
}

fn height_at(&[a, b, c]: &[Vec3; 3], place: Vec2) -> Option<f32> {
    let share = |from: Vec3, to: Vec3| (from.xz() - place).perp_dot(to.xz() - place);
    let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
    let shares = shares / shares.element_sum();
    shares.cmpge(Vec3::ZERO).all().then(|| shares.dot(Vec3::new(a.y, b.y, c.y)))
}

/// Keeps what lies outside the cut, and lines the wound wherever it rises above the cabin's walls.
fn cut(triangle: &Triangle, shapes: &mut Shapes) {
    let mut inside = triangle.corners.to_vec();
    let mut outside = Vec::new();
    for (normal, limit) in CUT {
        let beyond = |vertex: &Vertex| in_metres(vertex.position).dot(normal) - limit;
        outside.push(part_where(&inside, beyond));
        inside = part_where(&inside, |vertex| -beyond(vertex));
    }
    if inside.len() < 3 {
        return shapes.mesh.triangles.push(*triangle);
    }
    for piece in outside.iter().filter(|piece| piece.len() >= 3) {
        shapes.mesh.triangles.extend(
            piece[1..]
                .windows(2)
                .map(|pair| Triangle { corners: [piece[0], pair[0], pair[1]], ..*triangle }),
        );
    }
    for (index, corner) in inside.iter().enumerate() {
        let ends = [corner, &inside[(index + 1) % inside.len()]].map(|end| in_metres(end.position));
        let is_on = |&(normal, limit): &(Vec3, f32)| {
            ends.iter().all(|end| (end.dot(normal) - limit).abs() < ON_THE_PLANE)
        };
        if CUT.iter().any(is_on) && ends.iter().any(|end| end.y > WALL_TOP) {
            let [from, to] = ends;
            let foot = from.y.min(to.y).min(WALL_TOP);
            shapes.sheet(&[from, to, to.with_y(foot), from.with_y(foot)], LINING);
        }
    }
}

/// The part of a convex polygon where `measure` is positive.
fn part_where(polygon: &[Vertex], measure: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut part = Vec::new();
    for (index, from) in polygon.iter().enumerate() {
        let to = &polygon[(index + 1) % polygon.len()];
        let here = measure(from);
        let there = measure(to);
        if here > 0.0 {
            part.push(*from);
        }
        if (here > 0.0) != (there > 0.0) {
            let share = here / (here - there);
            let channel = |index: usize| {
                (f32::from(from.colour[index]) * (1.0 - share)
                    + f32::from(to.colour[index]) * share)
                    .round() as u8
            };
            part.push(Vertex {
                position: from.position.lerp(to.position, share),
                texel: from.texel.lerp(to.texel, share),
                colour: std::array::from_fn(channel),
                ..Vertex::default()
            });
        }
    }
    part
}
