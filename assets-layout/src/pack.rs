//! `pack.toml`: the names and figures that the retail files leave to the program.

use crate::Fault;
use crate::font::{LONGEST_NAME, displayable};
use crate::layout::{self, MAIN_CIRCUITS, PILOTS, TEAMS};
use serde::{Deserialize, Serialize};

const LONGEST_ID: usize = 40;
/// The longest time that the clock can show, which also stands for no record.
const NO_TIME: f32 = 3599.99;

/// A speed class. Each main circuit has a track for each.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    #[default]
    Venom,
    Rapier,
}

/// A data folder's description. Names hold only spaces and [glyphs](crate::font::GLYPHS).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// The version of this format.
    #[serde(default = "Pack::current_version")]
    pub version: u32,
    /// What records are kept under: lower-case letters, digits, `-` and `_`.
    pub id: String,
    /// The teams' names.
    #[serde(default = "retail_teams")]
    pub teams: [String; TEAMS],
    /// The pilots' names, two to a team.
    #[serde(default = "retail_pilots")]
    pub pilots: [String; PILOTS],
    /// Once loaded, a title for each of the [`layout::TUNES`] places.
    #[serde(default)]
    pub tunes: Vec<String>,
    /// The file lists the main circuits. Once loaded there are [`layout::CIRCUITS`], installed or not.
    #[serde(default = "retail_circuits")]
    pub circuits: Vec<CircuitInfo>,
}

/// A circuit's entry in the description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CircuitInfo {
    pub name: String,
    pub venom: Tuning,
    pub rapier: Tuning,
    /// Whether its files are there.
    #[serde(skip)]
    pub installed: bool,
    /// Whether it has to be unlocked.
    #[serde(skip)]
    pub bonus: bool,
}

/// A circuit's figures in one class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// The progress number of the last section before the line.
    pub start_line: i32,
    /// Added to the y of the sky's centre.
    #[serde(default)]
    pub sky_offset: f32,
    /// The extra pace of an opponent that is behind.
    pub catch_up: f32,
    /// The opponent `n` slots ahead of the hindmost one sprints for `n × (base + n × growth)` thirtieths of a second.
    pub launch_base: f32,
    /// See `launch_base`.
    pub launch_growth: f32,
    /// Whether the high quads of the sky shimmer.
    #[serde(default)]
    pub aurora: bool,
    #[serde(default)]
    pub times: DefaultTimes,
}

/// The records that a new save starts with, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefaultTimes {
    pub lap: f32,
    /// Fastest first; races and time trials start with the same times.
    pub races: [f32; 5],
    /// The initials beside each of the race times.
    pub race_names: [String; 5],
    /// The initials beside each of the time trial times.
    pub trial_names: [String; 5],
}

impl Class {
    /// The classes, slowest first.
    pub const ALL: [Self; 2] = [Self::Venom, Self::Rapier];
}

impl CircuitInfo {
    /// The figures for a class.
    pub fn tuning(&self, class: Class) -> &Tuning {
        match class {
            Class::Venom => &self.venom,
            Class::Rapier => &self.rapier,
        }
    }
}

impl Default for DefaultTimes {
    fn default() -> Self {
        let names = std::array::from_fn(|_| "NUL".to_owned());
        Self { lap: NO_TIME, races: [NO_TIME; 5], race_names: names.clone(), trial_names: names }
    }
}

impl Pack {
    /// The id of data without a description.
    pub const RETAIL_ID: &str = "retail";
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// The description of the retail game, with no circuit marked as installed.
    pub fn retail() -> Self {
        Self::parse(include_str!("retail.toml")).expect("the retail description is valid")
    }

