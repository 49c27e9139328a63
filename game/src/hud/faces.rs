//! The cockpit's three instrument faces.

use glam::IVec2;
use vr_commands::{Canvas, Rect, Rgba};
use wipeout_draw::faces;
use wipeout_race::SHIELD_SECONDS;

use super::{Readings, gauge};
use crate::ui::{Anchor, Art, Painter, Screen, Style, short_text};

/// Texels to a unit, which makes a pod 170 by 97 units and its smallest text over a degree tall.
const SCALE: i32 = 3;
const MARGIN: i32 = 6;
const GLOW_TOP: Rgba = [6, 12, 26, 255];
const GLOW_BOTTOM: Rgba = [12, 30, 52, 255];
const RULE: Rgba = [34, 72, 104, 255];
const UNLIT: Rgba = [2, 6, 14, 255];
const WARNING: Rgba = [168, 16, 12, 255];
const SHIELD: Rgba = [72, 200, 255, 255];
/// A full shield bar, as wide as the gauge.
const SHIELD_BAR: Rect = Rect::new(21, 80, 128, 8);

impl Readings {
    pub fn paint_instruments(&self, art: &Art, sheet: &mut Canvas) {
        self.paint_left_face(&mut lit_face(sheet, art, faces::LEFT));
        self.paint_right_face(&mut lit_face(sheet, art, faces::RIGHT));
        self.paint_weapon(
            lit_face(sheet, art, faces::WEAPON).at(Anchor::Centre),
            Rect::new(-16, -16, 32, 32),
        );
    }

    fn paint_left_face(&self, painter: &mut Painter) {
        let right = painter.screen.size_in_units().x - MARGIN;
        self.paint_lap_count(painter, MARGIN, 4);
        if let Some(place) = self.place {
            painter.text("POS", right, 4, Style::LABEL.right());
            painter.text([b'0' + place], right, 15, Style::LARGE.right());
        }
        self.paint_lives(painter, right - 52, 2);
        self.paint_ghost_gap(painter, 84, 17);
        painter.fill(Rect::new(MARGIN, 35, right - MARGIN, 1), RULE);
        self.paint_lap_time(painter, MARGIN, 41);
        for (time, x) in self.earlier_laps.into_iter().flatten().zip([MARGIN, 88]) {
            painter.text(time.text(), x, 63, Style::LABEL);
        }
        painter.fill(Rect::new(MARGIN, 76, right - MARGIN, 1), RULE);
        if let Some(record) = self.lap_record {
            painter.text("RECORD", MARGIN, 82, Style::LABEL);
            painter.text(record.text(), 88, 82, Style::SMALL);
        }
    }

    fn paint_right_face(&self, painter: &mut Painter) {
        let width = painter.screen.size_in_units().x;
        if self.wrong_way {
            painter.fill(Rect::new(0, 0, width + 1, 20), WARNING);
            painter.text("WRONG WAY", width / 2, 4, Style::MEDIUM.centred());
        } else {
            painter.text("SPEED", SHIELD_BAR.min.x, 12, Style::LABEL);
        }
        gauge::paint(painter, IVec2::new(SHIELD_BAR.min.x, 22), self.speed, self.thrust);

        painter.text("SHIELD", SHIELD_BAR.min.x, 68, Style::LABEL);
        painter.fill(SHIELD_BAR, UNLIT);
        if self.shield_seconds > 0.0 {
            let share = (self.shield_seconds / SHIELD_SECONDS as f32).min(1.0);
            let size = IVec2::new((SHIELD_BAR.size().x as f32 * share) as i32, SHIELD_BAR.size().y);
            painter.fill(Rect::at(SHIELD_BAR.min, size), SHIELD);
            let tenths = (self.shield_seconds * 10.0) as u32;
            let seconds = short_text(format_args!("{}.{}", tenths / 10, tenths % 10));
            painter.text(seconds, SHIELD_BAR.max.x, 68, Style::SMALL.right());
        }
    }
}

/// Gives a face its backlight, and a painter anchored at its top left.
fn lit_face<'a>(sheet: &'a mut Canvas, art: &'a Art, area: Rect) -> Painter<'a> {
    let Rect { min, max } = area;
    sheet.shaded(
        [min, min.with_x(max.x), min.with_y(max.y), max],
        [GLOW_TOP, GLOW_TOP, GLOW_BOTTOM, GLOW_BOTTOM],
    );
    let mut painter = Painter::new(sheet, art, Screen { area, scale: SCALE });
    painter.at(Anchor::TopLeft);
    painter
}
