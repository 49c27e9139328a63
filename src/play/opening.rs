//! What a launch plays on, and where it begins.

use std::path::Path;

use anyhow::Result;
use assets_layout::GameData;
use wipeout_game::{OtherData, Start};

use crate::data;

/// The data and the first scene that a launch asks for.
pub struct Opening {
    pub data: GameData,
    /// Without one, the settings decide.
    pub start: Option<Start>,
    pub other_data: Option<OtherData>,
    /// Something that the player should be told.
    pub notice: Option<String>,
}

impl Opening {
    pub fn on(data: GameData) -> Self {
        Self { data, start: None, other_data: None, notice: None }
    }

    /// Given the `--data` option. Imported data that cannot be played gives way to the built-in pack, since a headset
    /// has no terminal to show an error on.
    pub fn of(option: Option<&Path>) -> Result<Self> {
        if option.is_some() {
            return Ok(Self::on(data::open(option)?));
        }
        Ok(match data::imported().map(|data| data.and_then(|data| data.common().map(|_| data))) {
            Some(Ok(data)) => Self { other_data: Some(OtherData::BuiltInPack), ..Self::on(data) },
            Some(Err(error)) => {
                let notice = format!("Playing the built-in pack, because {error}");
                log::warn!("{notice}");
                Self { notice: Some(notice), ..Self::on(data::builtin()?) }
            }
            None => Self::on(data::builtin()?),
        })
    }
}
