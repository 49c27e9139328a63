//! Stages the disc's intro film.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use crate::Progress;
use crate::disc::sector::{DATA_BYTES, RAW_BYTES, Sector};
use crate::error::{Error, Result};
use crate::game::Folder;
use crate::place;
use crate::source::{Entry, ImportSource};

/// Two seconds, in which any film has shown a picture and made a sound.
const SAMPLE_SECTORS: usize = 300;

/// Stages the film unless it is unusable or worse than the one in the `old` disc's folder, and says what it lacks.
pub(crate) fn stage(
    source: &mut ImportSource,
    entry: &Entry,
    folder: &Folder,
    old: Option<&Path>,
    progress: &Progress,
) -> Result<Option<String>> {
    let staged = folder.staged_file(film::DISC_FILM);
    let mut sectors = 0;
    let mut has_sound = false;
    let copied = place::write(&staged, &folder.place, |sink| {
        source.copy_film(entry, &mut |bytes| {
            if sectors < SAMPLE_SECTORS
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
    let file = File::open(&staged).map_err(Error::reading(&staged))?;
    let has_picture = film::DiscDecoder::new(BufReader::new(file))
        .take(SAMPLE_SECTORS)
        .any(|piece| matches!(piece, Ok(film::Piece::Picture(..))));
    let old = old.and_then(|old| assets_layout::Source::folder(old).ok());
    let has_old_film = old.is_some_and(|old| film::find(&old).is_some());
    if !has_picture || (!has_sound && has_old_film) {
        fs::remove_file(&staged).map_err(Error::writing(&staged))?;
        return Ok((!has_picture)
            .then(|| "The intro film was skipped: no picture in it can be decoded.".into()));
    }
    Ok((!has_sound).then(|| {
        "The intro film is silent: its sound is only in raw images (cue sheet, BIN or CHD).".into()
    }))
}
