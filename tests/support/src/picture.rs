use std::path::{Path, PathBuf};

use glam::Vec2;
use image::RgbaImage;
use vr_commands::Bitmap;

#[derive(Clone, PartialEq)]
pub struct Picture(pub RgbaImage);

impl Picture {
    pub fn open(path: &Path) -> Self {
        Self(
            image::open(path)
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
                .into_rgba8(),
        )
    }

    /// One of `tests/screens/`.
    pub fn reference(name: &str) -> Self {
        Self::open(&super::path(&format!("screens/{name}.png")))
    }

    /// The share of pixels whose red, green and blue are all within `levels` of the other's.
    pub fn agreement(&self, other: &Self, levels: u8) -> f64 {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        let pairs = self.0.pixels().zip(other.0.pixels());
        let agreeing = pairs
            .filter(|(a, b)| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= levels))
            .count();
        agreeing as f64 / self.0.pixels().len() as f64
    }

    /// The centres of the pixels that `matches` accepts.
    pub fn find(&self, matches: impl Fn([u8; 4]) -> bool) -> Vec<Vec2> {
        let found = self.0.enumerate_pixels().filter(|(.., pixel)| matches(pixel.0));
        found.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5).collect()
    }

    /// Writes it to `target/tmp/pictures/`, to be looked at.
    pub fn keep(&self, name: &str) -> PathBuf {
        let path = super::tmp_folder().join(format!("pictures/{name}.png"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        image::DynamicImage::from(self.0.clone()).into_rgb8().save(&path).unwrap();
        path
    }
}

impl From<Bitmap> for Picture {
    fn from(Bitmap { width, height, texels }: Bitmap) -> Self {
        Self(RgbaImage::from_raw(width, height, texels.into_flattened()).unwrap())
    }
}
