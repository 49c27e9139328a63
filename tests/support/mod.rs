//! What the end-to-end tests share. Each takes it in with `#[path = "../support/mod.rs"] mod support;`.
#![allow(dead_code, unused_imports, reason = "each test binary uses only a part")]

mod display;
mod home;
mod picture;
mod running;
mod studio;

use std::path::{Path, PathBuf};

pub use display::Display;
pub use home::{Dump, Home};
pub use picture::Picture;
pub use running::Running;
pub use studio::Studio;

/// A file or folder under `tests/`.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// The data that the traces and the reference pictures were recorded on.
pub fn test_data() -> assets_layout::GameData {
    assets_layout::GameData::open(assets_layout::Source::folder(&path("data")).unwrap()).unwrap()
}

/// Variables with which Mesa goes by this `name`, so that the game takes the branches that it would take on a GPU.
pub fn as_a_gpu(name: &'static str) -> [(&'static str, &'static str); 2] {
    // The software filter blackens magnified texels in some versions, and never finishes a frame in others.
    [("force_gl_renderer", name), ("MESA_EXTENSION_OVERRIDE", "-GL_EXT_texture_filter_anisotropic")]
}
