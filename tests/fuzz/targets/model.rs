//! A PRM file of models.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(assets_layout::format::prm::read(
    bytes,
    usize::MAX
)));
