//! Lays a cue sheet's tracks over the files beside it.

use std::fs;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::cue::{self, Encoding};
use super::sector::{RAW_BYTES, Shape};
use super::{Disc, Span, Store, Tune};
use crate::error::{Error, Result};

pub fn open(sheet: &Path) -> Result<Disc> {
    let files = read(sheet)?;
    let (mut data, mut tunes, mut notes) = (None, Vec::new(), Vec::new());
    for file in &files {
        let path = locate(sheet, &file.name, files.len() == 1);
        let mut start = 0;
        let mut sector = 0;
        let mut stride = file.marks.first().map_or(0, stride_of);
        for (index, mark) in file.marks.iter().enumerate() {
            start += (mark.sector - sector) * stride;
            (sector, stride) = (mark.sector, stride_of(mark));
            if mark.is_gap || (mark.data.is_some() && data.is_some()) {
                continue;
            }
            let bytes = file.marks.get(index + 1).map(|next| (next.sector - sector) * stride);
            match (mark.data, &path) {
                (Some(_), None) => return Err(Error::MissingBin(sheet.into(), file.name.clone())),
                (Some(shape), Some(path)) => {
                    let (store, bytes) = (Store::File(path.clone()), bytes.unwrap_or(u64::MAX));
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
    let mut bytes = Vec::new();
    let file = fs::File::open(sheet).map_err(Error::reading(sheet))?;
    file.take(cue::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Error::reading(sheet))?;
    if bytes.len() as u64 > cue::MAX_BYTES {
        return Err(Error::CueSheet(sheet.into(), "it is larger than 1 MiB".into()));
    }
    cue::parse(&bytes).map_err(|fault| Error::CueSheet(sheet.into(), fault))
}

fn stride_of(mark: &cue::Mark) -> u64 {
    mark.data.unwrap_or(Shape::Raw).bytes() as u64
}

/// The file that a sheet means by `name`, whatever has become of its case and accents.
fn locate(sheet: &Path, name: &str, is_only_file: bool) -> Option<PathBuf> {
    let spellings: [fn(&str) -> String; 3] = [
        str::to_owned,
        |name| name.to_lowercase().nfc().collect(),
        |name| name.to_lowercase().nfc().filter(char::is_ascii).collect(),
    ];
    let files = beside(sheet);
    let named = spellings.iter().find_map(|spell| {
        let wanted = spell(name);
        files.iter().find(|path| {
            path.file_name().is_some_and(|name| spell(&name.to_string_lossy()) == wanted)
        })
    });
    // People rename a sheet and its only image together, without editing the sheet.
    let is_twin = |path: &&PathBuf| {
        is_only_file
            && path.file_stem() == sheet.file_stem()
            && crate::source::has_extension(path, &["bin", "img"])
    };
    named.or_else(|| files.iter().find(is_twin)).cloned()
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
    let (spec, bytes) = (wave.spec(), 2 * u64::from(wave.len()));
    let start = wave.into_inner().stream_position().ok()?;
    ((spec.channels, spec.sample_rate, spec.bits_per_sample) == (2, 44_100, 16))
        .then_some((start, start + bytes))
}
