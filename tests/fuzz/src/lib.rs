//! What the fuzz targets and their seeds share.

use std::sync::{Arc, LazyLock};

use assets_layout::{Class, GameData, Source};
use test_support::making;
use wipeout_race::Course;

pub const TABLE_SEPARATOR: &[u8] = b"<table>";
/// A recording's mark and version.
pub const RECORDING_HEADER_BYTES: usize = 9;

/// The test data.
pub static FILES: LazyLock<making::Files> =
    LazyLock::new(|| making::under("wipeout", making::disc_data()));

pub static COURSE: LazyLock<Arc<Course>> = LazyLock::new(|| {
    let data = GameData::open(Source::memory("the test data", FILES.clone())).unwrap();
    Course::without_scenery(data.road(0, Class::VENOM).unwrap())
});

pub fn split_tables(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ends = memchr::memmem::find_iter(bytes, TABLE_SEPARATOR).chain([bytes.len()]);
    ends.scan(0, |start, end| {
        Some(&bytes[std::mem::replace(start, end + TABLE_SEPARATOR.len())..end])
    })
}

/// Packs all but the header and adds the checksum, which a fuzzer could not guess.
pub fn seal(plain: &[u8]) -> Vec<u8> {
    let (header, contents) = plain.split_at(plain.len().min(RECORDING_HEADER_BYTES));
    let mut file = [header, &miniz_oxide::deflate::compress_to_vec(contents, 0)].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}
