//! Reads `save.toml`, of any version, a statement at a time: a slip costs only its own line.

use std::collections::BTreeMap;
use std::fmt;

use assets_layout::{Class, Pack, RoadId};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use strum::VariantArray;
use toml_edit::Value;
use wipeout_settings::{Kind, Says, Settings, SettingsTable, StoredIn, statements};

use super::words::{ALL_WALLS, walls_word};
use super::{Championship, Entry, MenuPlace, Name, RecordKey, Records, Save, Standing};
use super::{TABLE_LENGTH, Table, Time, VERSION};
use crate::input::{Bindings, Button, Column, FlightAction};

/// Why a save cannot be used at all. Each message completes "the file ...".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("was written by a newer release (format {0})")]
    Newer(i64),
    #[error("has none of the layouts that the C game writes")]
    UnknownLayout,
}

/// A statement that could not be used.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Counted from 1.
    pub line: usize,
    cause: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

/// The cause of a slip.
type Reading<T = ()> = Result<T, String>;

#[derive(Default)]
struct Reader {
    save: Save,
    slips: Vec<Slip>,
    /// By an action's and a column's keys. `None` is an action that has no button there.
    buttons: BTreeMap<[&'static str; 2], Option<Button>>,
    /// The `[[packs.ID.records]]` table that is being read.
    unplaced: Option<UnplacedTable>,
    line: usize,
}

#[derive(Default)]
struct UnplacedTable {
    pack_id: String,
    /// Those of its statements that were understood.
    lines: Vec<usize>,
    class: Option<Class>,
    circuit: Option<usize>,
    table: Option<Table>,
    walls: Option<wipeout_race::Walls>,
    records: Records,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChampionship {
    pilot: usize,
    round: usize,
    lives: usize,
    points: Vec<Vec<u32>>,
}

impl Save {
    /// Gives all that can be understood, and names the rest.
    pub fn from_toml(bytes: &[u8]) -> Result<(Self, Vec<Slip>), SaveError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(SaveError::Damaged(format!("it is larger than {} bytes", Self::MAX_BYTES)));
        }
        let mut reader = Reader::default();
        let mut table = String::new();
        let mut has_pair = false;
        for statement in statements(bytes) {
            reader.line = statement.line;
            match statement.says {
                Says::Nothing => {}
                Says::Table(name) => {
                    reader.end_unplaced_table();
                    table = name + ".";
                }
                Says::Pair(key, value) if table.is_empty() && key == "version" => {
                    has_pair = true;
                    if let Some(newer) = value.as_integer().filter(|&version| version > VERSION) {
                        return Err(SaveError::Newer(newer));
                    }
                }
                Says::Pair(key, value) => {
                    has_pair = true;
                    reader.take(&format!("{table}{key}"), &value);
                }
                Says::Nonsense => {
                    reader.slip(statement.line, "this is not `key = value`".into());
                    if statement.text.trim_start().starts_with("[") && !statement.text.contains(',')
                    {
                        // What follows a header that cannot be read must not land in the table before it.
                        reader.end_unplaced_table();
                        table = "?.".into();
                    }
                }
            }
        }
        if !has_pair {
            return Err(SaveError::Damaged("nothing in it is part of a save".into()));
        }
        Ok(reader.finish())
    }
}

impl Reader {
    fn finish(mut self) -> (Save, Vec<Slip>) {
        self.end_unplaced_table();
        self.save.bindings = Bindings::from_stored(|action, column| {
            let stored = self.buttons.get(&[action.key(), column.key()]).copied();
            stored.unwrap_or(Bindings::default().get(action, column))
        });
        self.save.records.retain(|_, records| *records != Records::default());
        self.save.packs.retain(|_, progress| *progress != Default::default());
        self.slips.sort_by_key(|slip| slip.line);
        (self.save, self.slips)
    }

    fn slip(&mut self, line: usize, cause: String) {
        self.slips.push(Slip { line, cause });
    }

    fn take(&mut self, path: &str, value: &Value) {
        if let Err(cause) = self.read(path, value) {
            self.slip(self.line, cause);
        }
    }

