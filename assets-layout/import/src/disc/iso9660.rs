//! The file system on a data track.

use std::collections::HashSet;
use std::io;

use super::sector::{DATA_BYTES, Sector};
use crate::error::damaged;

/// Where the primary volume descriptor is.
pub const DESCRIPTOR_SECTOR: u64 = 16;
/// What that descriptor starts with.
pub const DESCRIPTOR_START: &[u8] = b"\x01CD001";
const ROOT_RECORD: usize = 156;
const NAME: usize = 33;
const IS_DIRECTORY: u8 = 0x02;
/// The disc's directories fill about 30.
const MAX_DIRECTORY_SECTORS: usize = 4096;

/// A file of consecutive sectors.
#[derive(Debug)]
pub struct File {
    /// The folders that lead to it and its own name, as written on the disc but for the `;1`.
    pub path: Vec<String>,
    pub first_sector: u64,
    pub bytes: u64,
}

/// Every file down to [`crate::MAX_DEPTH`]. Whether it lies on the track shows only when it is read.
pub fn list(mut read: impl FnMut(u64) -> io::Result<Sector>) -> io::Result<Vec<File>> {
    let descriptor = read(DESCRIPTOR_SECTOR)?;
    let root = record(&descriptor.data()[ROOT_RECORD..], &[]);
    let Some((mut root, _)) = root.filter(|_| descriptor.data().starts_with(DESCRIPTOR_START))
    else {
        return Err(damaged("its data track has no ISO 9660 file system"));
    };
    root.path.clear();
    let mut files = Vec::new();
    let mut directories = vec![root];
    let mut seen = HashSet::new();
    while let Some(directory) = directories.pop() {
        for sector in
            (directory.first_sector..).take(directory.bytes.div_ceil(DATA_BYTES as u64) as usize)
        {
            if !seen.insert(sector) {
                break;
            }
            if seen.len() > MAX_DIRECTORY_SECTORS
                || files.len() + directories.len() > crate::MAX_FILES
            {
                return Err(damaged("its directories never end"));
            }
            let sector = read(sector)?;
            let mut records = sector.data();
            while let Some((entry, flags)) = record(records, &directory.path) {
                records = &records[records[0].into()..];
                if flags & IS_DIRECTORY == 0 {
                    files.push(entry);
                } else if entry.path.len() < crate::MAX_DEPTH && !is_self_or_parent(&entry) {
                    directories.push(entry);
                }
            }
        }
    }
    Ok(files)
}

fn is_self_or_parent(entry: &File) -> bool {
    entry.path.last().is_some_and(|name| name == "\0" || name == "\x01")
}

/// The record that `bytes` start with, and its flags; `None` where a sector's records end.
fn record(bytes: &[u8], parent: &[String]) -> Option<(File, u8)> {
    let record = bytes.get(..usize::from(*bytes.first()?))?;
    let name = String::from_utf8_lossy(record.get(NAME..)?.get(..record[NAME - 1].into())?);
    let name =
        name.split_once(';').map_or(&*name, |(name, _)| name.strip_suffix('.').unwrap_or(name));
    let number = |at: usize| u64::from(u32::from_le_bytes(std::array::from_fn(|i| record[at + i])));
    let path = parent.iter().cloned().chain([name.to_owned()]).collect();
    Some((
        File { path, first_sector: number(2) + u64::from(record[1]), bytes: number(10) },
        record[25],
    ))
}
