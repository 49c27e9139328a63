use std::ops::Range;

use glam::{IVec2, UVec2};
use vr_commands::{Canvas, PictureId, Quad, Rect};

use super::Arena;

/// Remembers what a texture shows, so that only what changes is drawn again.
pub struct RetainedCanvas {
    whole: Rect,
    shown: Vec<Quad>,
    is_known: bool,
}

/// A canvas in the arena.
#[derive(Clone, Debug, Default)]
pub struct CanvasPlan {
    pub quads: Range<u32>,
    /// Where it differs from the last frame's.
    pub changed: Rect,
}

impl RetainedCanvas {
    pub fn new(size: UVec2) -> Self {
        Self {
            whole: Rect::at(IVec2::ZERO, size.as_ivec2()),
            shown: Vec::with_capacity(2048),
            is_known: false,
        }
    }

    /// Makes the next update draw all of the canvas.
    pub fn forget(&mut self) {
        self.is_known = false;
    }

    /// Finds the area that differs from the canvas before.
    pub fn update(&mut self, canvas: &Canvas, arena: &mut Arena) -> CanvasPlan {
        let changed =
            if self.is_known { changed_area(&self.shown, &canvas.quads) } else { self.whole };
        self.is_known = true;
        self.shown.clone_from(&canvas.quads);
        CanvasPlan { quads: arena.push(&canvas.quads), changed: changed.intersection(self.whole) }
    }
}

/// Outside this, the same quads lie in the same order.
fn changed_area(old: &[Quad], new: &[Quad]) -> Rect {
    let same = |(old, new): &(&Quad, &Quad)| {
        bytemuck::bytes_of(*old) == bytemuck::bytes_of(*new) && new.picture != PictureId::LIVE
    };
    let same_ending = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
    let old = &old[..old.len() - same_ending];
    let new = &new[..new.len() - same_ending];
    let mut area = Rect::default();
    for (old, new) in old.iter().zip(new).filter(|pair| !same(pair)) {
        area = area.union(old.bounds()).union(new.bounds());
    }
    let paired = old.len().min(new.len());
    old[paired..].iter().chain(&new[paired..]).fold(area, |area, quad| area.union(quad.bounds()))
}
