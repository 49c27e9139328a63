//! Builds small shaded solids. Points are in metres, as right, up and forward.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use vr_commands::{Mesh, Rgba, Sides, Surface, Triangle, Vertex};

/// The cockpit is part of the ship, so it keeps this scale whatever `world_scale` is.
pub const UNITS_PER_METRE: f32 = 88.0;
/// Towards the light, which is baked in.
const LIGHT: Vec3 = Vec3::new(-0.3, 0.9, -0.316);
/// Light falls off between these heights, down into the cabin.
const SHADE_BETWEEN: [f32; 2] = [-1.15, -0.2];

/// A colour, either shaded or giving its own light.
#[derive(Clone, Copy)]
pub enum Paint {
    Matt(Vec3),
    /// Gives its own light.
    Glow(Vec3),
}

/// Builds a mesh from simple solids, in metres.
#[derive(Default)]
pub struct Shapes {
    pub mesh: Mesh,
}

pub fn in_units(metres: Vec3) -> Vec3 {
    metres * Vec3::new(UNITS_PER_METRE, -UNITS_PER_METRE, UNITS_PER_METRE)
}

pub fn in_metres(units: Vec3) -> Vec3 {
    units / Vec3::new(UNITS_PER_METRE, -UNITS_PER_METRE, UNITS_PER_METRE)
}

/// A point on the right, or for a `side` of -1 its twin on the left.
pub fn on(side: f32, right: f32, up: f32, forward: f32) -> Vec3 {
    Vec3::new(side * right, up, forward)
}

impl Shapes {
    /// A convex polygon that is seen from both sides, and lit as the eye sees it.
    pub fn sheet(&mut self, corners: &[Vec3], paint: Paint) {
        self.polygon(corners, -corners[0], paint, true);
    }

    /// Sheets between neighbouring rows of points. `paint` gets the number of the strip along each row.
    pub fn skin<const N: usize>(&mut self, rows: &[[Vec3; N]], paint: impl Fn(usize) -> Paint) {
        for (pair, strip) in
            rows.windows(2).flat_map(|pair| (0..N - 1).map(move |strip| (pair, strip)))
        {
            self.sheet(
                &[pair[0][strip], pair[0][strip + 1], pair[1][strip + 1], pair[1][strip]],
                paint(strip),
            );
        }
    }

    /// A closed solid through rings of points. `paint` gets the number of the band between two rings.
    pub fn loft<const N: usize>(&mut self, rings: &[[Vec3; N]], paint: impl Fn(usize) -> Paint) {
        let middle = |ring: &[Vec3; N]| ring.iter().sum::<Vec3>() / N as f32;
        let last = rings.len() - 1;
        self.polygon(&rings[0], middle(&rings[0]) - middle(&rings[1]), paint(0), false);
        for (band, pair) in rings.windows(2).enumerate() {
            let axis = middle(&pair[0]).midpoint(middle(&pair[1]));
            for (this, next) in (0..N).map(|corner| (corner, (corner + 1) % N)) {
                let quad = [pair[0][this], pair[0][next], pair[1][next], pair[1][this]];
                self.polygon(&quad, quad[0].midpoint(quad[2]) - axis, paint(band), false);
            }
        }
        self.polygon(
            &rings[last],
            middle(&rings[last]) - middle(&rings[last - 1]),
            paint(last - 1),
            false,
        );
    }

    /// A six-sided rod through `joints`, each a point and a radius.
    pub fn rod(&mut self, joints: &[(Vec3, f32)], paint: impl Fn(usize) -> Paint) {
        let mut across = (joints[1].0 - joints[0].0).normalize().any_orthonormal_vector();
        let rings: Vec<[Vec3; 6]> = (0..joints.len())
            .map(|index| {
                let along = (joints[(index + 1).min(joints.len() - 1)].0
                    - joints[index.saturating_sub(1)].0)
                    .normalize();
                across = across.reject_from(along).normalize();
                let (centre, radius) = joints[index];
                std::array::from_fn(|corner| {
                    centre + across.rotate_axis(along, TAU * corner as f32 / 6.0) * radius
                })
            })
            .collect();
        self.loft(&rings, paint);
    }

