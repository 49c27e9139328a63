//! A TIM image has as many pixels as it says.
#![no_main]

use assets_layout::format::picture::{self, Black};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(image) = picture::read(bytes, Black::Opaque) {
        assert_eq!(image.pixels.len(), image.width as usize * image.height as usize);
    }
});
