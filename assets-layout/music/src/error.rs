//! Why a tune is left out.

use std::io;

/// Displays as one sentence: the file, the cause and the cure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be read ({1}); check its permissions and its drive")]
    Unreadable(String, io::Error),
    #[error("{0} is damaged ({1}); copy or import it again")]
    Damaged(String, String),
    #[error(
        "{0} is in a format that cannot be played; convert it to MP3, FLAC, Ogg Vorbis, WAV or QOA"
    )]
    Unsupported(String),
    /// The folder, and the limit that it passes.
    #[error("{0} holds more than {1}, and the rest are left out; move some out of it")]
    TooMany(String, String),
}

impl Error {
    /// Sorts what a decoder reports about the file called `name`.
    pub(crate) fn of(name: &str, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::Unsupported => Self::Unsupported(name.into()),
            io::ErrorKind::UnexpectedEof => Self::Damaged(name.into(), "it ends too soon".into()),
            _ if cause.raw_os_error().is_some() => Self::Unreadable(name.into(), cause),
            _ => Self::Damaged(name.into(), cause.to_string()),
        }
    }
}

/// The error that [`Error::of`] reports as damage.
pub(crate) fn damaged(why: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, why.to_string())
}
