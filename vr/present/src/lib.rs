//! A frame's way to a display.

pub mod headless;
