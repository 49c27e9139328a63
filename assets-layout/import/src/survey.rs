//! Loads the new data as the game would.

use std::path::Path;

use assets_layout::{GameData, Source};

use crate::GAME_FOLDER;
use crate::disc::NO_AUDIO_TRACKS;
use crate::error::{Error, Result};
use crate::report::{Edition, Report, first_few};

/// Refuses a staged `wipeout/` that cannot be played, and adds what it lacks to the report.
pub fn check(staged: &Path, source: &Path, report: &mut Report) -> Result<GameData> {
    // The loader's sentences name the staged folder, and end in advice meant for installed data.
    let scratch = staged.display().to_string();
    let cause = |sentence: &str| {
        sentence.rsplit_once("; ").map_or(sentence, |parts| parts.0).replace(&scratch, GAME_FOLDER)
    };
    let unplayable = |why| Error::Unplayable(source.into(), why);
    let data = Source::folder(staged).and_then(GameData::open);
    let data = data.map_err(|error| unplayable(cause(&error.to_string())))?;
    let mut survey = data.survey();
    if !survey.errors.is_empty() {
        return Err(unplayable(
            first_few(survey.errors.iter().map(|error| cause(error)), "faults").join(", "),
        ));
    }
    // The sequels' folders beside it are the old ones.
    survey.warnings.retain(|warning| !warning.contains(&format!("{scratch}/..")));
    let warnings = first_few(
        survey.warnings.iter().map(|warning| cause(warning)),
        "warnings that `check` lists",
    );
    report.notes.extend(warnings.into_iter().map(|warning| format!("Warning: {warning}.")));
    Ok(data)
}

/// Counts the tunes of the data that is now in place, and says if a disc has none, or no film.
pub fn note_music_and_film(report: &mut Report) {
    let Some(folder) = &report.playable else { return };
    let Ok(data) = Source::folder(folder).and_then(GameData::open) else { return };
    report.tunes = music::Listing::of_pack(&data).tunes.len();
    if matches!(report.edition, Edition::Pack(_) | Edition::LaterGame) {
        return;
    }
    if report.tunes > 0 {
        report.notes.retain(|note| note != NO_AUDIO_TRACKS);
    } else if !report.notes.iter().any(|note| note == NO_AUDIO_TRACKS) {
        report.notes.push("There is no music.".into());
    }
    if film::find(data.source()).is_none() {
        report.notes.push("There is no intro film.".into());
    }
}
