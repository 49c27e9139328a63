//! How UI units fall on the pixels of the target.

use glam::{IVec2, UVec2, Vec2};
use vr_commands::{Mode, Presentation, Rect};
use wipeout_settings::UiScale;

/// Every page fits in this many units, and full-screen pictures have this shape.
pub const PAGE_SIZE: IVec2 = IVec2::new(320, 240);
/// From this many lines up, the automatic scale shows more units than a page needs.
const TALL_TARGET_LINES: i32 = 720;
const TALL_TARGET_UNITS: i32 = 360;

/// An area of pixels, and how many of them make a unit.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub area: Rect,
    pub scale: i32,
}

/// The point of the screen that places are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Centre,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Screen {
    /// The whole target at the player's scale, or the largest below it at which a page fits.
    pub fn new(presentation: &Presentation, scale: UiScale) -> Self {
        let automatic = Self::automatic(presentation.ui_size);
        match scale.factor() {
            // A headset has its own sizes for the HUD and the panel, and smaller text would be unreadable there.
            Some(factor) if presentation.mode == Mode::Flat => automatic.fitted(factor),
            _ => automatic,
        }
    }

    /// With the scale that suits a target of this many pixels.
    pub fn automatic(size: UVec2) -> Self {
        let size = size.as_ivec2();
        let units = if size.y >= TALL_TARGET_LINES { TALL_TARGET_UNITS } else { PAGE_SIZE.y };
        Self { area: Rect::at(IVec2::ZERO, size), scale: 1 }.fitted(size.y / units)
    }

    fn fitted(self, scale: i32) -> Self {
        Self { scale: scale.min((self.area.size() / PAGE_SIZE).min_element()).max(1), ..self }
    }

    /// Where an anchor is.
    pub fn pixel(&self, anchor: Anchor) -> IVec2 {
        let Rect { min, max } = self.area;
        let middle = min + (max - min) / 2;
        match anchor {
            Anchor::TopLeft => min,
            Anchor::Top => IVec2::new(middle.x, min.y),
            Anchor::TopRight => IVec2::new(max.x, min.y),
            Anchor::Centre => middle,
            Anchor::BottomLeft => IVec2::new(min.x, max.y),
            Anchor::Bottom => IVec2::new(middle.x, max.y),
            Anchor::BottomRight => max,
        }
    }

    /// Where a pixel lies, in units from an anchor.
    pub fn units(&self, anchor: Anchor, pixel: Vec2) -> IVec2 {
        ((pixel - self.pixel(anchor).as_vec2()) / self.scale as f32).floor().as_ivec2()
    }

    pub fn size_in_units(&self) -> IVec2 {
        self.area.size() / self.scale
    }

    /// The largest centred area of this shape inside the screen.
    pub fn inside(&self, shape: IVec2) -> Rect {
        self.centred(shape, i32::min)
    }

    /// The smallest centred area of this shape that covers the screen.
    pub fn around(&self, shape: IVec2) -> Rect {
        self.centred(shape, i32::max)
    }

    fn centred(&self, shape: IVec2, pick: fn(i32, i32) -> i32) -> Rect {
        let whole = self.area.size();
        let shape = shape.max(IVec2::ONE);
        let size = IVec2::new(
            pick(whole.x, whole.y * shape.x / shape.y),
            pick(whole.y, whole.x * shape.y / shape.x),
        );
        Rect::at(self.area.min + (whole - size) / 2, size)
    }
}
