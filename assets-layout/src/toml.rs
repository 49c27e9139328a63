//! Reads a TOML file into checked types, so that every fault names its line and nothing is dropped.
//!
//! toml_edit's own deserializer takes the start of a list that is too long, and blames a whole list for one entry.

use crate::Fault;
use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor,
};
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::vec;
use toml_edit::{Document, Item, TableLike, Value};

/// The key that says which variant of an enum a table is.
const KIND_KEY: &str = "kind";
/// A struct's field of this name takes all the tables that its other fields do not name.
const OTHER_TABLES: &str = "*";
/// The name by which a [`Located`] asks for its line.
const LOCATED: &str = "$Located";

/// Reads a file as any editor saves it: in UTF-8, or in UTF-16 with a byte order mark.
///
/// A list must have exactly the length of the array or tuple that takes it. An enum is a word, or a table whose
/// `kind` names the variant. A field that is renamed to `*` takes all the tables that no other field names.
pub fn read_toml<T: DeserializeOwned>(file: impl AsRef<[u8]>) -> Result<T, Fault> {
    let (text, ..) = encoding_rs::UTF_8.decode(file.as_ref());
    let lines = LineEnds(text.match_indices('\n').map(|(offset, _)| offset).collect());
    let document = Document::parse(&*text).map_err(|error| Mistake {
        line: lines.line_of(error.span()),
        cause: error.message().trim().replace('\n', "; "),
    })?;
    let root = Node { line: 1, content: lines.table(document.as_table(), 1) };
    Ok(root.give_to(PhantomData)?)
}

/// A value with the line on which [`read_toml`] found it, for faults that only show later.
#[derive(Clone, Copy, Debug)]
pub struct Located<T> {
    /// Counting from 1.
    pub line: usize,
    pub value: T,
}

impl<T> Located<T> {
    /// A fault that names this value's line.
    pub fn fault(&self, cause: impl Display) -> Fault {
        Mistake { line: Some(self.line), cause: cause.to_string() }.into()
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "$Located")]
        struct Pair<T>(usize, T);

        Pair::deserialize(deserializer).map(|Pair(line, value)| Self { line, value })
    }
}

/// The offset of the end of each line of a text.
struct LineEnds(Vec<usize>);

impl LineEnds {
    fn line_of(&self, span: Option<Range<usize>>) -> Option<usize> {
        span.map(|span| self.0.partition_point(|&end| end < span.start) + 1)
    }

    fn table(&self, table: &dyn TableLike, line: usize) -> Content {
        let entry = |(name, item): (&str, &Item)| {
            // A table that only dotted keys make has no place of its own.
            let span = item.span().or_else(|| table.key(name)?.span());
            (name.to_owned(), self.item(item, self.line_of(span).unwrap_or(line)))
        };
        Content::Table(table.iter().map(entry).collect())
    }

    fn item(&self, item: &Item, line: usize) -> Node {
        let table = |table: &toml_edit::Table| {
            let line = self.line_of(table.span()).unwrap_or(line);
            Node { line, content: self.table(table, line) }
        };
        match item {
            Item::Value(value) => self.value(value, line),
            Item::Table(inner) => table(inner),
            Item::ArrayOfTables(tables) => {
                Node { line, content: Content::List(tables.iter().map(table).collect()) }
            }
            Item::None => Node { line, content: Content::Table(Vec::new()) },
        }
    }

    fn value(&self, value: &Value, line: usize) -> Node {
        let line = self.line_of(value.span()).unwrap_or(line);
        let content = match value {
            Value::String(text) => Content::Text(text.value().clone()),
            Value::Datetime(time) => Content::Text(time.value().to_string()),
            Value::Integer(number) => Content::Integer(*number.value()),
            Value::Float(number) => Content::Float(*number.value()),
            Value::Boolean(switch) => Content::Switch(*switch.value()),
            Value::Array(list) => {
                Content::List(list.iter().map(|entry| self.value(entry, line)).collect())
            }
            Value::InlineTable(table) => self.table(table, line),
        };
        Node { line, content }
    }
}

/// One value of the file.
struct Node {
    line: usize,
    content: Content,
}

enum Content {
    Text(String),
    Integer(i64),
    Float(f64),
    Switch(bool),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

impl Node {
    /// Reads this value. It takes the blame for any mistake that nothing inside it has taken.
    fn give_to<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        let line = self.line;
        seed.deserialize(self)
            .map_err(|mistake| Mistake { line: mistake.line.or(Some(line)), ..mistake })
    }
}

