//! Generates a complete data folder, or one circuit, from short descriptions: the same bytes on every run and CPU.

mod art;
mod audio;
mod circuit;
mod colour;
mod description;
mod files;
mod map;
mod maths;
mod mesh;
mod models;
mod pack;
mod pack_design;
mod records;
mod single_circuit;

pub use description::{BUILTIN_DESCRIPTIONS, Descriptions, Error};
pub use files::Files;
pub use pack::{GeneratedPack, generate};
pub use single_circuit::{CircuitReport, SingleCircuit, TrackReport, check_circuit};
