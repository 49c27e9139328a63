//! Watches whether the program keeps up with the display, for the log.

use std::fmt;

use super::rate::DisplayRate;
use crate::frame_loop::STALL_SECONDS;

const SECOND_NS: i64 = 1_000_000_000;
const WINDOW_NS: i64 = 10 * SECOND_NS;
const STALL_NS: i64 = STALL_SECONDS as i64 * SECOND_NS;
const HELD_SHARE: f32 = 0.9;
const USUAL_RATES: [f32; 4] = [144.0, 120.0, 90.0, 72.0];

/// Follows the display's rate, and gives advice if the frames do not hold it.
#[derive(Default)]
pub struct Pace {
    pub rate: DisplayRate,
    last_ns: i64,
    window_start_ns: i64,
    window_frames: u32,
    /// The frame rate of the last window, if it was too low.
    slow_window: Option<f32>,
    has_advised: bool,
}

/// A line for the log.
#[derive(Debug, PartialEq)]
pub enum News {
    Rate(f32),
    NotHeld { rate: f32, fps: [f32; 2] },
}

impl Pace {
    /// Takes each frame. One that nobody watches says nothing about the frame rate.
    pub fn frame(&mut self, time_ns: i64, period_ns: i64, is_watched: bool) -> Option<News> {
        let new_rate = self.rate.observe(period_ns);
        let has_stalled = time_ns.saturating_sub(self.last_ns) >= STALL_NS;
        self.last_ns = time_ns;
        let counts = is_watched && !has_stalled && new_rate.is_none();
        let Some(rate) = self.rate.settled().filter(|_| counts) else {
            self.start_window(time_ns);
            self.slow_window = None;
            return new_rate.map(News::Rate);
        };
        self.window_frames += 1;
        let length_ns = time_ns - self.window_start_ns;
        if length_ns < WINDOW_NS {
            return None;
        }
        let fps = self.window_frames as f32 * SECOND_NS as f32 / length_ns as f32;
        self.start_window(time_ns);
        let before = self.slow_window;
        self.slow_window = (fps < HELD_SHARE * rate).then_some(fps);
        let fps = [before?, self.slow_window?];
        if self.has_advised {
            return None;
        }
        self.has_advised = true;
        Some(News::NotHeld { rate, fps })
    }

    fn start_window(&mut self, time_ns: i64) {
        self.window_start_ns = time_ns;
        self.window_frames = 0;
    }
}

impl fmt::Display for News {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            News::Rate(rate) => {
                write!(out, "display: {rate:.0} Hz ({:.2} ms a frame)", 1000.0 / rate)
            }
            News::NotHeld { rate, fps: [first, second] } => {
                write!(
                    out,
                    "refresh rate: {rate:.0} Hz is not held ({first:.0} and {second:.0} fps over 10 s each); "
                )?;
                match USUAL_RATES.into_iter().find(|rate| *rate <= first.min(second).round()) {
                    Some(rate) => write!(
                        out,
                        "{rate} Hz would hold: choose it in the runtime's per-application settings"
                    ),
                    None => write!(out, "try a smaller eye_size"),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The log of stretches of (seconds, display rate, frames a second, watched).
    fn log(stretches: &[(f32, i64, f32, bool)]) -> Vec<String> {
        let mut pace = Pace::default();
        let mut time_ns = 1 << 50;
        let mut lines = Vec::new();
        for &(seconds, rate, fps, is_watched) in stretches {
            for _ in 0..(seconds * fps).round() as u32 {
                time_ns += (SECOND_NS as f32 / fps) as i64;
                lines.extend(
                    pace.frame(time_ns, SECOND_NS / rate, is_watched).map(|news| news.to_string()),
                );
            }
        }
        lines
    }

    #[test]
    fn advice_comes_once_and_names_what_would_hold() {
        for (rate, fps, advice) in [
            (144, 125.0, "120 Hz would"),
            (120, 90.0, "90 Hz would"),
            (120, 80.0, "72 Hz would"),
            (90, 60.0, "smaller eye"),
        ] {
            let lines = log(&[(90.0, rate, fps, true)]);
            assert_eq!(lines.len(), 2, "{lines:?}");
            assert!(
                lines[1].starts_with(&format!(
                    "refresh rate: {rate} Hz is not held ({fps} and {fps} fps"
                )),
                "{lines:?}"
            );
            assert!(lines[1].contains(advice), "{lines:?}");
        }
    }

    #[test]
    fn only_two_slow_watched_windows_in_a_row_count() {
        let slow = (15.0, 120, 80.0, true);
        assert_eq!(log(&[slow, slow]).len(), 2);
        for pause in
            [(20.0, 120, 120.0, true), (0.1, 120, 80.0, false), (6.0, 120, 1.0 / 6.0, true)]
        {
            assert_eq!(
                log(&[(10.5, 120, 80.0, true), pause, (14.0, 120, 110.0, true), pause, slow]).len(),
                1,
                "{pause:?}"
            );
        }
        for pause in [(0.1, 120, 80.0, false), (6.0, 120, 1.0 / 6.0, true)] {
            assert_eq!(log(&[slow, pause, slow]).len(), 1, "{pause:?}");
        }
        assert_eq!(log(&[(60.0, 120, 109.0, true)]).len(), 1);
    }

    #[test]
    fn a_new_rate_is_news_and_restarts_the_count_but_wandering_is_not() {
        let lines = log(&[
            (0.2, 60, 60.0, true),
            (0.2, 90, 90.0, true),
            (15.0, 144, 80.0, true),
            (15.0, 120, 80.0, true),
        ]);
        assert_eq!(
            lines,
            ["display: 144 Hz (6.94 ms a frame)", "display: 120 Hz (8.33 ms a frame)"]
        );
    }
}
