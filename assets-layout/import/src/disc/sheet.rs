//! Lays the tracks of a cue sheet or a CloneCD control file over the files beside it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use assets_layout::{has_extension, read_at_most};

use super::beside::Beside;
use super::cue::{self, Encoding, Mark};
use super::sector::{RAW_BYTES, Shape};
use super::{Audio, Disc, Span, Store, Tune, ccd};
use crate::error::{Error, Result};

/// The extensions of the files that list a disc's tracks.
pub const EXTENSIONS: [&str; 2] = ["ccd", "cue"];

/// What one mark starts: from `start` bytes into the file, for so many sectors or else to its end.
struct Track<'a> {
    mark: &'a Mark,
    start: u64,
    sectors: Option<u64>,
}

/// The tracks that a sheet lists. Only the data track has to be there.
pub fn open(sheet: &Path) -> Result<Disc> {
    let files = read(sheet)?;
    let beside = Beside::file(sheet);
    let mut data = None;
    let mut tunes = Vec::new();
    let mut notes = Vec::new();
    for file in &files {
        let path = locate(&beside, sheet, file, &files);
        let is_coded = file.encoding == Encoding::Converted || path.is_some_and(music::is_audio);
        let store = path.map(Store::of);
        for track in tracks(file) {
            let number = track.mark.track;
            match (track.mark.data, &store) {
                (Some(_), _) if data.is_some() => {}
                (Some(shape), Some(Ok(store))) => {
                    let stride = shape.bytes() as u64;
                    let bytes = track.sectors.map_or(u64::MAX, |sectors| sectors * stride);
                    data = Some((
                        Span { store: store.clone(), start: track.start, stride, bytes },
                        shape,
                    ));
                }
                (Some(_), _) => {
                    let missing = || Error::MissingBin(sheet.into(), file.name.clone());
                    return Err(store.and_then(Result::err).unwrap_or_else(missing));
                }
                (None, Some(Ok(store))) if is_coded => match coded(store.path(), &track) {
                    Ok(audio) => tunes.push(Tune { track: number, audio }),
                    Err(error) => notes.push(super::skipped(number, error)),
                },
                (None, Some(Ok(store))) => match raw(store, file.encoding, &track) {
                    Some(audio) => tunes.push(Tune { track: number, audio }),
                    None => notes
                        .push(super::skipped(number, format!("\"{}\" ends too soon", file.name))),
                },
                (None, Some(Err(error))) => notes.push(super::skipped(number, error)),
                (None, None) => {
                    notes.push(super::skipped(number, format!("\"{}\" is missing", file.name)))
                }
            }
        }
    }
    let (data, shape) =
        data.ok_or_else(|| Error::Sheet(sheet.into(), "it has no data track".into()))?;
    Ok(Disc { data, shape, tunes, notes })
}

/// The sheet beside `image` that names it, if there is one.
pub fn naming(image: &Path) -> Option<PathBuf> {
    let beside = Beside::file(image);
    let names_image = |sheet: &&PathBuf| {
        named_by(sheet, &beside).iter().any(|path| path.file_name() == image.file_name())
    };
    beside.files.iter().filter(|path| has_extension(path, &EXTENSIONS)).find(names_image).cloned()
}

/// Those of a sheet's files that are there.
pub fn named_by<'a>(sheet: &Path, beside: &'a Beside) -> Vec<&'a Path> {
    let files = read(sheet).unwrap_or_default();
    files.iter().filter_map(|file| locate(beside, sheet, file, &files)).collect()
}

/// Whether a sheet lists tracks of music and nothing else.
pub fn is_an_album(sheet: &Path) -> bool {
    let files = read(sheet).unwrap_or_default();
    let mut marks = files.iter().flat_map(|file| &file.marks).peekable();
    marks.peek().is_some() && marks.all(|mark| mark.data.is_none())
}

fn read(sheet: &Path) -> Result<Vec<cue::File>> {
    let bytes = read_at_most(sheet, cue::MAX_BYTES).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => Error::Sheet(sheet.into(), error.to_string()),
        _ => Error::reading(sheet)(error),
    })?;
    let files = if has_extension(sheet, &["ccd"]) {
        let image = format!("{}.img", sheet.file_stem().unwrap_or_default().display());
        ccd::parse(&bytes, &image).map(|file| vec![file])
    } else {
        cue::parse(&bytes)
    };
    files.map_err(|fault| Error::Sheet(sheet.into(), fault))
}

fn locate<'a>(
    beside: &'a Beside,
    sheet: &Path,
    file: &cue::File,
    all: &[cue::File],
) -> Option<&'a Path> {
    let holds_data = file.marks.iter().any(|mark| mark.data.is_some());
    let named = beside.find(&file.name).filter(|path| !(holds_data && music::is_audio(path)));
    named.or_else(|| beside.namesake(sheet).filter(|_| all.len() == 1))
}

/// A file's tracks, without their gaps.
fn tracks(file: &cue::File) -> Vec<Track<'_>> {
    let stride = |mark: &Mark| mark.data.unwrap_or(Shape::Raw).bytes() as u64;
    let mut start = file.marks.first().map_or(0, |first| first.sector * stride(first));
    let mut tracks = Vec::new();
    for (index, mark) in file.marks.iter().enumerate() {
        let sectors = file.marks.get(index + 1).map(|next| next.sector - mark.sector);
        if !mark.is_gap {
            tracks.push(Track { mark, start, sectors });
        }
        start += sectors.unwrap_or(0) * stride(mark);
    }
    tracks
}

/// `None` if the file ends too soon.
fn raw(store: &Store, encoding: Encoding, track: &Track) -> Option<Audio> {
    let stride = RAW_BYTES as u64;
    let present = store.bytes().saturating_sub(track.start);
    let bytes = track.sectors.map_or(present, |sectors| sectors * stride);
    let span = Span { store: store.clone(), start: track.start, stride, bytes };
    (present > 0 && bytes <= present)
        .then_some(Audio::Raw { span, big_endian: encoding == Encoding::BigEndian })
}

fn coded(path: &Path, track: &Track) -> Result<Audio> {
    if music::is_audio(path) && !music::is_playable(path) {
        return Err(music::Error::Unsupported(path.display().to_string()).into());
    }
    let file_bytes = fs::metadata(path).map_err(Error::reading(path))?.len();
    // Where tracks share a file, the last counts for all of it.
    let stored_bytes =
        if track.sectors.is_some() { RAW_BYTES as u64 } else { file_bytes.max(RAW_BYTES as u64) };
    Ok(Audio::Coded {
        path: path.into(),
        first_sector: track.mark.sector,
        sectors: track.sectors,
        stored_bytes,
    })
}
