//! The disc's own film: a PlayStation STR stream of raw sectors, with XA sound.

use std::io::{self, Read};

use super::{Piece, picture, sound};
use assets_layout::format::sector::{RAW_BYTES, Sector};

/// The drive's speed, which sets the film's timing.
const SECTORS_PER_SECOND: f64 = 150.0;
const VIDEO_MARK: [u8; 4] = [0x60, 0x01, 0x01, 0x80];
const PART_HEADER_BYTES: usize = 32;
/// A real frame has about ten.
const MAX_PARTS: u16 = 128;

/// Yields a stream's pictures and sound. A damaged frame is left out.
pub struct Decoder<R> {
    stream: R,
    sectors_read: u64,
    frame: Frame,
    sound: sound::Decoder,
}

/// The frame whose parts are being joined.
#[derive(Default)]
struct Frame {
    number: u32,
    first_sector: u64,
    parts: u16,
    bytes: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    /// Decodes a stream of raw sectors.
    pub fn new(stream: R) -> Self {
        Self { stream, sectors_read: 0, frame: Frame::default(), sound: sound::Decoder::default() }
    }

    /// Adds a sector's data to the frame, and gives the picture if that completes it.
    fn add_part(&mut self, data: &[u8]) -> Option<Piece> {
        let word = |at: usize| u16::from_le_bytes([data[at], data[at + 1]]);
        let part = word(4);
        let parts = word(6);
        let number = u32::from(word(8)) | u32::from(word(10)) << 16;
        let frame = &mut self.frame;
        if part == 0 {
            frame.bytes.clear();
            frame.number = number;
            frame.first_sector = self.sectors_read - 1;
            frame.parts = 0;
        }
        if number != frame.number || part != frame.parts || part >= MAX_PARTS {
            return None;
        }
        frame.bytes.extend(&data[PART_HEADER_BYTES..]);
        frame.parts += 1;
        if frame.parts != parts {
            return None;
        }
        let picture = picture::decode(&frame.bytes, word(16).into(), word(18).into())?;
        Some(Piece::Picture(frame.first_sector as f64 / SECTORS_PER_SECOND, picture))
    }
}

impl<R: Read> Iterator for Decoder<R> {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut sector = Sector([0; RAW_BYTES]);
        loop {
            match self.stream.read_exact(&mut sector.0) {
                Ok(()) => self.sectors_read += 1,
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return None,
                Err(error) => return Some(Err(error)),
            }
            let piece = if sector.is_sound() {
                self.sound.decode(&sector).map(Piece::Sound)
            } else if is_video(&sector) {
                self.add_part(sector.data())
            } else {
                None
            };
            if let Some(piece) = piece {
                return Some(Ok(piece));
            }
        }
    }
}

fn is_video(sector: &Sector) -> bool {
    sector.data().starts_with(&VIDEO_MARK)
}
