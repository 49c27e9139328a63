//! A circuit's entry in the description, with its track in each class.

use super::{Class, ClassInfo, check};
use crate::font::{LONGEST_NAME, displayable};
use crate::{Fault, RoadId};
use serde::{Deserialize, Serialize};

/// The longest time that the clock can show, which also stands for no record.
const NO_TIME: f32 = 3599.99;

/// A circuit's entry in the description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CircuitInfo {
    pub id: String,
    pub name: String,
    /// The unlock that opens it.
    pub needs: Option<String>,
    /// Once loaded, one for each of the pack's classes, in their order.
    pub tracks: Vec<Tuning>,
    /// Whether its files are there.
    #[serde(skip)]
    pub installed: bool,
    #[serde(skip)]
    pub origin: Origin,
}

/// Where a circuit comes from, which decides the page that lists it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Pack,
    /// Wipeout 2097 or 64.
    Sequel,
    /// A circuit file of the player's.
    File,
}

/// A circuit's track in one class: where it is, and its figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// The class's id.
    #[serde(default)]
    pub class: String,
    /// Such as `wipeout/track02`.
    #[serde(default)]
    pub folder: String,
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
    /// Known once the track has been read, as [`GameData::pack_with_roads`](crate::GameData::pack_with_roads) does.
    #[serde(skip)]
    pub road: Option<RoadId>,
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

impl CircuitInfo {
    /// The track for one of the pack's classes.
    pub fn tuning(&self, class: Class) -> &Tuning {
        &self.tracks[class.0]
    }

    /// Also puts the tracks into the order of `classes`.
    pub(super) fn check(&mut self, classes: &[ClassInfo]) -> Result<(), Fault> {
        check::id(&mut self.id)?;
        self.needs.iter_mut().try_for_each(check::id)?;
        self.name = displayable(&self.name, LONGEST_NAME)?;
        for track in &mut self.tracks {
            track.check(&self.name)?;
        }
        self.tracks.sort_by_key(|track| classes.iter().position(|class| class.id == track.class));
        let wanted = Vec::from_iter(classes.iter().map(|class| class.id.as_str()));
        if self.tracks.iter().map(|track| &track.class).eq(&wanted) {
            return Ok(());
        }
        let wanted = wanted.join(", ");
        Err(Fault(format!("{} must have one track for each of the classes {wanted}", self.name)))
    }
}

impl Tuning {
    fn check(&mut self, circuit: &str) -> Result<(), Fault> {
        self.class.make_ascii_lowercase();
        let is_inside = self.folder.split('/').all(|name| !matches!(name, "" | "." | ".."));
        if !is_inside || !self.folder.starts_with(&format!("{}/", crate::layout::GAME_FOLDER)) {
            let folder = &self.folder;
            return Err(Fault(format!(
                "the folder {folder:?} of {circuit} must be inside wipeout/"
            )));
        }
        for figure in [self.start_line as f32, self.catch_up, self.launch_base, self.launch_growth]
        {
            check::within(
                figure,
                0.0..=10_000.0,
                format_args!("start line and tuning of {circuit}"),
            )?;
        }
        check::within(
            self.sky_offset,
            -32_000.0..=32_000.0,
            format_args!("sky offset of {circuit}"),
        )?;
        self.times.check(circuit)
    }
}

impl Default for DefaultTimes {
    fn default() -> Self {
        let names = std::array::from_fn(|_| "NUL".to_owned());
        Self { lap: NO_TIME, races: [NO_TIME; 5], race_names: names.clone(), trial_names: names }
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