    /// Reads and checks a description, and adds the sequels' circuits.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut pack: Self =
            toml_edit::de::from_str(text).map_err(|error| Fault::from_toml(&error, text))?;
        pack.check()?;
        pack.tunes
            .extend((pack.tunes.len()..layout::TUNES).map(|tune| format!("TUNE {}", tune + 1)));
        let sequel = |catch_up, launch_growth| Tuning {
            start_line: 27,
            sky_offset: 0.0,
            catch_up,
            launch_base: 80.0,
            launch_growth,
            aurora: false,
            times: DefaultTimes::default(),
        };
        pack.circuits.extend(layout::SEQUEL_CIRCUITS.map(|(name, _)| CircuitInfo {
            name: name.to_owned(),
            venom: sequel(300.0, 20.0),
            rapier: sequel(500.0, 11.0),
            installed: false,
            bonus: false,
        }));
        for circuit in layout::BONUS_CIRCUITS {
            pack.circuits[circuit].bonus = true;
        }
        Ok(pack)
    }

    /// The text of a `pack.toml`.
    pub fn to_toml(&self) -> String {
        let listed = Self {
            circuits: self.circuits.iter().take(MAIN_CIRCUITS).cloned().collect(),
            ..self.clone()
        };
        toml_edit::ser::to_string_pretty(&listed).expect("a description has only plain values")
    }

    /// Finds a circuit by its name here, or else its retail name, ignoring case, spaces and punctuation.
    pub fn find_circuit(&self, name: &str) -> Option<usize> {
        let key = |name: &str| {
            name.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "")
        };
        let find =
            |pack: &Self| pack.circuits.iter().position(|circuit| key(&circuit.name) == key(name));
        find(self).or_else(|| find(&Self::retail()))
    }

    fn current_version() -> u32 {
        Self::VERSION
    }

    /// Checks every value, and puts names and the id into their usual case.
    fn check(&mut self) -> Result<(), Fault> {
        if self.version > Self::VERSION {
            return Err(Fault(format!(
                "version {} needs a newer release of the game",
                self.version
            )));
        }
        self.id.make_ascii_lowercase();
        let is_plain =
            self.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if !is_plain || !(1..=LONGEST_ID).contains(&self.id.len()) {
            return Err(Fault(format!(
                "the id {:?} must be 1 to {LONGEST_ID} letters, digits, - or _",
                self.id
            )));
        }
        let count = self.circuits.len();
        if count != MAIN_CIRCUITS {
            return Err(Fault(format!("it lists {count} circuits and must list {MAIN_CIRCUITS}")));
        }
        if self.tunes.len() > layout::TUNES {
            return Err(Fault(format!("it lists more than {} tunes", layout::TUNES)));
        }
        for name in self.teams.iter_mut().chain(&mut self.pilots).chain(&mut self.tunes) {
            *name = displayable(name, LONGEST_NAME)?;
        }
        for circuit in &mut self.circuits {
            circuit.name = displayable(&circuit.name, LONGEST_NAME)?;
            circuit.venom.check(&circuit.name)?;
            circuit.rapier.check(&circuit.name)?;
        }
        Ok(())
    }
}

impl Tuning {
    fn check(&mut self, circuit: &str) -> Result<(), Fault> {
        let figures = [self.start_line as f32, self.catch_up, self.launch_base, self.launch_growth];
        if !figures.iter().all(|figure| (0.0..=10_000.0).contains(figure)) {
            return Err(Fault(format!(
                "the start line and tuning of {circuit} must be from 0 to 10000"
            )));
        }
        if !(-32_000.0..=32_000.0).contains(&self.sky_offset) {
            return Err(Fault(format!("the sky offset of {circuit} must be within 32000")));
        }
        self.times.check(circuit)
    }
}

impl DefaultTimes {
    fn check(&mut self, circuit: &str) -> Result<(), Fault> {
        let fits_clock = |&time: &f32| time > 0.0 && time <= NO_TIME;
        if !self.races.iter().chain([&self.lap]).all(fits_clock) {
            return Err(Fault(format!(
                "the times of {circuit} must be above 0 and at most {NO_TIME} seconds"
            )));
        }
        if !self.races.is_sorted() {
            return Err(Fault(format!("the times of {circuit} must be listed fastest first")));
        }
        for initials in self.race_names.iter_mut().chain(&mut self.trial_names) {
            *initials = displayable(initials, 3)?;
        }
        Ok(())
    }
}

fn retail_teams() -> [String; TEAMS] {
    Pack::retail().teams
}

fn retail_pilots() -> [String; PILOTS] {
    Pack::retail().pilots
}

fn retail_circuits() -> Vec<CircuitInfo> {
    Pack::retail().circuits.into_iter().take(MAIN_CIRCUITS).collect()
}
