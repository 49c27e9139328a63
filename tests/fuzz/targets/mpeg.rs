//! The C game's intro.mpeg.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    film::MpegDecoder::new(bytes).into_iter().flatten().map_while(Result::ok).for_each(drop);
});
