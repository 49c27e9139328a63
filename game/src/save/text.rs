//! `save.toml`: the save as text that a player can read and edit.

use std::collections::BTreeMap;

use assets_layout::Class;
use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, value};
use wipeout_race::Walls;

use super::{
    Entry, GameOption, Name, Options, Progress, RecordKey, Save, Table, Time, Unlocks, Values,
};
use crate::input::{Bindings, Button, Column, FlightAction};

const VERSION: i64 = 1;
const CLASSES: [(&str, Class); 2] = [("venom", Class::Venom), ("rapier", Class::Rapier)];
const TABLES: [(&str, Table); 2] = [("race", Table::Race), ("time_trial", Table::TimeTrial)];
const WALLS: [(&str, Walls); 2] = [("original", Walls::Original), ("glancing", Walls::Glancing)];
const COLUMN_KEYS: [&str; 2] = ["key", "pad"];

/// Why a save cannot be used. Each message completes "the file ...".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("was written by a newer release (format {0})")]
    Newer(i64),
    #[error("has none of the layouts that the C game writes")]
    UnknownLayout,
}

#[derive(Deserialize)]
struct Header {
    version: i64,
}

// Unknown keys are refused: the next write would drop them, and a slip of the hand would cost a record.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredSave {
    version: i64,
    name: String,
    options: BTreeMap<String, StoredOption>,
    controls: BTreeMap<String, BTreeMap<String, String>>,
    packs: BTreeMap<String, StoredPack>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredOption {
    Switch(bool),
    Percent(f32),
    Named(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredPack {
    rapier_class: bool,
    bonus_circuit: bool,
    records: Vec<StoredRecords>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRecords {
    class: String,
    circuit: std::num::NonZeroU8,
    mode: String,
    walls: String,
    lap: Option<f64>,
    #[serde(default)]
    times: Vec<(String, f64)>,
}

impl Save {
    /// No save comes near this size, so a larger file is something else.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads `save.toml`. An option or a button that makes no sense becomes its default.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, SaveError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(SaveError::Damaged(format!("it is larger than {} bytes", Self::MAX_BYTES)));
        }
        let Header { version } = parse(bytes)?;
        if version > VERSION {
            return Err(SaveError::Newer(version));
        }
        let stored: StoredSave = parse(bytes)?;
        let packs = stored.packs.into_iter().map(|(id, pack)| Ok((id, read_progress(pack)?)));
        Ok(Self {
            options: read_options(&stored.options),
            bindings: read_bindings(&stored.controls),
            name: Name::new(&stored.name),
            packs: packs.collect::<Result<_, _>>()?,
        })
    }

    pub fn to_toml(&self) -> String {
        let mut document = DocumentMut::new();
        document["version"] = value(VERSION);
        document["name"] = value(self.name.as_str());
        document["options"] =
            table(GameOption::ALL.map(|option| write_option(&self.options, option)));
        document["controls"] =
            table(FlightAction::ALL.map(|action| write_binding(&self.bindings, action)));
        let mut packs: toml_edit::Table =
            self.packs.iter().map(|(id, pack)| (id, write_progress(pack))).collect();
        packs.set_implicit(true);
        document["packs"] = packs.into();
        document.to_string()
    }
}

fn parse<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    toml_edit::de::from_slice(bytes).map_err(|error| {
        let before = bytes.iter().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&&byte| byte == b'\n').count();
        SaveError::Damaged(format!(
            "line {line}: {}",
            error.message().lines().next().unwrap_or_default()
        ))
    })
}

fn read_options(stored: &BTreeMap<String, StoredOption>) -> Options {
    let mut options = Options::default();
    for option in GameOption::ALL {
        let description = option.description();
        match (stored.get(description.key), description.values) {
            (Some(&StoredOption::Switch(on)), Values::Named([_, _])) => {
                options.set_step(option, on.into())
            }
            (Some(StoredOption::Percent(percent)), Values::Percent { .. }) => {
                options.set_share(option, percent / 100.0)
            }
            (Some(StoredOption::Named(text)), Values::Named(names)) => {
                if let Some(step) =
                    names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()))
                {
                    options.set_step(option, step);
                }
            }
            (Some(StoredOption::Named(text)), Values::Percent { .. }) => {
                if let Ok(percent) = text.trim().trim_end_matches('%').parse::<f32>() {
                    options.set_share(option, percent / 100.0);
                }
            }
            _ => {}
        }
    }
    options
}

