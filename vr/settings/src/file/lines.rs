//! Splits a file into statements. toml_edit sees one at a time, so a bad line cannot cost the rest.

use std::ops::Range;

use crate::kind::unquote;

/// One statement, with the bytes that it came from.
pub(super) struct Line {
    /// Counted from 1; 0 for a line that was added.
    pub number: usize,
    /// With the line ending. Several lines, for a value that spans them.
    pub bytes: Vec<u8>,
    pub meaning: Meaning,
}

#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    /// Blank, or a comment.
    Nothing,
    Header(String),
    /// `value` is where the value stands in the line's text.
    Pair {
        name: String,
        value: Range<usize>,
    },
    Broken,
}

impl Line {
    pub fn new(number: usize, bytes: Vec<u8>) -> Line {
        Line { number, meaning: meaning(&String::from_utf8_lossy(&bytes)), bytes }
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// How many bytes may be parsed, in all, in search of the ends of values that span lines.
const SEARCH_BUDGET: usize = 4 << 20;

pub(super) fn split(bytes: &[u8]) -> Vec<Line> {
    // In a file whose lines end in CR alone, the first comment would swallow everything.
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let bytes: Vec<u8> =
        bytes.iter().map(|&byte| if byte == ending { b'\n' } else { byte }).collect();
    let rows: Vec<&[u8]> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
    let (mut lines, mut index, mut budget) = (Vec::new(), 0, SEARCH_BUDGET);
    while index < rows.len() {
        let mut line = Line::new(index + 1, rows[index].to_vec());
        let mut length = 1;
        if let Meaning::Pair { value, .. } = &line.meaning
            && ["[", "{", "\"\"\"", "'''"]
                .iter()
                .any(|opener| line.text()[value.start..].starts_with(opener))
        {
            length = rows_in_statement(&rows[index..], &mut budget).unwrap_or(1);
            line.bytes = rows[index..index + length].concat();
        }
        lines.push(line);
        index += length;
    }
    lines
}

fn rows_in_statement(rows: &[&[u8]], budget: &mut usize) -> Option<usize> {
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        text.push_str(&String::from_utf8_lossy(row));
        *budget = budget.checked_sub(text.len())?;
        if toml_edit::Document::parse(text.as_str()).is_ok() {
            return Some(index + 1);
        }
    }
    None
}

fn meaning(line: &str) -> Meaning {
    let code = line.split('#').next().unwrap_or_default().trim_end();
    if code.trim_start().is_empty() {
        return Meaning::Nothing;
    }
    if let Some(name) = code.trim_start().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
    {
        return Meaning::Header(unquote(name).to_lowercase());
    }
    let Some((name, value)) = code.split_once('=') else { return Meaning::Broken };
    match toml_edit::Key::parse(name.trim()) {
        Ok(parts) => {
            let name =
                parts.iter().map(|part| part.get().to_lowercase()).collect::<Vec<_>>().join(".");
            Meaning::Pair { name, value: code.len() - value.trim_start().len()..code.len() }
        }
        Err(_) => Meaning::Broken,
    }
}
