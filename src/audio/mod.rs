//! Sound output. The frame's thread only pushes on to queues; mixing and reading music happen on other threads.

mod device;
mod music;

use std::sync::Arc;

use self::music::MusicThread;
pub use self::music::list_tunes;
use assets_layout::{Common, GameData};
use device::{Device, Output};
use rtrb::{Producer, RingBuffer};
use wipeout_sound::{Mix, Mixer, SAMPLE_RATE, Stereo};

/// Enough for a third of a second of frames, should the audio thread fall behind.
const QUEUED_MIXES: usize = 48;

/// The game's sound. Without a working device it is silent, and keeps looking for one.
pub struct Audio {
    device: Device,
    mixes: Producer<(Mix, bool)>,
    film: Producer<Stereo>,
    music: MusicThread,
}

impl Audio {
    /// Opens the default device. When the data changes, drop this and open another.
    pub fn open(sdl: &sdl2::Sdl, data: &GameData, common: &Common, seed: u64) -> Audio {
        let (mixes, queued_mixes) = RingBuffer::new(QUEUED_MIXES);
        let (film, queued_film) = RingBuffer::new(SAMPLE_RATE as usize);
        let (music, queued_music) = MusicThread::start(data.clone(), seed);
        let output = Output {
            mixer: Mixer::new(&common.sounds),
            mixes: queued_mixes,
            music: queued_music,
            film: queued_film,
        };
        Audio { device: Device::open(sdl, output), mixes, film, music }
    }

    /// Call it once a frame, with focus or without.
    pub fn submit(&mut self, mix: Mix, focused: bool) {
        if let Some(music) = mix.music {
            self.music.choose(music);
        }
        if self.device.keep_open() && self.mixes.push((mix, focused)).is_err() {
            log::trace!("The sound device is behind, so a frame's sound is left out");
        }
    }

    /// The titles of the tunes, once, when they have been read.
    pub fn take_titles(&self) -> Option<Arc<[String]>> {
        self.music.take_titles()
    }

    /// Queues the film's 44,100 Hz sound, which plays at the music's volume.
    pub fn play_film(&mut self, frames: impl Iterator<Item = [i16; 2]>) {
        for frame in frames {
            // With no device to drain it, the queue fills and the rest is dropped.
            let _ = self.film.push(::music::from_16_bits(frame));
        }
    }
}
