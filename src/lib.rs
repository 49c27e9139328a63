//! The program: it wires the game to the command line, the window, the headset, sound and files.

mod audio;
mod commands;
pub mod data;
mod disc_offer;
mod logging;
pub mod pads;
mod play;
pub mod storage;
mod user_folder;

pub use commands::run;
