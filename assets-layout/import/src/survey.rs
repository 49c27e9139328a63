//! Loads the staged data as the game would, before it replaces anything.

use std::path::Path;

use assets_layout::{GameData, Source};

use crate::GAME_FOLDER;
use crate::error::{Error, Result};
use crate::report::{Edition, Report};
use crate::staging::Staging;

const MAX_NAMED: usize = 5;

/// Refuses data that cannot be played, and adds what it lacks to the report.
pub fn complete(report: &mut Report, staging: &Staging, source: &Path) -> Result<()> {
    if report.edition == Edition::LaterGame {
        if !staging.installed(GAME_FOLDER).is_dir() {
            report.notes.push(
                "This is not the first game: its tracks appear once wipEout (1995) is imported."
                    .into(),
            );
        }
        return Ok(());
    }
    if report.edition == Edition::Pc && !staging.installed(GAME_FOLDER).is_dir() {
        return Err(Error::PcEditionAlone(source.into()));
    }
    // The loader's sentences name the scratch folder, and end in advice meant for installed data.
    let scratch = format!("{}/", staging.folder.display());
    let cause = |sentence: &str| {
        sentence.rsplit_once("; ").map_or(sentence, |parts| parts.0).replace(&scratch, "")
    };
    let unplayable = |why| Error::Unplayable(source.into(), why);
    let data = Source::folder(&staging.folder).and_then(GameData::open);
    let data = data.map_err(|error| unplayable(cause(&error.to_string())))?;
    let survey = data.survey();
    if !survey.errors.is_empty() {
        return Err(unplayable(
            first_few(survey.errors.iter().map(|error| cause(error)), "faults").join(", "),
        ));
    }
    let warnings = first_few(
        survey.warnings.iter().map(|warning| cause(warning)),
        "warnings that `check` lists",
    );
    report.notes.extend(warnings.into_iter().map(|warning| format!("Warning: {warning}.")));

    report.tunes = music::Listing::of_pack(&data).tunes.len();
    if report.tunes > 0 {
        report.notes.retain(|note| note != crate::disc::NO_AUDIO_TRACKS);
    } else if !report.notes.iter().any(|note| note == crate::disc::NO_AUDIO_TRACKS) {
        report.notes.push("There is no music.".into());
    }
    if film::find(data.source()).is_none() {
        report.notes.push("There is no intro film.".into());
    }
    Ok(())
}

/// The first [`MAX_NAMED`] sentences, then one that counts the rest.
fn first_few(all: impl ExactSizeIterator<Item = String>, kind: &str) -> Vec<String> {
    let unnamed = all.len().saturating_sub(MAX_NAMED);
    let mut named: Vec<_> = all.take(MAX_NAMED).collect();
    if unnamed > 0 {
        named.push(format!("and {unnamed} more {kind}"));
    }
    named
}
