//! The sky: a closed dome, then stars, orbs, clouds and skylines painted over it from far to near.

use crate::art::{Canvas, Dither};
use crate::colour::{Colour, WHITE, rgb};
use crate::description::theme::{Orb, Skyline, Theme, TimeOfDay};
use crate::maths::{
    Random, bearing, circle, facing, hash, lerp, noise, pow, rough_noise, smoothstep,
};
use crate::mesh::{Mesh, glowing};
use assets_layout::Image;
use glam::{Vec2, Vec3, vec2};

/// The dome's radius; each layer is a little nearer than the last.
const RADIUS_METRES: f32 = 320.0;
const LAYER_METRES: f32 = 6.0;
const ELEVATIONS: [f32; 12] =
    [-90.0, -20.0, -2.0, 0.0, 3.0, 7.0, 12.0, 19.0, 28.0, 42.0, 62.0, 90.0];
const DOME_SIDES: usize = 24;
/// The original game animates exactly this many quads, in a sky of nothing but textured polygons.
const AURORA_QUADS: usize = 80;
const PLAIN_IMAGE: u16 = 0;
const AURORA_IMAGE: u16 = 1;

struct SkyBuilder<'a> {
    time_of_day: &'a TimeOfDay,
    mesh: Mesh,
    radius: f32,
    random: Random,
}

/// The sky and its images.
pub fn build(theme: &Theme, time_of_day: &TimeOfDay) -> (Mesh, Vec<Image>) {
    let mut sky = SkyBuilder {
        time_of_day,
        mesh: Mesh::default(),
        radius: RADIUS_METRES,
        random: Random::new(theme.seed),
    };
    sky.dome();
    if time_of_day.stars {
        sky.stars();
    }
    for orb in time_of_day.orbs.iter() {
        sky.orb(orb);
    }
    if time_of_day.aurora {
        sky.aurora();
    }
    if let Some([top, underside]) = time_of_day.clouds {
        sky.clouds(top.0, underside.0);
    }
    for layer in 0..2 {
        sky.skyline(
            theme.skyline,
            layer,
            theme.seed + layer,
            theme.palette.neon.map(|neon| neon.0),
        );
    }
    (sky.mesh, vec![Canvas::filled(4, 4, WHITE).image(Dither::Off), aurora_rays(time_of_day)])
}

