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

/// One appearance of some leaves that follow each other.
#[derive(Clone, Copy, Debug)]
struct Span {
    first_leaf: u32,
    end_leaf: u32,
    /// The arena's index of the first of its placement's vectors.
    placement: u32,
    /// In its range's table. Spans that overlap have a row each.
    row: u32,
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
    spans: Vec<Span>,
    runs: Vec<Run>,
    records: Vec<TableRecord>,
    draws: Vec<IndirectDraw>,
}

/// Leaves that share a range.
struct Run {
    spans: Range<usize>,
    leaves: Range<u32>,
    indices: Range<u32>,
    /// The rows of its table.
    copies: u32,
}

impl Run {
    fn row_length(&self) -> u32 {
        self.leaves.end - self.leaves.start
    }

    fn cost(&self) -> u64 {
        u64::from(self.indices.end - self.indices.start) * u64::from(self.copies)
    }

    /// Takes in the run after it, if that makes the GPU go through at most `waste` more indices.
    fn absorb(&mut self, next: &Self, waste: u64) -> bool {
        let joined = Self {
            spans: self.spans.start..next.spans.end,
            leaves: self.leaves.start..next.leaves.end,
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
            spans: Vec::with_capacity(1024),
            runs: Vec::with_capacity(256),
            records: Vec::with_capacity(64),
            draws: Vec::with_capacity(64),
        }
    }

    /// Queues leaves that share a placement.
    #[inline]
    pub fn push(&mut self, leaves: Range<u32>, placement: u32) {
        match self.spans.last_mut() {
            Some(last) if last.end_leaf == leaves.start && last.placement == placement => {
                last.end_leaf = leaves.end
            }
            _ => self.spans.push(Span {
                first_leaf: leaves.start,
                end_leaf: leaves.end,
                placement,
                row: 0,
            }),
        }
    }

    pub fn clear(&mut self) {
        self.spans.clear();
        self.runs.clear();
    }

    /// How many ranges it has come to.
    pub fn ranges(&self) -> usize {
        self.runs.len()
    }

    /// Makes the first ranges, each join wasting at most `waste` indices. Returns the triangles in sight.
    #[inline]
    pub fn gather(&mut self, leaves: &[Leaf], waste: u64) -> u32 {
        self.spans.sort_unstable_by_key(|span| {
            u64::from(span.first_leaf) << 32 | u64::from(span.placement)
        });
        let mut start = 0;
        let mut triangles = 0;
        while let Some(&Span { first_leaf, mut end_leaf, .. }) = self.spans.get(start) {
            let mut copies = 0;
            for span in &mut self.spans[start..] {
                if span.first_leaf >= end_leaf {
                    break;
                }
                span.row = copies;
                copies += 1;
                end_leaf = end_leaf.max(span.end_leaf);
                triangles += leaves[span.end_leaf as usize - 1].triangles.end
                    - leaves[span.first_leaf as usize].triangles.start;
            }
            let run = Run {
                spans: start..start + copies as usize,
                leaves: first_leaf..end_leaf,
                indices: leaves[first_leaf as usize].indices.start
                    ..leaves[end_leaf as usize - 1].indices.end,
                copies,
            };
            start = run.spans.end;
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
        let words = self.runs.iter().map(|run| run.row_length() * run.copies).sum::<u32>();
        let (first_word, tables) = arena.push_words(LEFT_OUT, words as usize);
        let mut table_start = 0;
        self.records.clear();
        self.records.extend(self.runs.iter().map(|run| {
            let row_length = run.row_length();
            for span in &self.spans[run.spans.clone()] {
                let first =
                    table_start + span.row * row_length + span.first_leaf - run.leaves.start;
                tables[first as usize..][..(span.end_leaf - span.first_leaf) as usize]
                    .fill(span.placement);
            }
            let origin = (first_word as u32 + table_start) as i32 - run.leaves.start as i32;
            table_start += row_length * run.copies;
            TableRecord { origin, row_length }
        }));
        let records = arena.push(&self.records);
        self.draws.clear();
        self.draws.extend(self.runs.iter().zip(records).map(|(run, record)| IndirectDraw {
            indices: run.indices.end - run.indices.start,
            instances: run.copies * instances_per_copy,
            first_index: run.indices.start,
            base_vertex: 0,
            base_instance: record,
        }));
        arena.push_at(&self.draws)
    }
}
