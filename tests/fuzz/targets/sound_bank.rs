//! The sound bank.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(assets_layout::format::sound_bank::read(bytes)));
