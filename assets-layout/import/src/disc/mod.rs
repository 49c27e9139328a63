//! Disc images: where their tracks are, and how to read them.

pub(crate) mod beside;
pub mod ccd;
pub(crate) mod chd;
pub mod cue;
pub mod ecm;
pub mod iso9660;
pub(crate) mod sheet;

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::source::kind::Kind;
pub use assets_layout::format::sector;
use sector::{Sector, Shape};

pub(crate) const NO_AUDIO_TRACKS: &str =
    "There is no music: it comes only from a cue sheet or CloneCD file with its image, or a CHD.";
/// Each shape with the distance between its sectors; 2448 is a raw image with subcode.
const BARE_LAYOUTS: [(Shape, u64); 4] =
    [(Shape::Raw, 2352), (Shape::Raw, 2448), (Shape::Headless, 2336), (Shape::DataOnly, 2048)];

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
    pub audio: Audio,
}

/// Where a track's sound is.
pub(crate) enum Audio {
    /// Samples as they are on a CD.
    Raw { span: Span, big_endian: bool },
    /// A file of music, from one sector's time for so many sectors, or else to its end.
    Coded { path: PathBuf, first_sector: u64, sectors: Option<u64>, stored_bytes: u64 },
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

/// A file that holds sectors.
#[derive(Clone)]
pub(crate) enum Store {
    File(PathBuf),
    Chd(PathBuf),
    Ecm(PathBuf, Arc<ecm::Index>),
}

impl Disc {
    /// An image with no list of tracks, of which only the first can be found. It must have a file system in one of
    /// the [`BARE_LAYOUTS`].
    pub fn bare(store: &Store) -> Option<Self> {
        BARE_LAYOUTS.into_iter().find_map(|(shape, stride)| {
            let data = Span { store: store.clone(), start: 0, stride, bytes: u64::MAX };
            let descriptor = data.open().ok()?.sector(shape, iso9660::DESCRIPTOR_SECTOR).ok()?;
            let disc = Self { data, shape, tunes: Vec::new(), notes: vec![NO_AUDIO_TRACKS.into()] };
            descriptor.data().starts_with(iso9660::DESCRIPTOR_START).then_some(disc)
        })
    }
}

impl Audio {
    /// About how much has to be read for it.
    pub fn stored_bytes(&self) -> u64 {
        match self {
            Self::Raw { span, .. } => span.bytes,
            Self::Coded { stored_bytes, .. } => *stored_bytes,
        }
    }
}

impl Store {
    /// An image as it stands, or one that is packed as ECM.
    pub fn of(path: &Path) -> Result<Self> {
        if Kind::of(path)? != Kind::Ecm {
            return Ok(Self::File(path.into()));
        }
        let index =
            File::open(path).and_then(|file| ecm::Index::read(&file, file.metadata()?.len()));
        Ok(Self::Ecm(path.into(), Arc::new(index.map_err(Error::reading(path))?)))
    }

    fn path(&self) -> &Path {
        let (Self::File(path) | Self::Chd(path) | Self::Ecm(path, _)) = self;
        path
    }

    /// The size of an image that [`Store::of`] opened.
    fn bytes(&self) -> u64 {
        match self {
            Self::Ecm(_, index) => index.image_bytes,
            _ => fs::metadata(self.path()).map_or(0, |metadata| metadata.len()),
        }
    }
}

impl Span {
    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// Each thread opens its own reader.
    pub fn open(&self) -> Result<Reader> {
        let store: io::Result<Box<dyn ReadAt>> = match &self.store {
            Store::File(path) => File::open(path).map(|file| Box::new(file) as _),
            Store::Chd(path) => chd::Hunks::open(path).map(|hunks| Box::new(hunks) as _),
            Store::Ecm(path, index) => File::open(path)
                .map(|file| Box::new(ecm::Reader { file, index: index.clone() }) as _),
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
