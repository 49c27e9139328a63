//! The marks in each file of a cue sheet rise.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in disc_import::disc::cue::parse(bytes).unwrap_or_default() {
        assert!(file.marks.is_sorted_by_key(|mark| mark.sector));
    }
});
