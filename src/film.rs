//! Plays the intro film: a thread decodes ahead, and the frame loop takes what is due.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;

use assets_layout::Source;
pub use disc_import::film::Picture;
use disc_import::film::{self, Piece, Sound};

const OUTPUT_RATE_HZ: u32 = 44_100;
/// How early sound is handed over, so that the device never runs dry.
const LEAD_SECONDS: f64 = 0.2;
/// Over a second, as MPEG pictures come in bursts.
const DECODED_AHEAD_PIECES: usize = 96;
/// How long the last picture stays.
const LAST_PICTURE_SECONDS: f64 = 0.1;

/// A film that is playing. Dropping it stops the decoder.
pub struct Film {
    pieces: Receiver<Piece>,
    seconds: f64,
    upcoming: VecDeque<(f64, Picture)>,
    shown: Option<(f64, Picture)>,
    sound: Vec<[i16; 2]>,
}

/// What a frame should show.
pub enum FilmStep<'a> {
    Same,
    Picture(&'a Picture),
    Ended,
}

impl Film {
    /// Starts the data's film, if it has one.
    pub fn start(data: &Source) -> Option<Self> {
        let (name, data) = (data.describe(film::find(data)?), data.clone());
        let (sender, pieces) = mpsc::sync_channel(DECODED_AHEAD_PIECES);
        thread::spawn(move || {
            if let Err(error) = decode(&data, &sender) {
                log::warn!(
                    "{name} cannot be played ({error}); import the disc again, or remove the file."
                );
            }
        });
        Some(Self {
            pieces,
            seconds: 0.0,
            upcoming: VecDeque::new(),
            shown: None,
            sound: Vec::new(),
        })
    }

    /// Moves on by `seconds`. It never waits: if the decoder is behind, the film's clock stands still.
    pub fn advance(&mut self, seconds: f32) -> FilmStep<'_> {
        let mut decoder_is_done = false;
        while self.upcoming.back().is_none_or(|(due, _)| *due <= self.seconds + LEAD_SECONDS) {
            match self.pieces.try_recv() {
                Ok(Piece::Picture(due, picture)) => self.upcoming.push_back((due, picture)),
                Ok(Piece::Sound(sound)) => self.sound.extend(sound.samples),
                Err(error) => {
                    decoder_is_done = error == TryRecvError::Disconnected;
                    break;
                }
            }
        }
        if decoder_is_done || !self.upcoming.is_empty() {
            self.seconds += f64::from(seconds);
        }
        let due = self.upcoming.iter().take_while(|(due, _)| *due <= self.seconds).count();
        if let Some(latest) = self.upcoming.drain(..due).next_back() {
            return FilmStep::Picture(&self.shown.insert(latest).1);
        }
        let last_has_shown =
            self.shown.as_ref().is_none_or(|(due, _)| self.seconds > due + LAST_PICTURE_SECONDS);
        if decoder_is_done && self.upcoming.is_empty() && last_has_shown {
            FilmStep::Ended
        } else {
            FilmStep::Same
        }
    }

    /// Takes the 44,100 Hz stereo sound that should be queued by now.
    pub fn sound(&mut self) -> impl Iterator<Item = [i16; 2]> {
        self.sound.drain(..)
    }
}

fn decode(data: &Source, pieces: &SyncSender<Piece>) -> io::Result<()> {
    let mut resampler = Resampler::default();
    for piece in film::open(data)? {
        let piece = match piece? {
            Piece::Sound(sound) => Piece::Sound(resampler.convert(&sound)),
            picture => picture,
        };
        if pieces.send(piece).is_err() {
            break;
        }
    }
    Ok(())
}

/// Linear interpolation that carries on from one sector to the next.
#[derive(Default)]
struct Resampler {
    previous: [i16; 2],
    /// How far past `previous` the next output lies, where [`OUTPUT_RATE_HZ`] is a whole sample.
    phase: u32,
}

impl Resampler {
    fn convert(&mut self, sound: &Sound) -> Sound {
        let mut samples = Vec::new();
        for &next in &sound.samples {
            while self.phase < OUTPUT_RATE_HZ {
                let share = self.phase as f32 / OUTPUT_RATE_HZ as f32;
                let mix = |side: usize| {
                    f32::from(self.previous[side]) * (1.0 - share) + f32::from(next[side]) * share
                };
                samples.push([mix(0) as i16, mix(1) as i16]);
                self.phase += sound.rate_hz;
            }
            self.phase -= OUTPUT_RATE_HZ;
            self.previous = next;
        }
        Sound { rate_hz: OUTPUT_RATE_HZ, samples }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_keeps_its_length_and_slope_across_sectors() {
        let ramp = |from: i16| Sound {
            rate_hz: 37_800,
            samples: (from..from + 600).map(|n| [7 * n, -7 * n]).collect(),
        };
        let mut resampler = Resampler::default();
        let samples = [1, 601].map(|from| resampler.convert(&ramp(from)).samples).concat();
        assert_eq!(samples.len(), 1400);
        for (n, [left, right]) in (0..).zip(samples) {
            assert!((left - 6 * n).abs() <= 1 && (right + 6 * n).abs() <= 1, "sample {n}");
        }
    }

    #[test]
    fn pictures_come_when_due_and_a_late_decoder_stops_the_clock() {
        let (sender, pieces) = mpsc::sync_channel(DECODED_AHEAD_PIECES);
        let mut film = Film {
            pieces,
            seconds: 0.0,
            upcoming: VecDeque::new(),
            shown: None,
            sound: Vec::new(),
        };
        assert!(matches!(film.advance(10.0), FilmStep::Same));
        for number in 0..3 {
            sender
                .send(Piece::Sound(Sound { rate_hz: OUTPUT_RATE_HZ, samples: vec![[1, 1]] }))
                .unwrap();
            sender
                .send(Piece::Picture(
                    number.into(),
                    Picture { width: number, height: 1, rgba: Vec::new() },
                ))
                .unwrap();
        }
        drop(sender);
        let seen: Vec<_> = (0..5)
            .map(|_| match film.advance(0.5) {
                FilmStep::Picture(picture) => picture.width.to_string(),
                FilmStep::Same => "same".into(),
                FilmStep::Ended => "end".into(),
            })
            .collect();
        assert_eq!(seen, ["0", "1", "same", "2", "end"]);
        assert_eq!(film.sound().count(), 3);
    }
}
