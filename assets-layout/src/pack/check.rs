//! The checks that all parts of a description share.

use crate::Fault;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

const LONGEST_ID: usize = 40;

/// Puts an id into lower case, and refuses one that could not be part of a file's name.
pub(super) fn id(id: &mut String) -> Result<(), Fault> {
    id.make_ascii_lowercase();
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain && (1..=LONGEST_ID).contains(&id.len()) {
        return Ok(());
    }
    Err(Fault(format!("the id {id:?} must be 1 to {LONGEST_ID} letters, digits, - or _")))
}

pub(super) fn distinct<'a>(
    kind: &str,
    mut ids: impl Iterator<Item = &'a String>,
) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match ids.find(|id| !seen.insert(*id)) {
        Some(id) => Err(Fault(format!("two {kind} have the id {id:?}"))),
        None => Ok(()),
    }
}

pub(super) fn count(kind: &str, count: usize, range: RangeInclusive<usize>) -> Result<(), Fault> {
    if range.contains(&count) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Fault(format!("it lists {count} {kind} and must list {least} to {most}")))
}

pub(super) fn within(
    value: f32,
    range: RangeInclusive<f32>,
    subject: impl Display,
) -> Result<(), Fault> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Fault(format!("the {subject} must be from {} to {}", range.start(), range.end())))
}