impl SkyBuilder<'_> {
    /// The colour of the bare sky.
    fn background(&self, direction: Vec3) -> Colour {
        let [horizon, low, zenith] = self.time_of_day.sky.map(|colour| colour.0);
        let clear = horizon
            .lerp(low, smoothstep(direction.y, -0.06, 0.26))
            .lerp(zenith, smoothstep(direction.y, 0.12, 0.8));
        let to_sun =
            direction.dot(bearing(self.time_of_day.sun.0.0, self.time_of_day.sun.1.0)).max(0.0);
        clear
            .lerp(self.time_of_day.halo.0, 0.75 * pow(to_sun, 9.0))
            .lerp(self.time_of_day.haze.0, smoothstep(direction.y, 0.0, -0.03))
    }

    /// Paints a convex polygon of directions and colours, as triangles.
    fn paint(&mut self, corners: &[(Vec3, Colour)]) {
        for last in 2..corners.len() {
            let triangle = [corners[0], corners[last - 1], corners[last]];
            let points = triangle.map(|(direction, _)| direction.normalize() * self.radius);
            self.mesh.shaded_face(&points, glowing(WHITE).with_image(PLAIN_IMAGE), |index| {
                triangle[index].1
            });
        }
        for facet in self.mesh.facets.iter_mut().rev().take(corners.len()) {
            facet.two_sided = true;
        }
    }

    fn dome(&mut self) {
        for (side, band) in
            (0..DOME_SIDES).flat_map(|side| ELEVATIONS.windows(2).map(move |band| (side, band)))
        {
            let corner = |(step, edge): (usize, usize)| {
                let compass = if band[edge].abs() == 90.0 {
                    0.0
                } else {
                    ((side + step) % DOME_SIDES * 360 / DOME_SIDES) as f32
                };
                let direction = bearing(compass, band[edge]);
                (direction, self.background(direction))
            };
            self.paint(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
        }
    }

    fn stars(&mut self) {
        self.radius -= LAYER_METRES;
        for _ in 0..260 {
            let height = self.random.between(0.1, 1.0);
            let direction = bearing(self.random.between(0.0, 360.0), height * height * 80.0 + 5.0);
            let axes = facing(direction);
            let size = self.random.between(0.002, 0.0045);
            let tint = self.random.pick(&[WHITE, rgb(0xbfd8ff), rgb(0xffe6c0)]);
            let colour = self
                .background(direction)
                .lerp(tint, self.random.between(0.35, 1.0) * smoothstep(height, 0.0, 0.5));
            self.paint(
                &[0.25, 0.583, 0.917]
                    .map(|turn| (axes * (circle(turn) * size).extend(-1.0), colour)),
            );
        }
    }

    fn orb(&mut self, orb: &Orb) {
        const BANDS: usize = 18;
        let axes = facing(bearing(orb.at.0.0, orb.at.1.0));
        let size = orb.radius.0.to_radians();
        let tilt = circle(if orb.ring.is_some() { 0.05 } else { 0.0 });
        let direction = |place: Vec2| axes * (tilt.rotate(place) * size).extend(-1.0);
        let ring = |sky: &mut Self, half: f32| {
            sky.radius -= LAYER_METRES / 2.0;
            let Some(colour) = orb.ring else { return };
            for (step, (inner, outer, tone)) in (0..16)
                .flat_map(|step| [(1.3, 1.62, 0.7), (1.68, 2.05, 1.0)].map(|band| (step, band)))
            {
                let corner = |(ahead, radius): (i32, f32)| {
                    (
                        direction(
                            circle(half + (step + ahead) as f32 / 32.0) * vec2(1.0, 0.2) * radius,
                        ),
                        colour.0 * tone,
                    )
                };
                sky.paint(&[(0, inner), (1, inner), (1, outer), (0, outer)].map(corner));
            }
        };
        ring(self, 0.0);
        self.radius -= LAYER_METRES / 2.0;
        for band in 0..BANDS {
            let corner = |(edge, side): (usize, f32)| {
                let Vec2 { x: height, y: width } =
                    circle((band + edge) as f32 / BANDS as f32 / 2.0);
                let place = vec2(width * side, height);
                let colour = match orb.ring {
                    None => orb.colours[1].0.lerp(orb.colours[0].0, height * 0.5 + 0.5),
                    Some(_) => {
                        orb.colours[1].0.lerp(orb.colours[0].0, hash(band as i32, 0, 9))
                            * lerp(1.05, 0.12, smoothstep(place.x, -0.7, 1.1))
                    }
                };
                (direction(place), colour)
            };
            for [left, right] in [[-1.0, 0.0], [0.0, 1.0]] {
                self.paint(&[(0, left), (0, right), (1, right), (1, left)].map(corner));
            }
        }
        ring(self, 0.5);
    }

    /// Flat-bottomed banks, each a few overlapping humps.
    fn clouds(&mut self, top: Colour, underside: Colour) {
        for cloud in 0..15 {
            self.radius -= LAYER_METRES / 8.0;
            let compass = cloud as f32 * 24.0 + self.random.spread(9.0);
            let base = self.random.between(7.0, 27.0);
            let length = self.random.between(5.0, 9.0) + base * 0.2;
            let body = smoothstep(base, -8.0, 20.0);
            for (along, width, height) in
                [(0.1, 0.55, 0.42), (-0.45, 0.5, 0.26), (0.6, 0.5, 0.2), (0.0, 1.5, 0.09)]
            {
                self.radius -= LAYER_METRES / 32.0;
                let height = height * self.random.between(0.7, 1.1);
                let corner = |step: i32| {
                    let rim = circle(step as f32 / 12.0);
                    let direction = bearing(
                        compass + (along + rim.x * width) * length,
                        base + rim.y * height * length,
                    );
                    (
                        direction,
                        self.background(direction)
                            .lerp(underside.lerp(top, smoothstep(rim.y * height, 0.0, 0.25)), body),
                    )
                };
                self.paint(&[0, 1, 2, 3, 4, 5, 6].map(corner));
            }
        }
    }

    fn aurora(&mut self) {
        self.radius -= LAYER_METRES;
        for step in 0..AURORA_QUADS {
            let corner = |(ahead, height): (usize, f32)| {
                let turns = (step + ahead) as f32 / AURORA_QUADS as f32;
                let base = 17.0 + 4.5 * circle(turns * 3.0).y + 2.5 * circle(turns * 7.0).x;
                bearing(turns * 360.0 + height * 5.0, base + height * 24.0) * self.radius
            };
            self.mesh.two_sided_face(
                &[(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)].map(corner),
                glowing(WHITE).with_image(AURORA_IMAGE),
            );
        }
    }

    /// A ring of land or buildings that melts into the haze at its foot. Layer 0 is the farther.
    fn skyline(&mut self, kind: Skyline, layer: u32, seed: u32, neon: [Colour; 2]) {
        const STEPS: i32 = 96;
        self.radius -= LAYER_METRES;
        let (presence, scale) = if layer == 0 { (0.5, 1.0) } else { (1.0, 0.6) };
        let compass = |step: i32| (step as f32 + 0.5 * layer as f32) * 360.0 / STEPS as f32;
        let crest = |step: i32| {
            skyline_height(kind, circle(step as f32 / STEPS as f32), step % STEPS, seed) * scale
        };
        for step in 0..STEPS {
            let heights =
                [crest(step), crest(if kind == Skyline::Towers { step } else { step + 1 })];
            let shade = 1.0 + 0.07 * (heights[1] - heights[0]).clamp(-1.0, 1.0);
            let top = |ahead: i32| {
                let direction = bearing(compass(step + ahead), heights[ahead as usize]);
                let colour =
                    self.background(direction).lerp(self.time_of_day.hills.0 * shade, presence);
                (
                    direction,
                    self.time_of_day
                        .haze
                        .0
                        .lerp(colour, smoothstep(heights[ahead as usize], -2.0, 4.0)),
                )
            };
            let foot = |ahead: i32| (bearing(compass(step + ahead), -2.0), self.time_of_day.haze.0);
            self.paint(&[foot(0), foot(1), top(1), top(0)]);
            if kind == Skyline::Towers {
                self.lit_floors(compass(step), heights[0], neon, presence);
            }
        }
    }

    fn lit_floors(&mut self, compass: f32, height: f32, neon: [Colour; 2], presence: f32) {
        self.radius -= 1.0;
        for _ in 0..(height / 3.0) as usize {
            let left = compass + self.random.between(0.3, 1.6);
            let floor = self.random.between(0.3, 0.93) * height;
            let colour = self.time_of_day.hills.0.lerp(self.random.pick(&neon), 0.7 * presence);
            self.paint(
                &[(0.0, 0.0), (1.7, 0.0), (1.7, 0.2), (0.0, 0.2)]
                    .map(|(x, y)| (bearing(left + x, floor + y), colour)),
            );
        }
        self.radius += 1.0;
    }
}

