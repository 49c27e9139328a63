//! What a launch plays on, and where it begins.

use std::path::Path;

use anyhow::Result;
use wipeout_game::Start;

use super::loader::{LoadedData, read_data};
use crate::data;

/// The data and the first scene that a launch asks for.
pub struct Opening {
    pub data: LoadedData,
    /// Without one, the settings decide.
    pub start: Option<Start>,
    /// Something that the player should be told.
    pub notice: Option<String>,
}

impl Opening {
    pub fn on(data: LoadedData) -> Self {
        Self { data, start: None, notice: None }
    }

    /// Given the `--data` option. Without it, a pack that cannot be played gives way to the built-in one, since a
    /// headset has no terminal to show an error on.
    pub fn of(option: Option<&Path>) -> Result<Self> {
        let wanted = data::open(option).map_err(Into::into);
        match wanted.and_then(|data| read_data(data, data::key_for(option))) {
            Err(error) if option.is_none() => {
                let notice = format!("Playing the built-in pack, because {error}");
                log::warn!("{notice}");
                let data = read_data(data::builtin()?, Some(data::BUILTIN.into()))?;
                Ok(Self { notice: Some(notice), ..Self::on(data) })
            }
            loaded => loaded.map(Self::on),
        }
    }
}
