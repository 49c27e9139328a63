//! The four hull shapes. A ship is about 8.6 m long, with its deck 0.68 m above the origin at the seat.

use super::ships::PANEL_IMAGE;
use crate::colour::{CYAN, INK, STEEL, WHITE, rgb};
use crate::maths::polygon;
use crate::mesh::{Finish, Mesh, Paint, glowing, matt};
use glam::{Vec2, Vec3, vec2, vec3};

/// The sides of a fuselage, going round from the spine.
const SPINE: usize = 0;
const SHOULDERS: [usize; 2] = [1, 7];
const FLANKS: [usize; 2] = [2, 6];

/// A cut across a fuselage: z, x of its middle, half its width, and the y of its top and its bottom.
type Station = [f32; 5];

/// A hull being built, and the paints of its livery.
pub(super) struct HullBuilder {
    pub mesh: Mesh,
    pub body: Paint,
    pub stripe: Paint,
    pub trim: Paint,
    pub number: Paint,
    pub emblem: Paint,
}

impl HullBuilder {
    pub fn dart(&mut self) {
        self.fuselage(
            &[
                [-4.9, 0.0, 0.03, -0.05, -0.1],
                [-3.7, 0.0, 0.28, 0.15, -0.22],
                [-1.7, 0.0, 0.52, 0.42, -0.34],
            ],
            0.78,
            3.0,
        );
        self.engine(vec3(0.0, 0.25, 3.0), 0.56);
        self.both_sides(|hull| {
            hull.wing(&[
                [0.5, 0.08, -1.9, 3.0],
                [1.1, 0.0, 0.4, 3.1],
                [2.05, -0.12, 2.1, 3.3],
                [2.35, -0.16, 2.6, 3.5],
            ]);
            hull.wing(&[[2.35, -0.2, 2.3, 3.5], [2.5, 0.25, 3.0, 3.7], [2.55, 0.5, 3.4, 3.8]]);
            hull.wing(&[
                [0.25, 0.0, -3.6, -2.6],
                [0.7, -0.04, -2.9, -2.45],
                [0.95, -0.06, -2.55, -2.35],
            ]);
        });
        self.both_sides(|hull| {
            hull.wing(&[[0.3, 0.75, 1.2, 2.9], [0.55, 1.3, 2.5, 3.4], [0.68, 1.58, 3.1, 3.65]])
        });
        self.decals(vec3(1.45, 0.1, 2.4), 1.1, -0.1);
    }

    pub fn fork(&mut self) {
        self.fuselage(
            &[
                [-2.4, 0.0, 0.08, 0.1, -0.05],
                [-2.0, 0.0, 0.34, 0.28, -0.18],
                [-1.4, 0.0, 0.52, 0.46, -0.28],
            ],
            0.72,
            2.5,
        );
        self.both_sides(|hull| {
            let boom = [
                [-4.8, 0.95, 0.03, -0.1, -0.16],
                [-3.6, 1.15, 0.26, 0.12, -0.3],
                [-0.8, 1.4, 0.48, 0.34, -0.38],
                [1.2, 1.45, 0.54, 0.5, -0.4],
                [3.1, 1.4, 0.48, 0.48, -0.34],
            ];
            let body = hull.body;
            let stripe = hull.stripe;
            let trim = hull.trim;
            hull.loft(&boom, |segment, side| match side {
                _ if segment == 0 => stripe,
                SPINE if segment != 3 => stripe,
                3..=5 => trim,
                _ => body,
            });
            hull.engine(vec3(1.4, 0.07, 3.1), 0.42);
            hull.wing(&[[0.5, 0.1, -1.0, 2.2], [1.1, 0.1, -0.2, 2.6]]);
            hull.wing(&[[1.75, 0.3, 1.0, 3.0], [2.2, 0.85, 2.4, 3.5], [2.4, 1.1, 3.1, 3.75]]);
        });
        self.engine(vec3(0.0, 0.25, 2.5), 0.36);
        self.decals(vec3(1.43, 0.53, 2.1), 0.62, 0.0);
    }

