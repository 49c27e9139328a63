//! Bakes sun, shadow, sky light and lamps into vertex colours.

use crate::colour::{Colour, WHITE};
use crate::description::theme::TimeOfDay;
use crate::maths::{bearing, facing, on_map, smoothstep};
use crate::mesh::render::rasterise;
use crate::mesh::{Facet, Finish, Lamp, Mesh};
use glam::{Mat3, Vec2, Vec3, vec2};
use std::collections::HashMap;

/// The size of a cell of the shadow map.
const SHADOW_METRES: f32 = 2.5;
/// How far behind something a point has to be to lie in its shadow.
const SHADOW_BIAS_METRES: f32 = 3.0;
/// No lamp reaches further.
const LAMP_METRES: f32 = 100.0;

/// A circuit's sun, shadow map and lamps.
pub struct Lighting<'a> {
    time_of_day: &'a TimeOfDay,
    /// From the world to axes in which +z points at the sun.
    to_sun: Mat3,
    corner: Vec2,
    size: [usize; 2],
    /// The z of whatever is nearest to the sun in each cell.
    blockers: Vec<f32>,
    lamps: HashMap<[i32; 2], Vec<Lamp>>,
}

/// The light on level ground under an open sky.
pub fn open_light(time_of_day: &TimeOfDay) -> Colour {
    daylight(time_of_day, Vec3::Y, 1.0)
}

fn sun(time_of_day: &TimeOfDay) -> Vec3 {
    bearing(time_of_day.sun.0.0, time_of_day.sun.1.0)
}

fn daylight(time_of_day: &TimeOfDay, normal: Vec3, sunshine: f32) -> Colour {
    // The root keeps a low sun from leaving level ground dark.
    let facing_sun = normal.dot(sun(time_of_day)).max(0.0);
    let direct = (facing_sun + facing_sun.sqrt()) / 2.0;
    time_of_day.ambient[1].0.lerp(time_of_day.ambient[0].0, normal.y * 0.5 + 0.5)
        + time_of_day.sunlight.0 * direct * sunshine
}

impl<'a> Lighting<'a> {
    /// The light that `meshes` block and give off.
    pub fn new(time_of_day: &'a TimeOfDay, meshes: &[&Mesh]) -> Self {
        let to_sun = facing(-sun(time_of_day)).transpose();
        let places =
            meshes.iter().flat_map(|mesh| mesh.points()).map(|point| (to_sun * point).truncate());
        let (low, high) = places
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), place| (low.min(place), high.max(place)));
        let size = ((high - low) / SHADOW_METRES).to_array().map(|cells| cells as usize + 1);
        let mut blockers = vec![f32::MIN; size[0] * size[1]];
        for triangle in meshes.iter().flat_map(|mesh| &mesh.facets).flat_map(Facet::triangles) {
            let points = triangle.map(|corner| to_sun * corner.point);
            let depths = Vec3::from(points.map(|point| point.z));
            let cells = points.map(|point| (point.truncate() - low) / SHADOW_METRES);
            rasterise(cells, size, |index, shares| {
                blockers[index] = blockers[index].max(shares.dot(depths))
            });
        }
        let mut lamps: HashMap<_, Vec<Lamp>> = HashMap::new();
        for lamp in meshes.iter().flat_map(|mesh| &mesh.lamps) {
            let [x, z] = lamp_cell(lamp.point);
            for around in 0..9 {
                lamps.entry([x + around % 3 - 1, z + around / 3 - 1]).or_default().push(*lamp);
            }
        }
        Self { time_of_day, to_sun, corner: low, size, blockers, lamps }
    }

    /// Lights each corner by itself.
    pub fn bake(&self, mesh: &mut Mesh) {
        for facet in mesh.facets.iter_mut().filter(|facet| facet.finish != Finish::Glowing) {
            // Light comes through leaves and sails, so they face the sun whichever way they hang.
            let through = |normal: Vec3| {
                (normal * normal.dot(sun(self.time_of_day)).signum() + sun(self.time_of_day))
                    .normalize()
            };
            let normal = if facet.two_sided { through(facet.normal()) } else { facet.normal() };
            let centre = facet.centre();
            let finish = facet.finish;
            for corner in &mut facet.corners {
                corner.colour *= self.light(corner.point.lerp(centre, 0.1), normal, finish);
            }
        }
    }

    /// Gives each facet one colour, as the faces of a track have.
    pub fn bake_flat(&self, mesh: &mut Mesh) {
        for facet in &mut mesh.facets {
            // Leaning towards the sky keeps the two walls alike, so that both stay easy to see.
            let normal = (facet.normal() + Vec3::Y * 1.2).normalize();
            let centre = facet.centre();
            let lights = facet
                .corners
                .iter()
                .map(|corner| self.light(corner.point.lerp(centre, 0.5), normal, facet.finish));
            let light = lights.sum::<Colour>() / facet.corners.len() as f32;
            for corner in &mut facet.corners {
                corner.colour = light;
            }
        }
    }

    fn light(&self, point: Vec3, normal: Vec3, finish: Finish) -> Colour {
        let day = daylight(self.time_of_day, normal, self.sunshine(point + normal * SHADOW_METRES));
        let shine = |lamp: &Lamp| {
            let offset = lamp.point - point;
            let incidence = (0.35 + normal.dot(offset.normalize_or_zero())).clamp(0.0, 1.0);
            lamp.colour * incidence * smoothstep(offset.length(), lamp.reach.min(LAMP_METRES), 0.0)
        };
        let near: Colour = self.lamps.get(&lamp_cell(point)).into_iter().flatten().map(shine).sum();
        let lamplight = near.min(WHITE) * (0.2 + 0.8 * self.time_of_day.lamps.0);
        match finish {
            Finish::Prelit => {
                (day / open_light(self.time_of_day).max(Vec3::splat(0.05)))
                    .min(WHITE * 1.2)
                    .lerp(WHITE, 0.2)
                    + lamplight
            }
            _ => day + lamplight,
        }
    }

    /// The share of the sun that reaches round a point.
    fn sunshine(&self, point: Vec3) -> f32 {
        let seen = self.to_sun * point;
        let lit = |around: &i32| {
            let offset = vec2((around % 3 - 1) as f32, (around / 3 - 1) as f32 * 0.5);
            let cell = (seen.truncate() - self.corner) / SHADOW_METRES + offset;
            let column = (cell.x as usize).min(self.size[0] - 1);
            let row = (cell.y as usize).min(self.size[1] - 1);
            self.blockers[row * self.size[0] + column] < seen.z + SHADOW_BIAS_METRES
        };
        (0..9).filter(lit).count() as f32 / 9.0
    }
}

fn lamp_cell(point: Vec3) -> [i32; 2] {
    (on_map(point) / LAMP_METRES).floor().as_ivec2().to_array()
}
