//! Stages circuits and tunes, which are single files.

use std::fs;
use std::path::{Path, PathBuf};

use assets_layout::has_extension;

use crate::error::{Error, Result};
use crate::place::{self, Staging, have_same_bytes, is_there, numbered};
use crate::plan::{check_name, check_size};
use crate::report::{Edition, Report, first_few};
use crate::source::{Entry, ImportSource};
use crate::{CIRCUITS_FOLDER, MAX_MUSIC_BYTES, Progress};

/// Marks the descriptions of a whole pack, which are built and not imported.
const LEAGUE_FILE: &str = "league.toml";

/// What became of the files.
#[derive(Default)]
struct Outcome {
    circuits: usize,
    tunes: usize,
    already_there: usize,
    changes: Vec<String>,
    faults: Vec<String>,
}

/// What is done when a different file has the name that a new one wants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clash {
    /// The old one is set aside, unless it is a link.
    Replace,
    /// The new one takes a number.
    Number,
}

/// Whether this is the name of a circuit or a tune.
pub(crate) fn is_loose(path: &Path) -> bool {
    is_circuit(path) || music::is_audio(path)
}

/// Whether a source has circuits or tunes, and no disc image. An album's cue sheet does not make one.
pub(crate) fn is_all_that_is_in(source: &ImportSource) -> bool {
    let entries = &source.entries;
    entries.iter().any(|entry| is_loose(entry.name()))
        && !entries.iter().any(Entry::may_hold_sectors)
}

/// A faulty file costs only itself, unless there is no other.
pub(crate) fn stage(
    source: &mut ImportSource,
    root: &Path,
    staging: &mut Staging,
    progress: &Progress,
) -> Result<Report> {
    let entries: Vec<_> =
        source.entries.iter().filter(|entry| is_loose(entry.name())).cloned().collect();
    if entries.iter().any(|entry| entry.name() == LEAGUE_FILE) {
        return Err(Error::Descriptions(source.path.clone()));
    }
    let bytes = entries.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.bytes));
    check_size(bytes, MAX_MUSIC_BYTES, &source.path)?;
    progress.expect(bytes);
    let album = album_folder(source, &entries);
    let mut outcome = Outcome::default();
    for entry in &entries {
        entry.path.iter().try_for_each(|name| check_name(name, &source.path))?;
        let copy = staging.scratch.join("loose").join(entry.name());
        let name = source.describe(entry);
        match source.copy_to(entry, &copy, root, progress) {
            Err(error) if error.is_damage() || matches!(error, Error::Read(..)) => {
                outcome.faults.push(error.to_string());
                continue;
            }
            copied => copied?,
        }
        if let Err(fault) = check(&copy, &name) {
            outcome.faults.push(fault);
        } else if is_circuit(&copy) {
            let place = root.join(CIRCUITS_FOLDER).join(entry.name()).with_extension("toml");
            let is_new = outcome.add(&copy, &place, Clash::Replace, staging)?;
            outcome.circuits += usize::from(is_new);
        } else {
            let place = root.join(music::FOLDER).join(path_in_music(album.as_deref(), entry));
            let is_new = outcome.add(&copy, &place, Clash::Number, staging)?;
            outcome.tunes += usize::from(is_new);
        }
        fs::remove_file(&copy).map_err(Error::writing(root))?;
    }
    outcome.into_report(root, std::mem::take(&mut source.notes))
}

fn is_circuit(path: &Path) -> bool {
    has_extension(path, &["toml"])
}

/// The sentence that says why a file is of no use. `name` is what the player knows it by.
fn check(file: &Path, name: &str) -> std::result::Result<(), String> {
    if is_circuit(file) {
        let checked = pack_generator::check_circuit(file).map(drop);
        checked.map_err(|error| error.to_string().replace(&file.display().to_string(), name))
    } else if music::is_playable(file) {
        music::Stream::open(file, name).map(drop).map_err(|error| error.to_string())
    } else {
        Err(music::Error::Unsupported(name.into()).to_string())
    }
}

/// An archive with no folder of its own gets one by its name, so that two albums never mix.
fn album_folder(source: &ImportSource, entries: &[Entry]) -> Option<String> {
    let is_at_the_top = |entry: &Entry| entry.folders().is_empty() && !is_circuit(entry.name());
    let stem = source.path.file_stem()?.to_string_lossy();
    let is_needed = source.is_archive && entries.iter().any(is_at_the_top);
    is_needed.then(|| stem.trim_start_matches('.').into())
}

/// A source's own `music` folder is not made again inside the player's.
fn path_in_music(album: Option<&str>, entry: &Entry) -> PathBuf {
    let mut names = album.into_iter().chain(entry.path.iter().map(String::as_str)).peekable();
    names.next_if(|name| name.eq_ignore_ascii_case(music::FOLDER));
    names.collect()
}

impl Outcome {
    /// Stages a file for `wanted`, and returns false if it is there already.
    fn add(
        &mut self,
        file: &Path,
        wanted: &Path,
        clash: Clash,
        staging: &mut Staging,
    ) -> Result<bool> {
        for place in numbered(wanted) {
            let staged = staging.find(&place);
            if have_same_bytes(file, staged.as_deref().unwrap_or(&place)) {
                self.already_there += 1;
                return Ok(false);
            }
            let is_plain_file = place.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
            let gives_way = clash == Clash::Replace && is_plain_file && place == wanted;
            if staged.is_some() || (is_there(&place) && !gives_way) {
                continue;
            }
            let failed = Error::writing(wanted);
            place::copy_link_or_file(file, &staging.stage(&place)?).map_err(&failed)?;
            if gives_way {
                let aside = place::unused_aside(&place, is_there);
                place::copy_link_or_file(&place, &staging.stage(&aside)?).map_err(&failed)?;
                self.changes.push(format!(
                    "It replaced {}, which is kept as {}.",
                    place.display(),
                    aside.display()
                ));
            } else if place != wanted {
                self.changes.push(format!(
                    "{} is a different file, so the new one is {}.",
                    wanted.display(),
                    place.display()
                ));
            }
            break;
        }
        Ok(true)
    }

    fn into_report(mut self, root: &Path, notes: Vec<String>) -> Result<Report> {
        let Self { circuits, tunes, already_there, .. } = self;
        if circuits + tunes + already_there == 0 {
            return Err(Error::Sentence(first_few(self.faults.into_iter(), "faults").join(". ")));
        }
        if already_there > 0 {
            self.changes.push(format!("Files that were there already: {already_there}."));
        }
        let mut report = Report::new(Edition::Loose { circuits }, root, circuits + tunes);
        report.tunes = tunes;
        report.changes = self.changes;
        report.notes = notes;
        report.notes.extend(self.faults.iter().map(|fault| format!("Left out: {fault}.")));
        Ok(report)
    }
}
