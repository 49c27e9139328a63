//! `offered-discs.txt`: the images that were imported or declined, one a line.

use std::fs;
use std::path::{Path, PathBuf};

use super::files;

const FILE: &str = "offered-discs.txt";
const HEADER: &str = "# version 1: size and name of each image that is not offered again\n";
const MAX_BYTES: u64 = 1 << 20;

/// An image in the user folder that is not listed. It reads the disk, so call it before the first frame.
pub fn find_new(folder: &Path) -> Option<PathBuf> {
    let list = read(folder);
    let is_new = |image: &PathBuf| !list.lines().any(|line| line == entry(image));
    disc_import::images_in(folder).into_iter().find(is_new)
}

/// Lists an image that is in the user folder. Other paths are ignored.
pub fn add(folder: &Path, image: &Path) {
    let real = |path: &Path| fs::canonicalize(path).ok();
    if !disc_import::images_in(folder).iter().any(|dropped| real(dropped) == real(image)) {
        return;
    }
    let path = folder.join(FILE);
    let text = format!("{}{}\n", read(folder), entry(image));
    if let Err(error) = files::replace(&path, text.as_bytes()) {
        log::warn!(
            "{} cannot be written ({error}), so the image will be offered again.",
            path.display()
        );
    }
}

fn read(folder: &Path) -> String {
    let bytes = files::read(&folder.join(FILE), MAX_BYTES).ok().flatten();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| HEADER.into())
}

fn entry(image: &Path) -> String {
    let bytes = fs::metadata(image).map_or(0, |metadata| metadata.len());
    format!("{bytes} {}", image.file_name().unwrap_or_default().to_string_lossy().escape_default())
}