    pub fn hammer(&mut self) {
        self.fuselage(
            &[
                [-4.5, 0.0, 0.22, 0.02, -0.16],
                [-3.5, 0.0, 0.36, 0.16, -0.26],
                [-1.7, 0.0, 0.54, 0.42, -0.36],
            ],
            0.74,
            2.7,
        );
        self.both_sides(|hull| {
            let pod = [
                [-0.6, 1.3, 0.36, 0.3, -0.26],
                [-0.7, 1.3, 0.5, 0.42, -0.38],
                [0.2, 1.32, 0.62, 0.62, -0.45],
                [1.6, 1.32, 0.62, 0.66, -0.45],
                [2.1, 1.32, 0.62, 0.66, -0.45],
                [3.2, 1.3, 0.56, 0.6, -0.42],
            ];
            let paints = [matt(INK), hull.trim, hull.body, hull.stripe, hull.body];
            hull.loft(&pod, |segment, _| paints[segment]);
            hull.engine(vec3(1.3, 0.09, 3.2), 0.52);
            hull.wing(&[
                [0.2, -0.06, -4.45, -3.2],
                [1.1, -0.1, -4.25, -3.4],
                [1.5, -0.22, -4.0, -3.3],
            ]);
            hull.wing(&[[1.5, 0.55, 1.9, 3.1], [1.75, 1.22, 2.8, 3.7]]);
            hull.wing(&[[0.0, 1.25, 2.6, 3.6], [1.7, 1.22, 2.75, 3.7], [2.3, 1.2, 3.1, 3.8]]);
        });
        self.engine(vec3(0.0, 0.22, 2.7), 0.38);
        self.decals(vec3(0.85, 1.33, 3.25), 0.75, 0.0);
    }

    pub fn manta(&mut self) {
        self.fuselage(
            &[
                [-4.3, 0.0, 0.12, -0.04, -0.12],
                [-3.4, 0.0, 0.52, 0.16, -0.22],
                [-1.8, 0.0, 0.74, 0.42, -0.3],
            ],
            0.86,
            3.1,
        );
        self.both_sides(|hull| {
            hull.wing(&[
                [0.6, 0.12, -1.6, 3.0],
                [1.2, 0.16, 0.0, 2.9],
                [2.0, 0.08, -0.7, 1.9],
                [2.35, -0.1, -1.6, 1.1],
                [2.55, -0.45, -2.6, -0.2],
            ]);
            hull.wing(&[[0.55, 0.6, 1.5, 3.0], [1.15, 1.05, 2.7, 3.55], [1.45, 1.22, 3.3, 3.8]]);
            hull.engine(vec3(0.42, 0.18, 3.1), 0.38);
        });
        self.decals(vec3(1.58, 0.26, 1.1), 0.85, -0.1);
    }

    /// The given nose, then a glazed cabin, a hump behind the pilot's head and the tail.
    fn fuselage(&mut self, nose: &[Station; 3], half_width: f32, tail: f32) {
        let cabin = [
            [-0.62, 0.0, half_width * 0.92, 0.6, -0.38],
            [0.36, 0.0, half_width, 0.71, -0.4],
            [0.9, 0.0, half_width, 0.98, -0.4],
        ];
        let stations = [
            &nose[..],
            &cabin,
            &[[1.9, 0.0, half_width, 0.92, -0.38], [tail, 0.0, half_width * 0.88, 0.74, -0.3]],
        ]
        .concat();
        let body = self.body;
        let stripe = self.stripe;
        let trim = self.trim;
        let glass = matt(rgb(0x14305a));
        self.loft(&stations, |segment, side| match (segment, side) {
            (3 | 4, _) if side == SPINE || SHOULDERS.contains(&side) => glass,
            (0, _) | (_, SPINE) => stripe,
            (_, 3..=5) => trim,
            (5, _) if FLANKS.contains(&side) => stripe,
            _ => body,
        });
    }

