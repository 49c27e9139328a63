//! Flat frames in the window.

use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use glam::UVec2;
use vr_commands::{Mode, Overlay, Presentation};
use vr_render::{FlatLook, GpuTimes, Renderer, Request};
use vr_stage::Lost;

use super::{Display, Drawing, Timing};
use crate::desktop::Desktop;
use crate::dump::{self, Seen};
use crate::headset::{Finder, RealHeadset};
use crate::inbox::Inbox;
use crate::perf::FallBacks;
use crate::work::{FrameWork, timed};
use crate::{Event, Options, WindowOptions};

/// Keeps a driver without vertical sync, or a minimised window, from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const UNSEEN_FRAME: Duration = Duration::from_millis(30);
/// Less is a correction of the date.
const SHORTEST_SLEEP: Duration = Duration::from_secs(5);
/// The television's clock is kept small, so that its shader's waves stay precise.
const TELEVISION_CYCLE_SECONDS: f64 = 3600.0;

/// Shows flat frames in the window, and meanwhile looks for a headset.
pub struct Monitor<'a> {
    /// The headset that has turned up, to take the monitor's place.
    pub found: Option<RealHeadset>,
    finder: Option<&'a mut Finder>,
    desktop: &'a mut Desktop,
    renderer: &'a mut Renderer,
    /// Frames of this length, unpaced, in place of the clock.
    fixed_step: Option<f64>,
    last_frame: Instant,
    /// Only this clock runs on while the computer sleeps.
    last_frame_by_date: SystemTime,
    clock: f64,
}

/// The sizes and options that a frame was begun with, which the update cannot change under it.
pub struct Begun {
    window_size: UVec2,
    picture_size: UVec2,
    options: WindowOptions,
    has_pointer: bool,
}

/// A frame that is ready to be drawn.
pub struct Planned {
    window_size: UVec2,
    look: FlatLook,
    television: Option<f32>,
}

/// A frame that is ready to be shown.
pub struct Drawn(Planned);

impl<'a> Monitor<'a> {
    /// With a `finder`, it looks for a headset all the while.
    pub fn new(
        desktop: &'a mut Desktop,
        renderer: &'a mut Renderer,
        finder: Option<&'a mut Finder>,
        fixed_step: Option<f64>,
    ) -> Self {
        desktop.window.show(true);
        desktop.window.wait_for_monitor(fixed_step.is_none());
        Self {
            found: None,
            finder,
            desktop,
            renderer,
            fixed_step,
            last_frame: Instant::now(),
            last_frame_by_date: SystemTime::now(),
            clock: 0.0,
        }
    }

    /// Waits out a frame that was too short, and gives the seconds since the last.
    fn pace(&mut self) -> f64 {
        let shortest =
            if self.desktop.window.can_be_seen() { SHORTEST_FRAME } else { UNSEEN_FRAME };
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        let now = Instant::now();
        let step = now - self.last_frame;
        let by_date = self.last_frame_by_date.elapsed().unwrap_or_default();
        self.last_frame = now;
        self.last_frame_by_date = SystemTime::now();
        let has_slept = by_date > step + SHORTEST_SLEEP;
        if has_slept { by_date } else { step }.as_secs_f64()
    }
}

impl Display for Monitor<'_> {
    type Begun = Begun;
    type Planned = Planned;
    type Drawn = Drawn;

    fn poll(&mut self, inbox: &mut Inbox) -> ControlFlow<()> {
        self.desktop.poll(inbox);
        if let Some(finder) = &mut self.finder {
            inbox.events.extend(finder.take_notice().map(Event::Notice));
            self.found = finder.poll(&self.desktop.window);
        }
        if self.found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn begin(
        &mut self,
        options: &Options,
        _: &mut FrameWork,
        _: &mut Inbox,
    ) -> Result<Option<(Begun, Timing)>, Lost> {
        let step = self.fixed_step.unwrap_or_else(|| self.pace());
        self.clock += step;
        let options = options.window;
        self.desktop.window.set_full_screen(options.full_screen);
        let window_size = self.desktop.window.pixels();
        let picture_size = match options.lines {
            Some(lines) => UVec2::new((lines * window_size.x / window_size.y).max(1), lines),
            None => window_size,
        };
        let pointer = self.desktop.pointer(picture_size);
        let timing = Timing {
            seconds: step,
            step,
            period: None,
            attended: self.desktop.has_focus || self.fixed_step.is_some(),
            presentation: Presentation {
                mode: Mode::Flat,
                ui_size: picture_size,
                pointer,
                ..Presentation::default()
            },
        };
        let begun = Begun { window_size, picture_size, options, has_pointer: pointer.is_some() };
        Ok(Some((begun, timing)))
    }

    fn plan(
        &mut self,
        frame: Begun,
        _: &Options,
        work: &mut FrameWork,
    ) -> Result<Option<Planned>, Lost> {
        let points_at_menu = frame.has_pointer && work.list.staging.overlay == Overlay::Menu;
        self.desktop.show_mouse(!frame.options.full_screen || points_at_menu);
        work.plan(Request::Flat { size: frame.picture_size });
        Ok(Some(Planned {
            window_size: frame.window_size,
            look: if frame.options.lines.is_some() {
                FlatLook::Pixelated
            } else {
                FlatLook::Smooth
            },
            television: frame.options.crt.then_some((self.clock % TELEVISION_CYCLE_SECONDS) as f32),
        }))
    }

    fn draw(
        &mut self,
        frame: Planned,
        drawing: Drawing,
        work: &mut FrameWork,
        _: &mut FallBacks,
    ) -> Result<Drawn, Lost> {
        timed(&mut work.times.submit, || {
            self.renderer.begin(&work.planner, &work.list, frame.look, drawing.is_timed);
            self.renderer.show_in_window(frame.window_size, frame.television);
        });
        Ok(Drawn(frame))
    }

    fn take_gpu_times(&mut self, take: impl FnMut(GpuTimes)) {
        self.renderer.finished_gpu_times().for_each(take);
    }

    fn read_back(&self, Drawn(frame): &Drawn, _: &FrameWork, _: &str) -> Seen {
        let picture = self.renderer.read_screen(frame.window_size, frame.television);
        Seen {
            pictures: vec![(dump::PANEL, picture)],
            view: format!("mode mono\npredicted_display_time_ns {:.0}\n", self.clock * 1e9),
        }
    }

    fn end(&mut self, _: Drawn) {
        self.desktop.window.present();
    }

    fn renderer(&mut self) -> Option<&mut Renderer> {
        Some(self.renderer)
    }

    fn mode_name(&self) -> &'static str {
        "flat"
    }
}
