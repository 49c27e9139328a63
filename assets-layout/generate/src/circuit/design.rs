//! A circuit's description and theme, read and checked.

use super::route::Route;
use crate::description::circuit::{CircuitDescription, ClassDescription};
use crate::description::class::DiscClass;
use crate::description::theme::{Theme, ThemeChoice};
use crate::description::{Descriptions, Error};
use assets_layout::{ClassInfo, Fault, Located};
use std::path::PathBuf;

/// A circuit's description and theme.
pub struct Design {
    /// The file that faults are laid at.
    pub path: PathBuf,
    pub description: CircuitDescription,
    pub theme: Theme,
}

impl Design {
    /// Finds the circuit's theme. One that it only names is among `themes`.
    pub fn new(
        path: PathBuf,
        description: CircuitDescription,
        themes: Descriptions,
    ) -> Result<Self, Error> {
        let load = |name: &Located<String>| themes.load_named::<Theme>("themes", name, &path);
        let choice = &description.theme;
        let theme = match &choice.value {
            ThemeChoice::Named(name) => load(&Located { line: choice.line, value: name.clone() })?,
            ThemeChoice::Own(own) => {
                let like = own.like.as_ref().map(load).transpose()?;
                let theme = own.clone().complete(like.as_ref());
                theme.map_err(|cause| Error::Invalid {
                    path: path.clone(),
                    fault: choice.fault(cause),
                })?
            }
        };
        Ok(Self { path, description, theme })
    }

    /// The table for a class. One that has none takes that of the disc's class nearest to it, if there is that.
    pub fn in_class(&self, class: &ClassInfo) -> ClassDescription {
        let table = |id: &str| {
            let mut tables = self.description.classes.iter();
            tables
                .find(|(key, _)| key.eq_ignore_ascii_case(id))
                .map(|(_, table)| table.value.clone())
        };
        table(&class.id).or_else(|| table(&DiscClass::nearest(class).info().id)).unwrap_or_default()
    }

    /// The tables that are for neither one of `classes` nor one of the disc's, with their keys.
    pub fn spare_tables(
        &self,
        classes: &[ClassInfo],
    ) -> impl Iterator<Item = (&String, &Located<ClassDescription>)> {
        self.description.classes.iter().filter(|(key, _)| {
            let mut known = classes.iter().chain(DiscClass::ALL.map(DiscClass::info));
            !known.any(|class| key.eq_ignore_ascii_case(&class.id))
        })
    }

    /// Lays out the road in a class.
    pub fn route(&self, class: &ClassInfo) -> Result<Route, Error> {
        Route::new(&self.description, &self.in_class(class)).map_err(|fault| {
            let without_table = Route::new(&self.description, &ClassDescription::default());
            if without_table.is_err_and(|other| other == fault) {
                self.invalid(fault)
            } else {
                self.invalid(Fault(format!("{fault}, in the {} class", class.id)))
            }
        })
    }

    /// The error for a fault in the circuit's file.
    pub fn invalid(&self, fault: Fault) -> Error {
        Error::Invalid { path: self.path.clone(), fault }
    }
}