    fn read(&mut self, path: &str, value: &Value) -> Reading {
        match (&Vec::from_iter(path.split('.'))[..], value) {
            (["name"], _) => self.save.name = Name::new(&text(value)),
            (["pack"], _) => self.save.chosen_pack = Some(parse(value)?),
            (["taken_over"], _) => self.save.taken_over = Some(parse(value)?),
            (["packs", id, "championships", series], _) => {
                let championship = read_championship(parse(value)?)?;
                self.save.progress_mut(id).championships.insert((*series).into(), championship);
            }
            (_, Value::InlineTable(table)) => {
                for (key, value) in table {
                    self.take(&format!("{path}.{}", key.to_lowercase()), value);
                }
            }
            (["options", name], _) => {
                let keys = Settings::keys_in(StoredIn::Save);
                let key =
                    keys.iter().find(|key| key.name() == *name).ok_or_else(|| unknown(path))?;
                if let (Some(on), Kind::Choice([_, _])) = (value.as_bool(), key.kind()) {
                    self.save.options.set(key, on.into());
                } else if !self.save.options.set_typed(key, &word_for_switch(value)) {
                    return Err(format!("{} is no value for {name}", text(value)));
                }
            }
            (["controls", action, column @ ..], _) => self.read_button(action, column, value)?,
            (["packs", id, "unlocks"], _) => {
                self.save.progress_mut(id).unlocks.extend(parse::<Vec<String>>(value)?)
            }
            (["packs", id, unlock @ ("rapier_class" | "bonus_circuit")], _) => {
                let is_won =
                    meaning(&text(value), &[false, true], |is| if is { "true" } else { "false" })?;
                self.save.progress_mut(id).unlocks.extend(is_won.then(|| (*unlock).to_owned()));
            }
            (["packs", _, "records"], Value::Array(tables)) => {
                for table in tables {
                    self.take(path, table);
                    self.end_unplaced_table();
                }
            }
            (["packs", id, "records", key], _) => self.read_unplaced(id, key, value)?,
            (["roads", road, "name"], _) => {
                _ = self.save.road_names.insert(road_id(road)?, text(value))
            }
            (["roads", road, table, walls, key], _) => {
                let record_key = RecordKey {
                    road: road_id(road)?,
                    table: meaning(table, Table::VARIANTS, Table::into)?,
                    walls: meaning(walls, &ALL_WALLS, walls_word)?,
                };
                read_records(self.save.records_mut(record_key), key, value)?;
            }
            _ => return Err(unknown(path)),
        }
        Ok(())
    }

    /// Without a column, as in `fire = "Z"`, the name goes to the first column that has it.
    fn read_button(&mut self, action: &str, column: &[&str], value: &Value) -> Reading {
        let action = meaning(action, &FlightAction::ALL, FlightAction::key)?;
        let columns = match column {
            [] => &Column::ALL[..],
            _ => &[meaning(&column.join("."), &Column::ALL, Column::key)?],
        };
        let name = text(value);
        let is_meant = |button: &Button| {
            columns.contains(&Column::of(*button))
                && button.name().eq_ignore_ascii_case(name.trim())
        };
        if name.trim().is_empty() {
            self.buttons.extend(columns.iter().map(|column| ([action.key(), column.key()], None)));
        } else {
            let button = Button::all().find(is_meant).ok_or(format!("{name:?} is no button"))?;
            self.buttons.insert([action.key(), Column::of(button).key()], Some(button));
        }
        Ok(())
    }

    fn read_unplaced(&mut self, pack_id: &str, key: &str, value: &Value) -> Reading {
        let table = self.unplaced.get_or_insert_default();
        table.pack_id = pack_id.to_owned();
        let word = text(value);
        match key {
            "class" => {
                let id = |class| Pack::disc().class(class).id.as_str();
                table.class = Some(meaning(&word, &[Class::VENOM, Class::RAPIER], id)?);
            }
            "circuit" => {
                table.circuit = Some(usize::from(parse::<std::num::NonZeroU8>(value)?.get() - 1))
            }
            "mode" => table.table = Some(meaning(&word, Table::VARIANTS, Table::into)?),
            "walls" => table.walls = Some(meaning(&word, &ALL_WALLS, walls_word)?),
            _ => read_records(&mut table.records, key, value)?,
        }
        table.lines.push(self.line);
        Ok(())
    }

