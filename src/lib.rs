//! The program: it wires the game to the command line, the window, the headset, sound and files.

mod audio;
mod commands;
pub mod data;
pub mod devices;
mod disc_offer;
mod logging;
mod play;
mod user_folder;

pub use commands::run;
