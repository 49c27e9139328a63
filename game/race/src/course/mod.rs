//! A circuit as the race sees it: sections and faces, with all that can be worked out ahead.

mod build;
mod face;
#[cfg(test)]
pub(crate) mod retail_traits;
mod sight;

use crate::{Class, Handling, RoadId};
use arrayvec::ArrayVec;
use assets_layout::Hull;
use assets_layout::RailPace;
use assets_layout::layout::TEAMS;
use glam::Vec3;
use std::ops::Range;

pub(crate) use face::Face;

/// Ships count height for a quarter when they look for their section.
const SHIP_WEIGHTS: Vec3 = Vec3::new(1.0, 0.25, 1.0);

/// One circuit in one class, ready to race on. Section and face numbers are those of its files.
#[derive(Debug)]
pub struct Course {
    pub pack_id: String,
    /// Counting from 0, in menu order.
    pub circuit: usize,
    pub class: Class,
    pub road: RoadId,
    /// In team order.
    pub(crate) handling: [Handling; TEAMS],
    pub(crate) rail: RailPace,
    /// A checksum of what decides a race besides the road: the hulls, and the opponents' tuning.
    pub(crate) field_checksum: u32,
    /// [`Road::fingerprint`](assets_layout::Road::fingerprint).
    pub(crate) fingerprint: u32,
    /// A checksum of only the road's line and where a lap begins.
    pub(crate) line_checksum: u32,
    pub(crate) sections: Vec<Section>,
    pub(crate) faces: Vec<Face>,
    pub(crate) hulls: [Hull; crate::SHIPS],
    pub(crate) catch_up: f32,
    pub(crate) launch_beats: [f32; 2],
    pub(crate) first_jump: Option<usize>,
    /// The main route's sections in driving order, from the first after the start line.
    ring: Vec<usize>,
    start_line: i32,
    lap_numbers: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub centre: Vec3,
    /// To the next section's centre.
    pub axis: Vec3,
    /// To the right, across half the road.
    pub across: Vec3,
    pub previous: usize,
    pub next: usize,
    pub side_link: Option<usize>,
    pub junction: Option<Junction>,
    pub jump: bool,
    pub branch: bool,
    pub number: i32,
    pub faces: Range<usize>,
    decks: [usize; 2],
    walls: [usize; 2],
    /// The sections that something here can move to in a tick: six on this route, and six more beside a junction.
    nearby: ArrayVec<(usize, Vec3), 12>,
    /// Sections from the start line along the main route. A branch shares out those of the stretch that it replaces.
    from_line: f32,
    /// How much more of that the next section has.
    stride: f32,
    has_roof: bool,
    /// Where a rescue that lands here is watched from.
    pub rescue_viewpoint: Vec3,
    /// Where a ship that is lost near here is set down.
    pub landing: usize,
    /// The nearest jump at or before this section.
    pub jump_behind: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Junction {
    Fork,
    Merge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Course {
    /// The main route's sections in driving order, from the first after the start line.
    pub fn ring(&self) -> &[usize] {
        &self.ring
    }

    /// How many sections of the main route lie between the start line and this one.
    pub fn sections_from_line(&self, section: usize) -> usize {
        self.sections[section].from_line as usize
    }

    pub fn centre(&self, section: usize) -> Vec3 {
        self.sections[section].centre
    }

    /// Whether the road or the scenery makes a roof over the section.
    pub fn is_tunnel(&self, section: usize) -> bool {
        self.sections[section].has_roof
    }

    /// Whether `point` is over a deck near `section`, low enough to be flying on it.
    pub fn is_over_road(&self, point: Vec3, section: usize) -> bool {
        let nearby = self.sections[section].nearby.iter().map(|&(near, _)| near);
        std::iter::once(section).chain(nearby).any(|near| self.is_over(point, near, 100.0))
    }

    /// Whether `point` is on the road of a route that forks from or merges with that of `section`.
    pub(crate) fn on_other_route(&self, point: Vec3, section: usize) -> bool {
        let own = &self.sections[section];
        let mut others =
            own.nearby.iter().filter(|&&(near, _)| self.sections[near].branch != own.branch);
        others.any(|&(near, _)| self.is_over(point, near, 20.0))
    }

    fn is_over(&self, point: Vec3, section: usize, margin: f32) -> bool {
        let section = &self.sections[section];
        self.faces[section.decks[0]..section.walls[1]]
            .iter()
            .any(|deck| deck.is_under(point, margin))
    }

    /// The section nearest to `point` among those near `from`.
    pub(crate) fn nearest(&self, point: Vec3, from: usize) -> usize {
        self.search(point, from, Vec3::ONE).0
    }

    /// As [`Course::nearest`], with the square of the distance as a ship reckons it.
    pub(crate) fn nearest_to_ship(&self, position: Vec3, from: usize) -> (usize, f32) {
        self.search(position, from, SHIP_WEIGHTS)
    }

    fn search(&self, point: Vec3, from: usize, weights: Vec3) -> (usize, f32) {
        self.sections[from].nearby.iter().fold((from, f32::INFINITY), |best, &(section, centre)| {
            let distance = ((point - centre) * weights).length_squared();
            if distance < best.1 { (section, distance) } else { best }
        })
    }

    pub(crate) fn ahead(&self, section: usize, steps: usize) -> usize {
        (0..steps).fold(section, |section, _| self.sections[section].next)
    }

    pub(crate) fn deck(&self, section: usize, side: Side) -> &Face {
        &self.faces[self.sections[section].deck(side)]
    }

    pub(crate) fn wall(&self, section: usize, side: Side) -> &Face {
        &self.faces[self.sections[section].walls[side as usize]]
    }

    /// One of a section's first four faces, whatever it is.
    pub(crate) fn nth_face(&self, section: usize, nth: usize) -> &Face {
        &self.faces[self.sections[section].faces.start + nth]
    }

    /// The section and face of a grid slot. Slot 0 is at the back.
    pub(crate) fn grid_slot(&self, slot: usize) -> (usize, &Face) {
        const SECTIONS_ON: [usize; crate::SHIPS] = [0, 2, 3, 5, 6, 8, 9, 11];
        let back = (self.start_line - 15).rem_euclid(self.ring.len() as i32) as usize;
        let section = self.ahead(0, back + SECTIONS_ON[slot]);
        (section, self.nth_face(section, 1 + slot % 2))
    }

    /// As in the original a lap counts every section, branches included; the opponents' tactics depend on that.
    pub(crate) fn progress(&self, lap: i32, section: usize) -> i32 {
        let count = self.sections.len() as i32;
        let beyond_line = self.sections[section].number - (self.start_line + 1);
        lap * count + if beyond_line < 0 { beyond_line + count } else { beyond_line }
    }

    /// +1 if the short way from one section to the other crosses the line forwards, -1 if backwards.
    pub(crate) fn line_crossings(&self, from: usize, to: usize) -> i32 {
        if from == to {
            return 0;
        }
        let beyond_line = |section: usize| {
            (self.sections[section].number - self.start_line - 1).rem_euclid(self.lap_numbers)
        };
        let leap = beyond_line(from) - beyond_line(to);
        if 2 * leap.abs() > self.lap_numbers { leap.signum() } else { 0 }
    }

    /// For a ship that moved from one section and position to another, the share of the move that lay in the second.
    pub(crate) fn share_beyond_border(&self, from: (usize, Vec3), to: (usize, Vec3)) -> f32 {
        let old = self.centre(from.0);
        let new = self.centre(to.0);
        let beyond = |point: Vec3| {
            (point - old.midpoint(new)).dot((new - old) * SHIP_WEIGHTS * SHIP_WEIGHTS)
        };
        let share = beyond(to.1) / (beyond(to.1) - beyond(from.1));
        if (0.0..=1.0).contains(&share) { share } else { 0.0 }
    }

    /// How far round the lap `position` is, in sections and their fractions.
    pub(crate) fn lap_distance(&self, position: Vec3, section: usize) -> f32 {
        let section = &self.sections[section];
        let along =
            |axis: Vec3| (position - section.centre).dot(axis) / axis.length_squared().max(1.0);
        let previous = &self.sections[section.previous];
        let behind = along(section.centre - previous.centre) * previous.stride;
        section.from_line + if behind < 0.0 { behind } else { along(section.axis) * section.stride }
    }
}

impl Section {
    /// The index of that half's face.
    pub fn deck(&self, side: Side) -> usize {
        self.decks[side as usize]
    }

    pub fn side_of(&self, point: Vec3) -> Side {
        if (self.centre - point).dot(self.across) > 0.0 { Side::Left } else { Side::Right }
    }
}

impl Side {
    pub fn opposite(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }
}
