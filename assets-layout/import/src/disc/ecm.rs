//! ECM files: images without the bytes that can be worked out from the rest.
//!
//! They are read in place. The error codes that were left out come back as zeros, since nothing here uses them.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use super::ReadAt;
use super::sector::{DATA_BYTES, RAW_BYTES, SYNC};
use crate::error::damaged;

/// What such a file starts with.
pub const MARK: &[u8] = b"ECM\0";
/// In place of a run's count, after the last run.
const END: u64 = u32::MAX as u64;
/// The longest CD has 450,000 sectors, and each usually takes two runs.
const MAX_RUNS: usize = 2 << 20;
const ADDRESS_BYTES: usize = 3;
const SUBHEADER_BYTES: usize = 4;
const FORM_2_DATA_BYTES: usize = 2324;
/// A mode 2 sector from its subheader on. Its sync pattern and address are in a run of plain bytes.
const MODE_2_BYTES: usize = 2336;

/// Where each part of the image is in the file.
pub struct Index {
    runs: Vec<Run>,
    /// The size of the image, or of as much as a truncated file has.
    pub image_bytes: u64,
}

/// Units of one kind, which last until the next run.
struct Run {
    kind: Kind,
    in_image: u64,
    in_file: u64,
}

#[derive(Clone, Copy)]
enum Kind {
    Bytes,
    Mode1,
    Mode2Form1,
    Mode2Form2,
}

pub(super) struct Reader {
    pub file: File,
    pub index: Arc<Index>,
}

impl Kind {
    /// A unit's size in the file, and in the image.
    fn sizes(self) -> (u64, u64) {
        let (in_file, in_image) = match self {
            Self::Bytes => (1, 1),
            Self::Mode1 => (ADDRESS_BYTES + DATA_BYTES, RAW_BYTES),
            Self::Mode2Form1 => (SUBHEADER_BYTES + DATA_BYTES, MODE_2_BYTES),
            Self::Mode2Form2 => (SUBHEADER_BYTES + FORM_2_DATA_BYTES, MODE_2_BYTES),
        };
        (in_file as u64, in_image as u64)
    }
}

impl Index {
    /// Walks through a whole file of `file_bytes`.
    pub fn read(file: impl Read + Seek, file_bytes: u64) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut index = Self { runs: Vec::new(), image_bytes: 0 };
        let mut in_file = MARK.len() as u64;
        file.seek(io::SeekFrom::Start(in_file))?;
        loop {
            let (kind, count) = match read_run_header(&mut file, &mut in_file) {
                Ok(Some(header)) => header,
                Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error),
                Ok(None) | Err(_) => return Ok(index),
            };
            if index.runs.len() == MAX_RUNS {
                return Err(damaged("it has more parts than any CD"));
            }
            let (stored, whole) = kind.sizes();
            let present = count.min(file_bytes.saturating_sub(in_file) / stored);
            index.runs.push(Run { kind, in_image: index.image_bytes, in_file });
            index.image_bytes += present * whole;
            if present < count {
                return Ok(index);
            }
            in_file += count * stored;
            file.seek_relative((count * stored) as i64)?;
        }
    }
}

/// Two bits of kind, then the count less one: five bits, and seven in each further byte. A top bit says that more follow.
fn read_run_header(file: &mut impl Read, position: &mut u64) -> io::Result<Option<(Kind, u64)>> {
    let mut bits = 0;
    for shift in (0..35).step_by(7) {
        let mut byte = [0];
        file.read_exact(&mut byte)?;
        *position += 1;
        bits |= u64::from(byte[0] & 0x7f) << shift;
        if byte[0] & 0x80 == 0 {
            let kind =
                [Kind::Bytes, Kind::Mode1, Kind::Mode2Form1, Kind::Mode2Form2][bits as usize & 3];
            return Ok((bits >> 2 != END).then_some((kind, (bits >> 2) + 1)));
        }
    }
    Err(damaged("a part's length never ends"))
}

impl Reader {
    /// Fills the start of `buffer` from one run, and returns how much of it.
    fn read_some(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let Index { runs, image_bytes } = &*self.index;
        if offset >= *image_bytes {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let next = runs.partition_point(|run| run.in_image <= offset);
        let run = &runs[next - 1];
        let (stored, whole) = run.kind.sizes();
        let in_file = run.in_file + (offset - run.in_image) / whole * stored;
        let mut sector = [0; RAW_BYTES];
        match run.kind {
            Kind::Bytes => {
                let end = runs.get(next).map_or(*image_bytes, |run| run.in_image);
                let length = (end - offset).min(buffer.len() as u64) as usize;
                self.file.read_exact_at(&mut buffer[..length], in_file)?;
                return Ok(length);
            }
            Kind::Mode1 => {
                let (sync, rest) = sector.split_at_mut(SYNC.len());
                sync.copy_from_slice(&SYNC);
                // The mode goes between the address and the data.
                self.file.read_exact_at(&mut rest[1..][..stored as usize], in_file)?;
                rest.copy_within(1..=ADDRESS_BYTES, 0);
                rest[ADDRESS_BYTES] = 1;
            }
            Kind::Mode2Form1 | Kind::Mode2Form2 => {
                self.file
                    .read_exact_at(&mut sector[SUBHEADER_BYTES..][..stored as usize], in_file)?;
                sector.copy_within(SUBHEADER_BYTES..2 * SUBHEADER_BYTES, 0);
            }
        }
        let wanted = &sector[((offset - run.in_image) % whole) as usize..whole as usize];
        io::Write::write(&mut &mut *buffer, wanted)
    }
}

impl ReadAt for Reader {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut done = 0;
        while done < buffer.len() {
            done += self.read_some(offset + done as u64, &mut buffer[done..])?;
        }
        Ok(())
    }
}
