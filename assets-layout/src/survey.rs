//! Tries every file of a data folder, for the importer and for `check`.

use crate::layout::{common_file, texture_file};
use crate::{Class, Error, GameData};

/// Files without which there is no race, besides the tracks.
const REQUIRED_COMMON_FILES: [&str; 9] = [
    "allsh.prm",
    "allsh.cmp",
    "alcol.prm",
    "rock.prm",
    "mine.prm",
    "miss.prm",
    "shld.prm",
    "ebolt.prm",
    "mine.cmp",
];
const REQUIRED_TRACK_FILES: [&str; 5] =
    ["track.trv", "track.trf", "track.trs", "library.ttf", "library.cmp"];

/// What is wrong with a data folder, as sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// What keeps the game or one of the pack's own circuits from being played.
    pub errors: Vec<String>,
    /// Models, pictures and sounds that are left out, and sequels' circuits that cannot be raced.
    pub warnings: Vec<String>,
}

impl GameData {
    /// Loads everything but the music and the film, and lists all that is missing or damaged.
    pub fn survey(&self) -> Survey {
        let own = &self.pack().circuits[..self.pack().own_circuits()];
        let track_files = own
            .iter()
            .flat_map(|circuit| &circuit.tracks)
            .flat_map(|track| REQUIRED_TRACK_FILES.map(|file| format!("{}/{file}", track.folder)));
        let required = REQUIRED_COMMON_FILES
            .map(common_file)
            .into_iter()
            .chain([texture_file("drfonts.cmp")])
            .chain(track_files);
        let mut survey = Survey::default();
        for path in required.filter(|path| !self.source().contains(path)) {
            survey.errors.push(Error::Missing { path: self.source().describe(&path) }.to_string());
        }
        survey.add(self.common().map(|common| common.warnings));
        for (index, info) in self.pack().circuits.iter().enumerate() {
            let load = |class| self.circuit(index, class).map(|circuit| circuit.warnings);
            if index < own.len() {
                for class in self.pack().all_classes() {
                    survey.add(load(class));
                }
            } else if info.installed {
                survey
                    .warnings
                    .extend(load(Class::default()).unwrap_or_else(|error| vec![error.to_string()]));
            }
        }
        survey
    }
}

impl Survey {
    fn add(&mut self, outcome: Result<Vec<String>, Error>) {
        match outcome.map_err(|error| error.to_string()) {
            Ok(warnings) => self.warnings.extend(warnings),
            Err(error) if !self.errors.contains(&error) => self.errors.push(error),
            Err(_) => {}
        }
    }
}
