//! `save.toml`: the save as text that a player can read and edit.

use std::collections::BTreeMap;

use assets_layout::Class;
use serde::Deserialize;
use strum::VariantArray;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, value};
use wipeout_settings::{Key, Kind, Settings, SettingsTable, StoredIn};

use super::words::{ALL_WALLS, class_word, walls_word};
use super::{Entry, Name, Progress, RecordKey, Save, Table, Time, Unlocks};
use crate::input::{Bindings, Button, Column, FlightAction};

const VERSION: i64 = 1;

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
    Number(f32),
    Text(String),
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
        document["options"] = table(
            Settings::keys_in(StoredIn::Save).iter().map(|key| write_option(&self.options, key)),
        );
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

fn read_options(stored: &BTreeMap<String, StoredOption>) -> Settings {
    let mut options = Settings::default();
    for key in Settings::keys_in(StoredIn::Save).iter() {
        match (stored.get(key.name()), key.kind()) {
            (Some(&StoredOption::Switch(on)), Kind::Switch | Kind::Choice([_, _])) => {
                options.set(key, on.into())
            }
            (
                Some(&StoredOption::Number(number)),
                Kind::Percent { .. } | Kind::Number { .. } | Kind::Whole { .. },
            ) => options.set_nearest(key, number),
            (Some(StoredOption::Text(text)), _) => options.set_typed(key, text),
            _ => {}
        }
    }
    options
}

fn write_option(options: &Settings, key: Key) -> (&'static str, Item) {
    let number = options.get(key);
    let item = match key.kind() {
        Kind::Switch | Kind::Choice(_) => value(key.kind().text(number).to_string()),
        Kind::Percent { .. } | Kind::Whole { .. } => value(number as i64),
        Kind::Number { .. } => value(f64::from(number)),
    };
    (key.name(), item)
}

fn read_bindings(stored: &BTreeMap<String, BTreeMap<String, String>>) -> Bindings {
    Bindings::from_stored(|action, column| {
        let name = stored.get(action.key()).and_then(|pair| pair.get(column.key()));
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

fn write_binding(bindings: &Bindings, action: FlightAction) -> (&'static str, Item) {
    let name = |column| bindings.get(action, column).map_or("", Button::name);
    let pair = InlineTable::from_iter(Column::ALL.map(|column| (column.key(), name(column))));
    (action.key(), value(pair))
}

fn read_progress(pack: StoredPack) -> Result<Progress, SaveError> {
    let time = |seconds| {
        Time::plausible(seconds).ok_or_else(|| SaveError::Damaged(format!("{seconds} is no time")))
    };
    let unlocks = Unlocks { rapier_class: pack.rapier_class, bonus_circuit: pack.bonus_circuit };
    let mut progress = Progress { unlocks, ..Progress::default() };
    for stored in pack.records {
        let records = progress.records_mut(RecordKey {
            class: meaning(&stored.class, &[Class::VENOM, Class::RAPIER], class_word)?,
            circuit: usize::from(stored.circuit.get() - 1),
            table: meaning(&stored.mode, Table::VARIANTS, Table::into)?,
            walls: meaning(&stored.walls, &ALL_WALLS, walls_word)?,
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
            ("class", value(class_word(key.class))),
            ("circuit", value(key.circuit as i64 + 1)),
            ("mode", value(<&str>::from(key.table))),
            ("walls", value(walls_word(key.walls))),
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

/// The one of `all` whose word `text` is.
fn meaning<T: Copy>(text: &str, all: &[T], word: fn(T) -> &'static str) -> Result<T, SaveError> {
    let found =
        all.iter().copied().find(|meaning| word(*meaning).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| {
        let words = Vec::from_iter(all.iter().map(|meaning| format!("{:?}", word(*meaning))));
        SaveError::Damaged(format!("{text:?} should be {}", words.join(" or ")))
    })
}
