//! Disc images: where their tracks are, and how to read them.

pub(crate) mod chd;
pub mod cue;
pub mod iso9660;
pub(crate) mod sheet;

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
pub use assets_layout::format::sector;
use sector::{Sector, Shape};

pub(crate) const NO_AUDIO_TRACKS: &str =
    "There is no music: it comes only from a cue sheet with its files, or a CHD image.";

/// The tracks that an image holds.
pub(crate) struct Disc {
    pub data: Span,
    pub shape: Shape,
    pub tunes: Vec<Tune>,
    /// Why tracks that the image should hold were left out.
    pub notes: Vec<String>,
}

/// An audio track, without the gap before it.
pub(crate) struct Tune {
    pub track: u8,
    pub span: Span,
    pub big_endian: bool,
}

/// A run of sectors in a file.
#[derive(Clone)]
pub(crate) struct Span {
    store: Store,
    start: u64,
    /// From one sector to the next.
    stride: u64,
    /// Of the sectors themselves, without what lies between them.
    pub bytes: u64,
}

#[derive(Clone)]
enum Store {
    File(PathBuf),
    Chd(PathBuf),
}

impl Disc {
    /// An image with no list of tracks, of which only the first can be found.
    pub fn bare(path: &Path, shape: Shape, stride: u64) -> Self {
        let data = Span { store: Store::File(path.into()), start: 0, stride, bytes: u64::MAX };
        Self { data, shape, tunes: Vec::new(), notes: vec![NO_AUDIO_TRACKS.into()] }
    }
}

impl Span {
    pub fn path(&self) -> &Path {
        let (Store::File(path) | Store::Chd(path)) = &self.store;
        path
    }

    /// Each thread opens its own reader.
    pub fn open(&self) -> Result<Reader> {
        let store: io::Result<Box<dyn ReadAt>> = match &self.store {
            Store::File(path) => File::open(path).map(|file| Box::new(file) as _),
            Store::Chd(path) => chd::Hunks::open(path).map(|hunks| Box::new(hunks) as _),
        };
        Ok(Reader { store: store.map_err(Error::reading(self.path()))?, span: self.clone() })
    }
}

/// An open file, from which a span's sectors are read.
pub(crate) struct Reader {
    store: Box<dyn ReadAt>,
    pub span: Span,
}

impl Reader {
    /// Fills `buffer` from the start of a sector.
    pub fn read(&mut self, sector: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.store.read_at(self.span.start + sector * self.span.stride, buffer)
    }

    /// A data sector; one past the track's end counts as the end of the file.
    pub fn sector(&mut self, shape: Shape, sector: u64) -> io::Result<Sector> {
        if sector >= self.span.bytes / shape.bytes() as u64 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Sector::read(shape, |buffer| self.read(sector, buffer))
    }
}

trait ReadAt {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl ReadAt for File {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.read_exact_at(buffer, offset)
    }
}

/// The report's sentence for a tune that was left out.
pub(crate) fn skipped(track: u8, why: impl Display) -> String {
    format!("The tune on CD track {track} was skipped: {why}.")
}
