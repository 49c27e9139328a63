//! A circuit that is one file, outside any pack's descriptions.

use crate::circuit::Route;
use crate::description::circuit::CircuitDescription;
use crate::description::theme::Theme;
use crate::description::{Descriptions, Error};
use std::path::Path;

/// What a sound circuit file holds.
pub struct CircuitReport {
    /// As the menu shows it.
    pub name: String,
}

/// Reads a circuit file and lays out its road, which finds every fault that it can have.
pub fn check_circuit(path: &Path) -> Result<CircuitReport, Error> {
    let folder = Descriptions::Folder(path.parent().unwrap_or(path));
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let description: CircuitDescription = folder.load(&file)?;
    Descriptions::Builtin.load::<Theme>(&format!("themes/{}.toml", description.theme))?;
    for class in [&description.venom, &description.rapier] {
        Route::new(&description, class).map_err(|fault| folder.invalid(&file, fault))?;
    }
    Ok(CircuitReport { name: description.name.0 })
}