    /// An eight-sided body, closed at both ends.
    fn loft(&mut self, stations: &[Station], paint: impl Fn(usize, usize) -> Paint) {
        const OUTLINE: [(f32, f32); 8] = [
            (-0.3, 1.0),
            (0.3, 1.0),
            (0.8, 0.76),
            (1.0, 0.36),
            (0.55, 0.0),
            (-0.55, 0.0),
            (-1.0, 0.36),
            (-0.8, 0.76),
        ];
        let ring = |&[z, x, half, top, bottom]: &Station| {
            OUTLINE.map(|(out, up)| vec3(x + out * half, bottom + up * (top - bottom), z)).into()
        };
        let rings: Vec<Vec<Vec3>> = stations.iter().map(ring).collect();
        self.mesh.skin(&rings, paint);
        for end in [0, rings.len() - 1] {
            self.mesh.cap(&rings[end], Vec3::Z, matt(INK));
        }
    }

    /// A wing or fin through ribs of x, y, leading z and trailing z. Its last panel wears the stripe.
    fn wing(&mut self, ribs: &[[f32; 4]]) {
        let span = vec2(ribs[1][0] - ribs[0][0], ribs[1][1] - ribs[0][1]).normalize();
        let rib = |(index, &[x, y, leading, trailing]): (usize, &[f32; 4])| {
            let thickness =
                if index + 1 == ribs.len() { 0.02 } else { 0.02 + 0.025 * (trailing - leading) };
            let point = |z: f32, up: f32| (vec2(x, y) + span.perp() * up * thickness).extend(z);
            let shoulder = leading + 0.3_f32.min((trailing - leading) * 0.3);
            vec![
                point(leading, 0.0),
                point(shoulder, 1.0),
                point(trailing, 0.5),
                point(trailing, -0.5),
                point(shoulder, -1.0),
            ]
        };
        let body = self.body;
        let stripe = self.stripe;
        let trim = self.trim;
        self.mesh.skin(&ribs.iter().enumerate().map(rib).collect::<Vec<_>>(), |panel, side| {
            match side {
                0 | 2 | 4 => trim,
                _ if panel > 0 && panel + 2 == ribs.len() => stripe,
                _ => body,
            }
        });
    }

    /// A nozzle with a glowing core and a flame.
    fn engine(&mut self, centre: Vec3, radius: f32) {
        let ring = |share: f32, z: f32| -> Vec<Vec3> {
            polygon(Vec2::ZERO, radius * share, 6)
                .into_iter()
                .map(|at| centre + at.extend(z))
                .collect()
        };
        let rings =
            [ring(1.0, -0.1), ring(0.92, 0.4), ring(0.72, 0.3), ring(0.42, 0.2), ring(0.0, 0.2)];
        self.mesh
            .skin(&rings, |band, _| [matt(STEEL), matt(INK), glowing(CYAN), glowing(WHITE)][band]);
        let flame = Paint { finish: Finish::Flame, ..matt(WHITE).with_image(PANEL_IMAGE) };
        self.mesh.skin(&[ring(0.5, 0.32), ring(0.0, 0.6)], |_, _| flame);
    }

    /// The number on the right and the emblem on the left, lying on a surface that rises outwards by `slope`.
    fn decals(&mut self, centre: Vec3, size: f32, slope: f32) {
        for (side, paint) in [(1.0, self.number), (-1.0, self.emblem)] {
            let corner = |(x, z): (f32, f32)| {
                centre.with_x(centre.x * side) + vec3(x, x * side * slope, z) * size
            };
            self.mesh
                .face(&[(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(corner), paint);
        }
    }

    /// Adds a part and its mirror image.
    fn both_sides(&mut self, build: impl FnOnce(&mut Self)) {
        let mut half = Self { mesh: Mesh::default(), ..*self };
        build(&mut half);
        self.mesh.mirrored(|mesh| mesh.add(half.mesh));
    }
}
