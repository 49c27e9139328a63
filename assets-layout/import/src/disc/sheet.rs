//! Lays a cue sheet's tracks over the files beside it.

use std::borrow::Cow;
use std::fs;
use std::io::{BufReader, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use assets_layout::read_at_most;
use unicode_normalization::UnicodeNormalization;

use super::cue::{self, Encoding};
use super::sector::{RAW_BYTES, Shape};
use super::{Disc, Span, Store, Tune};
use crate::error::{Error, Result};

/// The tracks that a cue sheet lists. Only the data track has to be there.
pub fn open(sheet: &Path) -> Result<Disc> {
    let files = read(sheet)?;
    let mut data = None;
    let mut tunes = Vec::new();
    let mut notes = Vec::new();
    for file in &files {
        let path = locate(sheet, &file.name, files.len() == 1);
        let mut start = 0;
        let mut sector = 0;
        let mut stride = file.marks.first().map_or(0, stride_of);
        for (index, mark) in file.marks.iter().enumerate() {
            start += (mark.sector - sector) * stride;
            sector = mark.sector;
            stride = stride_of(mark);
            if mark.is_gap || (mark.data.is_some() && data.is_some()) {
                continue;
            }
            let bytes = file.marks.get(index + 1).map(|next| (next.sector - sector) * stride);
            match (mark.data, &path) {
                (Some(_), None) => return Err(Error::MissingBin(sheet.into(), file.name.clone())),
                (Some(shape), Some(path)) => {
                    let store = Store::File(path.clone());
                    let bytes = bytes.unwrap_or(u64::MAX);
                    data = Some((Span { store, start, stride, bytes }, shape));
                }
                (None, path) => {
                    match tune(path.as_deref(), file.encoding, mark.track, start, bytes) {
                        Ok(tune) => tunes.push(tune),
                        Err(why) => notes
                            .push(super::skipped(mark.track, format!("\"{}\" {why}", file.name))),
                    }
                }
            }
        }
    }
    let (data, shape) =
        data.ok_or_else(|| Error::CueSheet(sheet.into(), "it has no data track".into()))?;
    Ok(Disc { data, shape, tunes, notes })
}

/// The cue sheet beside `image` that names it, if there is one.
pub fn naming(image: &Path) -> Option<PathBuf> {
    let names_image = |sheet: &PathBuf| {
        let is_image = |path: PathBuf| path.file_name() == image.file_name();
        read(sheet).is_ok_and(|files| {
            files
                .iter()
                .any(|file| locate(sheet, &file.name, files.len() == 1).is_some_and(is_image))
        })
    };
    beside(image)
        .into_iter()
        .filter(|path| crate::source::has_extension(path, &["cue"]))
        .find(names_image)
}

fn read(sheet: &Path) -> Result<Vec<cue::File>> {
    let bytes = read_at_most(sheet, cue::MAX_BYTES).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => Error::CueSheet(sheet.into(), error.to_string()),
        _ => Error::reading(sheet)(error),
    })?;
    cue::parse(&bytes).map_err(|fault| Error::CueSheet(sheet.into(), fault))
}

fn stride_of(mark: &cue::Mark) -> u64 {
    mark.data.unwrap_or(Shape::Raw).bytes() as u64
}

/// The file that a sheet means by `name`, whatever has become of its case and accents.
fn locate(sheet: &Path, name: &str, is_only_file: bool) -> Option<PathBuf> {
    let files = beside(sheet);
    let wanted = ascii_key(name);
    // Names that differ only outside ASCII share a key, so the nearest wins.
    let named = files
        .iter()
        .filter(|path| ascii_key(&file_name(path)) == wanted)
        .min_by_key(|path| strsim::levenshtein(&file_name(path), name));
    // People rename a sheet and its only image together, without editing the sheet.
    let shares_stem = |path: &&PathBuf| {
        is_only_file
            && path.file_stem() == sheet.file_stem()
            && crate::source::has_extension(path, &["bin", "img"])
    };
    named.or_else(|| files.iter().find(shares_stem)).cloned()
}

/// What is left of a name in any letter case and encoding.
fn ascii_key(name: &str) -> String {
    name.to_lowercase().nfc().filter(char::is_ascii).collect()
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn beside(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    crate::source::files_in(folder)
}

fn tune(
    path: Option<&Path>,
    encoding: Encoding,
    track: u8,
    start: u64,
    bytes: Option<u64>,
) -> std::result::Result<Tune, &'static str> {
    let path = path.ok_or("is missing")?;
    let file_bytes = fs::metadata(path).or(Err("cannot be read"))?.len();
    let (first, last) = match encoding {
        Encoding::Converted => {
            wave_samples(path).ok_or("is not plain CD audio; convert it to WAV")?
        }
        _ => (0, file_bytes),
    };
    let present = last.min(file_bytes).saturating_sub(first + start);
    let bytes = bytes.unwrap_or(present);
    if present == 0 || bytes > present {
        return Err("ends too soon");
    }
    let span = Span {
        store: Store::File(path.into()),
        start: first + start,
        stride: RAW_BYTES as u64,
        bytes,
    };
    Ok(Tune { track, span, big_endian: encoding == Encoding::BigEndian })
}

/// Where the samples start and end in a WAV file of CD audio.
fn wave_samples(path: &Path) -> Option<(u64, u64)> {
    let wave = hound::WavReader::new(BufReader::new(fs::File::open(path).ok()?)).ok()?;
    let spec = wave.spec();
    let bytes = 2 * u64::from(wave.len());
    let start = wave.into_inner().stream_position().ok()?;
    ((spec.channels, spec.sample_rate, spec.bits_per_sample) == (2, 44_100, 16))
        .then_some((start, start + bytes))
}
