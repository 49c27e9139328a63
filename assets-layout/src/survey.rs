//! Tries every file of a data folder, for the importer and for `check`.

use crate::layout::{self, MAIN_CIRCUITS, common_file, texture_file};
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
    /// What keeps the game or one of its main circuits from being played.
    pub errors: Vec<String>,
    /// Models, pictures and sounds that are left out, and sequels' circuits that cannot be raced.
    pub warnings: Vec<String>,
}

impl GameData {
    /// Loads everything but the music and the film, and lists all that is missing or damaged.
    pub fn survey(&self) -> Survey {
        let folders = (0..MAIN_CIRCUITS)
            .flat_map(|circuit| Class::ALL.map(|class| layout::track_folder(circuit, class)));
        let track_files = folders
            .flatten()
            .flat_map(|folder| REQUIRED_TRACK_FILES.map(|file| format!("{folder}/{file}")));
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
            if index < MAIN_CIRCUITS {
                for class in Class::ALL {
                    survey.add(load(class));
                }
            } else if info.installed {
                survey
                    .warnings
                    .extend(load(Class::Venom).unwrap_or_else(|error| vec![error.to_string()]));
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
