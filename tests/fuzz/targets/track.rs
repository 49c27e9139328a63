//! The tables of a track, one after another with a separator between.
#![no_main]

use assets_layout::format::{tiles, track};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut tables = wipeout_fuzz::split_tables(bytes);
    drop(track::read(std::array::from_fn(|_| tables.next().unwrap_or_default())));
    drop(tiles::read(tables.next().unwrap_or_default()));
});
