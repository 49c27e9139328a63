//! Picks a cockpit's two colours from its hull's paint.

use std::collections::BTreeMap;

use glam::{U8Vec4, Vec3};
use vr_commands::{Bitmap, Mesh, Surface, Triangle};

/// Colours this close in each channel count as one.
const SHADE_STEP: f32 = 48.0;
const LEAST_CONTRAST: f32 = 110.0;
/// Trim is seen in shade, so its strongest channel is raised to this.
const BRIGHTNESS: f32 = 235.0;
const SAMPLES_PER_EDGE: u32 = 6;

/// The colours that a cabin takes from its hull.
#[derive(Clone, Copy)]
pub struct Trim {
    pub main: Vec3,
    pub accent: Vec3,
}

impl Trim {
    /// Takes the colours that cover most of the hull.
    pub fn of(hull: &Mesh, textures: &[Bitmap]) -> Self {
        let mut shades: BTreeMap<[u8; 3], (Vec3, f32)> = BTreeMap::new();
        for triangle in hull.triangles.iter().filter(|triangle| triangle.surface == Surface::Solid)
        {
            let [a, b, c] = triangle.corners.map(|corner| corner.position);
            let area = (b - a).cross(c - a).length();
            for (first, second) in (0..SAMPLES_PER_EDGE)
                .flat_map(|first| (0..SAMPLES_PER_EDGE - first).map(move |second| (first, second)))
            {
                let [first, second] =
                    [first, second].map(|step| (step as f32 + 1.0 / 3.0) / SAMPLES_PER_EDGE as f32);
                let colour =
                    colour_at(triangle, Vec3::new(first, second, 1.0 - first - second), textures);
                // Bare metal and shadow cover much of a ship, but it is the livery that a player knows it by.
                let weight = area
                    * (0.15 * colour.max_element() + colour.max_element() - colour.min_element());
                let shade = shades.entry((colour / SHADE_STEP).as_u8vec3().into()).or_default();
                *shade = (shade.0 + colour * weight, shade.1 + weight);
            }
        }
        let mut shades: Vec<(Vec3, f32)> =
            shades.into_values().filter(|&(_, weight)| weight > 0.0).collect();
        shades.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut colours = shades.iter().map(|&(sum, _)| sum * (BRIGHTNESS / sum.max_element()));
        let main = colours.next().unwrap_or(Vec3::splat(BRIGHTNESS));
        Self {
            main,
            accent: colours
                .find(|colour| colour.distance(main) > LEAST_CONTRAST)
                .unwrap_or(Vec3::splat(BRIGHTNESS)),
        }
    }
}

fn colour_at(triangle: &Triangle, shares: Vec3, textures: &[Bitmap]) -> Vec3 {
    let rgb = |colour: [u8; 4]| U8Vec4::from(colour).truncate().as_vec3();
    let weighted = || triangle.corners.iter().zip(shares.to_array());
    let tint: Vec3 = weighted().map(|(corner, share)| rgb(corner.colour) * share).sum();
    let Some(bitmap) = triangle.texture.map(|texture| &textures[texture.0 as usize]) else {
        return tint;
    };
    let texel =
        weighted().map(|(corner, share)| corner.texel * share).sum::<glam::Vec2>().as_uvec2();
    let index = texel.y.min(bitmap.height - 1) * bitmap.width + texel.x.min(bitmap.width - 1);
    (rgb(bitmap.texels[index as usize]) * tint / 128.0).min(Vec3::splat(255.0))
}
