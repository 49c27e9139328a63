//! A whole import of a ZIP, 7z, CHD, ECM or raw image, which writes nothing unless it succeeds.
#![no_main]

use std::fs;

libfuzzer_sys::fuzz_target!(
    // The importer catches the CHD library's panics, so only one that escapes is a finding.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| {
        let folder = tempfile::tempdir_in("/dev/shm").unwrap();
        let image = folder.path().join("image");
        let destination = folder.path().join("data");
        fs::write(&image, bytes).unwrap();
        if disc_import::import(&image, &destination, &Default::default()).is_err() {
            assert_eq!(fs::read_dir(destination).map_or(0, Iterator::count), 0);
        }
    }
);
