//! Writes `save.toml`, so that each line can be read and edited by itself.

use std::collections::{BTreeMap, BTreeSet};

use assets_layout::Pack;
use toml_edit::{Array, InlineTable, Value};
use wipeout_settings::{Key, Kind, Says, Settings, SettingsTable, Statement, StoredIn, statements};

use super::words::walls_word;
use super::{Championship, Entry, Progress, Records, Save, Slip, VERSION};
use crate::input::{Button, Column, FlightAction};

/// The text so far.
#[derive(Default)]
struct Lines(String);

impl Save {
    pub fn to_toml(&self) -> String {
        let mut lines = Lines::default();
        lines.pair("version", VERSION);
        lines.pair("name", self.name.as_str());
        if let Some(pack) = &self.chosen_pack {
            lines.pair("pack", pack);
        }
        if let Some(checksum) = self.taken_over {
            lines.pair("taken_over", i64::from(checksum));
        }
        lines.header("[options]");
        for key in Settings::keys_in(StoredIn::Save).iter() {
            lines.pair(key.name(), option_value(&self.options, key));
        }
        lines.header("[controls]");
        for action in FlightAction::ALL {
            let name = |column| self.bindings.get(action, column).map_or("", Button::name);
            let names = Column::ALL.map(|column| (column.key(), name(column)));
            lines.pair(action.key(), InlineTable::from_iter(names));
        }
        for (id, progress) in &self.packs {
            lines.progress(&quoted(id), progress);
        }
        let mut roads: BTreeMap<_, Vec<_>> =
            self.road_names.keys().map(|road| (road, Vec::new())).collect();
        for (key, records) in &self.records {
            roads.entry(&key.road).or_default().push((key, records));
        }
        for (road, tables) in roads {
            lines.header(&format!("[roads.{road}]"));
            if let Some(name) = self.road_names.get(road) {
                lines.pair("name", name);
            }
            for (key, records) in tables {
                lines.records(
                    &format!("{}.{}.", <&str>::from(key.table), walls_word(key.walls)),
                    records,
                );
            }
        }
        lines.0
    }

    /// The same with the comments of the `old` file, among which its `slips` are kept. Each stands over the line that it
    /// belonged to, or at the end if that is gone.
    pub fn to_toml_over(&self, old: &[u8], slips: &[Slip]) -> String {
        let slipped = BTreeSet::from_iter(slips.iter().map(|slip| slip.line));
        let mut comments: BTreeMap<String, String> = BTreeMap::new();
        let mut pending = String::new();
        for (path, statement) in with_paths(statements(old)) {
            if slipped.contains(&statement.line) {
                pending.extend(
                    statement
                        .text
                        .lines()
                        .map(|line| as_comment(&format!("# not understood: {line}"))),
                );
            } else {
                pending.extend(statement.comments().map(as_comment));
            }
            if let Some(path) = path.filter(|_| !pending.is_empty()) {
                comments.entry(path).or_default().push_str(&std::mem::take(&mut pending));
            }
        }
        let mut text = String::new();
        for (path, statement) in with_paths(statements(self.to_toml().as_bytes())) {
            text.extend(path.and_then(|path| comments.remove(&path)));
            text += &statement.text;
        }
        text.extend(comments.into_values());
        text + &pending
    }
}

impl Lines {
    fn header(&mut self, header: &str) {
        self.0.extend(["\n", header, "\n"]);
    }

    fn pair(&mut self, key: &str, value: impl Into<Value>) {
        self.0 += &format!("{key} = {}\n", value.into());
    }

    fn progress(&mut self, id: &str, progress: &Progress) {
        self.header(&format!("[packs.{id}]"));
        self.pair("unlocks", Array::from_iter(&progress.unlocks));
        for (series, championship) in &progress.championships {
            self.pair(
                &format!("championships.{}", quoted(series)),
                championship_value(championship),
            );
        }
        for (place, records) in &progress.unplaced {
            self.header(&format!("[[packs.{id}.records]]"));
            self.pair("class", &Pack::disc().class(place.class).id);
            self.pair("circuit", place.circuit as i64 + 1);
            self.pair("mode", <&str>::from(place.table));
            self.pair("walls", walls_word(place.walls));
            self.records("", records);
        }
    }

    fn records(&mut self, prefix: &str, records: &Records) {
        if let Some(lap) = records.lap {
            self.pair(&format!("{prefix}lap"), lap.seconds());
        }
        let row = |entry: &Entry| {
            Array::from_iter([Value::from(entry.name.as_str()), entry.time.seconds().into()])
        };
        self.pair(&format!("{prefix}times"), Array::from_iter(records.times().iter().map(row)));
    }
}

fn option_value(options: &Settings, key: Key) -> Value {
    let number = options.get(key);
    match key.kind() {
        Kind::Switch | Kind::Choice(_) => key.kind().text(number).to_string().into(),
        Kind::Percent { .. } | Kind::Whole { .. } => (number as i64).into(),
        Kind::Number { .. } => f64::from(number).into(),
    }
}

fn championship_value(championship: &Championship) -> InlineTable {
    let points =
        championship.table.map(|row| Array::from_iter([row.pilot as i64, row.points.into()]));
    InlineTable::from_iter([
        ("pilot", Value::from(championship.pilot as i64)),
        ("round", (championship.round as i64 + 1).into()),
        ("lives", (championship.lives as i64).into()),
        ("points", Array::from_iter(points).into()),
    ])
}

fn quoted(key: &str) -> String {
    toml_edit::Key::new(key).to_string()
}

/// TOML allows no control characters in a comment.
fn as_comment(line: &str) -> String {
    line.replace(|character: char| character.is_control() && character != '\t', " ") + "\n"
}

/// Each header and pair with its whole name.
fn with_paths(statements: Vec<Statement>) -> impl Iterator<Item = (Option<String>, Statement)> {
    let mut table = String::new();
    statements.into_iter().map(move |statement| {
        let path = match &statement.says {
            Says::Table(name) => {
                table.clone_from(name);
                Some(name.clone())
            }
            Says::Pair(key, _) => Some(format!("{table}.{key}")),
            Says::Nothing | Says::Nonsense => None,
        };
        (path, statement)
    })
}