impl<'de> Deserializer<'de> for Node {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.content {
            Content::Text(text) => visitor.visit_string(text),
            Content::Integer(number) => visitor.visit_i64(number),
            Content::Float(number) => visitor.visit_f64(number),
            Content::Switch(switch) => visitor.visit_bool(switch),
            Content::Table(entries) => {
                visitor.visit_map(Table { entries: entries.into_iter(), value: None })
            }
            Content::List(entries) => {
                let length = entries.len();
                let mut list = List(entries.into_iter());
                let value = visitor.visit_seq(&mut list)?;
                match list.0.len() {
                    0 => Ok(value),
                    left => Err(Mistake::wrong_length(length, length - left)),
                }
            }
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match &self.content {
            Content::List(entries) if entries.len() != length => {
                Err(Mistake::wrong_length(entries.len(), length))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if name != LOCATED {
            return self.deserialize_tuple(length, visitor);
        }
        let line = Node { line: self.line, content: Content::Integer(self.line as i64) };
        visitor.visit_seq(List(vec![line, self].into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if let Content::Table(entries) = &mut self.content
            && fields.contains(&OTHER_TABLES)
        {
            let is_other = |(key, node): &mut (String, Node)| {
                matches!(node.content, Content::Table(_)) && !fields.contains(&key.as_str())
            };
            let others = Content::Table(entries.extract_if(.., is_other).collect());
            entries.push((OTHER_TABLES.to_owned(), Node { line: self.line, content: others }));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.content {
            Content::Text(word) => visitor.visit_enum(word.into_deserializer()),
            Content::Table(mut entries) => {
                let place = entries.iter().position(|(key, _)| key == KIND_KEY);
                let place = place.ok_or_else(|| de::Error::missing_field(KIND_KEY))?;
                let (_, kind) = entries.remove(place);
                let rest = Node { line: self.line, content: Content::Table(entries) };
                visitor.visit_enum(Variant { kind, rest })
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct seq map identifier ignored_any
    }
}

struct List(vec::IntoIter<Node>);

impl<'de> de::SeqAccess<'de> for List {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        self.0.next().map(|entry| entry.give_to(seed)).transpose()
    }
}

struct Table {
    entries: vec::IntoIter<(String, Node)>,
    /// The value of the key that was just read.
    value: Option<Node>,
}

impl<'de> de::MapAccess<'de> for Table {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        let key = Node { line: value.line, content: Content::Text(key) };
        self.value = Some(value);
        key.give_to(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        self.value.take().expect("serde reads a key before its value").give_to(seed)
    }
}

/// A table that stands for a variant of an enum.
struct Variant {
    kind: Node,
    rest: Node,
}

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Mistake;
    type Variant = Node;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Node), Mistake> {
        Ok((self.kind.give_to(seed)?, self.rest))
    }
}

impl<'de> de::VariantAccess<'de> for Node {
    type Error = Mistake;

    fn unit_variant(self) -> Result<(), Mistake> {
        Err(de::Error::invalid_type(de::Unexpected::Map, &"a word"))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        self.give_to(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.deserialize_struct("", fields, visitor)
    }
}

/// A fault on its way out through serde, which finds its line as it goes.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct Mistake {
    line: Option<usize>,
    cause: String,
}

impl Mistake {
    fn wrong_length(found: usize, wanted: usize) -> Self {
        let entries = if found == 1 { "entry" } else { "entries" };
        de::Error::custom(format!("this list has {found} {entries}, and must have {wanted}"))
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(cause: T) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// Serde's own words for these are Rust's, which an author does not know.
    fn invalid_type(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        let found = fmt::from_fn(|out| match found {
            de::Unexpected::Str(text) => write!(out, "the text {text:?}"),
            de::Unexpected::Signed(number) => write!(out, "the number {number}"),
            de::Unexpected::Float(number) => write!(out, "the number {number:?}"),
            de::Unexpected::Seq => write!(out, "a list"),
            de::Unexpected::Map => write!(out, "a table"),
            de::Unexpected::UnitVariant => write!(out, "a word"),
            other => other.fmt(out),
        });
        let wanted = wanted.to_string();
        let wanted = match wanted.split(' ').next().unwrap_or_default() {
            "f32" | "f64" => "a number",
            "u8" | "u16" | "u32" | "u64" | "usize" | "i32" => "a whole number",
            "struct" => "a table",
            "tuple" => "a list",
            "enum" => "a word in quotes",
            _ if wanted == "a sequence" => "a list",
            _ => &wanted,
        };
        Self::custom(format!("expected {wanted}, but found {found}"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        let known = known.iter().filter(|name| **name != OTHER_TABLES);
        let known: Vec<_> = known.map(|name| format!("`{name}`")).collect();
        Self::custom(format!("unknown field `{field}`, expected one of {}", known.join(", ")))
    }
}

impl Fault {
    /// The cause alone, so that it can be laid at another line.
    pub fn without_line(&self) -> &str {
        let rest = self.0.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
        rest.map_or(&self.0, |(_, cause)| cause)
    }
}

impl From<Mistake> for Fault {
    fn from(Mistake { line, cause }: Mistake) -> Self {
        match line {
            Some(line) => Self(format!("line {line}: {cause}")),
            None => Self(cause),
        }
    }
}
