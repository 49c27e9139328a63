//! Turns audio tracks into music files, several at once.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::{io, thread};

use assets_layout::format::qoa::{Encoder, FRAME_SAMPLES};
use assets_layout::layout;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::disc::sector::RAW_BYTES;
use crate::disc::{self, Audio, Span, Tune};
use crate::error::{Error, Result};
use crate::game::Folder;
use crate::{Progress, place};

/// Leaves cores free for a game that is drawing the progress.
const MAX_THREADS: usize = 4;
/// Track 1 holds the data.
const FIRST_TUNE_TRACK: u8 = 2;
const SAMPLE_BYTES: usize = 4;
const SECTOR_SAMPLES: usize = RAW_BYTES / SAMPLE_BYTES;
/// The longest CD. A small compressed file can claim any length.
const MAX_SECTORS: u64 = 100 * 60 * 75;

/// Takes a track's samples, a sector's worth at a time.
type SampleSink<'a> = &'a mut dyn FnMut(&[[i16; 2]]) -> Result<()>;

/// Returns a note for each tune that is damaged.
pub(crate) fn convert(tunes: &[Tune], folder: &Folder, progress: &Progress) -> Result<Vec<String>> {
    let convert_all = || -> Result<Vec<Option<String>>> {
        tunes
            .par_iter()
            // Tunes differ in length, so each is handed out by itself.
            .with_max_len(1)
            .filter(|tune| {
                tune.track >= FIRST_TUNE_TRACK && tune.audio.stored_bytes() >= SAMPLE_BYTES as u64
            })
            .map(|tune| match convert_one(tune, folder, progress) {
                Ok(()) => Ok(None),
                Err(error) if error.is_damage() => Ok(Some(disc::skipped(tune.track, error))),
                Err(error) => Err(error),
            })
            .collect()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    // A scoped pool's threads have ended when this returns, so none can write to the staged folder later.
    let notes = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(ThreadBuilder::run, |pool| pool.install(convert_all))
        .map_err(|error| Error::Write(folder.place.clone(), io::Error::other(error)))??;
    Ok(notes.into_iter().flatten().collect())
}

fn convert_one(tune: &Tune, folder: &Folder, progress: &Progress) -> Result<()> {
    let file = folder.staged_file(&layout::tune_file(usize::from(tune.track - FIRST_TUNE_TRACK)));
    let mut count = 0;
    place::write(&file, &folder.place, |sink| {
        count = encode(&tune.audio, sink, progress)?;
        Ok(())
    })?;
    // Only now is the length of a compressed track known.
    let mut header = Vec::new();
    Encoder::start(count, &mut header);
    let rewritten =
        File::options().write(true).open(&file).and_then(|file| file.write_all_at(&header, 0));
    rewritten.map_err(Error::writing(&folder.place))
}

/// Returns how many samples there were, which the header that it writes does not say.
fn encode(
    audio: &Audio,
    sink: &mut dyn FnMut(&[u8]) -> Result<()>,
    progress: &Progress,
) -> Result<u32> {
    let mut count = 0;
    let mut pending = Vec::new();
    let mut encoded = Vec::new();
    let mut encoder = Encoder::start(0, &mut encoded);
    let mut take = |samples: &[[i16; 2]]| {
        count += samples.len() as u32;
        pending.extend(samples);
        if pending.len() > FRAME_SAMPLES {
            encoder.frame(&pending[..FRAME_SAMPLES], &mut encoded);
            pending.drain(..FRAME_SAMPLES);
            sink(&encoded)?;
            encoded.clear();
        }
        Ok(())
    };
    match audio {
        Audio::Raw { span, big_endian } => read_raw(span, *big_endian, &mut take, progress)?,
        Audio::Coded { path, first_sector, sectors, stored_bytes } => {
            read_coded(path, *first_sector, *sectors, &mut take, progress)?;
            progress.advance(*stored_bytes as usize)?;
        }
    }
    encoder.frame(&pending, &mut encoded);
    sink(&encoded)?;
    Ok(count)
}

fn read_raw(span: &Span, big_endian: bool, sink: SampleSink, progress: &Progress) -> Result<()> {
    let value = if big_endian { i16::from_be_bytes } else { i16::from_le_bytes };
    let mut reader = span.open()?;
    let mut sector = [0; RAW_BYTES];
    let mut samples = Vec::new();
    for (number, done) in (0..).zip((0..span.bytes).step_by(RAW_BYTES)) {
        let sector = &mut sector[..(span.bytes - done).min(RAW_BYTES as u64) as usize];
        reader.read(number, sector).map_err(Error::reading_part(span.path(), "the tune does"))?;
        progress.advance(sector.len())?;
        samples.clear();
        samples.extend(
            sector.as_chunks().0.iter().map(|&[a, b, c, d]| [value([a, b]), value([c, d])]),
        );
        sink(&samples)?;
    }
    Ok(())
}

/// Without a number of `sectors`, it reads to the file's end.
fn read_coded(
    path: &Path,
    first_sector: u64,
    sectors: Option<u64>,
    sink: SampleSink,
    progress: &Progress,
) -> Result<()> {
    let mut stream = music::Stream::open(path, &path.display().to_string())?;
    let mut samples = Vec::new();
    let mut is_empty = true;
    for sector in
        0..sectors.map_or(MAX_SECTORS, |sectors| (first_sector + sectors).min(MAX_SECTORS))
    {
        progress.check_cancelled()?;
        samples.clear();
        samples.extend(stream.by_ref().take(SECTOR_SAMPLES).map(music::to_16_bits));
        if samples.is_empty() {
            break;
        }
        if sector >= first_sector {
            is_empty = false;
            sink(&samples)?;
        }
    }
    match stream.take_fault() {
        Some(fault) => Err(fault.into()),
        None if is_empty => Err(Error::Truncated(path.into(), "the tune starts".into())),
        None => Ok(()),
    }
}
