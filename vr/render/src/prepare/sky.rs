//! Closes a sky that is open below, and proves that it covers every direction, so that a frame needs no colour clear.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, U8Vec4, Vec2, Vec3};
use vr_commands::{Sides, Surface, Triangle, Vertex};

use super::Layers;

/// An arbitrary direction, unlikely to graze an edge.
const PROBE: DVec3 = DVec3::new(0.312_7, -0.871_3, 0.378_1);
/// An edge's colour is the mean of this many places along it.
const PLACES_ON_EDGE: u8 = 16;

/// Triangles that plug a sky's openings, to be drawn before it.
pub struct Lid {
    pub triangles: Vec<Triangle>,
    /// With the lid, the sky covers every pixel for an eye within this distance of its origin.
    pub closed_within: f32,
}

/// A position, as something that can be looked up.
type Key = [u32; 3];

/// An edge of an opening.
struct Rim {
    ends: [Vec3; 2],
    /// What the sky shows along it, from 0 to 255.
    colour: Vec3,
}

/// Joins every edge that an odd number of triangles share to one point far below. Every edge is then shared evenly,
/// so if one ray from the eye crosses the surface an odd number of times, all do.
pub fn close(sky: &[&Triangle], layers: &Layers) -> Lid {
    let dome = widest_piece(sky);
    let mut surface: Vec<[Vec3; 3]> = dome.iter().map(|triangle| positions(triangle)).collect();
    let depth = surface.iter().flatten().map(|corner| corner.length()).fold(0.0, f32::max);
    let plugs = plugs(&rims(&dome, layers), Vec3::Y * depth);
    surface.extend(plugs.iter().map(positions));
    if surface.iter().filter(|corners| probe_crosses(corners)).count() % 2 == 0 {
        return Lid { triangles: Vec::new(), closed_within: 0.0 };
    }
    let closed_within = if dome.iter().all(|triangle| is_opaque(triangle, layers)) {
        surface.iter().map(least_distance).fold(f32::INFINITY, f32::min)
    } else {
        0.0
    };
    Lid { triangles: plugs, closed_within }
}

fn rims(dome: &[&Triangle], layers: &Layers) -> Vec<Rim> {
    let mut open_edges = BTreeMap::new();
    for triangle in dome {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let ends = [triangle.corners[from], triangle.corners[to]];
            let mut edge = ends.map(|end| key(end.position));
            edge.sort_unstable();
            if edge[0] != edge[1] && open_edges.insert(edge, (triangle, ends)).is_some() {
                open_edges.remove(&edge);
            }
        }
    }
    let rim = |(triangle, ends): (&&Triangle, [Vertex; 2])| Rim {
        ends: ends.map(|end| end.position),
        colour: colour_along(triangle, ends, layers),
    };
    open_edges.into_values().map(rim).collect()
}

fn colour_along(triangle: &Triangle, [from, to]: [Vertex; 2], layers: &Layers) -> Vec3 {
    let levels = |colour| U8Vec4::from(colour).as_vec4().truncate();
    let shown = |place: u8| {
        let share = (f32::from(place) + 0.5) / f32::from(PLACES_ON_EDGE);
        let texel = layers.texel(triangle.texture, from.texel.lerp(to.texel, share));
        let tint = levels(from.colour).lerp(levels(to.colour), share);
        (levels(texel) * tint / 128.0).min(Vec3::splat(255.0))
    };
    (0..PLACES_ON_EDGE).map(shown).sum::<Vec3>() / f32::from(PLACES_ON_EDGE)
}

/// They begin in the colours of the rim, and meet in its mean colour.
fn plugs(rims: &[Rim], nadir: Vec3) -> Vec<Triangle> {
    let mut colours_at: BTreeMap<Key, Vec<Vec3>> = BTreeMap::new();
    for rim in rims {
        for point in rim.ends.into_iter().chain([nadir]) {
            colours_at.entry(key(point)).or_default().push(rim.colour);
        }
    }
    let mean = |colours: Vec<Vec3>| colours.iter().sum::<Vec3>() / colours.len() as f32;
    let colour_at: BTreeMap<Key, Vec3> =
        colours_at.into_iter().map(|(point, colours)| (point, mean(colours))).collect();
    let corner = |position: Vec3| Vertex {
        position,
        colour: colour_at[&key(position)].round().as_u8vec3().extend(u8::MAX).into(),
        ..Vertex::default()
    };
    let plug = |rim: &Rim| Triangle {
        corners: [rim.ends[0], rim.ends[1], nadir].map(corner),
        texture: None,
        surface: Surface::Sky,
        sides: Sides::Both,
    };
    rims.iter().map(plug).collect()
}

