//! Making a [`Course`] from a road that has been loaded.

use super::{Course, Face, Junction, Section, sight};
use assets_layout::{self as files, ModelSet, Road, Track};
use glam::Vec3;
use std::iter::successors;
use std::sync::Arc;

/// From rest, a ship needs this many sections to be fast enough for a jump.
const RUN_UP_SECTIONS: usize = 12;
/// For so many sections at each end of a branch, a ship can be counted as on either route.
const SHARED_SECTIONS: usize = 3;

impl Course {
    /// For a race that is neither seen nor heard.
    pub fn without_scenery(road: Road) -> Arc<Course> {
        Course::new(&road, &ModelSet::default())
    }

    /// The scenery decides only where there is an echo, and where cameras stand.
    pub fn new(road: &Road, scenery: &ModelSet) -> Arc<Course> {
        let Road { track, tuning, .. } = road;
        let faces: Vec<Face> = track.faces.iter().map(|face| read_face(track, face)).collect();
        let mut sections: Vec<Section> =
            (0..track.sections.len()).map(|index| read_section(track, index)).collect();

        let next = |&section: &usize| Some(sections[section].next).filter(|&next| next != 0);
        let mut ring: Vec<usize> = successors(Some(0), next).collect();
        let first_jump = ring.iter().copied().find(|&section| sections[section].jump);
        let first = ring.iter().position(|&section| sections[section].number > tuning.start_line);
        ring.rotate_left(first.unwrap_or(0));
        measure_from_line(&mut sections, &ring);
        find_jumps_behind(&mut sections, &ring);
        sight::survey(&mut sections, &faces, scenery);

        let mut line = crc32fast::Hasher::new();
        for coordinate in ring.iter().flat_map(|&section| track.sections[section].centre.to_array())
        {
            line.update(&coordinate.to_le_bytes());
        }
        Arc::new(Course {
            pack_id: road.pack_id.clone(),
            circuit: road.circuit,
            class: road.class,
            road: road.id,
            handling: road.class_info.handling,
            rail: road.class_info.rail,
            fingerprint: road.fingerprint,
            line_checksum: line.finalize(),
            field_checksum: field_checksum(road),
            sections,
            faces,
            hulls: road.hulls.clone(),
            catch_up: tuning.catch_up,
            launch_beats: [tuning.launch_base, tuning.launch_growth],
            first_jump,
            ring,
            start_line: tuning.start_line,
            lap_numbers: track.lap_numbers,
        })
    }
}

fn field_checksum(road: &Road) -> u32 {
    let Road { tuning, class_info, hulls, .. } = road;
    let opponents = [tuning.catch_up, tuning.launch_base, tuning.launch_growth];
    let pace = class_info.rail.cruise.into_iter().chain(class_info.rail.gain);
    let shapes = hulls.iter().flat_map(|hull| &hull.vertices).flat_map(|vertex| vertex.to_array());
    let figures = opponents.into_iter().chain(pace).chain(shapes);
    crc32fast::hash(&Vec::from_iter(figures.flat_map(f32::to_le_bytes)))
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
        from_line: 0.0,
        stride: 1.0,
        has_roof: false,
        rescue_viewpoint: Vec3::ZERO,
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
    let mut is_measured = vec![false; sections.len()];
    for (from_line, &section) in ring.iter().enumerate() {
        sections[section].from_line = from_line as f32;
        is_measured[section] = true;
    }
    for &fork in ring {
        let first = sections[fork].side_link.filter(|&link| sections[link].previous == fork);
        let onwards = successors(first, |&section| Some(sections[section].next));
        let mut branch = Vec::new();
        for section in onwards {
            if is_measured[section] {
                break;
            }
            is_measured[section] = true;
            branch.push(section);
        }
        measure_branch(sections, fork, &branch, ring.len());
    }
}

/// A branch keeps step with the main route at its ends, and up to the start line if that lies beside it. The rest of
/// it makes up the difference in length evenly, so that the measure never leaps.
fn measure_branch(sections: &mut [Section], fork: usize, branch: &[usize], lap: usize) {
    let Some(&last) = branch.last() else { return };
    let start = sections[fork].from_line as usize;
    let end = sections[sections[last].next].from_line as usize;
    // Both count steps from the fork to the merge.
    let own = branch.len() + 1;
    let beside = (end + lap - start) % lap;
    let spare = own.min(beside).saturating_sub(1);
    let to_line = if end < start { lap - start } else { 0 };
    let head = (spare / 2).min(SHARED_SECTIONS).max(to_line).min(spare);
    let tail = (spare - head).min(SHARED_SECTIONS);
    let stretch = (beside - head - tail) as f32 / (own - head - tail) as f32;
    let mut distance = (start + 1) as f32;
    for (step, &section) in (1..).zip(branch) {
        let stride = if (head..own - tail).contains(&step) { stretch } else { 1.0 };
        sections[section].from_line = distance % lap as f32;
        sections[section].stride = stride;
        distance += stride;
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
