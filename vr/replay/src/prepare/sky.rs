//! Proves that a sky covers every direction, so that a frame under it needs no colour clear.

use std::collections::BTreeSet;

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
    let mut surface: Vec<[Vec3; 3]> =
        opaque.map(|triangle| triangle.corners.map(|corner| corner.position)).collect();
    let mut open_edges = BTreeSet::new();
    for corners in &surface {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let mut edge =
                [from, to].map(|corner| (corners[corner] + 0.0).to_array().map(f32::to_bits));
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
