//! Turns audio tracks into music files, several at once.

use std::path::PathBuf;
use std::{io, thread};

use assets_layout::format::qoa::{Encoder, FRAME_SAMPLES};
use assets_layout::layout;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::Progress;
use crate::disc::sector::RAW_BYTES;
use crate::disc::{self, Tune};
use crate::error::{Error, Result};
use crate::staging::Staging;

/// Leaves cores free for a game that is drawing the progress.
const MAX_THREADS: usize = 4;
/// Track 1 holds the data.
const FIRST_TUNE_TRACK: u8 = 2;
const SAMPLE_BYTES: usize = 4;

/// Returns a note for each tune that is damaged.
pub fn convert(tunes: &[Tune], staging: &Staging, progress: &Progress) -> Result<Vec<String>> {
    let convert_all = || -> Result<Vec<Option<String>>> {
        tunes
            .par_iter()
            // Tunes differ in length, so each is handed out by itself.
            .with_max_len(1)
            .filter(|tune| tune.track >= FIRST_TUNE_TRACK && tune.span.bytes >= SAMPLE_BYTES as u64)
            .map(|tune| convert_one(tune, staging, progress))
            .collect()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    // A scoped pool's threads have ended when this returns, so none can write to the staging folder later.
    let notes = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(ThreadBuilder::run, |pool| pool.install(convert_all))
        .map_err(|error| Error::Write(staging.folder.clone(), io::Error::other(error)))??;
    Ok(notes.into_iter().flatten().collect())
}

fn convert_one(tune: &Tune, staging: &Staging, progress: &Progress) -> Result<Option<String>> {
    let target = PathBuf::from(layout::tune_file(usize::from(tune.track - FIRST_TUNE_TRACK)));
    match staging.write(&target, |sink| encode(tune, sink, progress)) {
        Ok(()) => Ok(None),
        Err(error) if error.is_damage() => Ok(Some(disc::skipped(tune.track, error))),
        Err(error) => Err(error),
    }
}

fn encode(
    tune: &Tune,
    sink: &mut dyn FnMut(&[u8]) -> Result<()>,
    progress: &Progress,
) -> Result<()> {
    let value = if tune.big_endian { i16::from_be_bytes } else { i16::from_le_bytes };
    let mut reader = tune.span.open()?;
    let mut samples = Vec::new();
    let mut encoded = Vec::new();
    let mut encoder = Encoder::start((tune.span.bytes / SAMPLE_BYTES as u64) as u32, &mut encoded);
    let mut sector = [0; RAW_BYTES];
    for (number, done) in (0..).zip((0..tune.span.bytes).step_by(RAW_BYTES)) {
        let sector = &mut sector[..(tune.span.bytes - done).min(RAW_BYTES as u64) as usize];
        reader
            .read(number, sector)
            .map_err(Error::reading_part(tune.span.path(), "the tune does"))?;
        progress.advance(sector.len())?;
        samples.extend(
            sector.as_chunks().0.iter().map(|&[a, b, c, d]| [value([a, b]), value([c, d])]),
        );
        if samples.len() > FRAME_SAMPLES {
            encoder.frame(&samples[..FRAME_SAMPLES], &mut encoded);
            samples.drain(..FRAME_SAMPLES);
            sink(&encoded)?;
            encoded.clear();
        }
    }
    encoder.frame(&samples, &mut encoded);
    sink(&encoded)
}
