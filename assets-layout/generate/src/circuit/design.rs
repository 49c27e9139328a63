//! A circuit's descriptions, read and checked.

use super::route::Route;
use crate::description::circuit::{CircuitPlan, ClassPlan};
use crate::description::theme::{Hour, Theme};
use crate::description::{Descriptions, Error};
use assets_layout::Class;

pub struct Design {
    pub plan: CircuitPlan,
    pub theme: Theme,
    routes: [Route; 2],
}

impl Design {
    /// Reads `circuits/NAME.toml` and its theme, and lays out the road in both classes.
    pub fn load(descriptions: Descriptions, name: &str) -> Result<Self, Error> {
        let file = format!("circuits/{name}.toml");
        let plan: CircuitPlan = descriptions.load(&file)?;
        let theme = descriptions.load(&format!("themes/{}.toml", plan.theme))?;
        let route =
            |class| Route::new(&plan, class).map_err(|fault| descriptions.invalid(&file, fault));
        Ok(Self { routes: [route(&plan.venom)?, route(&plan.rapier)?], plan, theme })
    }

    /// What differs between the classes.
    pub fn in_class(&self, class: Class) -> (&ClassPlan, &Hour, &Route) {
        match class {
            Class::Venom => (&self.plan.venom, &self.theme.venom, &self.routes[0]),
            Class::Rapier => (&self.plan.rapier, &self.theme.rapier, &self.routes[1]),
        }
    }
}
