//! Proves that a sky covers every direction, so that a frame under it needs no colour clear.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use vr_commands::{Surface, Triangle, Vertex};

/// An arbitrary direction, unlikely to graze an edge.
const PROBE: DVec3 = DVec3::new(0.312_7, -0.871_3, 0.378_1);

/// Black triangles that plug a sky's openings, to be drawn before it.
pub struct Lid {
    pub triangles: Vec<Triangle>,
    /// With the lid, the sky is closed for an eye within this distance of its origin.
    pub closed_within: f32,
}

/// Joins every edge that an odd number of triangles share to one point far below. Every edge is then shared evenly,
/// so if one ray from the eye crosses the surface an odd number of times, all do.
pub fn close<'a>(opaque: impl Iterator<Item = &'a Triangle>) -> Lid {
    let mut surface = widest_piece(
        opaque.map(|triangle| triangle.corners.map(|corner| corner.position)).collect(),
    );
    let mut open_edges = BTreeSet::new();
    for corners in &surface {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let mut edge = [from, to].map(|corner| key(corners[corner]));
            edge.sort_unstable();
            if edge[0] != edge[1] && !open_edges.insert(edge) {
                open_edges.remove(&edge);
            }
        }
    }
    let nadir =
        Vec3::Y * surface.iter().flatten().map(|corner| corner.length()).fold(0.0, f32::max);
    let point = |bits: [u32; 3]| Vec3::from_array(bits.map(f32::from_bits));
    let plugs: Vec<[Vec3; 3]> =
        open_edges.into_iter().map(|[from, to]| [point(from), point(to), nadir]).collect();
    surface.extend(&plugs);
    if surface.iter().filter(|corners| probe_crosses(corners)).count() % 2 == 0 {
        return Lid { triangles: Vec::new(), closed_within: 0.0 };
    }
    let black = |position| Vertex { position, colour: [0, 0, 0, u8::MAX], ..Vertex::default() };
    let plug = |corners: [Vec3; 3]| Triangle {
        corners: corners.map(black),
        texture: None,
        surface: Surface::Sky,
        two_sided: true,
    };
    let closed_within = surface.iter().map(least_distance).fold(f32::INFINITY, f32::min);
    Lid { triangles: plugs.into_iter().map(plug).collect(), closed_within }
}

/// The connected triangles that cover the most directions: the dome, without its clouds and skyline, whose lids
/// would only be painted over.
fn widest_piece(triangles: Vec<[Vec3; 3]>) -> Vec<[Vec3; 3]> {
    let mut touching: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, corners) in triangles.iter().enumerate() {
        corners.iter().for_each(|&corner| touching.entry(key(corner)).or_default().push(index));
    }
    let mut pieces = Vec::new();
    while let Some((_, mut frontier)) = touching.pop_first() {
        let mut piece = BTreeSet::new();
        while let Some(index) = frontier.pop() {
            piece.insert(index);
            frontier.extend(
                triangles[index]
                    .iter()
                    .filter_map(|&corner| touching.remove(&key(corner)))
                    .flatten(),
            );
        }
        pieces.push(piece.into_iter().map(|index| triangles[index]).collect::<Vec<_>>());
    }
    let breadth = |piece: &Vec<[Vec3; 3]>| piece.iter().map(solid_angle).sum::<f32>();
    pieces.into_iter().max_by(|a, b| breadth(a).total_cmp(&breadth(b))).unwrap_or_default()
}

fn solid_angle(corners: &[Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(Vec3::normalize_or_zero);
    2.0 * a.dot(b.cross(c)).abs().atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}

/// Adding zero makes the two zeros one.
fn key(point: Vec3) -> [u32; 3] {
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

    /// The faces of an octahedron whose corners lie at these heights, and a cloud.
    fn sky(poles: &[f32]) -> Vec<Triangle> {
        let rim = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X];
        let dome = poles
            .iter()
            .flat_map(|&pole| rim.windows(2).map(move |pair| [pair[0], pair[1], Vec3::Y * pole]));
        let cloud =
            [Vec3::new(0.0, -0.4, 0.1), Vec3::new(0.1, -0.4, 0.0), Vec3::new(-0.1, -0.4, 0.0)];
        let corner = |position: Vec3| Vertex { position: position * 1000.0, ..Vertex::default() };
        let triangle = |corners: [Vec3; 3]| Triangle {
            corners: corners.map(corner),
            texture: None,
            surface: Surface::Sky,
            two_sided: true,
        };
        dome.chain([cloud]).map(triangle).collect()
    }

    #[test]
    fn only_the_openings_of_the_dome_are_plugged() {
        for (poles, plugs) in [(&[-1.0, 1.0][..], 0), (&[-1.0], 4)] {
            let lid = close(sky(poles).iter());
            assert_eq!((lid.triangles.len(), lid.closed_within.round()), (plugs, 577.0));
        }
    }

    #[test]
    fn a_sky_that_no_lid_can_close_says_so() {
        assert_eq!(close(sky(&[1.0]).iter()).closed_within, 0.0);
    }
}
