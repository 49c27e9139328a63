//! An STR stream.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| assert!(
    film::DiscDecoder::new(bytes).all(|piece| piece.is_ok())
));
