//! Tells what a source holds, and so where it goes.

use std::path::{Path, PathBuf};

use assets_layout::has_extension;

use crate::error::{Error, Result};
use crate::game::{self, Destination};
use crate::place::Staging;
use crate::plan::Plan;
use crate::report::{Edition, Report};
use crate::source::{ImportSource, unpack};
use crate::{Progress, loose};

/// Imports `path` into the user folder, wholly or not at all. A disc goes to `wipeout/`, a pack to `packs/`, circuits
/// to `circuits/` and music to `music/`.
pub fn import(path: &Path, user_folder: &Path, progress: &Progress) -> Result<Report> {
    run(path, Destination::UserFolder(user_folder), progress)
}

/// Imports a disc or a pack as the `wipeout/` of `folder`, wholly or not at all.
pub fn import_as_data(path: &Path, folder: &Path, progress: &Progress) -> Result<Report> {
    run(path, Destination::DataFolder(folder), progress)
}

fn run(path: &Path, destination: Destination, progress: &Progress) -> Result<Report> {
    let mut staging = Staging::begin(destination.root())?;
    let unpacked = unpack::Folder::of(path, &staging)?;
    let staged = stage(path, destination, &unpacked, &mut staging, progress);
    let mut report = staged.map_err(|error| unpacked.name_archive_in(error))?;
    progress.check_cancelled()?;
    staging.commit()?;
    for note in &mut report.notes {
        *note = unpacked.name_archive(note);
    }
    crate::survey::note_music_and_film(&mut report);
    Ok(report)
}

fn stage(
    path: &Path,
    destination: Destination,
    unpacked: &unpack::Folder,
    staging: &mut Staging,
    progress: &Progress,
) -> Result<Report> {
    let path = &whole_of(path);
    let mut source = ImportSource::open(path, unpacked, progress)?;
    let mut plan = Plan::of(&mut source)?;
    if plan.files.is_empty() && !source.is_disc() {
        if loose::is_all_that_is_in(&source) {
            return match destination {
                Destination::UserFolder(root) => loose::stage(&mut source, root, staging, progress),
                Destination::DataFolder(_) => Err(Error::NotGameData(path.clone())),
            };
        }
        let image = unpacked.image_inside(&mut source, progress)?;
        source = ImportSource::open(&image, unpacked, progress)?;
        plan = Plan::of(&mut source)?;
    }
    if plan.files.is_empty() {
        let serial = match plan.edition {
            Edition::PlayStation(serial) => format!(" ({serial})"),
            _ => String::new(),
        };
        return Err(Error::OtherGame(path.clone(), serial));
    }
    game::stage(source, plan, path, destination, staging, progress)
}

/// A pack's description stands for its folder.
fn whole_of(path: &Path) -> PathBuf {
    let is_description = path.is_file()
        && has_extension(path, &["toml"])
        && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("pack"));
    if is_description { Path::new(".").join(path.with_file_name("")) } else { path.into() }
}
