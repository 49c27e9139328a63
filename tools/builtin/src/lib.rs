//! The built-in pack, generated while the program is built and embedded in it.

use assets_layout::Bytes;

/// Gives one file's contents.
pub type Fetch = fn() -> Bytes;

/// Each file's path, and how to get it.
pub static FILES: &[(&str, Fetch)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

fn inflated(stored: &[u8]) -> Bytes {
    miniz_oxide::inflate::decompress_to_vec(stored).expect("the build script deflated it").into()
}
