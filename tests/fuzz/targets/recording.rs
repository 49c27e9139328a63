//! A replay or ghost, as it is and with its contents sealed as the game would seal them.
#![no_main]

use wipeout_fuzz::{COURSE, seal};
use wipeout_race::{Ghost, Playback, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &seal(bytes)] {
        if let Ok(replay) = Replay::from_bytes(file) {
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            drop(Playback::open(&replay, COURSE.clone()));
        }
        if let Ok(ghost) = Ghost::from_bytes(file) {
            [0.0, 0.5, 1.0]
                .into_iter()
                .for_each(|share| _ = ghost.ship_at(share * ghost.lap_time()));
        }
    }
});
