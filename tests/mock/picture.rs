//! A submitted frame with its pixels.

use glam::{Vec2, Vec3};
use image::RgbaImage;
use mock_runtime::{Image, Layer, Pose, View};

pub struct Picture {
    pub layers: Vec<Layer>,
}

/// A quad layer.
pub struct Quad<'a> {
    pub pose: Pose,
    pub width: f32,
    pub has_straight_alpha: bool,
    pub image: &'a Image,
}

impl Picture {
    pub fn is_stereo(&self) -> bool {
        matches!(self.layers.first(), Some(Layer::Projection(_)))
    }

    pub fn has_world(&self) -> bool {
        self.is_stereo() && [0, 1].iter().all(|eye| colours(&self.eye(*eye)) > 100)
    }

    pub fn views(&self) -> &[View] {
        match self.layers.first() {
            Some(Layer::Projection(views)) => views,
            _ => panic!("the frame has no projection: {:?}", self.layers),
        }
    }

    pub fn eye(&self, eye: usize) -> RgbaImage {
        pixels(&self.views()[eye].image)
    }

    /// Between the eyes, turned as the left one.
    pub fn head(&self) -> Pose {
        let [left, right] = [0, 1].map(|eye| self.views()[eye].pose);
        Pose { position: left.position.midpoint(right.position), ..left }
    }

    /// The HUD or the panel.
    pub fn sheet(&self) -> Option<Quad<'_>> {
        self.quads(false).find(|quad| quad.image.size == [1920, 1080])
    }

    /// The beam of the pointer.
    pub fn beam(&self) -> Option<Quad<'_>> {
        self.quads(false).find(|quad| quad.width < 0.02)
    }

    pub fn fade_alpha(&self) -> f32 {
        self.quads(true).next().map_or(0.0, |fade| f32::from(pixels(fade.image)[(0, 0)][3]) / 255.0)
    }

    fn quads(&self, head_locked: bool) -> impl Iterator<Item = Quad<'_>> {
        self.layers.iter().filter_map(move |layer| match layer {
            Layer::Quad { pose, size, is_head_locked, blends, is_unpremultiplied, image }
                if *is_head_locked == head_locked =>
            {
                Some(Quad {
                    pose: *pose,
                    width: size[0],
                    has_straight_alpha: *blends && *is_unpremultiplied,
                    image,
                })
            }
            _ => None,
        })
    }
}

/// Top row first.
pub fn pixels(image: &Image) -> RgbaImage {
    let bytes = std::fs::read(image.pixels.as_ref().unwrap()).unwrap();
    image::imageops::flip_vertical(
        &RgbaImage::from_raw(image.size[0], image.size[1], bytes).unwrap(),
    )
}

fn colours(image: &RgbaImage) -> usize {
    image.pixels().collect::<std::collections::HashSet<_>>().len()
}

/// The share of pixels whose colours differ by more than `levels`.
pub fn difference(a: &RgbaImage, b: &RgbaImage, levels: u8) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..3).any(|channel| a[channel].abs_diff(b[channel]) > levels)
    };
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

/// The direction in the room that a view shows at a pixel.
pub fn direction(view: &View, pixel: Vec2) -> Vec3 {
    let (corner, span) = window(view);
    view.pose.orientation * (corner + pixel * span).extend(-1.0)
}

/// The pixel at which a view shows a direction.
pub fn pixel(view: &View, direction: Vec3) -> Vec2 {
    let (corner, span) = window(view);
    let ray = view.pose.orientation.inverse() * direction;
    (ray.truncate() / -ray.z - corner) / span
}

/// The top left corner and one pixel's size, one metre ahead.
fn window(view: &View) -> (Vec2, Vec2) {
    let [left, right, up, down] = view.fov.map(f32::tan);
    (
        Vec2::new(left, up),
        Vec2::new(right - left, down - up) / Vec2::from(view.image.size.map(|side| side as f32)),
    )
}
