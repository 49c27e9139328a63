//! Decodes the intro film, as the disc has it or as the C game does.
//!
//! [`Film`] plays it in time with a frame loop. [`open`] gives its pictures and sound as they come.

mod bits;
mod disc;
mod mpeg;
mod picture;
mod playback;
mod sound;

use std::fs::File;
use std::io::{self, BufReader};

use assets_layout::{Source, layout};
pub use disc::Decoder as DiscDecoder;
pub use mpeg::Decoder as MpegDecoder;
pub use picture::Picture;
pub use playback::{Film, FilmStep};
pub use sound::Sound;

/// The disc's film in a data folder.
pub const DISC_FILM: &str = "wipeout/intro.str";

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
    if let Some(path) = data.locate(DISC_FILM) {
        return Ok(Box::new(DiscDecoder::new(BufReader::new(File::open(path)?))));
    }
    let file = data.read(layout::INTRO_FILM).map_err(io::Error::other)?;
    Ok(Box::new(MpegDecoder::new(&file)?))
}
