//! Writes values, repairs and missing keys into the text.

use super::lines::{Line, Meaning};
use super::{BYTE_ORDER_MARK, Repair, SettingsFile};
use crate::{Changes, Declaration, Format, SettingsTable, StoredIn, keys};

impl<T: SettingsTable> SettingsFile<T> {
    /// The file with its faults repaired and its missing keys added.
    pub fn mended(self) -> Vec<u8> {
        self.with_changes(&Changes::default())
    }

    /// The mended file with new values. A later release's file gets those and nothing else.
    pub fn with_changes(mut self, changes: &Changes<T>) -> Vec<u8> {
        let Format { table, version, preamble, .. } = T::FORMAT;
        let is_from_later_release =
            self.version.is_some_and(|(_, found)| found > f32::from(version));
        self.values.copy(changes.keys, &changes.values);
        let mut inserts = Vec::new();
        if !is_from_later_release {
            self.repair();
            match self.version {
                Some((index, found)) if found < f32::from(version) => {
                    self.rewrite(index, &version.to_string(), false)
                }
                Some(_) => {}
                None => {
                    let preamble = if self.lines.is_empty() { preamble } else { "" };
                    inserts.push((0, format!("{preamble}version = {version}\n")));
                }
            }
        }
        for (key, index) in self.places.clone() {
            if changes.keys.contains(key) {
                self.rewrite(index, &keys::toml(&self.values, key), false);
            }
        }
        let missing = self.entries(|key| {
            self.place(key).is_none() && (changes.keys.contains(key) || !is_from_later_release)
        });
        match self.table_end {
            _ if missing.is_empty() => {}
            Some(end) => inserts.push((end + 1, missing)),
            None => inserts.push((self.lines.len(), format!("\n[{table}]\n{missing}"))),
        }
        self.join(&inserts)
    }

    fn repair(&mut self) {
        for (index, repair) in std::mem::take(&mut self.repairs) {
            match repair {
                Repair::Rewrite(key) => self.rewrite(index, &keys::toml(&self.values, key), true),
                Repair::CommentOut(why) => {
                    let line = &mut self.lines[index];
                    line.bytes = commented(&line.bytes, why);
                }
            }
        }
    }

    fn rewrite(&mut self, index: usize, toml: &str, keep_old: bool) {
        let line = &self.lines[index];
        let Meaning::Pair { value, .. } = &line.meaning else { return };
        let text = line.text();
        let mut rows = line.bytes.split_inclusive(|byte| *byte == b'\n');
        let first_row = rows.next().unwrap_or_default();
        // The comment is taken as bytes, since it need not be UTF-8.
        let tail = match first_row.iter().position(|byte| *byte == b'#') {
            Some(hash) => &first_row[first_row[..hash].trim_ascii_end().len()..],
            None => &first_row[first_row.trim_ascii_end().len()..],
        };
        let was = if keep_old && !value.is_empty() {
            format!(" # was {}", &text[value.clone()])
        } else {
            String::new()
        };
        let mut new = Line::new(
            line.number,
            [text[..value.start].as_bytes(), toml.as_bytes(), was.as_bytes(), tail].concat(),
        );
        new.bytes.extend(rows.flat_map(|row| commented(row, "was")));
        self.lines[index] = new;
    }

    fn entries(&self, wanted: impl Fn(T::Key) -> bool) -> String {
        let mut text = String::new();
        let mut last_section = "";
        for key in T::keys_in(StoredIn::SettingsFile).iter().filter(|key| wanted(*key)) {
            let Declaration { name, help, section, kind, .. } = T::declaration(key);
            if section != last_section {
                text += &format!("\n# ---- {section} ----\n");
                last_section = section;
            }
            let value = keys::toml(&self.values, key);
            text += &format!("\n# {help} ({})\n{name} = {value}\n", kind.range());
        }
        text
    }

    /// The lines, with each of `inserts` before the line of its index, in the file's own line endings.
    fn join(&self, inserts: &[(usize, String)]) -> Vec<u8> {
        let ending = if self.lines.first().is_some_and(|line| line.bytes.ends_with(b"\r\n")) {
            "\r\n"
        } else {
            "\n"
        };
        let mut bytes = Vec::new();
        for index in 0..=self.lines.len() {
            for (_, text) in inserts.iter().filter(|(before, _)| *before == index) {
                if bytes.last().is_some_and(|last| *last != b'\n') {
                    bytes.extend(ending.bytes());
                }
                bytes.extend(text.replace('\n', ending).bytes());
            }
            bytes.extend(self.lines.get(index).iter().flat_map(|line| &line.bytes));
        }
        [if self.has_byte_order_mark { BYTE_ORDER_MARK } else { &[] }, &bytes].concat()
    }
}

fn commented(rows: &[u8], why: &str) -> Vec<u8> {
    rows.split_inclusive(|byte| *byte == b'\n')
        .flat_map(|row| [b"# ", why.as_bytes(), b": ", row].concat())
        .collect()
}
