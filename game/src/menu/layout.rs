//! Where a page's title and rows go. Drawing and the pointer share these.

use glam::IVec2;
use vr_commands::Rect;

use super::replay_panel;
use crate::ui::{ACCENT, Anchor, Style};

pub const ROW_HEIGHT: i32 = 12;
/// Settings pages reach this far to either side of the centre.
pub const HALF_WIDTH: i32 = 160;
/// The pointer finds a row this far outside its text.
const ROW_REACH: IVec2 = IVec2::new(16, 2);

/// How a page is arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rows at the bottom, under a model.
    Showcase {
        first_row_y: i32,
    },
    /// Rows from the top down.
    Tall,
    /// Rows from the top down, over a few lines about the one under the cursor.
    Catalogue,
    /// Labels on the left and values on the right.
    Settings {
        first_row_y: i32,
    },
    List,
    /// Any rows keep to the lower right, clear of the report.
    Report,
    /// Two answers side by side.
    Dialog,
    /// Rows under a paragraph.
    Prompt,
    /// Small rows over a replay's timeline, with no title.
    ReplayPanel,
}

/// A place for a line of text.
#[derive(Clone, Copy)]
pub struct Spot {
    pub anchor: Anchor,
    pub x: i32,
    pub y: i32,
    pub style: Style,
}

impl Layout {
    pub const SHOWCASE: Self = Self::Showcase { first_row_y: -110 };

    /// A longer list scrolls.
    pub fn most_rows(self) -> usize {
        match self {
            Self::Showcase { first_row_y } => (-first_row_y / ROW_HEIGHT) as usize,
            Self::Catalogue => 10,
            _ => 14,
        }
    }

    /// For a page that shows this many rows.
    pub fn title(self, rows: usize) -> Spot {
        let style = Style::MEDIUM.tinted(ACCENT);
        let (anchor, x, y, style) = match self {
            Self::Showcase { .. } | Self::Tall | Self::Catalogue => {
                (Anchor::Top, 0, 30, style.centred())
            }
            Self::Settings { .. } => (Anchor::Centre, -HALF_WIDTH, -100, style),
            Self::List => (Anchor::Centre, 0, -10 - ROW_HEIGHT / 2 * rows as i32, style.centred()),
            Self::Report => (Anchor::Centre, 0, -100, style.centred()),
            Self::Dialog => (Anchor::Centre, 0, -20, Style::SMALL.centred()),
            Self::Prompt | Self::ReplayPanel => (Anchor::Centre, 0, -70, style.centred()),
        };
        Spot { anchor, x, y, style }
    }

    /// `row` counts from the first of the `rows` that are shown.
    pub fn row(self, row: usize, rows: usize) -> Spot {
        let centred = Style::SMALL.centred();
        let (anchor, x, first_y, style) = match self {
            Self::Showcase { first_row_y } => (Anchor::Bottom, 0, first_row_y, centred),
            Self::Tall | Self::Catalogue => (Anchor::Top, 0, 50, centred),
            Self::Settings { first_row_y } => {
                (Anchor::Centre, -HALF_WIDTH, first_row_y, Style::SMALL)
            }
            Self::List => (Anchor::Centre, 0, self.title(rows).y + 20, centred),
            Self::Report => (Anchor::Centre, 80, 60, centred),
            Self::Prompt => (Anchor::Centre, 0, 40, centred),
            Self::ReplayPanel => return replay_panel::row_spot(row, rows),
            Self::Dialog => {
                let x = if row == 0 { -50 } else { 60 };
                return Spot { anchor: Anchor::Centre, x, y: 8, style: Style::LARGE.centred() };
            }
        };
        Spot { anchor, x, y: first_y + ROW_HEIGHT * row as i32, style }
    }

    /// What the pointer must be in to pick a row whose label is this wide, from the row's anchor.
    pub fn row_area(self, spot: Spot, label_width: i32) -> Rect {
        let (left, width) = match self {
            Self::Settings { .. } => (-HALF_WIDTH, 2 * HALF_WIDTH),
            Self::ReplayPanel => (spot.x, replay_panel::WIDTH),
            _ => (spot.x - label_width / 2, label_width),
        };
        let text = Rect::new(left, spot.y, width, spot.style.font.height());
        Rect { min: text.min - ROW_REACH, max: text.max + ROW_REACH }
    }
}

pub fn contains(area: Rect, point: IVec2) -> bool {
    point.cmpge(area.min).all() && point.cmplt(area.max).all()
}
