//! The built-in pack, generated while the program is built and embedded in it.

mod differences;

use assets_layout::Bytes;
use differences::{Direction, rewrite};
use lzma_rust2::LzmaReader;
use std::io::Read;

/// Gives one file's contents.
pub type Fetch = fn() -> Bytes;

/// Each file's path, and how to get it.
pub static FILES: &[(&str, Fetch)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

fn unpacked(stored: &[u8]) -> Bytes {
    let mut bytes = Vec::new();
    let read = LzmaReader::new_mem_limit(stored, u32::MAX, None)
        .and_then(|mut reader| reader.read_to_end(&mut bytes));
    read.expect("the build script packed it");
    bytes.into()
}

fn unpacked_models(stored: &[u8]) -> Bytes {
    rewrite(&unpacked(stored), Direction::Decode).into()
}
