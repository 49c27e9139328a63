//! Frames in real time and with automatic MSAA, where what counts is each stage's worst.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::gpu::describe;
use super::{FRAME_SECONDS, Gpu};
use crate::App;
use crate::display::{HeadsetDisplay, Restrictions};
use crate::frame_loop::FrameLoop;

/// A run that the caller steers between its frames, and divides into stages.
pub struct Tour<'a, A> {
    pub app: A,
    frames: FrameLoop,
    display: HeadsetDisplay<'a>,
    next_frame: Instant,
    stages: Map<String, Value>,
    worst: Worst,
}

#[derive(Default)]
struct Worst {
    frames: u32,
    /// On the frame's thread.
    work: Duration,
    /// From the frame's start until the driver and the GPU are done with it.
    finished: Duration,
}

impl<'a, A: App> Tour<'a, A> {
    pub fn new(gpu: &'a mut Gpu, app: A) -> Self {
        let frames = gpu.frame_loop(app.options());
        let display = gpu.display(0, &frames.options, Restrictions::default());
        Self {
            app,
            frames,
            display,
            next_frame: Instant::now(),
            stages: Map::new(),
            worst: Worst::default(),
        }
    }

    /// Runs so many frames.
    pub fn wait(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
            let started = Instant::now();
            self.next_frame = started + Duration::from_secs_f64(FRAME_SECONDS);
            self.frames.turn(&mut self.display, &mut self.app)?;
            self.worst.work = self.worst.work.max(started.elapsed());
            self.display.gl().finish();
            self.worst.finished = self.worst.finished.max(started.elapsed());
            self.worst.frames += 1;
        }
        Ok(())
    }

    /// Gives a name to the frames since the last stage ended.
    pub fn end_stage(&mut self, name: &str) {
        let Worst { frames, work, finished } = std::mem::take(&mut self.worst);
        let [work, finished] = [work, finished].map(|time| time.as_micros() as f64 / 1e3);
        self.stages
            .insert(name.into(), json!({"frames": frames, "work": work, "finished": finished}));
    }

    /// The start of a report: how the eyes are being drawn now.
    pub fn describe(&self) -> Result<Value> {
        describe(&self.display)
    }

    /// Adds the stages to a report.
    pub fn finish(self, mut report: Value) -> Value {
        report["worst_frame_ms"] = self.stages.into();
        report
    }
}
