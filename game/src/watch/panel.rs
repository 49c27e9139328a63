//! The viewer's controls: a few rows, each changed with left and right, over a timeline.

use arrayvec::ArrayVec;
use vr_commands::{Rect, Rgba};
use wipeout_race::LAPS;

use super::{SPEEDS, Shot, Watch};
use crate::context::{Assets, Context, Devices};
use crate::hud::Readings;
use crate::save::Time;
use crate::ui::{Anchor, DIMMING, MUTED, Painter, Style, short_text};

/// In units from the middle of the bottom edge.
const HALF_WIDTH: i32 = 140;
const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 11;
const VALUE_X: i32 = -84;
const TIMELINE: Rect = Rect::new(-HALF_WIDTH, -30, 2 * HALF_WIDTH, 3);
const PROMPT_Y: i32 = -21;
const BOTTOM_Y: i32 = -8;
/// How far above or below the timeline a click still lands on it.
const TIMELINE_REACH: i32 = 6;
const PLAYED: Rgba = [246, 196, 24, 255];
const UNPLAYED: Rgba = [110, 110, 120, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    View,
    Turn,
    Ship,
    Speed,
    Time,
}

impl Row {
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

impl Watch {
    pub(super) fn rows(&self) -> ArrayVec<Row, 5> {
        let offered = |row: &Row| match row {
            Row::Turn => self.shot == Shot::Tabletop,
            Row::Ship => self.playback.race().ships().len() > 1,
            _ => true,
        };
        [Row::View, Row::Turn, Row::Ship, Row::Speed, Row::Time]
            .into_iter()
            .filter(offered)
            .collect()
    }

    /// The moment of the replay under the pointer, if that is on the timeline.
    pub(super) fn pointed_moment(&self, context: &Context) -> Option<f64> {
        let pointer = context.screen().units(Anchor::Bottom, context.devices.presentation.pointer?)
            - TIMELINE.min;
        let on_timeline =
            pointer.y.abs() <= TIMELINE_REACH && (0..=TIMELINE.size().x).contains(&pointer.x);
        (on_timeline && self.shows_panel())
            .then(|| self.playback.duration() * f64::from(pointer.x) / f64::from(TIMELINE.size().x))
    }

    pub(super) fn paint_panel(
        &self,
        painter: &mut Painter,
        readings: &Readings,
        assets: &Assets,
        devices: &Devices,
    ) {
        let rows = self.rows();
        let top = TIMELINE.min.y - 2 - ROW_HEIGHT * rows.len() as i32;
        let backing = Rect::new(
            -HALF_WIDTH - MARGIN,
            top - MARGIN,
            2 * (HALF_WIDTH + MARGIN),
            BOTTOM_Y - top + MARGIN,
        );
        painter.at(Anchor::Bottom).fill(backing, DIMMING);
        for (&row, y) in rows.iter().zip((top..).step_by(ROW_HEIGHT as usize)) {
            let style = Style::PROSE.accent_if(row == self.row);
            painter.text(row.label(), -HALF_WIDTH, y, style);
            let width = self.paint_value(painter, row, y, style, assets);
            if row == self.row {
                painter.text("<", VALUE_X - 4, y, style.right());
                painter.text(">", VALUE_X + width + 4, y, style);
            }
        }

        let standing = match readings.place {
            Some(place) => {
                short_text(format_args!("LAP {}/{LAPS}  PLACE {place}", readings.lap.max(1)))
            }
            None => short_text(format_args!("LAP {}/{LAPS}", readings.lap.max(1))),
        };
        painter.text(standing, HALF_WIDTH, top, Style::PROSE.right());

        let played = self.playback.position() / self.playback.duration().max(f64::EPSILON);
        let played = TIMELINE.size().with_x((f64::from(TIMELINE.size().x) * played) as i32);
        painter.fill(TIMELINE, UNPLAYED);
        painter.fill(Rect::at(TIMELINE.min, played), PLAYED);

        let controller = devices.controller();
        let style = Style::PROSE.tinted(MUTED);
        let verb = if self.paused { "play" } else { "pause" };
        painter.text(
            short_text(format_args!("{}: back", controller.back_name(false))),
            -HALF_WIDTH,
            PROMPT_Y,
            style,
        );
        painter.text(
            short_text(format_args!("{}: {verb}", controller.confirm_name())),
            HALF_WIDTH,
            PROMPT_Y,
            style.right(),
        );
    }

    /// Returns its width.
    fn paint_value(
        &self,
        painter: &mut Painter,
        row: Row,
        y: i32,
        style: Style,
        assets: &Assets,
    ) -> i32 {
        let value = match row {
            Row::View => short_text(self.shot.name()),
            Row::Turn => short_text("THE TABLE"),
            Row::Ship => short_text(&assets.pack.pilots[self.ship().pilot]),
            Row::Speed => short_text(SPEEDS[self.speed].1),
            Row::Time => {
                let [now, end] =
                    [self.playback.position(), self.playback.duration()].map(Time::from_seconds);
                short_text(format_args!("{now} / {end}"))
            }
        };
        painter.text(value, VALUE_X, y, style)
    }
}
