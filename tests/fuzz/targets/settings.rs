//! A mended vr.toml gives the same values and needs no more mending.
#![no_main]

use wipeout_settings::{Settings, SettingsFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let first = SettingsFile::read(bytes, &Settings::default());
    let values = first.values;
    let mended = first.mended();
    let second = SettingsFile::read(&mended, &Settings::default());
    assert_eq!(second.values, values);
    assert!(second.mended() == mended);
});
