//! Gathers the leaves in sight into a few ranges of triangles, since a tiled GPU may walk every range in every bin.
//!
//! A range runs from one leaf to a later one, across meshes. Its table has a placement for each leaf, or says that the
//! leaf is left out, and the vertex shader looks its own leaf up there. A mesh that is drawn several times makes
//! further rows in the table, and further instances.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Arena;
use crate::prepare::Leaf;

/// In a table, in place of a placement.
pub const LEFT_OUT: u32 = 0;

/// One appearance of a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VisibleLeaf {
    pub leaf: u32,
    /// The arena's index of the first of its placement's vectors.
    pub placement: u32,
}

/// Where a range's table is: the `table` attribute of `shaders/mesh.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TableRecord {
    /// The arena's index that leaf 0 would have in the first row.
    origin: i32,
    row_length: u32,
}

/// GL's `DrawElementsIndirectCommand`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct IndirectDraw {
    indices: u32,
    instances: u32,
    first_index: u32,
    base_vertex: u32,
    /// The arena's index of a [`TableRecord`].
    base_instance: u32,
}

/// The leaves that one multi-draw shows.
pub struct Queue {
    visible: Vec<VisibleLeaf>,
    runs: Vec<Run>,
    draws: Vec<IndirectDraw>,
}

/// Leaves that share a range.
struct Run {
    visible: Range<usize>,
    indices: Range<u32>,
    /// The most times that any of its leaves appears.
    copies: u32,
}

impl Run {
    fn cost(&self) -> u64 {
        u64::from(self.indices.end - self.indices.start) * u64::from(self.copies)
    }

    /// Takes in the run after it, if that makes the GPU go through at most `waste` more indices.
    fn absorb(&mut self, next: &Self, waste: u64) -> bool {
        let joined = Self {
            visible: self.visible.start..next.visible.end,
            indices: self.indices.start..next.indices.end,
            copies: self.copies.max(next.copies),
        };
        let is_worth_it = joined.cost() - self.cost() - next.cost() <= waste;
        if is_worth_it {
            *self = joined;
        }
        is_worth_it
    }
}

impl Queue {
    pub fn with_room() -> Self {
        Self {
            visible: Vec::with_capacity(1024),
            runs: Vec::with_capacity(256),
            draws: Vec::with_capacity(64),
        }
    }

    #[inline]
    pub fn push(&mut self, leaf: VisibleLeaf) {
        self.visible.push(leaf);
    }

    pub fn clear(&mut self) {
        self.visible.clear();
        self.runs.clear();
    }

    /// How many ranges it has come to.
    pub fn ranges(&self) -> usize {
        self.runs.len()
    }

    /// Makes the first ranges, each join wasting at most `waste` indices. Returns the triangles in sight.
    pub fn gather(&mut self, leaves: &[Leaf], waste: u64) -> u32 {
        self.visible.sort_unstable();
        let mut start = 0;
        let mut triangles = 0;
        for same in self.visible.chunk_by(|a, b| a.leaf == b.leaf) {
            let leaf = leaves[same[0].leaf as usize];
            let copies = same.len() as u32;
            let visible = start..start + same.len();
            let run = Run { visible, indices: leaf.first_index..leaf.end_index, copies };
            start += same.len();
            triangles += leaf.triangles * copies;
            if !self.runs.last_mut().is_some_and(|last| last.absorb(&run, waste)) {
                self.runs.push(run);
            }
        }
        triangles
    }

    /// Joins more of the ranges, at a greater `waste`.
    pub fn join(&mut self, waste: u64) {
        self.runs.dedup_by(|next, last| last.absorb(next, waste));
    }

    /// Adds the tables and the indirect draws to the arena, and returns the byte offset of the draws.
    pub fn write(&mut self, arena: &mut Arena, instances_per_copy: u32) -> usize {
        self.draws.clear();
        for run in &self.runs {
            let visible = &self.visible[run.visible.clone()];
            let first_leaf = visible[0].leaf;
            let row_length = visible[visible.len() - 1].leaf + 1 - first_leaf;
            let (start, table) = arena.push_words(LEFT_OUT, (row_length * run.copies) as usize);
            for same in visible.chunk_by(|a, b| a.leaf == b.leaf) {
                for (row, seen) in (0..).zip(same) {
                    table[(row * row_length + seen.leaf - first_leaf) as usize] = seen.placement;
                }
            }
            let record = TableRecord { origin: start as i32 - first_leaf as i32, row_length };
            self.draws.push(IndirectDraw {
                indices: run.indices.end - run.indices.start,
                instances: run.copies * instances_per_copy,
                first_index: run.indices.start,
                base_vertex: 0,
                base_instance: arena.push(&[record]).start,
            });
        }
        arena.push_at(&self.draws)
    }
}
