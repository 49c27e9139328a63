//! The thread that finds, names and decodes music, a little ahead of the mixer.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use assets_layout::GameData;
use music::{Listing, Tune};
use rtrb::{Consumer, Producer, RingBuffer};
use wipeout_sound::{Jukebox, Music, SAMPLE_RATE, Stereo};

use crate::user_folder;

const _: () = assert!(music::RATE_HZ == SAMPLE_RATE);

/// Long enough to ride out a slow disk, and short enough that a choice in the menu is heard promptly.
const FRAMES_AHEAD: usize = SAMPLE_RATE as usize * 3 / 10;
const REFILL_INTERVAL: Duration = Duration::from_millis(50);
/// How long titles are read for between two refills, so that the music need not wait for them all.
const READING_TIME: Duration = Duration::from_millis(50);

/// The thread ends when this is dropped.
pub struct MusicThread {
    choices: SyncSender<Music>,
    titles: Receiver<Arc<[String]>>,
}

/// The tunes that the game offers: those whose titles could be read.
#[derive(Default)]
struct Offered {
    titles: Vec<String>,
    /// Where each title's tune is in the listing.
    numbers: Vec<usize>,
    tunes_read: usize,
}

impl MusicThread {
    /// No file is touched until music is first chosen, so a large collection cannot hold up the title.
    pub fn start(data: GameData, seed: u64) -> (MusicThread, Consumer<Stereo>) {
        let (choices, chosen) = mpsc::sync_channel(16);
        let (read, titles) = mpsc::sync_channel(1);
        let (frames, queued) = RingBuffer::new(FRAMES_AHEAD);
        thread::spawn(move || {
            let Ok(first_choice) = chosen.recv() else { return };
            let listing = list_tunes(&data);
            for fault in &listing.faults {
                log::warn!("{fault}");
            }
            play(&listing.tunes, seed, first_choice, &chosen, &read, frames);
        });
        (MusicThread { choices, titles }, queued)
    }

    pub fn choose(&self, music: Music) {
        if let Err(cause) = self.choices.try_send(music) {
            log::warn!("The music could not be changed: {cause}");
        }
    }

    /// The titles that [`Music::Repeat`] counts in. They come once, when all have been read.
    pub fn take_titles(&self) -> Option<Arc<[String]>> {
        self.titles.try_recv().ok()
    }
}

/// What plays with this data: its own tunes, then the player's.
pub fn list_tunes(data: &GameData) -> Listing {
    let mut listing = Listing::of_pack(data);
    listing.add_folder(&user_folder::path().join(music::FOLDER));
    listing
}

fn play(
    tunes: &[Tune],
    seed: u64,
    first_choice: Music,
    chosen: &Receiver<Music>,
    titles: &SyncSender<Arc<[String]>>,
    mut frames: Producer<Stereo>,
) {
    let mut jukebox = Jukebox::new(tunes.len(), seed, |number| open(&tunes[number]));
    let mut offered = Offered::default();
    jukebox.choose(first_choice);
    loop {
        if let Ok(room) = frames.write_chunk_uninit(frames.slots()) {
            room.fill_from_iter(&mut jukebox);
        }
        let is_reading = offered.tunes_read < tunes.len();
        if is_reading && let Some(all) = offered.read_more(tunes) {
            log::info!("music: {} tunes", all.len());
            // Nobody listens only if this thread is about to end.
            let _ = titles.send(all);
        }
        match chosen.recv_timeout(if is_reading { Duration::ZERO } else { REFILL_INTERVAL }) {
            Ok(music) => jukebox.choose(offered.in_listing(music)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// A tune's frames. Whatever cuts them short is logged.
fn open(tune: &Tune) -> Option<impl Iterator<Item = Stereo> + use<>> {
    let mut stream = tune.open().inspect_err(|fault| log::warn!("{fault}")).ok()?;
    Some(std::iter::from_fn(move || {
        let frame = stream.next();
        if frame.is_none()
            && let Some(fault) = stream.take_fault()
        {
            log::warn!("{fault}");
        }
        frame
    }))
}

impl Offered {
    /// Reads for a while, and gives all the titles once it has read the last.
    fn read_more(&mut self, tunes: &[Tune]) -> Option<Arc<[String]>> {
        let start = Instant::now();
        while let Some(tune) = tunes.get(self.tunes_read) {
            if start.elapsed() > READING_TIME {
                return None;
            }
            match tune.read_title() {
                Ok(title) => {
                    self.titles.push(title);
                    self.numbers.push(self.tunes_read);
                }
                Err(fault) => log::warn!("{fault}"),
            }
            self.tunes_read += 1;
        }
        Some(std::mem::take(&mut self.titles).into())
    }

    /// The game's choice, with its tune counted as the listing does.
    fn in_listing(&self, music: Music) -> Music {
        match music {
            Music::Repeat(row) => {
                self.numbers.get(row).copied().map_or(Music::Shuffle, Music::Repeat)
            }
            Music::Shuffle => music,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assets_layout::format::qoa;

    #[test]
    fn a_row_of_the_menu_plays_its_own_tune_though_a_faulty_file_comes_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, bytes| std::fs::write(folder.path().join(name), bytes).unwrap();
        write("a.mp3", Vec::new());
        write("b.qoa", qoa::write(&[[-8000; 2]; 5000]));
        write("c.qoa", qoa::write(&[[8000; 2]; 5000]));
        let mut listing = Listing::default();
        listing.add_folder(folder.path());
        let (choices, chosen) = mpsc::sync_channel(1);
        let (read, titles) = mpsc::sync_channel(1);
        let (frames, mut queued) = RingBuffer::new(FRAMES_AHEAD);
        thread::spawn(move || play(&listing.tunes, 1, Music::Shuffle, &chosen, &read, frames));

        assert_eq!(*titles.recv().unwrap(), ["B", "C"]);
        choices.send(Music::Repeat(1)).unwrap();
        let heard = std::iter::repeat_with(|| queued.pop().ok()).flatten();
        let mut after_the_choice = heard.skip(2 * FRAMES_AHEAD).take(FRAMES_AHEAD);
        assert!(after_the_choice.all(|[left, _]| left > 0.0));
    }
}
