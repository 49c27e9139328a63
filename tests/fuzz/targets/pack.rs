//! A pack description.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(assets_layout::Pack::parse(
    &String::from_utf8_lossy(bytes)
)));
