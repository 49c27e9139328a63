//! Plays the intro film: a thread decodes ahead, and the frame loop takes what is due.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;

use assets_layout::Source;
use music::{RATE_HZ, Resampler};

use crate::{Picture, Piece, Sound};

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
    /// Decoded pictures, each with the second at which it is due.
    upcoming: VecDeque<(f64, Picture)>,
    shown: Option<(f64, Picture)>,
    sound: Vec<[i16; 2]>,
}

/// What a frame should show.
pub enum FilmStep<'a> {
    /// The picture that is showing, if there is one, stays.
    Same,
    /// A new picture is due.
    Picture(&'a Picture),
    Ended,
}

impl Film {
    /// Starts the data's film, if it has one.
    pub fn start(data: &Source) -> Option<Self> {
        let name = data.describe(crate::find(data)?);
        let data = data.clone();
        let (sender, pieces) = mpsc::sync_channel(DECODED_AHEAD_PIECES);
        // The thread only reads, so nothing waits for it: it ends when it can no longer send.
        thread::spawn(move || {
            if let Err(error) = decode(&data, &sender) {
                log::warn!(
                    "{name} cannot be played ({error}); import the disc again, or remove the file."
                );
            }
        });
        Some(Self::new(pieces))
    }

    fn new(pieces: Receiver<Piece>) -> Self {
        Self { pieces, seconds: 0.0, upcoming: VecDeque::new(), shown: None, sound: Vec::new() }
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
            let (_, picture) = self.shown.insert(latest);
            return FilmStep::Picture(picture);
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
    for piece in crate::open(data)? {
        let piece = match piece? {
            Piece::Sound(sound) => Piece::Sound(resample(&sound, &mut resampler)?),
            picture => picture,
        };
        if pieces.send(piece).is_err() {
            break;
        }
    }
    Ok(())
}

fn resample(sound: &Sound, resampler: &mut Resampler) -> io::Result<Sound> {
    let frames: Vec<_> = sound.samples.iter().copied().map(music::from_16_bits).collect();
    let mut converted = Vec::new();
    resampler.convert(sound.rate_hz, &frames, &mut converted)?;
    Ok(Sound { rate_hz: RATE_HZ, samples: converted.into_iter().map(music::to_16_bits).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_come_when_due_and_a_late_decoder_stops_the_clock() {
        let (sender, pieces) = mpsc::sync_channel(DECODED_AHEAD_PIECES);
        let mut film = Film::new(pieces);
        assert!(matches!(film.advance(10.0), FilmStep::Same));
        for number in 0..3 {
            sender.send(Piece::Sound(Sound { rate_hz: RATE_HZ, samples: vec![[1, 1]] })).unwrap();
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
