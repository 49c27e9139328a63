//! The file formats, each with its reader and its writer.

pub mod archive;
mod fields;
mod lzss;
pub mod picture;
pub mod prm;
pub mod qoa;
pub mod sector;
pub mod sound_bank;
pub mod tiles;
pub mod track;