fn write_option(options: &Options, option: GameOption) -> (&'static str, Item) {
    let description = option.description();
    let item = match description.values {
        Values::Named(names) => value(names[options.step(option)].to_lowercase()),
        Values::Percent { step, .. } => value(options.step(option) as i64 * i64::from(step)),
    };
    (description.key, item)
}

fn read_bindings(stored: &BTreeMap<String, BTreeMap<String, String>>) -> Bindings {
    Bindings::from_stored(|action, column| {
        let name =
            stored.get(&action_key(action)).and_then(|pair| pair.get(COLUMN_KEYS[column as usize]));
        let named = |name: &str| {
            Button::all().find(|&button| {
                Column::of(button) == column && button.name().eq_ignore_ascii_case(name)
            })
        };
        match name.map(|name| name.trim()) {
            Some("") => None,
            name => name.and_then(named).or(Bindings::default().get(action, column)),
        }
    })
}

fn write_binding(bindings: &Bindings, action: FlightAction) -> (String, Item) {
    let name = |column| bindings.get(action, column).map_or("", Button::name);
    let pair = InlineTable::from_iter(
        Column::ALL.map(|column| (COLUMN_KEYS[column as usize], name(column))),
    );
    (action_key(action), value(pair))
}

fn action_key(action: FlightAction) -> String {
    action.label().to_lowercase().replace(' ', "_")
}

fn read_progress(pack: StoredPack) -> Result<Progress, SaveError> {
    let time = |seconds| {
        Time::plausible(seconds).ok_or_else(|| SaveError::Damaged(format!("{seconds} is no time")))
    };
    let unlocks = Unlocks { rapier_class: pack.rapier_class, bonus_circuit: pack.bonus_circuit };
    let mut progress = Progress { unlocks, ..Progress::default() };
    for stored in pack.records {
        let records = progress.records_mut(RecordKey {
            class: meaning(&stored.class, CLASSES)?,
            circuit: usize::from(stored.circuit.get() - 1),
            table: meaning(&stored.mode, TABLES)?,
            walls: meaning(&stored.walls, WALLS)?,
        });
        if let Some(seconds) = stored.lap {
            records.enter_lap(time(seconds)?);
        }
        for (name, seconds) in stored.times {
            records.enter(Entry { name: Name::new(&name), time: time(seconds)? });
        }
    }
    Ok(progress)
}

fn write_progress(progress: &Progress) -> Item {
    let tables = progress.records.iter().map(|(key, records)| {
        let pair = |entry: &Entry| {
            Array::from_iter([
                toml_edit::Value::from(entry.name.as_str()),
                entry.time.seconds().into(),
            ])
        };
        toml_edit::Table::from_iter([
            ("class", value(word(key.class, CLASSES))),
            ("circuit", value(key.circuit as i64 + 1)),
            ("mode", value(word(key.table, TABLES))),
            ("walls", value(word(key.walls, WALLS))),
            ("lap", records.lap.map_or(Item::None, |lap| value(lap.seconds()))),
            ("times", value(Array::from_iter(records.times().iter().map(pair)))),
        ])
    });
    table([
        ("rapier_class", value(progress.unlocks.rapier_class)),
        ("bonus_circuit", value(progress.unlocks.bonus_circuit)),
        ("records", ArrayOfTables::from_iter(tables).into()),
    ])
}

fn table<K: Into<toml_edit::Key>>(items: impl IntoIterator<Item = (K, Item)>) -> Item {
    toml_edit::Table::from_iter(items).into()
}

fn meaning<T: Copy>(text: &str, [first, second]: [(&str, T); 2]) -> Result<T, SaveError> {
    let found =
        [first, second].into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
    let complaint =
        || SaveError::Damaged(format!("{text:?} should be {:?} or {:?}", first.0, second.0));
    found.map(|(_, meaning)| meaning).ok_or_else(complaint)
}

fn word<T: PartialEq>(meaning: T, [first, second]: [(&'static str, T); 2]) -> &'static str {
    if meaning == first.1 { first.0 } else { second.0 }
}
