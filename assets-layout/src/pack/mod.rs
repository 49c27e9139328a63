//! `pack.toml`: a pack's classes, circuits, series and names.

mod check;
mod circuit;
mod class;
mod sequels;
mod series;
mod version_1;

pub use circuit::{CircuitInfo, DefaultTimes, Origin, Tuning};
pub use class::{Class, ClassInfo, Handling, RailPace};
pub use series::Series;

use crate::font::{LONGEST_NAME, displayable};
use crate::layout::{PILOTS, TEAMS};
use crate::{Fault, read_toml};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// A data folder's description. Names hold only spaces and [glyphs](crate::font::GLYPHS), and ids only lower-case
/// letters, digits, `-` and `_`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// The version of this format.
    pub version: u32,
    /// What unlocks and championships are kept under.
    pub id: String,
    /// What the list of packs calls it. Without one, its id stands in.
    #[serde(default)]
    pub name: String,
    /// The teams' names.
    #[serde(default = "retail_teams")]
    pub teams: [String; TEAMS],
    /// The pilots' names, two to a team.
    #[serde(default = "retail_pilots")]
    pub pilots: [String; PILOTS],
    #[serde(default)]
    pub tunes: Vec<TuneInfo>,
    /// Slowest first.
    #[serde(default = "retail_classes")]
    pub classes: Vec<ClassInfo>,
    /// With none listed, each class has one over all the circuits.
    #[serde(default)]
    pub series: Vec<Series>,
    /// In menu order. Once loaded, the sequels' follow the pack's own, installed or not.
    pub circuits: Vec<CircuitInfo>,
}

/// A title for a file in `music/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TuneInfo {
    /// The file's name, without its extension.
    pub id: String,
    pub title: String,
}

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

impl Pack {
    /// The id of data without a description.
    pub const RETAIL_ID: &str = "retail";
    /// The newest version of the format.
    pub const VERSION: u32 = 2;
    pub const MOST_CIRCUITS: usize = 200;
    pub const MOST_CLASSES: usize = 16;
    pub const MOST_SERIES: usize = 100;
    pub const MOST_TUNES: usize = 10_000;

    /// The description of the retail game, with no circuit marked as installed.
    pub fn retail() -> Self {
        Self::disc().clone().with_sequels()
    }

    /// The first game alone: its seven circuits, in two classes.
    pub fn disc() -> &'static Self {
        static DISC: LazyLock<Pack> = LazyLock::new(|| {
            let pack = read_toml(include_str!("retail.toml")).and_then(Pack::checked);
            pack.expect("the retail description is valid")
        });
        &DISC
    }

    /// Reads and checks a description of any version, and adds the sequels' circuits.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let pack = match read_toml::<Header>(text)?.version.unwrap_or(1) {
            ..=1 => read_toml::<version_1::Description>(text)?.upgrade()?,
            Self::VERSION => read_toml(text)?,
            newer => {
                return Err(Fault(format!("version {newer} needs a newer release of the game")));
            }
        };
        Ok(pack.checked()?.with_sequels())
    }

    /// An id in lower case, or why it cannot be one.
    pub fn checked_id(mut id: String) -> Result<String, Fault> {
        check::id(&mut id).map(|()| id)
    }

    /// The text of a `pack.toml`.
    pub fn to_toml(&self) -> String {
        let mut listed = self.clone();
        listed.circuits.retain(|circuit| circuit.origin == Origin::Pack);
        toml_edit::ser::to_string_pretty(&listed).expect("a description has only plain values")
    }

    /// The entry of one of this pack's classes.
    pub fn class(&self, class: Class) -> &ClassInfo {
        &self.classes[class.0]
    }

    /// Slowest first.
    pub fn all_classes(&self) -> impl Iterator<Item = Class> + Clone + use<> {
        (0..self.classes.len()).map(Class)
    }

    pub fn class_with_id(&self, id: &str) -> Option<Class> {
        self.classes.iter().position(|class| class.id.eq_ignore_ascii_case(id)).map(Class)
    }

    /// The circuit's place in [`Pack::circuits`].
    pub fn circuit_with_id(&self, id: &str) -> Option<usize> {
        self.circuits.iter().position(|circuit| circuit.id == id)
    }

    /// How many circuits the pack lists itself. They come first.
    pub fn own_circuits(&self) -> usize {
        self.circuits.iter().take_while(|circuit| circuit.origin == Origin::Pack).count()
    }

    /// Finds a circuit by its name or id, or else by the name that the disc has in its place.
    pub fn find_circuit(&self, name: &str) -> Option<usize> {
        let find = |pack: &Self, word: fn(&CircuitInfo) -> &str| {
            pack.circuits.iter().position(|circuit| Self::is_same_name(word(circuit), name))
        };
        find(self, |circuit| &circuit.name).or_else(|| find(self, |circuit| &circuit.id)).or_else(
            || find(Self::disc(), |circuit| &circuit.name).filter(|&at| at < self.own_circuits()),
        )
    }

    /// Whether two names differ only in case, spaces and punctuation.
    pub fn is_same_name(one: &str, other: &str) -> bool {
        let plain = |name: &str| name.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "");
        plain(one) == plain(other)
    }

    /// The title that the description gives to the file in `music/` with this stem.
    pub fn tune_title(&self, file_stem: &str) -> Option<&str> {
        let tune = self.tunes.iter().find(|tune| tune.id.eq_ignore_ascii_case(file_stem))?;
        Some(&tune.title)
    }

    fn with_sequels(mut self) -> Self {
        self.circuits.extend(sequels::circuits(&self));
        self
    }

    /// Checks every value, and puts names and ids into their usual case.
    fn checked(mut self) -> Result<Self, Fault> {
        check::count("circuits", self.circuits.len(), 1..=Self::MOST_CIRCUITS)?;
        check::count("classes", self.classes.len(), 1..=Self::MOST_CLASSES)?;
        check::count("series", self.series.len(), 0..=Self::MOST_SERIES)?;
        check::count("tunes", self.tunes.len(), 0..=Self::MOST_TUNES)?;
        check::id(&mut self.id)?;
        if self.name.is_empty() {
            let words = self.id.replace(['-', '_'], " ");
            self.name = format!("{:.LONGEST_NAME$}", words.trim());
        }
        if self.name.is_empty() {
            self.name = "PACK".to_owned();
        }
        let titles = self.tunes.iter_mut().map(|tune| &mut tune.title);
        let people = self.teams.iter_mut().chain(&mut self.pilots);
        for name in people.chain(titles).chain([&mut self.name]) {
            *name = displayable(name, LONGEST_NAME)?;
        }
        self.classes.iter_mut().try_for_each(ClassInfo::check)?;
        check::distinct("classes", self.classes.iter().map(|class| &class.id))?;
        self.circuits.iter_mut().try_for_each(|circuit| circuit.check(&self.classes))?;
        check::distinct("circuits", self.circuits.iter().map(|circuit| &circuit.id))?;
        check::distinct("tunes", self.tunes.iter().map(|tune| &tune.id))?;
        if self.series.is_empty() {
            self.series = self.usual_series();
        }
        self.check_series()?;
        Ok(self)
    }
}

fn retail_teams() -> [String; TEAMS] {
    Pack::disc().teams.clone()
}

fn retail_pilots() -> [String; PILOTS] {
    Pack::disc().pilots.clone()
}

fn retail_classes() -> Vec<ClassInfo> {
    Pack::disc().classes.clone()
}
