//! The text of `vr.toml`: reading it by forgiving rules, and changing it without disturbing a byte of the rest.

mod edit;
mod lines;

use self::lines::{Line, Meaning};
use crate::keys::KeySet;
use crate::kind::{Reading, read_number, unquote};
use crate::table::IGNORED_KEYS;
use crate::{Key, Settings};

const VERSION: f32 = 2.0;
/// The default `refresh_rate` before version 2.
const OLD_DEFAULT_RATE: u32 = 90;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A settings file, read.
pub struct SettingsFile {
    /// The file's values, and the fallback's where it gives none.
    pub values: Settings,
    /// What was wrong, each naming its line.
    pub notes: Vec<String>,
    /// The keys that the file gives a usable value.
    pub(crate) given: KeySet,
    /// Whether mending replaces something that could not be understood.
    pub(crate) needs_copy: bool,
    lines: Vec<Line>,
    has_byte_order_mark: bool,
    version: Option<(usize, f32)>,
    /// The line that counts for each key.
    places: Vec<(Key, usize)>,
    /// The last statement of the `[vr]` table.
    table_end: Option<usize>,
    repairs: Vec<(usize, Repair)>,
}

enum Repair {
    Rewrite(Key),
    CommentOut(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Top,
    Ours,
    Other,
}

impl SettingsFile {
    /// Reads any bytes at all, as `vr.toml`.
    pub fn read(bytes: &[u8], defaults: &Settings) -> SettingsFile {
        let mut file = SettingsFile::read_as_is(bytes, defaults);
        let is_old = file.version.is_none_or(|(_, version)| version < VERSION);
        if let Some(index) = file.place(Key::RefreshRate).filter(|_| is_old)
            && file.values.refresh_rate == OLD_DEFAULT_RATE
        {
            let rate = Settings::default().refresh_rate;
            file.values.refresh_rate = rate;
            file.note(index, format!("refresh_rate = {OLD_DEFAULT_RATE} was the default before version 2; using {rate}"));
            file.repairs.push((index, Repair::Rewrite(Key::RefreshRate)));
        }
        file
    }

    /// Reads without bringing an old version up to date.
    pub(crate) fn read_as_is(bytes: &[u8], fallback: &Settings) -> SettingsFile {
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
                    table = if name == "vr" { Table::Ours } else { Table::Other }
                }
                Meaning::Pair { name, .. } if table == Table::Other => {
                    file.read_stray(index, &name)
                }
                Meaning::Pair { name, value } => {
                    let text = file.lines[index].text().into_owned();
                    file.read_pair(index, name.strip_prefix("vr.").unwrap_or(&name), &text[value]);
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

    fn read_pair(&mut self, index: usize, name: &str, typed: &str) {
        let Some(key) = Key::named(name) else {
            if name == "version" {
                self.version.get_or_insert((index, read_number(unquote(typed)).unwrap_or(0.0)));
            } else if !IGNORED_KEYS.contains(&name) {
                let hint = Key::close_to(name).map(|key| format!("; did you mean {}?", key.name()));
                self.note(
                    index,
                    format!("unknown key {}{}", name.escape_debug(), hint.unwrap_or_default()),
                );
            }
            return;
        };
        if let Some(first) = self.place(key) {
            let (first, used) = (self.lines[first].number, key.kind().write(self.values.get(key)));
            self.note(index, format!("{name} is already set on line {first}; using {used}"));
            self.repairs.push((index, Repair::CommentOut("repeated")));
            return;
        }
        self.places.push((key, index));
        if let Some(fault) = self.values.read(key, typed, &mut self.given) {
            self.note(index, format!("{name} = {fault}"));
            self.repairs.push((index, Repair::Rewrite(key)));
        }
    }

    /// Another table is not ours to judge, but a setting typed at the end of the file lands in it.
    fn read_stray(&mut self, index: usize, name: &str) {
        if Key::named(name).is_some() {
            self.note(index, format!("{name} is not in the [vr] table, so it has no effect"));
        }
    }

    fn place(&self, key: Key) -> Option<usize> {
        self.places.iter().find(|(placed, _)| *placed == key).map(|(_, index)| *index)
    }

    fn note(&mut self, index: usize, what: String) {
        self.notes.push(format!("line {}: {what}", self.lines[index].number));
    }
}

impl Settings {
    /// Takes a typed value and adds its key to `given`, if it is usable. Returns what was wrong with it.
    pub(crate) fn read(&mut self, key: Key, typed: &str, given: &mut KeySet) -> Option<String> {
        const LONGEST_QUOTE: usize = 40;
        let kind = key.kind();
        let reading = kind.read(typed);
        if let Reading::Exact(value) | Reading::Nearest(value) = reading {
            self.set(key, value);
            given.insert(key);
        }
        let fault = match reading {
            Reading::Exact(_) => return None,
            Reading::Nearest(_) => "is not among the values allowed",
            Reading::Unusable => "cannot be used",
        };
        let quote: String =
            typed.chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect();
        Some(format!("{quote} {fault} ({}); using {}", kind.range(), kind.write(self.get(key))))
    }
}
