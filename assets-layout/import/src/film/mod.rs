//! Decodes the intro film, as the disc has it or as the C game does.

mod bits;
mod disc;
mod mpeg;
mod picture;
mod sound;

use std::fs::File;
use std::io::{self, BufReader};

use assets_layout::{Source, layout};
pub use disc::Decoder as DiscDecoder;
pub use mpeg::Decoder as MpegDecoder;
pub use picture::Picture;
pub use sound::Sound;

/// The disc's film in a data folder.
pub(crate) const DISC_FILM: &str = "wipeout/intro.str";

/// What a stream holds, in the order that it arrives.
pub enum Piece {
    /// A frame, and the second at which it is due.
    Picture(f64, Picture),
    /// Follows the last sound without a gap.
    Sound(Sound),
}

/// The data's film, if it has one; the disc's own comes first.
pub fn find(data: &Source) -> Option<&'static str> {
    [DISC_FILM, layout::INTRO_FILM].into_iter().find(|path| data.locate(path).is_some())
}

/// Starts decoding the film that [`find`] names.
pub fn open(data: &Source) -> io::Result<Box<dyn Iterator<Item = io::Result<Piece>>>> {
    Ok(match data.locate(DISC_FILM) {
        Some(path) => Box::new(DiscDecoder::new(BufReader::new(File::open(path)?))),
        None => {
            Box::new(MpegDecoder::new(&data.read(layout::INTRO_FILM).map_err(io::Error::other)?)?)
        }
    })
}
