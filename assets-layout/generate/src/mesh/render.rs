//! Draws meshes in software, for the pack's own pictures and its shadows.

use super::{Mesh, Vertex, clip};
use crate::art::Canvas;
use crate::maths::smoothstep;
use assets_layout::Image;
use glam::{Mat3, Vec2, Vec3, Vec4, vec2, vec3};

const NEAR_METRES: f32 = 0.1;
/// Where the game starts and finishes fading things out.
const FADE_METRES: [f32; 2] = [480.0, 640.0];

/// A camera and what it has drawn so far.
pub struct Renderer {
    pub canvas: Canvas,
    pub eye: Vec3,
    to_view: Mat3,
    /// The distance at which the picture is one unit high.
    zoom: f32,
    inverse_depths: Vec<f32>,
}

impl Renderer {
    /// A camera that draws over `canvas`, looking along the -z of `pose`.
    pub fn new(canvas: Canvas, eye: Vec3, pose: Mat3, zoom: f32) -> Self {
        Self {
            inverse_depths: vec![0.0; canvas.samples.len()],
            canvas,
            eye,
            to_view: pose.transpose(),
            zoom,
        }
    }

    /// Draws a sky: centred on the eye, each facet over the last, and behind all that follows.
    pub fn draw_sky(&mut self, mesh: &Mesh, images: &[Image]) {
        self.draw_from(Vec3::ZERO, mesh, images, 0.0);
    }

    /// Draws a mesh whose facets' image numbers index `images`.
    pub fn draw(&mut self, mesh: &Mesh, images: &[Image]) {
        self.draw_from(self.eye, mesh, images, 1.0);
    }

    fn draw_from(&mut self, eye: Vec3, mesh: &Mesh, images: &[Image], depth_scale: f32) {
        for facet in &mesh.facets {
            let offset = facet.centre() - eye;
            if offset.length() > FADE_METRES[1]
                || (!facet.two_sided && facet.normal().dot(offset) > 0.0)
            {
                continue;
            }
            for triangle in facet.triangles() {
                let seen = triangle
                    .map(|corner| Vertex { point: self.to_view * (corner.point - eye), ..corner });
                let kept = clip(&seen, |corner| -corner.point.z - NEAR_METRES);
                for last in 2..kept.len() {
                    let image = facet.image.map(|image| &images[usize::from(image)]);
                    self.triangle([kept[0], kept[last - 1], kept[last]], image, depth_scale);
                }
            }
        }
    }

    fn triangle(&mut self, corners: [Vertex; 3], image: Option<&Image>, depth_scale: f32) {
        let [columns, rows] = self.canvas.sample_counts();
        let size = vec2(columns as f32, rows as f32);
        let inverse_depths = Vec3::from(corners.map(|corner| -1.0 / corner.point.z));
        let project =
            |point: Vec3| size / 2.0 + vec2(point.x, -point.y) * (size.y * self.zoom / -point.z);
        let opacity = Vec3::from(
            corners.map(|corner| smoothstep(corner.point.length(), FADE_METRES[1], FADE_METRES[0])),
        );
        rasterise(corners.map(|corner| project(corner.point)), [columns, rows], |index, shares| {
            let inverse_depth = shares.dot(inverse_depths);
            if inverse_depth < self.inverse_depths[index] {
                return;
            }
            let shares = shares * inverse_depths / inverse_depth;
            let mut colour =
                Mat3::from_cols(corners[0].colour, corners[1].colour, corners[2].colour) * shares;
            if let Some(image) = image {
                let uv =
                    corners[0].uv * shares.x + corners[1].uv * shares.y + corners[2].uv * shares.z;
                let texel = |share: f32, count: u32| ((share * count as f32) as u32).min(count - 1);
                let [red, green, blue, alpha] =
                    image.pixel(texel(uv.x, image.width), texel(uv.y, image.height));
                if alpha == 0 {
                    return;
                }
                colour *= vec3(red.into(), green.into(), blue.into()) / 255.0;
            }
            let below = self.canvas.samples[index];
            let share = shares.dot(opacity);
            self.canvas.samples[index] = blend(below, colour.min(Vec3::ONE), share);
            self.inverse_depths[index] = inverse_depth * depth_scale;
        });
    }
}

fn blend(below: Vec4, colour: Vec3, share: f32) -> Vec4 {
    below.truncate().lerp(colour, share).extend(1.0)
}

/// Visits each cell of a grid whose centre is in the triangle, with its index and its share of each corner.
pub fn rasterise(
    [a, b, c]: [Vec2; 3],
    [columns, rows]: [usize; 2],
    mut visit: impl FnMut(usize, Vec3),
) {
    let area = (b - a).perp_dot(c - a);
    if area == 0.0 {
        return;
    }
    let low = a.min(b).min(c);
    let high = a.max(b).max(c) + 1.0;
    for row in low.y as usize..rows.min(high.y as usize) {
        for column in low.x as usize..columns.min(high.x as usize) {
            let cell = vec2(column as f32, row as f32) + 0.5;
            let edge = |from: Vec2, to: Vec2| (to - from).perp_dot(cell - from);
            let shares = vec3(edge(b, c), edge(c, a), edge(a, b)) / area;
            if shares.min_element() >= -1e-5 {
                visit(row * columns + column, shares);
            }
        }
    }
}
