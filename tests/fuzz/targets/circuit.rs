//! A circuit file, as far as the menu takes it: read, and its road laid out in each class.
#![no_main]

use assets_layout::Pack;
use pack_generator::SingleCircuit;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(circuit) = SingleCircuit::parse("fuzz.toml".as_ref(), bytes, &Pack::disc().classes) {
        drop(circuit.info("fuzz".into()));
    }
});
