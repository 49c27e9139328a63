//! The text of a CloneCD control file, which does a cue sheet's job for the `.img` beside it.

use std::collections::{BTreeMap, HashMap};

use super::cue::{Encoding, File, Mark};
use super::sector::Shape;

const TRACKS: std::ops::RangeInclusive<u8> = 1..=99;
/// In an entry's `Control`.
const IS_DATA: u64 = 0x04;

/// Numbers by their keys, which are in lower case and have no spaces.
type Section = HashMap<String, u64>;

/// The tracks in the image called `image`, or what is wrong with the text.
pub fn parse(bytes: &[u8], image: &str) -> Result<File, String> {
    let sections = sections(&encoding_rs::UTF_8.decode(bytes).0);
    let value = |section: &str, key: &str| sections.get(section)?.get(key).copied();
    if value("disc", "datatracksscrambled").is_some_and(|is_scrambled| is_scrambled != 0) {
        return Err("its data is scrambled".into());
    }
    // The table of contents has each track's start. Only later versions add the sections that give its gap.
    let mut starts = BTreeMap::new();
    for (_, entry) in sections.iter().filter(|(name, _)| name.starts_with("entry")) {
        let track = entry.get("point").and_then(|&point| u8::try_from(point).ok());
        if let (Some(track), Some(&start)) = (track, entry.get("plba")) {
            let is_data = entry.get("control").is_some_and(|control| control & IS_DATA != 0);
            starts.insert(track, (start, is_data));
        }
    }
    let mut marks = Vec::new();
    for track in TRACKS {
        let section = format!("track{track}");
        let listed = value(&section, "index1").zip(value(&section, "mode").map(|mode| mode != 0));
        let Some((start, is_data)) = starts.get(&track).copied().or(listed) else { continue };
        let data = is_data.then_some(Shape::Raw);
        let gap = value(&section, "index0").filter(|&gap| (1..start).contains(&gap));
        marks.extend(gap.map(|sector| Mark { track, data, is_gap: true, sector }));
        marks.push(Mark { track, data, is_gap: false, sector: start });
    }
    if !marks.is_sorted_by_key(|mark| mark.sector) {
        return Err("its tracks overlap".into());
    }
    Ok(File { name: image.into(), encoding: Encoding::LittleEndian, marks })
}

/// Values that are not plain numbers, such as the negative addresses of the lead-in, are left out.
fn sections(text: &str) -> BTreeMap<String, Section> {
    let mut sections = BTreeMap::<String, Section>::new();
    let mut section = String::new();
    for line in text.split(['\n', '\r']) {
        let line = line.to_ascii_lowercase().replace(char::is_whitespace, "");
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            section = name.chars().take(16).collect();
        } else if let Some((key, value)) = line.split_once('=') {
            let number =
                value.strip_prefix("0x").map_or(value.parse(), |hex| u32::from_str_radix(hex, 16));
            if let Ok(number) = number {
                sections.entry(section.clone()).or_default().insert(key.into(), number.into());
            }
        }
    }
    sections
}
