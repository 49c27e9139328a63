//! Brings sound to [`RATE_HZ`].

use std::io;
use std::ops::RangeInclusive;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};

use crate::error::damaged;
use crate::{RATE_HZ, Stereo};

const RATES_HZ: RangeInclusive<u32> = 1_000..=768_000;
const CHANNELS: usize = 2;
const CHUNK_FRAMES: usize = 512;
/// The filter's length, in frames of the lower of the two rates.
const FILTER_FRAMES: usize = 128;

/// Carries on from one piece of sound to the next, whose rate may differ. It adds no delay and drops nothing.
#[derive(Default)]
pub struct Resampler(Option<Conversion>);

/// A run of sound at one rate.
struct Conversion {
    rate_hz: u32,
    filter: Async<f32>,
    /// What is left over after the last whole chunk.
    pending: Vec<Stereo>,
    filtered: Vec<Stereo>,
    /// How much of the filter's delay is still to be dropped.
    delay_frames: usize,
    frames_taken: u64,
    frames_given: u64,
}

impl Resampler {
    /// Adds to `output` as much of `input` as is ready.
    pub fn convert(
        &mut self,
        rate_hz: u32,
        input: &[Stereo],
        output: &mut Vec<Stereo>,
    ) -> io::Result<()> {
        if self.0.as_ref().is_some_and(|conversion| conversion.rate_hz != rate_hz) {
            self.finish(output)?;
        }
        if rate_hz == RATE_HZ {
            output.extend(input);
            return Ok(());
        }
        let conversion = match &mut self.0 {
            Some(conversion) => conversion,
            none => none.insert(Conversion::new(rate_hz)?),
        };
        conversion.frames_taken += input.len() as u64;
        conversion.run(input, output)
    }

    /// Adds to `output` what was still held back.
    pub fn finish(&mut self, output: &mut Vec<Stereo>) -> io::Result<()> {
        let Some(mut conversion) = self.0.take() else { return Ok(()) };
        while conversion.frames_owed() > 0 {
            conversion.run(&[[0.0; CHANNELS]; CHUNK_FRAMES], output)?;
        }
        Ok(())
    }
}

impl Conversion {
    fn new(rate_hz: u32) -> io::Result<Self> {
        if !RATES_HZ.contains(&rate_hz) {
            return Err(damaged(format!("its rate is {rate_hz} Hz")));
        }
        let length = FILTER_FRAMES * rate_hz.max(RATE_HZ) as usize / RATE_HZ as usize;
        let parameters = SincInterpolationParameters::new(length, WindowFunction::BlackmanHarris2)
            .interpolation(SincInterpolationType::Linear);
        let ratio = f64::from(RATE_HZ) / f64::from(rate_hz);
        let filter =
            Async::new_sinc(ratio, 1.0, &parameters, CHUNK_FRAMES, CHANNELS, FixedAsync::Input)
                .map_err(io::Error::other)?;
        Ok(Self {
            rate_hz,
            pending: Vec::new(),
            filtered: vec![[0.0; CHANNELS]; filter.output_frames_max()],
            delay_frames: filter.output_delay(),
            filter,
            frames_taken: 0,
            frames_given: 0,
        })
    }

    fn frames_owed(&self) -> usize {
        let due = self.frames_taken * u64::from(RATE_HZ) / u64::from(self.rate_hz);
        (due - self.frames_given) as usize
    }

    fn run(&mut self, input: &[Stereo], output: &mut Vec<Stereo>) -> io::Result<()> {
        self.pending.extend(input);
        let whole = self.pending.len() - self.pending.len() % CHUNK_FRAMES;
        for start in (0..whole).step_by(CHUNK_FRAMES) {
            let made = self.filter_chunk(start)?;
            let delayed = made.min(self.delay_frames);
            self.delay_frames -= delayed;
            let ready = &self.filtered[delayed..made.min(delayed + self.frames_owed())];
            // The filter overshoots at a sharp edge.
            output.extend(ready.iter().map(|frame| frame.map(|side| side.clamp(-1.0, 1.0))));
            self.frames_given += ready.len() as u64;
        }
        self.pending.drain(..whole);
        Ok(())
    }

    /// Returns how many frames of `filtered` it made.
    fn filter_chunk(&mut self, start: usize) -> io::Result<usize> {
        let chunk = self.pending[start..][..CHUNK_FRAMES].as_flattened();
        let from =
            InterleavedSlice::new(chunk, CHANNELS, CHUNK_FRAMES).map_err(io::Error::other)?;
        let room = self.filtered.len();
        let mut to = InterleavedSlice::new_mut(self.filtered.as_flattened_mut(), CHANNELS, room)
            .map_err(io::Error::other)?;
        let (_, made) =
            self.filter.process_into_buffer(&from, &mut to, None).map_err(io::Error::other)?;
        Ok(made)
    }
}
