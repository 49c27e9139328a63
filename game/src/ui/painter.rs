//! Puts text and pictures on a canvas, in units from an anchor.

use std::fmt::{self, Write};

use arrayvec::ArrayString;
use glam::{I16Vec2, IVec2};
use vr_commands::{Canvas, NEUTRAL, PictureId, Quad, Rect, Rgba};

use super::{Anchor, Art, Font, Picture, Screen};

/// The tint that leaves a picture as it is.
pub const PLAIN: Rgba = NEUTRAL;
/// The tint of headings, and of the row under the cursor.
pub const ACCENT: Rgba = [123, 98, 12, 255];
/// For hints, and for what cannot be chosen.
pub const MUTED: Rgba = [92, 92, 100, 255];
/// Lies between a race and a page.
pub const DIMMING: Rgba = [0, 0, 0, 128];
const PROSE_LINE_HEIGHT: i32 = 10;

/// The corners of an untextured [`Quad`], in units, and their colours.
pub type Shape = ([I16Vec2; 4], [Rgba; 4]);

/// Puts text and pictures on a canvas, in units from an anchor.
pub struct Painter<'a> {
    pub art: &'a Art,
    pub screen: Screen,
    canvas: &'a mut Canvas,
    origin: IVec2,
}

/// How a line of text looks.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub font: Font,
    pub tint: Rgba,
    pub align: Align,
}

/// Which part of a text lies at the given x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Style {
    pub const LARGE: Self = Self { font: Font::Large, tint: PLAIN, align: Align::Left };
    pub const MEDIUM: Self = Self { font: Font::Medium, ..Self::LARGE };
    pub const SMALL: Self = Self { font: Font::Small, ..Self::LARGE };
    pub const PROSE: Self = Self { font: Font::Prose, ..Self::LARGE };
    pub const LABEL: Self = Self::SMALL.tinted(ACCENT);

    pub const fn tinted(self, tint: Rgba) -> Self {
        Self { tint, ..self }
    }

    pub const fn accent_if(self, accented: bool) -> Self {
        if accented { self.tinted(ACCENT) } else { self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }
}

impl<'a> Painter<'a> {
    /// Starts anchored at the centre.
    pub fn new(canvas: &'a mut Canvas, art: &'a Art, screen: Screen) -> Self {
        Self { art, screen, canvas, origin: screen.pixel(Anchor::Centre) }
    }

    /// Measures all that follows from `anchor`.
    pub fn at(&mut self, anchor: Anchor) -> &mut Self {
        self.origin = self.screen.pixel(anchor);
        self
    }

    /// Moves the anchor by part of a unit.
    pub fn nudge_up(&mut self, units: f32) {
        self.origin.y -= (units * self.screen.scale as f32) as i32;
    }

    /// Draws one line, and returns its width.
    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>, x: i32, y: i32, style: Style) -> i32 {
        self.line(text.as_ref(), IVec2::new(x, y), style)
    }

    fn line(&mut self, text: &[u8], place: IVec2, style: Style) -> i32 {
        let scale = self.screen.scale;
        let mut start = self.origin + place * scale;
        start.x -= match style.align {
            Align::Left => 0,
            Align::Centre => self.art.width(style.font, text) * scale / 2,
            Align::Right => self.art.width(style.font, text) * scale,
        };
        let top = start.y as i16;
        let bottom = (start.y + style.font.height() * scale) as i16;
        let colours = [style.tint; 4];
        let mut width = 0;
        for glyph in self.art.glyphs(style.font, text) {
            let left = (start.x + width * scale) as i16;
            width += glyph.width;
            let right = (start.x + width * scale) as i16;
            if let Some((picture, texels)) = glyph.ink {
                let corners =
                    [(left, top), (right, top), (left, bottom), (right, bottom)].map(I16Vec2::from);
                self.canvas.quads.push(Quad { corners, colours, texels, picture });
            }
        }
        width
    }

    /// Draws centred prose in lines of at most `width`.
    pub fn paragraph(&mut self, text: &str, y: i32, width: i32, tint: Rgba) {
        for (line, y) in self.art.lines(text, width).zip((y..).step_by(PROSE_LINE_HEIGHT as usize))
        {
            self.text(line, 0, y, Style::PROSE.tinted(tint).centred());
        }
    }

    pub fn paragraph_height(&self, text: &str, width: i32) -> i32 {
        self.art.lines(text, width).count() as i32 * PROSE_LINE_HEIGHT
    }

    /// Draws a picture in the top left of the `room` that the layout has for it.
    pub fn picture(&mut self, picture: Picture, room: Rect, tint: Rgba) {
        self.picture_in(picture, Rect::at(room.min, picture.size_within(room.size())), tint);
    }

    /// Stretches a picture over an area of units.
    pub fn picture_in(&mut self, picture: Picture, area: Rect, tint: Rgba) {
        self.stretched(picture, self.pixels(area), tint);
    }

    /// Draws a picture over an area of pixels.
    #[inline]
    pub fn stretched(&mut self, picture: Picture, pixels: Rect, tint: Rgba) {
        if !picture.texels.is_empty() {
            self.canvas.picture(picture.id, picture.texels, pixels, tint);
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Rgba) {
        self.canvas.fill(self.pixels(area), colour);
    }

    /// Draws shapes whose corners are measured from `origin`.
    #[inline]
    pub fn shapes(&mut self, origin: IVec2, shapes: impl Iterator<Item = Shape>) {
        let origin = (self.origin + origin * self.screen.scale).as_i16vec2();
        let scale = I16Vec2::splat(self.screen.scale as i16);
        shapes.for_each(|(corners, colours)| {
            let corners = corners.map(|corner| corner.wrapping_mul(scale).wrapping_add(origin));
            self.canvas.quads.push(Quad {
                corners,
                colours,
                texels: [I16Vec2::ZERO; 2],
                picture: PictureId::NONE,
            });
        });
    }

    fn pixels(&self, area: Rect) -> Rect {
        Rect::at(self.origin + area.min * self.screen.scale, area.size() * self.screen.scale)
    }
}

/// A value as text, without allocating. Only what is wider than any page can be cut short.
pub fn short_text(value: impl fmt::Display) -> ShortText {
    let mut text = ArrayString::new();
    let _cut_short = write!(text, "{value}");
    ShortText(text)
}

/// Text that is formatted without allocating.
pub struct ShortText(ArrayString<96>);

impl AsRef<[u8]> for ShortText {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl std::ops::Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
