//! The marks that a CloneCD control file gives rise.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = disc_import::disc::ccd::parse(bytes, "a.img") {
        assert!(file.marks.is_sorted_by_key(|mark| mark.sector));
    }
});
