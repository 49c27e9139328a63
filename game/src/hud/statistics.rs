//! The DRAW STATS option.

use vr_commands::{FrameCost, FrameInfo};
use wipeout_settings::Statistics as Shown;

use crate::ui::{Anchor, Painter, Style, short_text};

/// The share of each new frame in the running frame time.
const SMOOTHING: f32 = 0.05;

/// The frame rate, and what the last frame cost.
#[derive(Default)]
pub struct Statistics {
    cost: FrameCost,
    frame_seconds: Option<f32>,
}

impl Statistics {
    pub fn count_frame(&mut self, frame: &FrameInfo) {
        self.cost = frame.last_cost;
        let seconds = frame.seconds as f32;
        if seconds > 0.0 {
            let running = self.frame_seconds.get_or_insert(seconds);
            *running += SMOOTHING * (seconds - *running);
        }
    }

    pub fn paint(&self, painter: &mut Painter, shown: Shown) {
        let figures: &[(&str, u32)] = match shown {
            Shown::Off => return,
            Shown::Fps => {
                &[("FPS", self.frame_seconds.map_or(0, |seconds| seconds.recip().round() as u32))]
            }
            Shown::Debug => &[
                ("TRIS", self.cost.triangles),
                ("CALLS", self.cost.draw_calls),
                ("MS", (self.cost.work_seconds * 1000.0) as u32),
            ],
        };
        for (&(label, figure), x) in figures.iter().zip([16, 80, 144]) {
            painter.at(Anchor::TopLeft).text(label, x, 78, Style::LABEL);
            painter.text(short_text(figure), x, 90, Style::SMALL);
        }
    }
}
