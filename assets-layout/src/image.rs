//! Decoded pictures.

/// A picture, which may have no pixels at all. Alpha is 0 or 255, and a transparent pixel is all zeros.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Makes a picture from the colour at each `x`, `y`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.pixels.is_empty()
    }

    /// The pixel at `x`, `y`; transparent outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        if x < self.width && y < self.height {
            self.pixels[(y * self.width + x) as usize]
        } else {
            [0; 4]
        }
    }

    /// The pixels as RGBA bytes.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "Image({} x {}, crc {:08x})",
            self.width,
            self.height,
            crc32fast::hash(self.bytes())
        )
    }
}
