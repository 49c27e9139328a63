//! wipEout, from the title to the end of a championship.
//!
//! Each frame, give [`Game::update`] the [`Input`]s since the last one, serve its [`Requests`], and call
//! [`Game::record`] for the picture.

mod catalogue;
mod championship;
mod context;
mod game;
mod hud;
mod input;
mod launch;
mod menu;
mod notices;
mod plan;
mod request;
pub mod save;
mod scenes;
mod ui;
mod watch;

pub use catalogue::{Catalogue, CircuitEntry, PackEntry};
pub use context::{Assets, Graphics};
pub use game::{Game, Input, Video};
pub use hud::Readings;
pub use input::{Bindings, Button, Column, Device, FlightAction, Rebound};
pub use launch::{Launch, QuickRace, Start};
pub use request::{ImportRequest, Request, Requests};
pub use save::{Save, SaveError};
pub use scenes::LoadedCircuit;
pub use ui::{Art, ShortText};
