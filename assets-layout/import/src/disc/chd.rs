//! MAME's compressed disc images.

use std::fs::File;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use chd::Chd;
use chd::header::Header;
use chd::map::{CompressionTypeV5, MapEntry};
use chd::metadata::KnownMetadata;

use super::sector::Shape;
use super::{Audio, Disc, ReadAt, Span, Store, Tune};
use crate::error::{Error, Result, damaged};

/// A raw sector and its subcode.
const STRIDE: u64 = 2448;
const TRACK_PADDING_SECTORS: u64 = 4;
/// Limits on the memory that a header can ask for. The longest CD has 450,000 sectors, 8 to a hunk.
const MAX_HUNKS: u32 = 1 << 20;
const MAX_HUNK_BYTES: u32 = 1 << 22;
const MAX_METADATA_ENTRIES: usize = 256;

/// The tracks that an image lists.
pub fn open(path: &Path) -> Result<Disc> {
    let failed = Error::reading_part(path, "its index");
    let descriptions =
        Hunks::open(path).and_then(|mut hunks| hunks.track_descriptions()).map_err(failed)?;
    let mut data = None;
    let mut tunes = Vec::new();
    let mut first_sector = 0;
    for (track, description) in (1..=99).zip(&descriptions) {
        let field =
            |key: &str| description.split([' ', '\0']).find_map(|field| field.strip_prefix(key));
        let count =
            |key| field(key).and_then(|value| value.parse::<u32>().ok()).map_or(0, u64::from);
        let sectors = count("FRAMES:");
        let gap_is_stored = field("PGTYPE:").is_some_and(|kind| kind.starts_with('V'));
        let gap = if gap_is_stored { count("PREGAP:").min(sectors) } else { 0 };
        let shape = match field("TYPE:") {
            Some("MODE1" | "MODE2_FORM1") => Shape::DataOnly,
            Some("MODE2" | "MODE2_FORM_MIX") => Shape::Headless,
            _ => Shape::Raw,
        };
        let span = Span {
            store: Store::Chd(path.into()),
            start: (first_sector + gap) * STRIDE,
            stride: STRIDE,
            bytes: (sectors - gap) * shape.bytes() as u64,
        };
        if field("TYPE:") == Some("AUDIO") {
            tunes.push(Tune { track, audio: Audio::Raw { span, big_endian: true } });
        } else {
            data.get_or_insert((span, shape));
        }
        first_sector += sectors.next_multiple_of(TRACK_PADDING_SECTORS);
    }
    let (data, shape) = data.ok_or_else(|| Error::OtherGame(path.into(), String::new()))?;
    Ok(Disc { data, shape, tunes, notes: Vec::new() })
}

/// The unpacked bytes of an image, one hunk at a time.
pub struct Hunks {
    chd: Chd<File>,
    packed: Vec<u8>,
    hunk: Vec<u8>,
    loaded: Option<u32>,
}

impl Hunks {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let header = catch_panic(|| Header::try_read_header(&mut file))?;
        if header.hunk_count() > MAX_HUNKS || !(1..=MAX_HUNK_BYTES).contains(&header.hunk_size()) {
            return Err(damaged("its header describes no CD"));
        }
        let chd = catch_panic(|| Chd::open(file, None))?;
        Ok(Self { hunk: chd.get_hunksized_buffer(), chd, packed: Vec::new(), loaded: None })
    }

    fn track_descriptions(&mut self) -> io::Result<Vec<String>> {
        let entries: Vec<_> = self.chd.metadata_refs().take(MAX_METADATA_ENTRIES).collect();
        let mut descriptions = Vec::new();
        for entry in entries {
            let entry = entry.and_then(|entry| entry.read(self.chd.inner())).map_err(damaged)?;
            if KnownMetadata::is_cdrom(entry.metatag) {
                descriptions
                    .push(String::from_utf8_lossy(&entry.value).chars().take(256).collect());
            }
        }
        Ok(descriptions)
    }

    fn load(&mut self, number: u32) -> io::Result<()> {
        if self.loaded == Some(number) {
            return Ok(());
        }
        // A failure may leave the buffer half written.
        self.loaded = None;
        // The library follows a hunk's copy by recursion, which a loop of them would never end.
        let copied = self.copied_hunk(number);
        if copied.and_then(|original| self.copied_hunk(original)).is_some() {
            return Err(damaged("its hunks refer to each other"));
        }
        let mut hunk = self.chd.hunk(number).or(Err(io::ErrorKind::UnexpectedEof))?;
        catch_panic(|| hunk.read_hunk_in(&mut self.packed, &mut self.hunk))?;
        self.loaded = Some(number);
        Ok(())
    }

    fn copied_hunk(&self, number: u32) -> Option<u32> {
        match self.chd.map().get_entry(number as usize)? {
            MapEntry::V5Compressed(entry) => {
                matches!(entry.hunk_type(), Ok(CompressionTypeV5::CompressionSelf))
                    .then(|| entry.block_offset() as u32)
            }
            MapEntry::LegacyEntry(entry) => {
                matches!(entry.hunk_type(), Ok(chd::map::CompressionTypeLegacy::SelfHunk))
                    .then(|| entry.block_offset() as u32)
            }
            MapEntry::V5Uncompressed(_) => None,
        }
    }
}

impl ReadAt for Hunks {
    fn read_at(&mut self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let hunk_bytes = self.hunk.len() as u64;
        while !buffer.is_empty() {
            self.load((offset / hunk_bytes).try_into().unwrap_or(u32::MAX))?;
            offset +=
                io::Write::write(&mut buffer, &self.hunk[(offset % hunk_bytes) as usize..])? as u64;
        }
        Ok(())
    }
}

/// The library panics on some damaged images, which must cost the import and not the game.
fn catch_panic<T>(call: impl FnOnce() -> chd::Result<T>) -> io::Result<T> {
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Err(chd::Error::ReadError)) => Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(outcome) => outcome.map_err(damaged),
        Err(_) => Err(damaged("it cannot be unpacked")),
    }
}
