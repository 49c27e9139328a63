//! A QOA file, decoded as it is read and brought to the output's rate and channels.

use crate::{SAMPLE_RATE, Stereo};
use qoaudio::{QoaDecoder, QoaItem};
use std::io::Read;

pub(crate) struct Tune<R> {
    decoder: QoaDecoder<R>,
    channels: u8,
    /// Source frames for each output frame.
    stride: f32,
    pair: [Stereo; 2],
    /// How far the next output frame lies from the first of `pair` to the second.
    fraction: f32,
}

impl<R: Read> Tune<R> {
    pub fn open(file: R) -> Option<Tune<R>> {
        let decoder = QoaDecoder::new(file).ok()?;
        let mut tune =
            Tune { decoder, channels: 1, stride: 1.0, pair: [[0.0; 2]; 2], fraction: 1.0 };
        tune.note_format();
        tune.pair[1] = tune.read_frame()?;
        Some(tune)
    }

    fn note_format(&mut self) {
        let header = self.decoder.current_frame_header();
        self.channels = header.num_channels;
        self.stride = (header.sample_rate as f32 / SAMPLE_RATE as f32).clamp(0.05, 20.0);
    }

    /// Damage ends the tune.
    fn read_sample(&mut self) -> Option<f32> {
        loop {
            match self.decoder.next()?.ok()? {
                QoaItem::Sample(sample) => return Some(f32::from(sample) / 32_768.0),
                QoaItem::FrameHeader(_) => self.note_format(),
            }
        }
    }

    fn read_frame(&mut self) -> Option<Stereo> {
        let left = self.read_sample()?;
        let right = if self.channels > 1 { self.read_sample()? } else { left };
        for _ in 2..self.channels {
            self.read_sample()?;
        }
        Some([left, right])
    }
}

impl<R: Read> Iterator for Tune<R> {
    type Item = Stereo;

    fn next(&mut self) -> Option<Stereo> {
        while self.fraction > 1.0 {
            self.pair = [self.pair[1], self.read_frame()?];
            self.fraction -= 1.0;
        }
        let [from, to] = self.pair;
        let frame = [0, 1].map(|ear| from[ear] + (to[ear] - from[ear]) * self.fraction);
        self.fraction += self.stride;
        Some(frame)
    }
}