/// The skyline's height in degrees at a point of the unit circle.
fn skyline_height(kind: Skyline, place: Vec2, step: i32, seed: u32) -> f32 {
    let broad = rough_noise(place * 4.0, seed);
    let jag = hash(step, 0, seed);
    match kind {
        Skyline::Islands => smoothstep(broad, 0.45, 0.85) * (8.0 + 2.0 * jag) - 0.5,
        Skyline::Mesas => {
            2.0 + 4.0 * smoothstep(broad, 0.45, 0.5)
                + 4.0 * smoothstep(broad, 0.6, 0.63)
                + 0.4 * jag
        }
        Skyline::Peaks => 2.0 + 15.0 * broad * broad + 3.0 * jag,
        Skyline::Towers => 3.0 + 22.0 * broad * jag,
        Skyline::Volcanoes => {
            let cone = |turns: f32, height: f32| {
                (height * pow(smoothstep(place.distance(circle(turns)), 0.75, -0.2), 2.0))
                    .min(height * 0.66)
            };
            let first = hash(0, 1, seed);
            1.5 + 4.0 * broad + 0.6 * jag + cone(first, 24.0) + cone(first + 0.42, 15.0)
        }
    }
}

/// Upright rays of green that turn violet and thin out. The game brightens it by about half.
fn aurora_rays(time_of_day: &TimeOfDay) -> Image {
    let mut canvas = Canvas::new(32, 128, 1);
    for ray in 0..32 {
        let length = 70.0 + 58.0 * noise(vec2(ray as f32 / 2.5, 0.0), 4);
        canvas.rectangle(ray as f32, 128.0 - length, 1.0, length, Vec3::splat(length));
    }
    canvas.shade(|place, length| {
        let rise = (128.0 - place.y) / length.x;
        let glow = rgb(0x20b070).lerp(rgb(0x3a2890), smoothstep(rise, 0.15, 0.75));
        (time_of_day.sky[1].0.lerp(time_of_day.sky[2].0, rise) * 0.68)
            .lerp(glow, smoothstep(rise, 0.0, 0.1) * smoothstep(rise, 1.0, 0.1))
    });
    canvas.image(Dither::On)
}
