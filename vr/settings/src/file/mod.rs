//! The text of the settings file: reading it by forgiving rules, and changing it without disturbing a byte of the rest.

mod edit;
mod lines;
mod statements;

pub use statements::{Says, Statement, statements};

use self::lines::{Line, Meaning};
use crate::kind::{read_number, unquote};
use crate::{Changes, KeySet, OldDefault, SettingsTable, keys};

/// The largest settings file that should be read.
pub const MAX_FILE_BYTES: u64 = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A settings file, read.
pub struct SettingsFile<T: SettingsTable> {
    /// The file's values, and the fallback's where it gives none.
    pub values: T,
    /// What was wrong, each naming its line.
    pub notes: Vec<String>,
    /// Whether mending replaces something that could not be understood, so that a copy should be kept.
    pub needs_copy: bool,
    /// The keys that the file gives a usable value.
    given: KeySet<T>,
    lines: Vec<Line>,
    has_byte_order_mark: bool,
    /// The line that gives the version, and the version.
    version: Option<(usize, f32)>,
    /// The line that counts for each key.
    places: Vec<(T::Key, usize)>,
    /// The last statement of the settings' table.
    table_end: Option<usize>,
    repairs: Vec<(usize, Repair<T::Key>)>,
}

enum Repair<Key> {
    Rewrite(Key),
    CommentOut(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Top,
    Ours,
    Other,
}

impl<T: SettingsTable> SettingsFile<T> {
    /// Reads any bytes at all.
    pub fn read(bytes: &[u8], defaults: &T) -> Self {
        let mut file = Self::read_as_is(bytes, defaults);
        for &OldDefault { key, value, before_version } in T::FORMAT.old_defaults {
            let is_old =
                file.version.is_none_or(|(_, version)| version < f32::from(before_version));
            if let Some(index) = file.place(key)
                && is_old
                && file.values.get(key) == value
            {
                file.values.set(key, T::default().get(key));
                let name = T::declaration(key).name;
                let used = keys::toml(&file.values, key);
                let note = format!(
                    "{name} = {value} was the default before version {before_version}; using {used}"
                );
                file.note(index, note);
                file.repairs.push((index, Repair::Rewrite(key)));
            }
        }
        file
    }

    /// Reads without replacing old defaults, as a file of overrides needs.
    pub fn read_as_is(bytes: &[u8], fallback: &T) -> Self {
        let (decoded, encoding, _) = encoding_rs::UTF_8.decode(bytes);
        let is_utf8 = encoding == encoding_rs::UTF_8;
        let text = if is_utf8 {
            bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
        } else {
            decoded.as_bytes()
        };
        let mut file = SettingsFile {
            values: *fallback,
            notes: Vec::new(),
            given: KeySet::default(),
            needs_copy: !is_utf8,
            lines: lines::split(text),
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK),
            version: None,
            places: Vec::new(),
            table_end: None,
            repairs: Vec::new(),
        };
        let mut table = Table::Top;
        for index in 0..file.lines.len() {
            match file.lines[index].meaning.clone() {
                Meaning::Nothing => continue,
                Meaning::Header(name) => {
                    table = if name == T::FORMAT.table { Table::Ours } else { Table::Other }
                }
                Meaning::Pair { name, .. } if table == Table::Other => {
                    file.read_stray(index, &name)
                }
                Meaning::Pair { name, value } => {
                    let text = file.lines[index].text().into_owned();
                    let dotted =
                        name.strip_prefix(T::FORMAT.table).and_then(|rest| rest.strip_prefix('.'));
                    file.read_pair(index, dotted.unwrap_or(&name), &text[value]);
                }
                Meaning::Broken if table == Table::Other => {}
                Meaning::Broken => {
                    file.note(index, "this is not `key = value`; the line is ignored".into());
                    file.repairs.push((index, Repair::CommentOut("not understood")));
                    file.needs_copy = true;
                }
            }
            if table == Table::Ours {
                file.table_end = Some(index);
            }
        }
        file
    }

    /// The usable values that the file itself gives.
    pub fn given(&self) -> Changes<T> {
        Changes { keys: self.given, values: self.values }
    }

    fn read_pair(&mut self, index: usize, name: &str, typed: &str) {
        let Some(key) = keys::named::<T>(name) else {
            if name == "version" {
                self.version.get_or_insert((index, read_number(unquote(typed)).unwrap_or(0.0)));
            } else if !T::FORMAT.ignored_keys.contains(&name) {
                let hint =
                    keys::close_to::<T>(name).map(|meant| format!("; did you mean {meant}?"));
                self.note(
                    index,
                    format!("unknown key {}{}", name.escape_debug(), hint.unwrap_or_default()),
                );
            }
            return;
        };
        if let Some(first) = self.place(key) {
            let first = self.lines[first].number;
            let used = keys::toml(&self.values, key);
            self.note(index, format!("{name} is already set on line {first}; using {used}"));
            self.repairs.push((index, Repair::CommentOut("repeated")));
            return;
        }
        self.places.push((key, index));
        let mut given = self.given();
        let fault = given.read(key, typed);
        self.values = given.values;
        self.given = given.keys;
        if let Some(fault) = fault {
            self.note(index, format!("{name} = {fault}"));
            self.repairs.push((index, Repair::Rewrite(key)));
        }
    }

    /// Another table is not ours to judge, but a setting typed at the end of the file lands in it.
    fn read_stray(&mut self, index: usize, name: &str) {
        if keys::named::<T>(name).is_some() {
            let table = T::FORMAT.table;
            self.note(index, format!("{name} is not in the [{table}] table, so it has no effect"));
        }
    }

    fn place(&self, key: T::Key) -> Option<usize> {
        self.places.iter().find(|(placed, _)| *placed == key).map(|(_, index)| *index)
    }

    fn note(&mut self, index: usize, what: String) {
        self.notes.push(format!("line {}: {what}", self.lines[index].number));
    }
}
