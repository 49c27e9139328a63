//! The 2D pictures and glyphs, by the ids under which the replay holds them.

use assets_layout::font::{self, FontSize};
use assets_layout::layout::PILOTS;
use assets_layout::{Image, Pictures};
use glam::{I16Vec2, IVec2};
use vr_commands::{Bitmap, PictureId, Rect};

use super::built_in_font;

/// The replay takes no larger picture.
const LARGEST_SIDE: u32 = 512;
const ASCII: usize = 128;

/// Everything that menus and the HUD draw with.
pub struct Art {
    glyphs: [[Glyph; ASCII]; 4],
    pub(crate) end_icon: Picture,
    pub(crate) delete_icon: Picture,
    pub(crate) star: Picture,
    pub(crate) weapon_icons: [Picture; 9],
    pub(crate) title: Picture,
    pub(crate) menu_background: Picture,
    pub(crate) circuits: Vec<Picture>,
    pub(crate) speed_gauge: Picture,
    pub(crate) reticle: Picture,
    /// After failing, then after qualifying.
    pub(crate) portraits: [[Picture; 2]; PILOTS],
}

/// The pack's three sizes of capitals, and the game's own small font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Large,
    Medium,
    Small,
    /// The built-in font, for sentences.
    Prose,
}

/// Texels of a picture. With none, nothing is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub id: PictureId,
    pub texels: Rect,
}

/// One character of a font.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// The picture, and the texels of the first and the last corner. A space has none.
    pub ink: Option<(PictureId, [I16Vec2; 2])>,
    /// In units; also how far the pen moves.
    pub width: i32,
}

impl Art {
    /// The art, and the bitmaps that the replay must be given as its 2D pictures.
    pub fn new(pictures: &Pictures) -> (Self, Vec<Bitmap>) {
        let mut bitmaps = Vec::new();
        let mut add = |image: &Image| {
            let bitmap = bitmap(image);
            let texels = Rect::new(0, 0, bitmap.width as i32, bitmap.height as i32);
            bitmaps.push(bitmap);
            Picture { id: PictureId(bitmaps.len() as u32 - 1), texels }
        };
        let built_in = add(&built_in_font::image()).id;
        let [large, medium, small] = FontSize::ALL
            .map(|size| game_glyphs(size, add(&pictures.fonts[size as usize]), built_in));
        let prose = std::array::from_fn(|character| {
            built_in_glyph(
                character as u8,
                built_in,
                built_in_font::HEIGHT,
                built_in_font::SPACE_WIDTH,
            )
        });
        let art = Self {
            glyphs: [large, medium, small, prose],
            end_icon: add(&pictures.end_icon),
            delete_icon: add(&pictures.delete_icon),
            star: add(&pictures.star_icon),
            weapon_icons: pictures.weapon_icons.each_ref().map(&mut add),
            title: add(&pictures.title),
            menu_background: add(&pictures.menu_background),
            circuits: pictures.circuits.iter().map(&mut add).collect(),
            speed_gauge: add(&pictures.speed_gauge),
            reticle: add(&pictures.reticle),
            portraits: pictures
                .portraits
                .each_ref()
                .map(|pilot| [add(&pilot.failed), add(&pilot.qualified)]),
        };
        (art, bitmaps)
    }

    /// The glyphs of `text`. A character outside ASCII shows as one question mark.
    #[inline]
    pub(crate) fn glyphs<'a>(
        &'a self,
        font: Font,
        text: &'a [u8],
    ) -> impl Iterator<Item = &'a Glyph> {
        const UTF8_CONTINUATIONS: std::ops::Range<u8> = 0x80..0xc0;
        let glyphs = &self.glyphs[font as usize];
        let characters = text.iter().filter(|byte| !UTF8_CONTINUATIONS.contains(byte));
        characters.map(|&byte| &glyphs[usize::from(if byte.is_ascii() { byte } else { b'?' })])
    }

    /// In units.
    pub(crate) fn width(&self, font: Font, text: impl AsRef<[u8]>) -> i32 {
        self.glyphs(font, text.as_ref()).map(|glyph| glyph.width).sum()
    }

    /// Breaks prose into lines of at most `width` units: at spaces, and within a word that is longer than a line.
    pub(crate) fn lines<'a>(
        &'a self,
        text: &'a str,
        width: i32,
    ) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = text.trim();
        std::iter::from_fn(move || {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(place, character)| {
                used += self.width(Font::Prose, character.encode_utf8(&mut [0; 4]));
                used > width && place > 0 && character != ' '
            });
            let end =
                overflow.map_or(rest.len(), |(place, _)| rest[..place].rfind(' ').unwrap_or(place));
            let (line, after) = rest.split_at(end);
            rest = after.trim_start();
            Some(line).filter(|line| !line.is_empty())
        })
    }
}

impl Font {
    pub fn height(self) -> i32 {
        FontSize::ALL.get(self as usize).map_or(built_in_font::HEIGHT, |size| size.height() as i32)
    }
}

impl Picture {
    /// Its own size, or the largest of the same shape that fits.
    pub fn size_within(self, room: IVec2) -> IVec2 {
        let size = self.texels.size();
        if size.cmple(room).all() {
            size
        } else if size.x * room.y > size.y * room.x {
            size * room.x / size.x
        } else {
            size * room.y / size.y
        }
    }
}

/// Small letters show as capitals, and the built-in font supplies the signs.
fn game_glyphs(size: FontSize, font: Picture, built_in: PictureId) -> [Glyph; ASCII] {
    let height = size.height() as i32;
    std::array::from_fn(|character| {
        let capital = (character as u8).to_ascii_uppercase();
        match size.cell(capital.into()).filter(|_| !font.texels.is_empty()) {
            Some(cell) => {
                let texels = Rect::new(cell.x as i32, cell.y as i32, cell.width as i32, height);
                Glyph { ink: Some((font.id, corners(texels))), width: cell.width as i32 }
            }
            None => built_in_glyph(capital, built_in, height, font::SPACE_WIDTH as i32),
        }
    })
}

fn built_in_glyph(character: u8, id: PictureId, height: i32, space_width: i32) -> Glyph {
    let cell = built_in_font::cell(character);
    let width = cell.map_or(space_width, |cell| cell.size().x * height / built_in_font::HEIGHT);
    Glyph { ink: cell.map(|cell| (id, corners(cell))), width }
}

fn corners(texels: Rect) -> [I16Vec2; 2] {
    [texels.min.as_i16vec2(), texels.max.as_i16vec2()]
}

/// An oversized picture keeps every second texel, or fewer.
fn bitmap(image: &Image) -> Bitmap {
    let stride = image.width.max(image.height).div_ceil(LARGEST_SIDE).max(1);
    let fitted = Image::from_fn(image.width / stride, image.height / stride, |x, y| {
        image.pixel(x * stride, y * stride)
    });
    Bitmap { width: fitted.width, height: fitted.height, texels: fitted.pixels }
}
