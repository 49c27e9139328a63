//! The thread that reads and decodes music, a little ahead of the mixer.

use assets_layout::{GameData, layout};
use rtrb::{Consumer, Producer, RingBuffer};
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;
use wipeout_sound::{Jukebox, Music, SAMPLE_RATE, Stereo};

/// Long enough to ride out a slow disk, and short enough that a choice in the menu is heard promptly.
const FRAMES_AHEAD: usize = SAMPLE_RATE as usize * 3 / 10;
const REFILL_INTERVAL: Duration = Duration::from_millis(50);

/// The thread ends when this is dropped.
pub struct MusicThread {
    choices: SyncSender<Music>,
}

impl MusicThread {
    pub fn start(data: GameData, tunes: Vec<usize>, seed: u64) -> (MusicThread, Consumer<Stereo>) {
        let (choices, chosen) = mpsc::sync_channel(16);
        let (frames, queued) = RingBuffer::new(FRAMES_AHEAD);
        thread::spawn(move || {
            stream(Jukebox::new(&tunes, seed, |tune| open(&data, tune)), &chosen, frames)
        });
        (MusicThread { choices }, queued)
    }

    pub fn choose(&self, music: Music) {
        if let Err(cause) = self.choices.try_send(music) {
            log::warn!("The music could not be changed: {cause}");
        }
    }
}

fn stream<R: Read>(
    mut jukebox: Jukebox<R, impl FnMut(usize) -> Option<R>>,
    chosen: &Receiver<Music>,
    mut frames: Producer<Stereo>,
) {
    loop {
        match chosen.recv_timeout(REFILL_INTERVAL) {
            Ok(music) => jukebox.choose(music),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if let Ok(room) = frames.write_chunk_uninit(frames.slots()) {
            room.fill_from_iter(&mut jukebox);
        }
    }
}

/// A file on disk is streamed; the built-in pack's are in memory already.
fn open(data: &GameData, tune: usize) -> Option<Box<dyn Read>> {
    Some(match data.source().locate(&layout::tune_file(tune)) {
        Some(path) => Box::new(BufReader::with_capacity(1 << 16, File::open(path).ok()?)),
        None => Box::new(Cursor::new(data.tune(tune).ok()?)),
    })
}
