//! Best times.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};
use assets_layout::{DefaultTimes, RoadId};
use wipeout_race::Walls;

/// How many race times a table holds.
pub const TABLE_LENGTH: usize = 5;
pub const NAME_LENGTH: usize = 3;

/// Which table a time belongs to: a road's, under one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordKey {
    pub road: RoadId,
    pub table: Table,
    pub walls: Walls,
}

/// Championships and single races share a table.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
pub enum Table {
    #[strum(serialize = "time_trial")]
    TimeTrial,
    #[strum(serialize = "race")]
    Race,
}

/// A lap record and the best race times, fastest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    pub lap: Option<Time>,
    times: ArrayVec<Entry, TABLE_LENGTH>,
}

/// One row of a table of best times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub name: Name,
    pub time: Time,
}

/// Whole milliseconds, so that a time is the same after saving and loading. Shows as `MM:SS.T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u32);

/// Up to three capitals or digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Name(ArrayString<NAME_LENGTH>);

impl Records {
    /// The times that a pack gives a new player to beat.
    pub(crate) fn to_beat(defaults: &DefaultTimes, table: Table) -> Self {
        let names = if table == Table::Race { &defaults.race_names } else { &defaults.trial_names };
        let mut records = Self::default();
        records.enter_lap(Time::from_seconds(defaults.lap.into()));
        for (name, seconds) in names.iter().zip(defaults.races) {
            records
                .enter(Entry { name: Name::new(name), time: Time::from_seconds(seconds.into()) });
        }
        records
    }

    pub fn times(&self) -> &[Entry] {
        &self.times
    }

    /// The row that `time` would take: before the first slower one.
    pub fn row_for(&self, time: Time) -> Option<usize> {
        Some(self.times.partition_point(|entry| entry.time <= time))
            .filter(|&row| row < TABLE_LENGTH)
    }

    /// Keeps `entry` if it is good enough and not there already.
    pub fn enter(&mut self, entry: Entry) {
        if let Some(row) = self.row_for(entry.time).filter(|_| !self.times.contains(&entry)) {
            self.times.truncate(TABLE_LENGTH - 1);
            self.times.insert(row, entry);
        }
    }

    pub fn remove(&mut self, entry: Entry) {
        self.times.retain(|kept| *kept != entry);
    }

    /// Keeps `lap` if it is the fastest.
    pub fn enter_lap(&mut self, lap: Time) {
        self.lap = Some(self.lap.map_or(lap, |record| record.min(lap)));
    }

    /// Keeps the best of both.
    pub fn merge(&mut self, other: &Self) {
        if let Some(lap) = other.lap {
            self.enter_lap(lap);
        }
        for &entry in &other.times {
            self.enter(entry);
        }
    }
}

impl Time {
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1000.0 + 0.5) as u32)
    }

    /// A stored time, unless no race could have taken that long.
    pub(crate) fn plausible(seconds: f64) -> Option<Self> {
        (0.001..=f64::from(u32::MAX / 1000)).contains(&seconds).then(|| Self::from_seconds(seconds))
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// `MM:SS.T`, cut short to tenths.
    pub(crate) fn text(self) -> [u8; 7] {
        let digit = |milliseconds: u32, base: u32| b'0' + (self.0 / milliseconds % base) as u8;
        [
            digit(600_000, 10),
            digit(60_000, 10),
            b':',
            digit(10_000, 6),
            digit(1000, 10),
            b'.',
            digit(100, 10),
        ]
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().into_iter().try_for_each(|byte| fmt::Write::write_char(out, byte.into()))
    }
}

impl Name {
    /// The first three letters and digits of `text`, as capitals.
    pub fn new(text: &str) -> Self {
        let mut name = Self::default();
        text.chars().for_each(|character| name.push(character));
        name
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn push(&mut self, character: char) {
        if character.is_ascii_alphanumeric() && !self.is_full() {
            self.0.push(character.to_ascii_uppercase());
        }
    }

    pub(crate) fn pop(&mut self) {
        self.0.pop();
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.is_full()
    }
}
