//! Which tune plays next.

use crate::Stereo;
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
pub struct Jukebox<T, F> {
    open: F,
    playable: Vec<usize>,
    choice: Option<Music>,
    playing: Option<T>,
    latest: Option<usize>,
    random: Random,
}

impl<T: Iterator<Item = Stereo>, F: FnMut(usize) -> Option<T>> Jukebox<T, F> {
    /// `open` gives the frames of one of `count` tunes, or `None` if it cannot be played.
    pub fn new(count: usize, seed: u64, open: F) -> Self {
        Jukebox {
            open,
            playable: (0..count).collect(),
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

    /// Gives the next tune's first frame. A tune without one is never tried again.
    fn start_next(&mut self) -> Option<Stereo> {
        loop {
            let number = self.pick()?;
            self.playing = (self.open)(number);
            if let Some(frame) = self.playing.as_mut().and_then(T::next) {
                self.latest = Some(number);
                return Some(frame);
            }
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

impl<T: Iterator<Item = Stereo>, F: FnMut(usize) -> Option<T>> Iterator for Jukebox<T, F> {
    type Item = Stereo;

    /// Nothing while it is silent.
    fn next(&mut self) -> Option<Stereo> {
        self.playing.as_mut().and_then(T::next).or_else(|| self.start_next())
    }
}
