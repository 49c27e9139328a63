//! TRV, TRF and TRS: a track's vertices, faces and sections.

use super::fields::{Field, append};
use crate::{Face, Fault, Section, Track};

/// The most sections that a track may have.
pub const MAX_SECTIONS: usize = 4096;

const VERTEX_SIZE: usize = 16;
const FACE_SIZE: usize = 20;
const SECTION_SIZE: usize = 156;
const SECTION_VERSION: u16 = 8;
/// Faces are numbered in 16 bits.
const MAX_FACES: usize = 1 << 16;

/// The names of the three tables, in the order that [`read`] and [`write()`] use.
pub const FILES: [&str; 3] = ["track.trv", "track.trf", "track.trs"];
const FACE_FILE: &str = FILES[1];
const SECTION_FILE: &str = FILES[2];

/// Decodes and checks a track, finds each section's decks and walls, and numbers the sections.
/// A fault comes with the name of the table at fault.
pub fn read([vertices, faces, sections]: [&[u8]; 3]) -> Result<Track, (&'static str, Fault)> {
    let mut track = Track {
        vertices: vertices.chunks_exact(VERTEX_SIZE).map(|record| Field::get(record, 0)).collect(),
        faces: faces.chunks_exact(FACE_SIZE).take(MAX_FACES).map(read_face).collect(),
        sections: Vec::new(),
        lap_numbers: 0,
    };
    if track.vertices.is_empty() {
        return Err((FILES[0], Fault::new("it has no vertices")));
    }
    if track.faces.len() < 4 {
        return Err((FACE_FILE, Fault::new("it has fewer than four faces")));
    }
    track.sections =
        read_sections(sections, &track.faces).map_err(|fault| (SECTION_FILE, fault))?;
    track.lap_numbers =
        number_sections(&mut track.sections).map_err(|fault| (SECTION_FILE, fault))?;
    for (index, face) in track.faces.iter_mut().enumerate() {
        let Some(vertex) =
            face.vertices.into_iter().find(|&vertex| usize::from(vertex) >= track.vertices.len())
        else {
            continue;
        };
        if track.sections.iter().any(|section| section.faces.contains(&index)) {
            return Err((
                FACE_FILE,
                Fault(format!("face {index} uses vertex {vertex}, which {} lacks", FILES[0])),
            ));
        }
        face.vertices = [0; 4];
    }
    Ok(track)
}

/// Encodes the three tables. Progress numbers and deck and wall indices are left for the reader to work out.
pub fn write(track: &Track) -> [Vec<u8>; 3] {
    let mut vertices = Vec::new();
    for vertex in &track.vertices {
        vertex.put(append(&mut vertices, VERTEX_SIZE), 0);
    }
    let mut faces = Vec::new();
    for face in &track.faces {
        let record = append(&mut faces, FACE_SIZE);
        face.vertices.put(record, 0);
        face.normal.put(record, 8);
        [face.tile, face.flags].put(record, 14);
        face.colour.put(record, 16);
    }
    let mut sections = Vec::new();
    for section in &track.sections {
        let record = append(&mut sections, SECTION_SIZE);
        let junction = section.junction.map_or(-1, |link| link as i32);
        [junction, section.previous as i32, section.next as i32].put(record, 0);
        section.centre.put(record, 12);
        SECTION_VERSION.put(record, 24);
        [section.faces.start as u16, section.faces.len() as u16].put(record, 142);
        section.flags.put(record, 150);
    }
    [vertices, faces, sections]
}

/// Replaces the tile numbers and flags in a table of faces with the pairs of bytes in a `track.tex`.
pub(crate) fn override_faces(faces: &mut [u8], overrides: &[u8]) {
    for (record, pair) in faces.chunks_exact_mut(FACE_SIZE).zip(overrides.chunks_exact(2)) {
        record[14..16].copy_from_slice(pair);
    }
}

fn read_face(record: &[u8]) -> Face {
    Face {
        vertices: Field::get(record, 0),
        normal: Field::get(record, 8),
        tile: record[14],
        flags: record[15],
        colour: Field::get(record, 16),
    }
}

fn read_sections(bytes: &[u8], faces: &[Face]) -> Result<Vec<Section>, Fault> {
    let records = bytes.chunks_exact(SECTION_SIZE);
    let count = records.len();
    if !(1..=MAX_SECTIONS).contains(&count) {
        return Err(Fault(format!("it has {count} sections, and a track has 1 to {MAX_SECTIONS}")));
    }
    let sections: Vec<_> = records.map(|record| read_section(record, count, faces)).collect();
    // Only sections that a ship can reach have to be intact.
    let mut reached = vec![false; count];
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if reached[index] {
            continue;
        }
        reached[index] = true;
        let section =
            sections[index].as_ref().map_err(|cause| Fault(format!("section {index} {cause}")))?;
        pending.extend([section.previous, section.next]);
        pending.extend(section.junction);
    }
    Ok(sections.into_iter().map(Result::unwrap_or_default).collect())
}

fn read_section(record: &[u8], count: usize, faces: &[Face]) -> Result<Section, &'static str> {
    if u16::get(record, 24) != SECTION_VERSION {
        return Err("is not of version 8");
    }
    let link = |at| {
        let index = usize::try_from(i32::get(record, at)).ok();
        index.filter(|&index| index < count).ok_or("links to a section that does not exist")
    };
    let [first, length] = <[u16; 2]>::get(record, 142).map(usize::from);
    if first + length.max(4) > faces.len() {
        return Err("uses faces that track.trf lacks");
    }
    // The searches run on past the section's own faces, so that irregular sections fly as they always have.
    let find = |from: usize, deck: bool| {
        (from..faces.len()).find(|&face| faces[face].has(Face::DECK) == deck)
    };
    let left_deck = find(first, true).ok_or("has no deck")?;
    Ok(Section {
        centre: Field::get(record, 12),
        previous: link(4)?,
        next: link(8)?,
        junction: (i32::get(record, 0) != -1).then(|| link(0)).transpose()?,
        faces: first..first + length,
        flags: Field::get(record, 150),
        number: i16::get(record, 152).into(),
        left_wall: left_deck.checked_sub(1).ok_or("has no left wall")?,
        left_deck,
        right_deck: left_deck + 1,
        right_wall: find(left_deck, false).ok_or("has no right wall")?,
    })
}

/// Gives out progress numbers and returns the count that they end on.
fn number_sections(sections: &mut [Section]) -> Result<i32, Fault> {
    let mut index = 0;
    let mut number = 0;
    for _ in 0..sections.len() {
        sections[index].number = number;
        match sections[index].junction {
            None => number += 1,
            Some(mut side) => {
                for side_number in (number + 1..).take(sections.len()) {
                    sections[side].number = side_number;
                    side = sections[side].next;
                    if sections[side].junction.is_some() {
                        break;
                    }
                }
            }
        }
        index = sections[index].next;
        if index == 0 {
            return Ok(number);
        }
    }
    Err(Fault::new("its sections do not form a loop"))
}