/// The connected triangles that cover the most directions: the dome, without its clouds and skyline, whose lids
/// would only be drawn over.
fn widest_piece<'a>(sky: &[&'a Triangle]) -> Vec<&'a Triangle> {
    let mut touching: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (index, triangle) in sky.iter().enumerate() {
        for corner in positions(triangle) {
            touching.entry(key(corner)).or_default().push(index);
        }
    }
    let mut pieces = Vec::new();
    while let Some((_, mut frontier)) = touching.pop_first() {
        let mut piece = BTreeSet::new();
        while let Some(index) = frontier.pop() {
            piece.insert(index);
            for corner in positions(sky[index]) {
                frontier.extend(touching.remove(&key(corner)).unwrap_or_default());
            }
        }
        pieces.push(piece.into_iter().map(|index| sky[index]).collect::<Vec<_>>());
    }
    let breadth = |piece: &Vec<&Triangle>| {
        piece.iter().map(|triangle| solid_angle(&positions(triangle))).sum::<f32>()
    };
    pieces.into_iter().max_by(|a, b| breadth(a).total_cmp(&breadth(b))).unwrap_or_default()
}

pub fn is_opaque(triangle: &Triangle, layers: &Layers) -> bool {
    let is_plain = |corner: &Vertex| corner.colour[3] == u8::MAX && corner.billboard == Vec2::ZERO;
    triangle.sides != Sides::Front
        && !layers.of(triangle.texture).has_holes
        && triangle.corners.iter().all(is_plain)
}

fn positions(triangle: &Triangle) -> [Vec3; 3] {
    triangle.corners.map(|corner| corner.position)
}

fn solid_angle(corners: &[Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(Vec3::normalize_or_zero);
    2.0 * a.dot(b.cross(c)).abs().atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}

/// Adding zero makes the two zeros one.
fn key(point: Vec3) -> Key {
    (point + 0.0).to_array().map(f32::to_bits)
}

fn probe_crosses(corners: &[Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let volume = a.dot(b.cross(c));
    [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(PROBE) * volume > 0.0)
}

/// No point of the triangle is nearer to the origin than this.
fn least_distance(corners: &[Vec3; 3]) -> f32 {
    let [a, b, c] = *corners;
    let to_plane = (b - a).cross(c - a).normalize_or_zero().dot(a).abs();
    let outward = (a + b + c).normalize_or_zero();
    to_plane.max(corners.iter().map(|corner| corner.dot(outward)).fold(f32::INFINITY, f32::min))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For the sides of an octahedron whose corners lie at these heights, and a cloud.
    fn lid_of(poles: &[f32]) -> Lid {
        let rim = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X];
        let dome = poles
            .iter()
            .flat_map(|&pole| rim.windows(2).map(move |pair| [pair[0], pair[1], Vec3::Y * pole]));
        let cloud =
            [Vec3::new(0.0, -0.4, 0.1), Vec3::new(0.1, -0.4, 0.0), Vec3::new(-0.1, -0.4, 0.0)];
        let corner = |position: Vec3| Vertex {
            position: position * 1000.0,
            colour: [u8::MAX; 4],
            ..Vertex::default()
        };
        let triangle = |corners: [Vec3; 3]| Triangle {
            corners: corners.map(corner),
            texture: None,
            surface: Surface::Sky,
            sides: Sides::Both,
        };
        let sky: Vec<Triangle> = dome.chain([cloud]).map(triangle).collect();
        close(&sky.iter().collect::<Vec<_>>(), &Layers::new(&[]).unwrap())
    }

    #[test]
    fn only_the_openings_of_the_dome_are_plugged() {
        for (poles, plugs) in [(&[-1.0, 1.0][..], 0), (&[-1.0], 4)] {
            let lid = lid_of(poles);
            assert_eq!((lid.triangles.len(), lid.closed_within.round()), (plugs, 577.0));
        }
    }

    #[test]
    fn a_sky_that_no_lid_can_close_says_so() {
        assert_eq!(lid_of(&[1.0]).closed_within, 0.0);
    }
}
