//! What the tests share: running the real program, playing the game without it, and making data to give it.

mod command;
mod display;
mod home;
pub mod making;
mod picture;
#[cfg(feature = "player")]
pub mod player;
pub mod rough;
mod running;
mod session;
#[cfg(feature = "studio")]
mod studio;
mod wait;

use std::path::{Path, PathBuf};

pub use command::run_on;
pub use display::Display;
pub use home::{Dump, Home};
pub use picture::Picture;
pub use running::Running;
pub use session::Session;
#[cfg(feature = "studio")]
pub use studio::Studio;
pub use wait::wait_until;

/// The root of the repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A file or folder under `tests/`.
pub fn path(name: &str) -> PathBuf {
    checkout().join("tests").join(name)
}

/// The game's binary, which Cargo builds along with the root crate's tests.
pub fn program() -> PathBuf {
    profile_folder().join("wipeout-vr")
}

/// `target/tmp/`, for what outlasts a test.
pub fn tmp_folder() -> PathBuf {
    profile_folder().with_file_name("tmp")
}

/// Such as `target/debug/`. Cargo names these places to a test's own crate only, but puts every test in `deps/` here.
fn profile_folder() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

/// Where `tools/rig` keeps Monado.
pub fn rig_folder() -> PathBuf {
    let folder = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let home = folder("HOME").unwrap_or_default();
    let cache = folder("XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"));
    folder("RIG_DIR").unwrap_or_else(|| cache.join("monado-rig"))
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
