//! Any TOML file that people edit, as statements that stand or fall one by one.

use toml_edit::{Document, Key, Value};
use toml_parser::lexer::TokenKind;

use super::lines::{self, Line, Meaning};
use crate::kind::unquote;

/// A line, or the several lines of one value.
pub struct Statement {
    /// Counted from 1.
    pub line: usize,
    /// As typed, with its line ending.
    pub text: String,
    pub says: Says,
}

/// What a statement means. Names are in lower case, with dots between their parts.
pub enum Says {
    /// It is blank, or a comment.
    Nothing,
    /// `[name]` or `[[name]]`, even with a bracket missing.
    Table(String),
    /// A word without its quotes is a string all the same.
    Pair(String, Value),
    Nonsense,
}

/// Reads any bytes at all.
pub fn statements(bytes: &[u8]) -> Vec<Statement> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let statement = |line: Line| {
        let text = line.text().into_owned();
        let says = match line.meaning {
            Meaning::Nothing => Says::Nothing,
            Meaning::Pair { name, value } => match read_value(&text[value.start..], &text[value]) {
                Some(value) => Says::Pair(name, value),
                None => Says::Nonsense,
            },
            Meaning::Header(_) | Meaning::Broken => read_header(&text),
        };
        Statement { line: line.number, text, says }
    };
    lines::split(text.as_bytes()).into_iter().map(statement).collect()
}

impl Statement {
    /// Each from its `#` to the end of its line.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        let tokens = toml_parser::Source::new(&self.text).lex();
        let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
        comments.map(|token| self.text[token.span().start()..token.span().end()].trim_end())
    }
}

fn read_value(whole: &str, first_row: &str) -> Option<Value> {
    match Document::parse(format!("value = {whole}")) {
        Ok(document) => document["value"].as_value().cloned(),
        Err(_) if first_row.is_empty() || first_row.starts_with(['[', '{']) => None,
        Err(_) => Some(unquote(first_row).into()),
    }
}

fn read_header(text: &str) -> Says {
    let code = text.split('#').next().unwrap_or_default().trim();
    let name = code.trim_matches(['[', ']']);
    match Key::parse(name.trim()) {
        Ok(parts) if name != code => {
            Says::Table(Vec::from_iter(parts.iter().map(|part| part.to_lowercase())).join("."))
        }
        _ => Says::Nonsense,
    }
}
