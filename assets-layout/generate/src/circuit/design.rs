//! A circuit's descriptions, read and checked.

use super::route::Route;
use crate::description::circuit::{CircuitDescription, ClassDescription};
use crate::description::theme::{Theme, TimeOfDay};
use crate::description::{Descriptions, Error};
use assets_layout::Class;

/// A circuit's description and theme, and the road that they give in each class.
pub struct Design {
    pub description: CircuitDescription,
    pub theme: Theme,
    routes: [Route; 2],
}

impl Design {
    /// Reads `circuits/NAME.toml` and its theme, and lays out the road in both classes.
    pub fn load(descriptions: Descriptions, name: &str) -> Result<Self, Error> {
        let file = format!("circuits/{name}.toml");
        let description: CircuitDescription = descriptions.load(&file)?;
        let theme = descriptions.load(&format!("themes/{}.toml", description.theme))?;
        let route = |class| {
            Route::new(&description, class).map_err(|fault| descriptions.invalid(&file, fault))
        };
        Ok(Self {
            routes: [route(&description.venom)?, route(&description.rapier)?],
            description,
            theme,
        })
    }

    /// What differs between the classes.
    pub fn in_class(&self, class: Class) -> (&ClassDescription, &TimeOfDay, &Route) {
        match class {
            Class::VENOM => (&self.description.venom, &self.theme.venom, &self.routes[0]),
            _ => (&self.description.rapier, &self.theme.rapier, &self.routes[1]),
        }
    }
}
