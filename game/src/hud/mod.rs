//! The race's instruments, on the floating HUD or on the cockpit's faces.

mod faces;
mod gauge;
mod statistics;

use glam::{IVec2, UVec2, Vec2};
use vr_commands::{Canvas, Rect, Rgba};
use wipeout_race::{LAPS, Weapon};

pub(crate) use statistics::Statistics;

use crate::save::Time;
use crate::ui::{ACCENT, Anchor, Art, PLAIN, Painter, Screen, Style, short_text};

const STAR_SPACING: i32 = 13;
const STAR_ROOM: IVec2 = IVec2::splat(16);
const RETICLE_ROOM: IVec2 = IVec2::splat(64);
const RETICLE_TINT: Rgba = [128, 128, 128, 128];
const AHEAD_TINT: Rgba = [40, 128, 48, 255];
const BEHIND_TINT: Rgba = [128, 44, 36, 255];

/// What the instruments show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    /// 0 before the start line.
    pub lap: u8,
    pub lap_time: Option<Time>,
    pub earlier_laps: [Option<Time>; 2],
    pub lap_record: Option<Time>,
    /// From 1; a time trial has none.
    pub place: Option<u8>,
    /// Only a championship has any.
    pub lives: usize,
    pub speed: f32,
    pub thrust: f32,
    pub weapon: Option<Weapon>,
    pub shield_seconds: f32,
    pub wrong_way: bool,
    /// Negative when ahead of the ghost.
    pub seconds_behind_ghost: Option<f32>,
    /// The pixel of the weapon's target in a flat picture.
    pub reticle: Option<Vec2>,
}

impl Readings {
    /// Draws the HUD over a picture of `size` pixels, at the automatic scale.
    pub fn record(&self, art: &Art, size: UVec2, overlay: &mut Canvas) {
        self.paint(&mut Painter::new(overlay, art, Screen::automatic(size)));
    }

    pub(crate) fn paint(&self, painter: &mut Painter) {
        painter.at(Anchor::BottomLeft);
        self.paint_lap_time(painter, 16, -30);
        for (time, y) in self.earlier_laps.into_iter().flatten().zip([-45, -55]) {
            painter.text(time.text(), 16, y, Style::LABEL);
        }
        self.paint_ghost_gap(painter, 16, -72);

        painter.at(Anchor::TopLeft);
        self.paint_lap_count(painter, 10, 8);
        if let Some(record) = self.lap_record {
            painter.text("LAP RECORD", 15, 43, Style::LABEL);
            painter.text(record.text(), 15, 55, Style::SMALL);
        }
        if let Some(place) = self.place {
            painter.at(Anchor::TopRight).text("POSITION", -90, 8, Style::LABEL);
            painter.text([b'0' + place], -60, 19, Style::LARGE);
        }
        if self.wrong_way {
            painter.at(Anchor::Centre).text(
                "WRONG WAY",
                0,
                0,
                Style::LARGE.tinted(ACCENT).centred(),
            );
        }

        gauge::paint(
            painter.at(Anchor::BottomRight),
            IVec2::new(-141, -45),
            self.speed,
            self.thrust,
        );
        self.paint_lives(painter, -26, -50);
        self.paint_weapon(painter.at(Anchor::Top), Rect::new(-16, 20, 32, 32));
        if let Some(target) = self.reticle {
            let size = painter.art.reticle.size_within(RETICLE_ROOM) * painter.screen.scale;
            painter.stretched(
                painter.art.reticle,
                Rect::at(target.as_ivec2() - size / 2, size),
                RETICLE_TINT,
            );
        }
    }

    fn paint_lap_count(&self, painter: &mut Painter, x: i32, y: i32) {
        painter.text("LAP", x + 5, y, Style::LABEL);
        let after_lap = x + painter.text([b'0' + self.lap], x, y + 11, Style::LARGE);
        painter.text("OF", after_lap, y + 19, Style::LABEL);
        painter.text([b'0' + LAPS as u8], after_lap + 22, y + 11, Style::LARGE);
    }

    fn paint_lap_time(&self, painter: &mut Painter, x: i32, y: i32) {
        if let Some(time) = self.lap_time {
            painter.text(time.text(), x, y, Style::LARGE);
        }
    }

    fn paint_ghost_gap(&self, painter: &mut Painter, x: i32, y: i32) {
        if let Some(seconds) = self.seconds_behind_ghost {
            let (sign, tint) = if seconds < 0.0 { ("-", AHEAD_TINT) } else { ("+", BEHIND_TINT) };
            let hundredths = ((seconds.abs() * 100.0) as u32).min(9999);
            let gap =
                short_text(format_args!("{sign}{}.{:02}", hundredths / 100, hundredths % 100));
            painter.text(gap, x, y, Style::MEDIUM.tinted(tint));
        }
    }

    /// The stars run leftwards from `x`.
    fn paint_lives(&self, painter: &mut Painter, x: i32, y: i32) {
        for life in 0..self.lives as i32 {
            painter.picture(
                painter.art.star,
                Rect::at(IVec2::new(x - STAR_SPACING * life, y), STAR_ROOM),
                PLAIN,
            );
        }
    }

    fn paint_weapon(&self, painter: &mut Painter, area: Rect) {
        if let Some(weapon) = self.weapon {
            painter.picture_in(painter.art.weapon_icons[weapon.icon()], area, PLAIN);
        }
    }
}
