//! The program: it wires the game to the command line, the window, the headset, sound and files.

// `println!` panics when the output is cut short, so commands print with `output::say!`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod audio;
mod circuits;
mod commands;
pub mod data;
pub mod devices;
mod disc_offer;
mod logging;
mod output;
mod play;
mod user_folder;

pub use commands::run;
