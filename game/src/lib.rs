//! wipEout, from the title to the end of a championship: input and time go in, command lists and events come out.
//!
//! Each frame, pass on input with [`Game::set_button`], call [`Game::update`], serve [`Game::next_event`], and
//! [`Game::record`].

mod championship;
mod context;
mod event;
mod game;
mod hud;
mod input;
mod launch;
mod menu;
mod notices;
mod plan;
pub mod save;
mod scenes;
mod ui;
mod watch;

pub use event::{Event, ImportRequest, OtherData};
pub use game::{Game, Graphics, Video};
pub use hud::{FrameCost, Readings};
pub use input::{Bindings, Button, Column, Device, FlightAction, Rebound};
pub use launch::{Launch, QuickRace, Start};
pub use save::{Save, SaveError};
pub use scenes::LoadedCircuit;
pub use ui::Art;
