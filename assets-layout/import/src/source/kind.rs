//! Tells a file's format from its first bytes, or guesses it from its name.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use assets_layout::has_extension;

use crate::disc::ecm;
use crate::disc::sector::SYNC;
use crate::error::{Error, Result};

/// Extensions of the files that stand for a whole disc, the most complete first.
const IMAGE_EXTENSIONS: [&str; 8] = ["ccd", "cue", "chd", "iso", "img", "bin", "ecm", "mdf"];
const MARKS: [(&[u8], Kind); 12] = [
    (b"PK\x03\x04", Kind::Zip),
    (b"7z\xbc\xaf\x27\x1c", Kind::SevenZip),
    (b"MComprHD", Kind::Chd),
    (ecm::MARK, Kind::Ecm),
    (&SYNC, Kind::RawSectors),
    (b"Rar!", Kind::Unsupported("a RAR archive")),
    (b"\0PBP", Kind::Unsupported("a PBP file")),
    (b"CISO", Kind::Unsupported("a CSO file")),
    (b"\x1f\x8b", Kind::Unsupported("a gzip file")),
    (b"BZh", Kind::Unsupported("a bzip2 file")),
    (b"\xfd7zXZ", Kind::Unsupported("an XZ file")),
    (b"\x28\xb5\x2f\xfd", Kind::Unsupported("a Zstandard file")),
];

/// What a file's first bytes say that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Zip,
    SevenZip,
    Chd,
    Ecm,
    RawSectors,
    /// With its name, as in "it is a RAR archive".
    Unsupported(&'static str),
    Unmarked,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(Error::reading(path))?.is_file() {
            return Err(Error::Unrecognised(path.into()));
        }
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(SYNC.len() as u64).read_to_end(&mut start));
        read.map_err(Error::reading(path))?;
        Ok(MARKS
            .iter()
            .find(|(mark, _)| start.starts_with(mark))
            .map_or(Self::Unmarked, |marked| marked.1))
    }
}

/// Lower for kinds of image that hold more of a disc; `None` for other files.
pub(crate) fn image_rank(path: &Path) -> Option<usize> {
    IMAGE_EXTENSIONS.iter().position(|extension| has_extension(path, &[extension]))
}
