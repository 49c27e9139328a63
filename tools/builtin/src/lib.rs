//! The built-in pack's files, embedded in the program.

/// Each file's path and contents.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
