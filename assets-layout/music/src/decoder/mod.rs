//! Decodes a file to stereo at its own rate.

mod common;
mod qoa;
mod vorbis;
mod wave_title;

use std::io::{self, BufReader, Read, Seek};
use std::panic::{self, AssertUnwindSafe};

use symphonia::core::io::MediaSource;

use crate::Stereo;
use crate::error::damaged;

const QOA_MARK: &[u8] = b"qoaf";
const BUFFER_BYTES: usize = 1 << 16;

pub(crate) enum Decoder {
    Qoa(qoa::Decoder<BufReader<Box<dyn MediaSource>>>),
    Common(common::Decoder),
}

impl Decoder {
    /// Also gives the title in the file's tags.
    pub fn open(mut file: Box<dyn MediaSource>) -> io::Result<(Self, Option<String>)> {
        let mut mark = [0; QOA_MARK.len()];
        file.read_exact(&mut mark)?;
        let wave_title =
            (mark == wave_title::MARK).then(|| wave_title::read(&mut file).ok()).flatten();
        file.rewind()?;
        catch_panic(|| {
            if mark == QOA_MARK {
                let file = BufReader::with_capacity(BUFFER_BYTES, file);
                return Ok((Self::Qoa(qoa::Decoder::open(file)?), None));
            }
            let mut decoder = common::Decoder::open(file)?;
            let title = decoder.title().or(wave_title);
            Ok((Self::Common(decoder), title))
        })
    }

    /// Adds the next few frames, which may be none, and gives their rate. Gives `None` at the end.
    pub fn read(&mut self, frames: &mut Vec<Stereo>) -> io::Result<Option<u32>> {
        catch_panic(|| match self {
            Self::Qoa(decoder) => decoder.read(frames),
            Self::Common(decoder) => decoder.read(frames),
        })
    }
}

/// A library's panic on a damaged file must cost that tune, and not all the music.
fn catch_panic<T>(call: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}
