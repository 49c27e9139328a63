//! 2D drawing in UI units: pictures, fonts and anchors.

mod art;
mod built_in_font;
mod painter;
mod prompts;
mod screen;

pub use art::Art;
pub(crate) use art::{Font, Picture};
pub use painter::ShortText;
pub(crate) use painter::{ACCENT, DIMMING, MUTED, PLAIN, Painter, Shape, Style, short_text};
pub(crate) use prompts::Controller;
pub(crate) use screen::{Anchor, PAGE_SIZE, Screen};
