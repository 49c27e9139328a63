//! The part of a long list that is on the screen, and its scroll bar.

use std::ops::Range;

use glam::IVec2;
use vr_commands::{Rect, Rgba};

use super::layout::{HALF_WIDTH, Layout, ROW_HEIGHT, Spot, contains};
use crate::ui::{Anchor, Painter};

const BAR_X: i32 = HALF_WIDTH - 6;
const BAR_WIDTH: i32 = 5;
const SHORTEST_THUMB: i32 = 8;
/// The pointer finds the bar this far to either side.
const BAR_REACH: IVec2 = IVec2::new(10, 0);
const BAR_COLOUR: Rgba = [0, 0, 0, 160];
const THUMB_COLOUR: Rgba = [246, 196, 24, 255];

/// Which of a page's rows are shown.
#[derive(Clone, Copy)]
pub struct Window {
    layout: Layout,
    rows: usize,
    pub first: usize,
}

impl Window {
    /// Moves from `first` no further than it must to show the cursor.
    pub fn new(layout: Layout, rows: usize, first: usize, cursor: usize) -> Self {
        let most = layout.most_rows();
        let first = first.clamp((cursor + 1).saturating_sub(most), cursor);
        Self { layout, rows, first: first.min(rows.saturating_sub(most)) }
    }

    pub fn shown(self) -> Range<usize> {
        self.first..self.rows.min(self.first + self.layout.most_rows())
    }

    /// Whether some rows are out of sight.
    pub fn scrolls(self) -> bool {
        self.shown().len() < self.rows
    }

    /// Where one of the rows that are shown stands.
    pub fn spot(self, row: usize) -> Spot {
        self.layout.row(row - self.first, self.shown().len())
    }

    /// What [`Window::row_on_bar`] measures from.
    pub fn anchor(self) -> Anchor {
        self.spot(self.first).anchor
    }

    /// The row that this place on the scroll bar stands for.
    pub fn row_on_bar(self, place: IVec2) -> Option<usize> {
        let bar = self.bar();
        let reach = Rect { min: bar.min - BAR_REACH, max: bar.max + BAR_REACH };
        let row = (place.y - bar.min.y) * (self.rows as i32 - 1) / (bar.size().y - 1);
        (self.scrolls() && contains(reach, place)).then_some(row as usize)
    }

    pub fn paint_bar(self, painter: &mut Painter) {
        if !self.scrolls() {
            return;
        }
        let bar = self.bar();
        let [rows, shown, first] =
            [self.rows, self.shown().len(), self.first].map(|count| count as i32);
        let height = (bar.size().y * shown / rows).max(SHORTEST_THUMB);
        let top = bar.min.y + (bar.size().y - height) * first / (rows - shown);
        painter.at(self.anchor()).fill(bar, BAR_COLOUR);
        painter.fill(Rect::new(BAR_X, top, BAR_WIDTH, height), THUMB_COLOUR);
    }

    fn bar(self) -> Rect {
        let height = ROW_HEIGHT * self.layout.most_rows() as i32 - 4;
        Rect::new(BAR_X, self.spot(self.first).y, BAR_WIDTH, height)
    }
}
