//! Making a [`Course`] from a data folder.

use super::{Course, Face, Junction, Section};
use crate::Class;
use assets_layout::{self as files, Error, GameData, Track};
use std::iter::successors;
use std::sync::Arc;

/// From rest, a ship needs this many sections to be fast enough for a jump.
const RUN_UP_SECTIONS: usize = 12;

impl Course {
    /// Reads a circuit's road and the ships' hulls, and no pictures. Circuits count from 0.
    pub fn load(data: &GameData, circuit: usize, class: Class) -> Result<Arc<Course>, Error> {
        let track = data.track(circuit, class)?;
        let tuning = data.pack().circuits[circuit].tuning(class);
        let faces: Vec<Face> = track.faces.iter().map(|face| read_face(&track, face)).collect();
        let mut sections: Vec<Section> =
            (0..track.sections.len()).map(|index| read_section(&track, index)).collect();

        let next = |&section: &usize| Some(sections[section].next).filter(|&next| next != 0);
        let mut ring: Vec<usize> = successors(Some(0), next).collect();
        let first_jump = ring.iter().copied().find(|&section| sections[section].jump);
        let first = ring.iter().position(|&section| sections[section].number > tuning.start_line);
        ring.rotate_left(first.unwrap_or(0));
        measure_from_line(&mut sections, &ring);
        find_jumps_behind(&mut sections, &ring);

        let mut road = crc32fast::Hasher::new();
        for coordinate in ring.iter().flat_map(|&section| track.sections[section].centre.to_array())
        {
            road.update(&coordinate.to_le_bytes());
        }
        Ok(Arc::new(Course {
            pack_id: data.pack().id.clone(),
            circuit,
            class,
            fingerprint: data.fingerprint(circuit, class)?,
            road_fingerprint: road.finalize(),
            sections,
            faces,
            hulls: data.hulls()?,
            catch_up: tuning.catch_up,
            launch_beats: [tuning.launch_base, tuning.launch_growth],
            first_jump,
            ring,
            start_line: tuning.start_line,
            lap_numbers: track.lap_numbers,
        }))
    }
}

fn read_face(track: &Track, face: &files::Face) -> Face {
    Face {
        corners: track.corners(face),
        normal: face.direction(),
        pickup: face.has(files::Face::PICKUP_LEFT | files::Face::PICKUP_RIGHT),
        boost: face.has(files::Face::BOOST),
    }
}

fn read_section(track: &Track, index: usize) -> Section {
    let section = &track.sections[index];
    let centre = |index: usize| track.sections[index].centre.as_vec3();
    let deck = track.corners(&track.faces[section.left_deck]);
    let junction =
        [(files::Section::FORK, Junction::Fork), (files::Section::MERGE, Junction::Merge)];
    Section {
        centre: centre(index),
        axis: centre(section.next) - centre(index),
        across: deck[0] - deck[1],
        previous: section.previous,
        next: section.next,
        side_link: section.junction,
        junction: junction
            .into_iter()
            .find_map(|(flag, junction)| section.has(flag).then_some(junction)),
        jump: section.has(files::Section::JUMP),
        branch: section.has(files::Section::BRANCH),
        number: section.number,
        faces: section.faces.clone(),
        decks: [section.left_deck, section.right_deck],
        walls: [section.left_wall, section.right_wall],
        nearby: nearby(track, index).map(|near| (near, centre(near))).collect(),
        from_line: 0,
        landing: landing(track, index),
        jump_behind: None,
    }
}

fn walk(track: &Track, from: usize, forwards: bool) -> impl Iterator<Item = usize> + Clone {
    successors(Some(from), move |&index| {
        let section = &track.sections[index];
        Some(if forwards { section.next } else { section.previous })
    })
}

/// Three behind to two ahead; then, if any has a side link, six along the other route.
fn nearby(track: &Track, index: usize) -> impl Iterator<Item = usize> {
    let start = walk(track, index, false).nth(3).unwrap_or(index);
    let own = walk(track, start, true).take(6);
    let link = own.clone().filter_map(|near| track.sections[near].junction).last();
    let other =
        link.map(|link| walk(track, link, track.sections[link].has(files::Section::FORK)).take(6));
    own.chain(other.into_iter().flatten())
}

/// The first section from the one before `index` that is plain road, clear of a gap behind, with a run-up to any ahead.
fn landing(track: &Track, index: usize) -> usize {
    const SEARCH_SECTIONS: usize = 64;
    let is_jump = |index: usize| track.sections[index].has(files::Section::JUMP);
    let is_plain = |&index: &usize| {
        let section = &track.sections[index];
        !section.has(files::Section::JUMP | files::Section::FORK | files::Section::MERGE)
            && !is_jump(section.previous)
    };
    let has_run_up = |&index: &usize| !walk(track, index, true).take(RUN_UP_SECTIONS).any(is_jump);
    let mut plain =
        walk(track, track.sections[index].previous, true).take(SEARCH_SECTIONS).filter(is_plain);
    plain.clone().find(has_run_up).or_else(|| plain.next()).unwrap_or(index)
}

fn measure_from_line(sections: &mut [Section], ring: &[usize]) {
    let mut by_number = std::collections::BTreeMap::new();
    for (from_line, &section) in ring.iter().enumerate() {
        by_number.entry(sections[section].number).or_insert(from_line);
    }
    // A branch's numbers run one ahead of the route beside it.
    for section in sections.iter_mut() {
        section.from_line =
            by_number.get(&section.number).map_or(0, |from_line| from_line.saturating_sub(1));
    }
    for (from_line, &section) in ring.iter().enumerate() {
        sections[section].from_line = from_line;
    }
}

fn find_jumps_behind(sections: &mut [Section], ring: &[usize]) {
    let mut latest = None;
    for &index in ring.iter().chain(ring) {
        if sections[index].jump {
            latest = Some(index);
        }
        sections[index].jump_behind = latest;
    }
}
