//! What an import found, in words.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::CIRCUITS_FOLDER;

const MAX_NAMED: usize = 5;

/// The outcome of an import; displays as a few lines for the player.
#[derive(Debug)]
pub struct Report {
    pub edition: Edition,
    /// The folder that holds the `wipeout/` which can now be played, if the import gave or added to one.
    pub playable: Option<PathBuf>,
    destination: PathBuf,
    files: usize,
    /// Those that the disc or pack has now, from this source or an earlier one. For loose files, those added.
    pub tunes: usize,
    /// Sentences on what was replaced or moved.
    pub changes: Vec<String>,
    /// Sentences on what is missing, skipped or damaged.
    pub notes: Vec<String>,
}

/// What a source is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edition {
    /// With its serial number.
    PlayStation(String),
    /// Gives only its menu models.
    Pc,
    /// Wipeout 2097 or 64, which give only tracks.
    LaterGame,
    /// Data with nothing to name its disc.
    Folder,
    /// With its id.
    Pack(String),
    /// Circuits and tunes.
    Loose { circuits: usize },
}

impl Report {
    pub(crate) fn new(edition: Edition, destination: &Path, files: usize) -> Self {
        Self {
            edition,
            playable: None,
            destination: destination.into(),
            files,
            tunes: 0,
            changes: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn note_replaced(&mut self, files: usize, folder: &Path) {
        if files > 0 {
            self.changes.push(format!(
                "It replaced {files} files of the earlier import in {}.",
                folder.display()
            ));
        }
    }

    fn headline(&self) -> String {
        let Self { edition, destination, files, tunes, .. } = self;
        let Edition::Loose { circuits } = edition else {
            return format!("Imported {edition}: {files} files, into {}.", destination.display());
        };
        let kinds = [(circuits, "circuit", CIRCUITS_FOLDER), (tunes, "tune", music::FOLDER)];
        let added: Vec<_> = kinds
            .into_iter()
            .filter(|(count, ..)| **count > 0)
            .map(|(count, kind, folder)| {
                let plural = if *count == 1 { "" } else { "s" };
                format!("{count} {kind}{plural} into {}", destination.join(folder).display())
            })
            .collect();
        if added.is_empty() {
            "Nothing in it is new.".into()
        } else {
            format!("Imported {}.", added.join(", and "))
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.headline())?;
        self.changes.iter().try_for_each(|change| write!(out, "\n{change}"))?;
        if !matches!(self.edition, Edition::LaterGame | Edition::Loose { .. }) {
            write!(out, "\nTunes: {}.", self.tunes)?;
            if self.notes.is_empty() {
                out.write_str(" Nothing is missing.")?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(out, "\n{note}"))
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
            Self::Pack(id) => write!(out, "the pack {id}"),
            Self::Loose { .. } => out.write_str("circuits and music"),
        }
    }
}

/// The first [`MAX_NAMED`] sentences, then one that counts the rest.
pub(crate) fn first_few(all: impl ExactSizeIterator<Item = String>, kind: &str) -> Vec<String> {
    let unnamed = all.len().saturating_sub(MAX_NAMED);
    let mut named: Vec<_> = all.take(MAX_NAMED).collect();
    if unnamed > 0 {
        named.push(format!("and {unnamed} more {kind}"));
    }
    named
}