    /// A rod of one thickness along `path`.
    pub fn bar(&mut self, path: &[Vec3], radius: f32, paint: Paint) {
        self.rod(&path.iter().map(|&point| (point, radius)).collect::<Vec<_>>(), |_| paint);
    }

    /// A box with its edges cut off.
    pub fn block(&mut self, centre: Vec3, size: Vec3, bevel: f32, paint: Paint) {
        let slab = Plane { centre, across: Vec3::X, up: Vec3::Z, out: Vec3::Y };
        let plan = Vec2::new(size.x, size.z);
        let top = size.y / 2.0;
        let rings = [(top, bevel), (top - bevel, 0.0), (bevel - top, 0.0), (-top, bevel)];
        self.loft(
            &rings.map(|(height, inset)| slab.ring(plan - 2.0 * inset, bevel, height)),
            |_| paint,
        );
    }

    /// Adds a convex polygon whose front is towards `outward`.
    pub fn polygon(&mut self, corners: &[Vec3], outward: Vec3, paint: Paint, two_sided: bool) {
        let area: Vec3 =
            corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let is_reversed = area.dot(outward) < 0.0;
        let normal = (if is_reversed { -area } else { area }).normalize_or_zero();
        let vertex = |point: Vec3| Vertex {
            position: in_units(point),
            colour: paint.at(point, normal),
            ..Vertex::default()
        };

        for pair in corners[1..].windows(2) {
            // Turning up into down mirrors the winding.
            let fan = if is_reversed {
                [corners[0], pair[0], pair[1]]
            } else {
                [corners[0], pair[1], pair[0]]
            };
            self.mesh.triangles.push(Triangle {
                corners: fan.map(vertex),
                texture: None,
                surface: Surface::Solid,
                sides: if two_sided { Sides::Both } else { Sides::Front },
            });
        }
    }
}

impl Paint {
    fn at(self, point: Vec3, normal: Vec3) -> Rgba {
        let colour = match self {
            Self::Glow(colour) => colour,
            Self::Matt(colour) => {
                let [dark, bright] = SHADE_BETWEEN;
                let depth = ((point.y - dark) / (bright - dark)).clamp(0.0, 1.0);
                colour * (0.72 + 0.38 * normal.dot(LIGHT)) * (0.25 + 0.75 * depth)
            }
        };
        colour.extend(255.0).as_u8vec4().into()
    }
}

/// Somewhere to lay things out flat.
#[derive(Clone, Copy)]
pub struct Plane {
    pub centre: Vec3,
    pub across: Vec3,
    pub up: Vec3,
    pub out: Vec3,
}

impl Plane {
    /// Upright, and square to the eye.
    pub fn facing_eye(centre: Vec3) -> Self {
        let out = -centre.normalize();
        let across = Vec3::new(-out.z, 0.0, out.x).normalize();
        Self { centre, across, up: across.cross(out), out }
    }

    /// At `place` on the plane, and `height` out from it.
    pub fn point(&self, place: Vec2, height: f32) -> Vec3 {
        self.centre + self.across * place.x + self.up * place.y + self.out * height
    }

    /// Top left, top right, bottom right and bottom left.
    pub fn rectangle(&self, centre: Vec2, size: Vec2, height: f32) -> [Vec3; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|corner| self.point(centre + Vec2::from(corner) * size, height))
    }

    /// A rectangle with its corners cut off.
    pub fn ring(&self, size: Vec2, cut: f32, height: f32) -> [Vec3; 8] {
        let Vec2 { x, y } = size / 2.0;
        let Vec2 { x: near_x, y: near_y } = size / 2.0 - cut;
        [
            (-near_x, y),
            (near_x, y),
            (x, near_y),
            (x, -near_y),
            (near_x, -y),
            (-near_x, -y),
            (-x, -near_y),
            (-x, near_y),
        ]
        .map(|corner| self.point(corner.into(), height))
    }
}
