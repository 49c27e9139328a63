//! Colours, as display values from 0 to 1.

use glam::Vec3;
use serde::Deserialize;

pub type Colour = Vec3;

pub const WHITE: Colour = Vec3::ONE;
/// The near black of the pack's graphics.
pub const INK: Colour = rgb(0x10131f);
pub const STEEL: Colour = rgb(0x59627a);
pub const AMBER: Colour = rgb(0xffc21a);
pub const CYAN: Colour = rgb(0x2fe6ff);
pub const PINK: Colour = rgb(0xff2e7e);
pub const RED: Colour = rgb(0xf5322a);
pub const LIME: Colour = rgb(0x8cff3c);

/// The colour `0xRRGGBB`.
pub const fn rgb(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// A colour in bytes, where 1 becomes `full`.
pub fn bytes(colour: Colour, full: f32) -> [u8; 3] {
    (colour * full + 0.5).to_array().map(|channel| channel as u8)
}

/// A colour as descriptions write it: `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Hex(pub Colour);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        code.map(|code| Self(rgb(code)))
            .ok_or_else(|| format!("{text:?} is not a colour like \"#ff8800\""))
    }
}
