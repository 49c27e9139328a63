//! The replay viewer's page: a few dials, each changed with left and right, over a timeline.

use glam::IVec2;
use vr_commands::{Rect, Rgba};
use wipeout_race::LAPS;

use super::Decision;
use super::layout::Spot;
use crate::context::Assets;
use crate::save::Time;
use crate::ui::{Anchor, Controller, DIMMING, MUTED, Painter, Style, short_text};

/// In units from the middle of the bottom edge.
const HALF_WIDTH: i32 = 140;
pub const WIDTH: i32 = 2 * HALF_WIDTH;
const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 11;
const VALUE_X: i32 = -84;
const TIMELINE: Rect = Rect::new(-HALF_WIDTH, -30, WIDTH, 3);
const PROMPT_Y: i32 = -21;
const BOTTOM_Y: i32 = -8;
/// How far above or below the timeline a click still lands on it.
const TIMELINE_REACH: i32 = 6;
const PLAYED: Rgba = [246, 196, 24, 255];
const UNPLAYED: Rgba = [110, 110, 120, 255];

/// What the page shows of the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReplayPanel {
    pub view: &'static str,
    pub has_table: bool,
    pub pilot: usize,
    pub speed: &'static str,
    pub paused: bool,
    /// In seconds, as is `duration`.
    pub position: f64,
    pub duration: f64,
    pub lap: u8,
    /// A ship that races alone has none.
    pub place: Option<u8>,
}

/// One row of the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    View,
    Turn,
    Ship,
    Speed,
    Time,
}

impl Dial {
    pub fn label(self) -> &'static str {
        match self {
            Self::View => "VIEW",
            Self::Turn => "TURN",
            Self::Ship => "SHIP",
            Self::Speed => "SPEED",
            Self::Time => "TIME",
        }
    }

    /// Whether holding left or right goes on changing it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Turn | Self::Time)
    }
}

pub fn row_spot(row: usize, rows: usize) -> Spot {
    let y = TIMELINE.min.y - 2 - ROW_HEIGHT * (rows - row) as i32;
    Spot { anchor: Anchor::Bottom, x: -HALF_WIDTH, y, style: Style::PROSE }
}

impl ReplayPanel {
    pub(super) fn dials(self) -> impl Iterator<Item = Dial> {
        let is_offered = move |dial: &Dial| match dial {
            Dial::Turn => self.has_table,
            Dial::Ship => self.place.is_some(),
            _ => true,
        };
        [Dial::View, Dial::Turn, Dial::Ship, Dial::Speed, Dial::Time].into_iter().filter(is_offered)
    }

    /// A click seeks on the timeline, and pauses or plays anywhere else. `place` is from the bottom edge.
    pub(super) fn click(&self, place: Option<IVec2>) -> Decision {
        match place.map(|place| place - TIMELINE.min) {
            Some(IVec2 { x: x @ 0..=WIDTH, y }) if y.abs() <= TIMELINE_REACH => {
                Decision::Seek(self.duration * f64::from(x) / f64::from(WIDTH))
            }
            _ => Decision::PauseOrPlay,
        }
    }

    pub(super) fn paint_backing(&self, painter: &mut Painter) {
        let top = self.top() - MARGIN;
        let backing = Rect::new(-HALF_WIDTH - MARGIN, top, WIDTH + 2 * MARGIN, BOTTOM_Y - top);
        painter.at(Anchor::Bottom).fill(backing, DIMMING);
    }

    /// Paints all but the rows' labels.
    pub(super) fn paint(&self, painter: &mut Painter, cursor: usize, assets: &Assets) {
        painter.at(Anchor::Bottom);
        for (row, dial) in self.dials().enumerate() {
            let Spot { y, style, .. } = row_spot(row, self.dials().count());
            let style = style.accent_if(row == cursor);
            let width = painter.text(self.value(dial, assets), VALUE_X, y, style);
            if row == cursor {
                painter.text("<", VALUE_X - 4, y, style.right());
                painter.text(">", VALUE_X + width + 4, y, style);
            }
        }

        let lap = self.lap.max(1);
        let standing = match self.place {
            Some(place) => short_text(format_args!("LAP {lap}/{LAPS}  PLACE {place}")),
            None => short_text(format_args!("LAP {lap}/{LAPS}")),
        };
        painter.text(standing, HALF_WIDTH, self.top(), Style::PROSE.right());

        let played = self.position / self.duration.max(f64::EPSILON);
        let played = TIMELINE.size().with_x((f64::from(WIDTH) * played) as i32);
        painter.fill(TIMELINE, UNPLAYED);
        painter.fill(Rect::at(TIMELINE.min, played), PLAYED);
    }

    pub(super) fn paint_prompts(&self, painter: &mut Painter, controller: Controller) {
        let style = Style::PROSE.tinted(MUTED);
        let verb = if self.paused { "play" } else { "pause" };
        let back = short_text(format_args!("{}: back", controller.back_name(false)));
        let confirm = short_text(format_args!("{}: {verb}", controller.confirm_name()));
        painter.at(Anchor::Bottom).text(back, -HALF_WIDTH, PROMPT_Y, style);
        painter.text(confirm, HALF_WIDTH, PROMPT_Y, style.right());
    }

    fn top(&self) -> i32 {
        row_spot(0, self.dials().count()).y
    }

    fn value(&self, dial: Dial, assets: &Assets) -> impl AsRef<[u8]> {
        match dial {
            Dial::View => short_text(self.view),
            Dial::Turn => short_text("THE TABLE"),
            Dial::Ship => short_text(&assets.pack.pilots[self.pilot]),
            Dial::Speed => short_text(self.speed),
            Dial::Time => {
                let [now, end] = [self.position, self.duration].map(Time::from_seconds);
                short_text(format_args!("{now} / {end}"))
            }
        }
    }
}
