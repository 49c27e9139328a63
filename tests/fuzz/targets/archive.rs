//! A CMP archive of images.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(assets_layout::format::archive::read(bytes)));
