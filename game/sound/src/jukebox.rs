//! Which tune plays next.

use crate::Stereo;
use crate::tune::Tune;
use std::io::Read;
use wipeout_race::Random;

/// A choice of music. It starts at once, and goes on through menus and races.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Music {
    /// One tune after another at random, never the same twice running.
    Shuffle,
    /// This tune, counting from 0, over and over.
    Repeat(usize),
}

/// An endless stream of music. It is silent until music is chosen, and when no tune can be played.
pub struct Jukebox<R, F> {
    open: F,
    playable: Vec<usize>,
    choice: Option<Music>,
    playing: Option<Tune<R>>,
    latest: Option<usize>,
    random: Random,
}

impl<R: Read, F: FnMut(usize) -> Option<R>> Jukebox<R, F> {
    /// `open` gives the QOA file of one of `tunes`.
    pub fn new(tunes: &[usize], seed: u64, open: F) -> Self {
        Jukebox {
            open,
            playable: tunes.to_vec(),
            choice: None,
            playing: None,
            latest: None,
            random: Random::Seeded(seed),
        }
    }

    pub fn choose(&mut self, music: Music) {
        self.choice = Some(music);
        self.playing = None;
    }

    /// A tune that cannot be played is never tried again.
    fn start_next(&mut self) -> Option<Tune<R>> {
        loop {
            let number = self.pick()?;
            self.latest = Some(number);
            if let Some(tune) = (self.open)(number).and_then(Tune::open) {
                return Some(tune);
            }
            log::warn!("Tune {} cannot be played, so it is left out", number + 1);
            self.playable.retain(|&playable| playable != number);
        }
    }

    fn pick(&mut self) -> Option<usize> {
        match self.choice? {
            Music::Repeat(number) if self.playable.contains(&number) => Some(number),
            _ => {
                let mut others =
                    self.playable.iter().filter(|&&number| Some(number) != self.latest);
                let index = self.random.below(others.clone().count());
                others.nth(index).or(self.playable.first()).copied()
            }
        }
    }
}

impl<R: Read, F: FnMut(usize) -> Option<R>> Iterator for Jukebox<R, F> {
    type Item = Stereo;

    /// Nothing while it is silent.
    fn next(&mut self) -> Option<Stereo> {
        self.playing.as_mut().and_then(Tune::next).or_else(|| {
            self.playing = self.start_next();
            self.playing.as_mut()?.next()
        })
    }
}
