//! Splits a file into statements. toml_edit sees one at a time, so a bad line cannot cost the rest.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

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

pub(super) fn split(bytes: &[u8]) -> Vec<Line> {
    // In a file whose lines end in CR alone, the first comment would swallow everything.
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let bytes: Vec<u8> =
        bytes.iter().map(|&byte| if byte == ending { b'\n' } else { byte }).collect();
    let text = String::from_utf8_lossy(&bytes);
    let mut rest = &*text;
    let mut rows = bytes.split_inclusive(|byte| *byte == b'\n').zip(1..);
    let mut lines = Vec::new();
    while let Some((row, number)) = rows.next() {
        let mut line = Line::new(number, row.to_vec());
        let is_pair = matches!(line.meaning, Meaning::Pair { .. });
        let length = is_pair.then(|| rows_in_statement(rest)).flatten().unwrap_or(1);
        line.bytes.extend(rows.by_ref().take(length - 1).flat_map(|(row, _)| row));
        rest = rest.splitn(length + 1, '\n').nth(length).unwrap_or_default();
        lines.push(line);
    }
    lines
}

/// How many rows the statement at the start of `text` has, if it is sound TOML.
fn rows_in_statement(text: &str) -> Option<usize> {
    /// Keeps a file of unclosed brackets from being read to its end once for each.
    const MOST_TOKENS: usize = 2000;
    let mut depth = 0;
    let last = toml_parser::Source::new(text).lex().take(MOST_TOKENS).find(|token| {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            _ => {}
        }
        depth <= 0 && matches!(token.kind(), TokenKind::Newline | TokenKind::Eof)
    })?;
    let statement = &text[..last.span().end()];
    toml_edit::Document::parse(statement).is_ok().then(|| statement.lines().count())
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
