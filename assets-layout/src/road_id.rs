//! What records and ghosts belong to.

use crate::layout::TEAMS;
use crate::{Face, Handling, Section, Track};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;
use xxhash_rust::xxh3::xxh3_64;

/// A digest of all that decides a lap's time: the track's shape, its pads, its start line and the ships' handling.
/// Names, colours, tiles and scenery are no part of it. Saves hold these, so the recipe never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoadId(u64);

impl RoadId {
    /// `track` is as it is read from its files.
    pub fn of(track: &Track, start_line: i32, handling: &[Handling; TEAMS]) -> Self {
        const FACE_FLAGS: u8 = Face::DECK | Face::PICKUP_LEFT | Face::PICKUP_RIGHT | Face::BOOST;
        const SECTION_FLAGS: u16 = Section::JUMP | Section::MERGE | Section::FORK | Section::BRANCH;
        let mut words = vec![start_line];
        for Handling { full_thrust, glide, slip, turn_acceleration, turn_limit } in handling {
            let figures = [full_thrust, glide, slip, turn_acceleration, turn_limit];
            words.extend(figures.map(|figure| figure.to_bits() as i32));
        }
        for section in &track.sections {
            words.extend(section.centre.to_array());
            words.extend([section.number, (section.flags & SECTION_FLAGS).into()]);
            words.extend([section.previous as i32, section.next as i32]);
            words.push(section.junction.map_or(-1, |junction| junction as i32));
            words.push(section.faces.len() as i32);
            for face in &track.faces[section.faces.clone()] {
                for vertex in face.vertices {
                    words.extend(track.vertices[usize::from(vertex)].to_array());
                }
                words.extend(face.normal.as_ivec3().to_array());
                words.push((face.flags & FACE_FLAGS).into());
            }
        }
        Self(xxh3_64(&Vec::from_iter(words.into_iter().flat_map(i32::to_le_bytes))))
    }
}

impl fmt::Display for RoadId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl FromStr for RoadId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}
