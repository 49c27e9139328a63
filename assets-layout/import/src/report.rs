//! What an import found, in words.

use std::fmt::{self, Display};
use std::path::PathBuf;

/// The outcome of an import; displays as a few lines for the player.
#[derive(Debug)]
pub struct Report {
    pub edition: Edition,
    pub(crate) destination: PathBuf,
    pub(crate) files: usize,
    /// In the data folder now, from this source or an earlier one.
    pub tunes: usize,
    /// Sentences on what is missing, skipped or damaged.
    pub notes: Vec<String>,
}

/// Which release of the game a source is.
#[derive(Debug, PartialEq, Eq)]
pub enum Edition {
    /// With its serial number.
    PlayStation(String),
    /// Gives only its menu models.
    Pc,
    /// Wipeout 2097 or 64, which give only tracks.
    LaterGame,
    /// Data with nothing to name its disc.
    Folder,
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { edition, destination, files, tunes, notes } = self;
        write!(out, "Imported {edition}: {files} files, into {}.", destination.display())?;
        if *edition != Edition::LaterGame {
            write!(out, "\nTunes: {tunes}.")?;
            if notes.is_empty() {
                out.write_str(" Nothing is missing.")?;
            }
        }
        notes.iter().try_for_each(|note| write!(out, "\n{note}"))
    }
}

impl Display for Edition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PlayStation(serial) => {
                let region = match serial.get(2..3) {
                    Some("U") => "NTSC-U",
                    Some("E") => "PAL",
                    Some("P") => "Japan",
                    _ => "unknown region",
                };
                write!(out, "wipEout for the PlayStation, {region} ({serial})")
            }
            Self::Pc => out.write_str("the menu models of wipEout for the PC"),
            Self::LaterGame => out.write_str("the tracks of Wipeout 2097 or 64"),
            Self::Folder => out.write_str("wipEout data of no named edition"),
        }
    }
}
