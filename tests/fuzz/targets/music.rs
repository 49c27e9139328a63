//! Any tune plays within full scale, and any sound encodes to a tune of its length.
#![no_main]

libfuzzer_sys::fuzz_target!(
    // The crate catches its decoders' panics, so only one that escapes is a finding.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| check(bytes)
);

fn check(bytes: &[u8]) {
    if let Ok(stream) = music::Stream::of_bytes(bytes.to_vec().into(), "it") {
        assert!(stream.take(60_000).flatten().all(|sample| sample.abs() <= 1.0));
    }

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
}
