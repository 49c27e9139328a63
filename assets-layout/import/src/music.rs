//! Turns audio tracks into music files, several at once.

use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use assets_layout::format::qoa::{Encoder, FRAME_SAMPLES};
use assets_layout::layout;

use crate::disc::sector::RAW_BYTES;
use crate::disc::{self, Tune};
use crate::error::{Error, Result};

use crate::Progress;
use crate::staging::Staging;

/// Leaves cores free for a game that is drawing the progress.
const MAX_THREADS: usize = 4;
const SAMPLE_BYTES: usize = 4;

/// Returns a note for each tune that is damaged.
pub fn convert(tunes: &[Tune], staging: &Staging, progress: &Progress) -> Result<Vec<String>> {
    let waiting = Mutex::new(
        tunes.iter().filter(|tune| tune.track > 1 && tune.span.bytes >= SAMPLE_BYTES as u64),
    );
    let next = || waiting.lock().ok()?.next();
    let work = || {
        let mut notes = Vec::new();
        while let Some(tune) = next() {
            let target = PathBuf::from(layout::tune_file(usize::from(tune.track) - 2));
            match staging.write(&target, |sink| encode(tune, sink, progress)) {
                Err(error) if error.is_damage() => notes.push(disc::skipped(tune.track, error)),
                outcome => outcome?,
            }
        }
        Ok(notes)
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        let mut notes = Vec::new();
        for worker in workers {
            notes.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        notes.sort();
        Ok(notes)
    })
}

fn encode(
    tune: &Tune,
    sink: &mut dyn FnMut(&[u8]) -> Result<()>,
    progress: &Progress,
) -> Result<()> {
    let value = if tune.big_endian { i16::from_be_bytes } else { i16::from_le_bytes };
    let mut reader = tune.span.open()?;
    let (mut samples, mut encoded) = (Vec::new(), Vec::new());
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
