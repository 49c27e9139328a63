//! The flat pictures.

mod canvas;
mod hud;
pub mod lettering;
pub mod screens;

pub use canvas::{Canvas, Dither, chevron, slanted};

use crate::Files;
use crate::description::league::League;
use crate::models::{ShipModels, ships};
use assets_layout::format::{archive, picture};
use assets_layout::layout::{self, common_file, texture_file};

/// Writes every picture that shows no circuit.
pub fn write(league: &League, ship_models: &ShipModels, files: &mut Files) {
    files.add(texture_file("drfonts.cmp"), archive::write(&hud::fonts_and_symbols()));
    files.add(common_file("wicons.cmp"), archive::write(&hud::weapon_icons()));
    files.add(common_file("effects.cmp"), archive::write(&hud::particles()));
    files.add(texture_file("speedo.tim"), picture::write(&hud::speed_gauge()));
    files.add(texture_file("target2.tim"), picture::write(&hud::reticle()));
    files.add(texture_file("wipeout1.tim"), picture::write(&screens::menu_background()));
    for (team, ship) in ship_models.ships.iter().step_by(2).enumerate() {
        files.add(
            texture_file(&format!("shad{}.tim", team + 1)),
            picture::write(&ships::shadow(ship)),
        );
    }
    for ((team, pilot), file) in league.pilots().zip(layout::PORTRAIT_FILES) {
        files.add(texture_file(file), archive::write(&screens::portraits(team, pilot)));
    }
}
