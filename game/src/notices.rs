//! Sentences for the player, shown one at a time over whatever is on the screen.

use std::collections::VecDeque;

use vr_commands::{Rect, Rgba};

use crate::ui::{Anchor, Font, PLAIN, Painter};

const LEAST_SECONDS: f32 = 2.5;
const SECONDS_A_CHARACTER: f32 = 0.05;
/// More are dropped, oldest first; whoever sends a notice also logs it.
const MOST_WAITING: usize = 8;
const WIDEST_TEXT: i32 = 420;
const MARGIN: i32 = 6;
const BACKING: Rgba = [8, 12, 28, 232];

/// Sentences for the player, which take turns on the screen.
#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    seconds_shown: f32,
}

impl Notices {
    /// One that is waiting already is not added again.
    pub fn add(&mut self, text: String) {
        if !self.waiting.contains(&text) {
            if self.waiting.len() == MOST_WAITING {
                self.dismiss();
            }
            self.waiting.push_back(text);
        }
    }

    pub fn showing(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    pub fn pass_time(&mut self, seconds: f32) {
        let Some(length) = self.showing().map(str::len) else { return };
        self.seconds_shown += seconds;
        if self.seconds_shown > LEAST_SECONDS + SECONDS_A_CHARACTER * length as f32 {
            self.dismiss();
        }
    }

    pub fn paint(&self, painter: &mut Painter) {
        let Some(text) = self.showing() else { return };
        let room = WIDEST_TEXT.min(painter.screen.size_in_units().x - 4 * MARGIN);
        let width = painter
            .art
            .lines(text, room)
            .map(|line| painter.art.width(Font::Prose, line))
            .max()
            .unwrap_or(0);
        let height = painter.paragraph_height(text, room);
        let backing =
            Rect::new(-width / 2 - MARGIN, 0, width + 2 * MARGIN, height + 2 * MARGIN - 2);
        painter.at(Anchor::Top).fill(backing, BACKING);
        painter.paragraph(text, MARGIN, room, PLAIN);
    }

    fn dismiss(&mut self) {
        self.waiting.pop_front();
        self.seconds_shown = 0.0;
    }
}