    fn end_unplaced_table(&mut self) {
        let Some(read) = self.unplaced.take() else { return };
        if let (Some(class), Some(circuit), Some(table), Some(walls)) =
            (read.class, read.circuit, read.table, read.walls)
        {
            let unplaced = &mut self.save.progress_mut(&read.pack_id).unplaced;
            if read.records != Records::default() {
                unplaced
                    .entry(MenuPlace { class, circuit, table, walls })
                    .or_default()
                    .merge(&read.records);
            }
        } else {
            for line in read.lines {
                self.slip(line, "its table lacks a class, a circuit, a mode or walls".into());
            }
        }
    }
}

fn read_records(records: &mut Records, key: &str, value: &Value) -> Reading {
    let time = |value: &Value| {
        let seconds = text(value).parse().ok();
        seconds.and_then(Time::plausible).ok_or(format!("{} is no time", text(value)))
    };
    match (key, value) {
        ("lap", _) => records.enter_lap(time(value)?),
        ("times", Value::Array(rows)) => {
            let entry = |row: &Value| match row.as_array().map(Vec::from_iter).as_deref() {
                Some([name, seconds]) => {
                    Ok(Entry { name: Name::new(&text(name)), time: time(seconds)? })
                }
                _ => Err(format!("{} is not a name and a time", text(row))),
            };
            let entries = Vec::from_iter(rows.iter().map(entry));
            for &entry in entries.iter().flatten() {
                records.enter(entry);
            }
            entries.into_iter().try_for_each(|entry| entry.map(drop))?;
            if rows.len() > TABLE_LENGTH {
                return Err(format!("a table holds only the best {TABLE_LENGTH} times"));
            }
        }
        ("times", _) => return Err("times must be a list".into()),
        _ => return Err(unknown(key)),
    }
    Ok(())
}

fn read_championship(stored: StoredChampionship) -> Reading<Championship> {
    let StoredChampionship { pilot, round, lives, points } = stored;
    let standing = |pair: Vec<u32>| match pair[..] {
        [pilot, points] => Some(Standing { pilot: pilot as usize, points }),
        _ => None,
    };
    let table: Option<Vec<Standing>> = points.into_iter().map(standing).collect();
    let championship = table.and_then(|table| {
        Some(Championship {
            pilot,
            round: round.checked_sub(1)?,
            lives,
            table: table.try_into().ok()?,
        })
    });
    championship
        .filter(Championship::is_possible)
        .ok_or("no championship can stand like this".into())
}

/// A string without its quotes, or any other value as it was typed.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
}

/// `false` also stands for a choice called "off".
fn word_for_switch(value: &Value) -> String {
    value.as_bool().map_or_else(|| text(value), |on| if on { "on" } else { "off" }.into())
}

fn parse<T: DeserializeOwned>(value: &Value) -> Reading<T> {
    T::deserialize(value.clone().into_deserializer()).map_err(|error| error.message().to_owned())
}

fn road_id(text: &str) -> Reading<RoadId> {
    text.parse().map_err(|_| format!("{text} is not the id of a road"))
}

fn unknown(path: &str) -> String {
    format!("{} is no key of the save", path.escape_debug())
}

/// The one of `all` whose word `text` is.
fn meaning<T: Copy>(text: &str, all: &[T], word: impl Fn(T) -> &'static str) -> Reading<T> {
    let found =
        all.iter().copied().find(|meaning| word(*meaning).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| {
        let words = Vec::from_iter(all.iter().map(|meaning| format!("{:?}", word(*meaning))));
        format!("{text:?} should be {}", words.join(" or "))
    })
}
