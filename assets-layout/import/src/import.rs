//! The steps of an import.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use crate::disc::sector::{DATA_BYTES, RAW_BYTES, Sector};
use crate::error::{Error, Result};
use crate::plan::{self, Plan};
use crate::report::{Edition, Report};
use crate::source::{self, Entry, ImportSource};
use crate::staging::Staging;
use crate::{GAME_FOLDER, Progress, tracks};

/// Two seconds, in which any film has shown a picture and made a sound.
const FILM_SAMPLE_SECTORS: usize = 300;

/// Imports `path` into `destination`, the folder that holds `wipeout/`, wholly or not at all.
pub fn import(path: &Path, destination: &Path, progress: &Progress) -> Result<Report> {
    let mut source = ImportSource::open(path)?;
    let mut plan = Plan::of(&mut source)?;
    let staging = Staging::begin(destination)?;
    if plan.files.is_empty() && !source.is_disc() {
        source = ImportSource::open(&image_inside(&mut source, &staging, progress)?)?;
        plan = Plan::of(&mut source)?;
    }
    if plan.files.is_empty() {
        let serial = match plan.edition {
            Edition::PlayStation(serial) => format!(" ({serial})"),
            _ => String::new(),
        };
        return Err(Error::OtherGame(path.into(), serial));
    }
    if matches!(plan.edition, Edition::Pc | Edition::LaterGame) {
        source.tunes.clear();
        source.notes.clear();
    }
    let music_bytes: u64 = source.tunes.iter().map(|tune| tune.span.bytes).sum();
    plan::check_size(music_bytes, path)?;
    progress.expect(plan.bytes() + music_bytes);

    for (target, entry) in &plan.files {
        copy(&mut source, entry, target, &staging, progress)?;
    }
    let mut notes = std::mem::take(&mut source.notes);
    if let Some(entry) = &plan.film {
        notes.extend(copy_film(&mut source, entry, &staging, progress)?);
    }
    notes.extend(tracks::convert(&source.tunes, &staging, progress)?);
    for game in staging.games() {
        staging.keep_old_files(game)?;
    }

    let mut report = Report {
        edition: plan.edition,
        destination: destination.into(),
        files: plan.files.len(),
        tunes: 0,
        notes,
    };
    crate::survey::complete(&mut report, &staging, path)?;
    progress.check_cancelled()?;
    staging.commit()?;
    Ok(report)
}

fn copy(
    source: &mut ImportSource,
    entry: &Entry,
    target: &Path,
    staging: &Staging,
    progress: &Progress,
) -> Result<()> {
    staging.write(target, |sink| {
        source.copy(entry, &mut |bytes| {
            progress.advance(bytes.len())?;
            sink(bytes)
        })
    })
}

/// The one disc image in a folder or archive, unpacked if need be.
fn image_inside(
    source: &mut ImportSource,
    staging: &Staging,
    progress: &Progress,
) -> Result<PathBuf> {
    let name = |entry: &Entry| entry.path.last().cloned().unwrap_or_default();
    let rank = |entry: &&Entry| Some((source::image_rank(name(entry).as_ref())?, entry.path.len()));
    let best = source.entries.iter().filter_map(|entry| rank(&entry)).min();
    let images: Vec<_> =
        source.entries.iter().filter(|entry| best.is_some() && rank(entry) == best).collect();
    let image = match images[..] {
        [] => return Err(Error::NoData(source.path.clone())),
        [image] => image.clone(),
        _ => {
            let names: Vec<_> = images.into_iter().take(3).map(name).collect();
            return Err(Error::SeveralImages(source.path.clone(), names.join(", ")));
        }
    };
    if let Some(file) = source.file_of(&image) {
        return Ok(file.into());
    }
    let folder = |entry: &Entry| entry.path[..entry.path.len() - 1].to_vec();
    let beside: Vec<_> =
        source.entries.iter().filter(|entry| folder(entry) == folder(&image)).cloned().collect();
    let bytes = beside.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.bytes));
    plan::check_size(bytes, &source.path)?;
    // Once to unpack, and once more to import.
    progress.expect(2 * bytes);
    let unpacked = Path::new("unpacked");
    for entry in &beside {
        plan::check_name(&name(entry), &source.path)?;
        copy(source, entry, &unpacked.join(name(entry)), staging, progress)?;
    }
    Ok(staging.folder.join(unpacked).join(name(&image)))
}

/// Stages the film unless it is unusable or worse than the one installed, and says what it lacks.
fn copy_film(
    source: &mut ImportSource,
    entry: &Entry,
    staging: &Staging,
    progress: &Progress,
) -> Result<Option<String>> {
    let target = Path::new(film::DISC_FILM);
    let mut sectors = 0;
    let mut has_sound = false;
    let copied = staging.write(target, |sink| {
        source.copy_film(entry, &mut |bytes| {
            if sectors < FILM_SAMPLE_SECTORS
                && let Ok(raw) = <[u8; RAW_BYTES]>::try_from(bytes)
            {
                has_sound |= Sector(raw).is_sound();
            }
            sectors += 1;
            progress.advance(DATA_BYTES)?;
            sink(bytes)
        })
    });
    match copied {
        Err(error) if error.is_damage() => {
            return Ok(Some(format!("The intro film was skipped: {error}.")));
        }
        outcome => outcome?,
    }
    let staged = staging.folder.join(target);
    let file = File::open(&staged).map_err(Error::reading(&staged))?;
    let has_picture = film::DiscDecoder::new(BufReader::new(file))
        .take(FILM_SAMPLE_SECTORS)
        .any(|piece| matches!(piece, Ok(film::Piece::Picture(..))));
    let has_old_film = assets_layout::Source::folder(&staging.installed(GAME_FOLDER))
        .is_ok_and(|old| film::find(&old).is_some());
    if !has_picture || (!has_sound && has_old_film) {
        fs::remove_file(&staged).map_err(Error::writing(&staged))?;
        return Ok((!has_picture)
            .then(|| "The intro film was skipped: no picture in it can be decoded.".into()));
    }
    Ok((!has_sound).then(|| {
        "The intro film is silent: its sound is only in raw images (cue sheet, BIN or CHD).".into()
    }))
}
