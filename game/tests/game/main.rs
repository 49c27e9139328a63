//! The game as a player meets it, without a display.

mod championship;
mod circuit_files;
mod controls;
mod hud;
mod memory;
mod menus;
mod monkey;
mod packs;
mod pointer;
mod records;
mod save_dat;
mod save_text;
mod scenes;
mod watch;
