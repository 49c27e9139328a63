//! Imports images that genisoimage, chdman and zip make of the test data.

mod cue_sheets;

mod layouts;
mod music;
mod properties;
mod refusals;
mod replacing;

use std::path::Path;

use disc_import::{Error, Progress, Report};

fn import(source: &Path, destination: &Path) -> Result<Report, Error> {
    disc_import::import(source, destination, &Progress::default())
}
