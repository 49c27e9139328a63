//! Any tune plays within full scale, and any sound encodes to a tune of its length.
#![no_main]

use wipeout_sound::{Jukebox, Music};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut jukebox = Jukebox::new(&[0], 0, |_| Some(bytes));
    jukebox.choose(Music::Shuffle);
    assert!(jukebox.take(6000).flatten().all(|sample| sample.abs() <= 1.001));

    let samples: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c, d]| [[a, b], [c, d]].map(i16::from_le_bytes))
        .collect();
    if !samples.is_empty() {
        let file = assets_layout::format::qoa::write(&samples);
        assert_eq!(qoaudio::decode_all(&file[..]).unwrap().samples.len(), 2 * samples.len());
    }
});
