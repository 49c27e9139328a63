//! `offered-discs.txt`: what was imported, declined or explained, one a line.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use disc_import::{Dropped, dropped_in};

use super::files;

const FILE: &str = "offered-discs.txt";
const HEADER: &str = "# version 1: size and name of each image that is not offered again\n";
const MAX_BYTES: u64 = 1 << 20;

/// The discs in the user folder that are not listed. It reads the disk, so call it before the first frame.
pub fn find_new(folder: &Path) -> Vec<Dropped> {
    let list = String::from_utf8_lossy(&read(folder).unwrap_or_default()).into_owned();
    let is_listed = |path: &PathBuf| {
        let entry = entry(path);
        list.lines().any(|line| line == entry)
    };
    let mut dropped = dropped_in(folder);
    dropped.retain(|disc| !is_listed(&disc.path) && !disc.parts.iter().any(is_listed));
    dropped
}

/// Lists the disc in the user folder that `path` is, or is a part of. Other paths are ignored.
pub fn add(folder: &Path, path: &Path) {
    let Ok(real) = fs::canonicalize(path) else { return };
    let holds = |path: &PathBuf| fs::canonicalize(path).is_ok_and(|path| real.starts_with(path));
    let is_it = |disc: &Dropped| holds(&disc.path) || disc.parts.iter().any(holds);
    let Some(disc) = find_new(folder).into_iter().find(is_it) else { return };
    let file = folder.join(FILE);
    let added = files::lock(folder).and_then(|_lock| {
        let mut list = read(folder)?;
        if !list.ends_with(b"\n") {
            list.push(b'\n');
        }
        list.extend(format!("{}\n", entry(&disc.path)).bytes());
        files::replace(&file, &list)
    });
    if let Err(error) = added {
        log::warn!(
            "{} cannot be written ({error}), so the image will be offered again.",
            file.display()
        );
    }
}

fn read(folder: &Path) -> io::Result<Vec<u8>> {
    Ok(files::read(&folder.join(FILE), MAX_BYTES)?.unwrap_or_else(|| HEADER.into()))
}

/// The size tells a file that was still being copied from the whole one. A folder has none.
fn entry(path: &Path) -> String {
    let bytes = fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len());
    format!("{bytes} {}", path.file_name().unwrap_or_default().to_string_lossy().escape_default())
}
