//! The one loop and the one frame, for every display.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use vr_commands::{FrameCost, FrameInfo, Mode, Presentation};
use vr_stage::{Lost, SwapchainId};

use crate::display::{Display, Drawing, Timing};
use crate::dump::Dumper;
use crate::inbox::Inbox;
use crate::perf::Perf;
use crate::uploads::Uploads;
use crate::work::{CpuTimes, FrameWork, timed};
use crate::{App, Event, Options, Requests};

/// A frame this long after the last was not merely slow.
pub const STALL_SECONDS: f64 = 5.0;

/// All that lasts from frame to frame, whatever the display. It holds GL objects, so drop it before their context.
pub struct FrameLoop {
    pub inbox: Inbox,
    pub options: Options,
    pub work: FrameWork,
    /// Times the GPU whatever the options say, and leaves the times in the renderer.
    pub is_benchmark: bool,
    frames: u64,
    requests: Requests,
    uploads: Uploads,
    last_cost: FrameCost,
    dumper: Dumper,
    perf: Perf,
}

/// When the loop ends, unless something asks it to sooner.
#[derive(Clone, Copy)]
pub struct Limit {
    pub frames: Option<u64>,
    /// Where `quit_after_seconds` counts from.
    pub launched: Instant,
}

impl FrameLoop {
    pub fn new(inbox: Inbox, options: Options, dump_folder: PathBuf) -> Self {
        crate::count_allocations_of_this_thread();
        crate::allocations::return_large_blocks_to_the_system();
        Self {
            inbox,
            options,
            work: FrameWork::new(),
            is_benchmark: false,
            frames: 0,
            requests: Requests::default(),
            uploads: Uploads::default(),
            last_cost: FrameCost::default(),
            dumper: Dumper::new(dump_folder),
            perf: Perf::default(),
        }
    }

    /// Runs until it is time to quit, or the display has found a better one.
    pub fn run(
        &mut self,
        display: &mut impl Display,
        app: &mut impl App,
        limit: Limit,
    ) -> Result<()> {
        loop {
            let is_replaced = display.poll(&mut self.inbox).is_break();
            self.inbox.poll_signals();
            if is_replaced || self.inbox.has_quit() || self.has_reached(limit) {
                return Ok(());
            }
            self.turn(display, app)?;
        }
    }

    /// The loop's body: a frame, or only an update if the display gives no frame.
    pub fn turn(&mut self, display: &mut impl Display, app: &mut impl App) -> Result<()> {
        let outcome = self.frame(display, app);
        if outcome.is_err() {
            self.inbox.events.push(Event::DisplayLost);
        }
        match outcome {
            Ok(true) => self.frames += 1,
            Ok(false) | Err(_) => self.update_unseen(app),
        }
        display.keep_up(outcome.err(), &self.options)
    }

    /// Says whether the display gave a frame.
    fn frame(&mut self, display: &mut impl Display, app: &mut impl App) -> Result<bool, Lost> {
        let Some((begun, timing)) =
            display.begin(&self.options, &mut self.work, &mut self.inbox)?
        else {
            return Ok(false);
        };
        self.work.times = CpuTimes::default();
        let info = self.update(app, &timing);
        display.serve(&begun, &self.requests);
        if self.uploads.has_slices() {
            let renderer = display.renderer().map(|renderer| &*renderer);
            timed(&mut self.work.times.submit, || self.uploads.send_slice(renderer));
        }
        timed(&mut self.work.times.record, || {
            self.work.list.clear();
            app.record(&info, &mut self.work.list);
        });
        match display.plan(begun, &self.options, &mut self.work)? {
            Some(planned) => self.draw(planned, display, app)?,
            None => self.dumper.advance(),
        }
        self.perf.add_frame(&timing, &self.work.times, display.mode_name(), &self.options);
        Ok(true)
    }

    fn update(&mut self, app: &mut impl App, timing: &Timing) -> FrameInfo {
        let is_forced = self.options.diagnostics.force_render;
        let events = &mut self.inbox.events;
        if timing.seconds >= STALL_SECONDS {
            events.push(Event::Interrupted);
        }
        if is_forced {
            events.retain(|event| !matches!(event, Event::Interrupted | Event::HeadLost));
        }
        if let Some(library) = self.uploads.use_completed(&mut self.work.planner) {
            events.push(Event::LibraryUploaded(library));
        }
        let attended = timing.attended || is_forced;
        let info = FrameInfo {
            seconds: if attended { timing.seconds } else { 0.0 },
            attended,
            presentation: timing.presentation,
            display_rate: timing.period.map(|period| (1.0 / period) as f32),
            last_cost: self.last_cost,
        };
        self.requests = Requests::default();
        timed(&mut self.work.times.simulate, || app.update(events, &info, &mut self.requests));
        events.clear();
        self.options = app.options();
        for upload in self.requests.uploads.drain(..) {
            self.uploads.add(upload, &mut self.work.planner);
        }
        if self.requests.quit {
            self.inbox.quit();
        }
        info
    }

    /// Lets the application hear its events and finish its work while a headset shows nothing.
    fn update_unseen(&mut self, app: &mut impl App) {
        let presentation = Presentation {
            mode: Mode::Stereo,
            ui_size: SwapchainId::UI_SIZE,
            ..Presentation::default()
        };
        self.update(app, &Timing { presentation, ..Timing::default() });
        self.dumper.advance();
    }

    fn draw<D: Display>(
        &mut self,
        planned: D::Planned,
        display: &mut D,
        app: &impl App,
    ) -> Result<(), Lost> {
        let Some(renderer) = display.renderer() else { return Ok(()) };
        let diagnostics = self.options.diagnostics;
        let is_requested = std::mem::take(&mut self.inbox.wants_dump);
        let drawing = Drawing {
            is_dumped: self.dumper.next_frame(diagnostics.dump_frame, is_requested),
            is_timed: diagnostics.timing_gpu || self.is_benchmark,
            is_forced_mono: diagnostics.is_forced_mono,
        };
        if self.uploads.has_due() {
            timed(&mut self.work.times.submit, || self.uploads.send_due(renderer));
        }
        let draws_before = renderer.gl().counts().draw_calls;
        let drawn = display.draw(planned, drawing, &mut self.work, &mut self.perf.fall_backs)?;

        let Some(renderer) = display.renderer() else { return Ok(()) };
        self.last_cost = FrameCost {
            triangles: self.work.planner.triangles(),
            draw_calls: (renderer.gl().counts().draw_calls - draws_before) as u32,
            work_seconds: self.work.times.total().as_secs_f32(),
        };
        if !self.is_benchmark {
            display.take_gpu_times(|times| self.perf.add_gpu(times));
        }
        if drawing.is_dumped {
            let text = app.dump_text();
            let seen = display.read_back(&drawn, &self.work, &text.settings);
            self.dumper.take(seen, &self.work, self.last_cost.draw_calls, &text.state);
        }
        display.end(drawn);
        Ok(())
    }

    fn has_reached(&self, limit: Limit) -> bool {
        let seconds = self.options.diagnostics.quit_after_seconds;
        limit.frames == Some(self.frames)
            || seconds.is_some_and(|seconds| limit.launched.elapsed().as_secs_f32() >= seconds)
    }
}
