//! The shapes that everything is built from.

use super::{Mesh, Paint};
use crate::maths::{at_height, facing, polygon};
use glam::{Vec2, Vec3, vec2, vec3};

impl Mesh {
    /// Joins rings of equally many points, facing outwards. `paint` gets the numbers of the ring and the side.
    pub fn skin(&mut self, rings: &[Vec<Vec3>], mut paint: impl FnMut(usize, usize) -> Paint) {
        let quad = |pair: &[Vec<Vec3>], side: usize| {
            let next = (side + 1) % pair[0].len();
            [pair[0][side], pair[0][next], pair[1][next], pair[1][side]]
        };
        let outwardness = |pair: &[Vec<Vec3>]| -> f32 {
            let axis = (middle(&pair[0]) + middle(&pair[1])) / 2.0;
            let lean = |q: [Vec3; 4]| (q[2] - q[0]).cross(q[3] - q[1]).dot(middle(&q) - axis);
            (0..pair[0].len()).map(|side| lean(quad(pair, side))).sum()
        };
        let inside_out = rings.windows(2).map(outwardness).sum::<f32>() < 0.0;
        for (ring, pair) in rings.windows(2).enumerate() {
            for side in 0..pair[0].len() {
                let [a, b, c, d] = quad(pair, side);
                self.face(&if inside_out { [b, a, d, c] } else { [a, b, c, d] }, paint(ring, side));
            }
        }
    }

    /// Adds a convex polygon that faces away from `inside`.
    pub fn cap(&mut self, ring: &[Vec3], inside: Vec3, paint: Paint) {
        let area: Vec3 =
            ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum();
        let mut points = ring.to_vec();
        if area.dot(ring[0] - inside) < 0.0 {
            points.reverse();
        }
        self.face(&points, paint);
    }

    /// A closed solid between two convex ends.
    pub fn slab(&mut self, ends: [Vec<Vec3>; 2], faces: Paint, edges: Paint) {
        self.skin(&ends, |_, _| edges);
        self.cap(&ends[0], middle(&ends[1]), faces);
        self.cap(&ends[1], middle(&ends[0]), faces);
    }

    /// A convex outline in x and y, made solid from one z to another.
    pub fn prism(&mut self, outline: &[Vec2], depths: [f32; 2], faces: Paint, edges: Paint) {
        self.slab(
            depths.map(|z| outline.iter().map(|point| point.extend(z)).collect()),
            faces,
            edges,
        );
    }

    /// An upright shape turned from pairs of radius and height. `paint` gets the number of the band.
    pub fn lathe(
        &mut self,
        base: Vec3,
        sides: usize,
        profile: &[(f32, f32)],
        mut paint: impl FnMut(usize) -> Paint,
    ) {
        let ring = |&(radius, height): &(f32, f32)| {
            polygon(Vec2::ZERO, radius, sides)
                .into_iter()
                .map(|place| base + at_height(place, height))
                .collect()
        };
        self.skin(&profile.iter().map(ring).collect::<Vec<_>>(), |band, _| paint(band));
    }

    /// A box that stands on `base`.
    pub fn block(&mut self, base: Vec3, size: Vec3, paint: Paint) {
        self.slab(
            [0.0, size.y].map(|height| rectangle(base + Vec3::Y * height, size.x, size.z)),
            paint,
            paint,
        );
    }

    /// An open-ended square bar.
    pub fn beam(&mut self, from: Vec3, to: Vec3, thickness: f32, paint: Paint) {
        self.tube(&[from, to], 4, |_| thickness * 0.707, |_, _| paint);
    }

    /// An open-ended pipe with a radius at each point, along a path in one upright plane.
    pub fn tube(
        &mut self,
        path: &[Vec3],
        sides: usize,
        mut radius: impl FnMut(usize) -> f32,
        paint: impl FnMut(usize, usize) -> Paint,
    ) {
        let last = path.len() - 1;
        let closed = path[0].distance(path[last]) < 1e-3;
        let across = facing(path[last.div_ceil(2)] - path[0]).x_axis;
        let ring = |index: usize| {
            let ends = closed && (index == 0 || index == last);
            let (before, after) =
                if ends { (last - 1, 1) } else { (index.saturating_sub(1), last.min(index + 1)) };
            let up = across.cross(path[after] - path[before]).normalize_or(Vec3::Y);
            let outline = polygon(Vec2::ZERO, radius(index), sides);
            outline.into_iter().map(|point| path[index] + across * point.x + up * point.y).collect()
        };
        self.skin(&(0..=last).map(ring).collect::<Vec<_>>(), paint);
    }

    /// A rectangle that faces +z.
    pub fn panel(&mut self, centre: Vec3, width: f32, height: f32, paint: Paint) {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        self.face(&corners.map(|(x, y)| centre + vec3(x * width, y * height, 0.0)), paint);
    }

    /// A ball, or an egg if `size` differs by axis. `paint` gets the numbers of the band, from below, and the side.
    pub fn ball(
        &mut self,
        centre: Vec3,
        size: Vec3,
        sides: usize,
        paint: impl FnMut(usize, usize) -> Paint,
    ) {
        let bands = sides.div_ceil(2);
        let ring = |band: usize| {
            let Vec2 { x: height, y: radius } =
                crate::maths::circle(band as f32 / bands as f32 / 2.0);
            let outline = polygon(Vec2::ZERO, if band == bands { 0.0 } else { radius }, sides);
            outline.into_iter().map(|place| centre + at_height(place, -height) * size).collect()
        };
        self.skin(&(0..=bands).map(ring).collect::<Vec<_>>(), paint);
    }
}

/// The corners of a level rectangle.
pub fn rectangle(centre: Vec3, width: f32, depth: f32) -> Vec<Vec3> {
    [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
        .map(|(x, z)| centre + at_height(vec2(x * width, z * depth), 0.0))
        .into()
}

fn middle(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}
