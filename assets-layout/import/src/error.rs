//! Why an import stopped, as a sentence for the player.

use std::io;
use std::path::{Path, PathBuf};

/// After any of these the data folder is as it was.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be read ({1}); check its name and permissions")]
    Read(PathBuf, io::Error),
    #[error("{0} cannot be written ({1}); make room or allow writing there, and import again")]
    Write(PathBuf, io::Error),
    #[error(
        "{0} is not a disc image; give a .cue, .bin, .img, .iso, .chd or .zip file, or a folder"
    )]
    Unrecognised(PathBuf),
    #[error("{0} is in the {1} format; unpack it and import the disc image inside")]
    Packed(PathBuf, &'static str),
    #[error("{0} is not a usable cue sheet ({1}); correct it, or dump the disc again")]
    CueSheet(PathBuf, String),
    #[error("{0} names \"{1}\", which is missing; put that file beside the cue sheet")]
    MissingBin(PathBuf, String),
    #[error("{0} is truncated, ending before {1}; copy or dump the disc again")]
    Truncated(PathBuf, String),
    #[error("{0} is damaged ({1}); copy or dump the disc again")]
    Damaged(PathBuf, String),
    #[error("{0} holds {1}, far more than the game has; import an image of the wipEout disc")]
    TooLarge(PathBuf, String),
    #[error("{0} holds the name {1:?}, which could lead outside the data folder; use another copy")]
    UnsafeName(PathBuf, String),
    #[error(
        "{0} is another game's disc{1}, with no WIPEOUT folder; import wipEout (1995) for the PlayStation"
    )]
    OtherGame(PathBuf, String),
    #[error(
        "{0} holds no wipeout folder and no disc image; give the image of your disc, or a folder made from it"
    )]
    NoData(PathBuf),
    #[error("{0} holds several disc images ({1}); name the one to import")]
    SeveralImages(PathBuf, String),
    #[error(
        "{0} is the PC edition, which adds only menu models; import the PlayStation disc first"
    )]
    PcEditionAlone(PathBuf),
    #[error("{0} cannot be played ({1}); import a complete copy of the PlayStation disc")]
    Unplayable(PathBuf, String),
    #[error("another import into {0} is running; wait for it to end")]
    Busy(PathBuf),
    #[error("the import was cancelled, and nothing was changed")]
    Cancelled,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Whether the source itself is at fault, so that trying again would not help.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self, Self::Truncated(..) | Self::Damaged(..))
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::InvalidData => Self::Damaged(path.into(), error.to_string()),
            _ => Self::Read(path.into(), error),
        }
    }

    /// Like [`Self::reading`], where the end of the file would cut off `part`.
    pub(crate) fn reading_part(path: &Path, part: &str) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated(path.into(), part.into()),
            _ => Self::reading(path)(error),
        }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Write(path.into(), error)
    }
}

/// The error that [`Error::reading`] reports as damage.
pub(crate) fn damaged(why: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, why.to_string())
}
