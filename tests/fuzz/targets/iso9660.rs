//! A file system, from its volume descriptor on.
#![no_main]

use std::io::{ErrorKind, Read};

use disc_import::disc::iso9660::{self, DESCRIPTOR_SECTOR};
use disc_import::disc::sector::{DATA_BYTES, Sector, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(iso9660::list(|sector| {
        let rest = sector
            .checked_sub(DESCRIPTOR_SECTOR)
            .and_then(|sector| bytes.get(sector as usize * DATA_BYTES..));
        Sector::read(Shape::DataOnly, |buffer| {
            rest.ok_or(ErrorKind::UnexpectedEof)?.read_exact(buffer)
        })
    }));
});
