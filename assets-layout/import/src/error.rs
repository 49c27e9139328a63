//! Why an import stopped, as a sentence for the player.

use std::io;
use std::path::{Path, PathBuf};

/// After any of these the player's folders are as they were.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be read ({1}); check its name and permissions")]
    Read(PathBuf, io::Error),
    #[error("{0} cannot be written ({1}); make room or allow writing there, and try again")]
    Write(PathBuf, io::Error),
    #[error("{0} is a link that leads nowhere; plug in its drive, or remove the link")]
    BrokenLink(PathBuf),
    #[error("{0} is a file where a folder is needed; move it, or choose another folder")]
    NotAFolder(PathBuf),
    #[error(
        "{0} is not a disc image that can be read; give a CUE, CCD, BIN, IMG, ISO, CHD or ECM file, a ZIP, a 7z or a folder"
    )]
    Unrecognised(PathBuf),
    #[error("{0} is {1}, which cannot be read; unpack it and import the disc image inside")]
    Packed(PathBuf, &'static str),
    #[error(
        "{0} is not a usable list of a disc's tracks ({1}); correct it, or dump the disc again"
    )]
    Sheet(PathBuf, String),
    #[error("{0} names \"{1}\", which is missing; put that file beside it")]
    MissingBin(PathBuf, String),
    #[error("{0} is truncated, ending before {1}; copy or dump the disc again")]
    Truncated(PathBuf, String),
    #[error("{0} is damaged ({1}); copy or dump the disc again")]
    Damaged(PathBuf, String),
    #[error(
        "{0} holds {1}, which is past the limit; unpack it if it is an archive, and import a part at a time"
    )]
    TooLarge(PathBuf, String),
    #[error("{0} holds the name {1:?}, which could lead outside the data folder; use another copy")]
    UnsafeName(PathBuf, String),
    #[error(
        "{0} is another game's disc{1}, with no WIPEOUT folder; import wipEout (1995) for the PlayStation"
    )]
    OtherGame(PathBuf, String),
    #[error(
        "{0} holds no wipeout folder and no disc image, circuit or music; give the image of your disc, or a folder made from it"
    )]
    NoData(PathBuf),
    #[error(
        "{0} holds several {1} ({2}); unpack it if it is an archive, and name the one to import"
    )]
    Several(PathBuf, &'static str, String),
    #[error("{0} has a pack.toml that is not valid ({1}); correct it, or build the pack again")]
    Description(PathBuf, String),
    #[error(
        "{0} is a pack's descriptions; make the pack with build-pack, or import one circuit's file"
    )]
    Descriptions(PathBuf),
    #[error("{0} holds circuits or music, which belong in the user folder; leave out --data")]
    NotGameData(PathBuf),
    #[error("{0} holds a disc's data, which a pack never replaces; choose another folder")]
    HoldsDisc(PathBuf),
    #[error("{0} holds the pack {1}, which would be lost; choose another folder")]
    HoldsPack(PathBuf, String),
    #[error(transparent)]
    Music(#[from] music::Error),
    /// A fault that is already in words.
    #[error("{0}")]
    Sentence(String),
    #[error(
        "{0} is the PC edition, which adds only menu models; import the PlayStation disc first"
    )]
    PcEditionAlone(PathBuf),
    #[error("{0} cannot be played ({1}); import a complete copy of the disc or the pack")]
    Unplayable(PathBuf, String),
    #[error("another command is writing into {0}; wait for it to end")]
    Busy(PathBuf),
    #[error("the import was cancelled, and nothing was changed")]
    Cancelled,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Whether the source itself is at fault, so that trying again would not help.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::Truncated(..)
                | Self::Damaged(..)
                | Self::Music(music::Error::Damaged(..) | music::Error::Unsupported(_))
        )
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
