//! Makes raw sectors again of a film that was copied off a disc as a file.

use crate::disc::sector::{SYNC, Sector, Shape};
use crate::error::Result;

/// Windows puts a RIFF header of this size before the raw sectors.
const RIFF_HEADER_BYTES: usize = 44;

/// Tells from a file's first bytes how much of each sector it kept.
#[derive(Default)]
pub struct Restorer {
    shape: Option<Shape>,
    pending: Vec<u8>,
}

impl Restorer {
    /// Takes the next bytes of the file, and passes each sector that they complete to `sink`.
    pub fn feed(&mut self, bytes: &[u8], sink: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.pending.extend(bytes);
        if self.pending.len() < RIFF_HEADER_BYTES {
            return Ok(());
        }
        let pending = &mut self.pending;
        let shape = *self.shape.get_or_insert_with(|| {
            if pending.starts_with(b"RIFF") {
                pending.drain(..RIFF_HEADER_BYTES);
                Shape::Raw
            } else if pending.starts_with(&SYNC) {
                Shape::Raw
            } else if pending[..4] == pending[4..8] && pending[..4] != [0; 4] {
                // A subheader is written twice.
                Shape::Headless
            } else {
                Shape::DataOnly
            }
        });
        let whole = pending.len() - pending.len() % shape.bytes();
        for stored in pending[..whole].chunks(shape.bytes()) {
            let Ok(sector) = Sector::read(shape, |buffer| {
                buffer.copy_from_slice(stored);
                Ok::<_, std::convert::Infallible>(())
            });
            sink(&sector.0)?;
        }
        pending.drain(..whole);
        Ok(())
    }
}
