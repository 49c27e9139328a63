//! Imports images that genisoimage, chdman, zip, 7-Zip and FFmpeg make of the test data.

mod cue_sheets;
mod dropped;
mod dumps;
mod layouts;
mod links;
mod loose;
mod music;
mod packs;
mod properties;
mod refusals;
mod replacing;

use std::path::Path;

use disc_import::{Error, Progress, Report};
use tempfile::TempDir;
use test_support::making::{Files, write_files};

fn import(source: &Path, destination: &Path) -> Result<Report, Error> {
    disc_import::import(source, destination, &Progress::default())
}

fn folder_of(files: &Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), files);
    folder
}

/// Files that each hold their own path.
fn marked(paths: &[&str]) -> Files {
    paths.iter().map(|path| (path.to_string(), path.as_bytes().to_vec())).collect()
}
