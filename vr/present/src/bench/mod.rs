//! The frame loop on a simulated headset, measured. Reports are JSON objects.

mod gpu;
mod samples;
mod table;
mod tour;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use vr_render::Counts;

pub use self::gpu::{Gpu, GpuConfig};
use self::samples::{Meter, Samples};
pub use self::table::table;
pub use self::tour::Tour;
use crate::display::{Display, NoDisplay, Restrictions};
use crate::frame_loop::FrameLoop;
use crate::headset::SimulatedHeadset;
use crate::inbox::Inbox;
use crate::{App, STEAM_FRAME_EYE_SIZE};

const FRAME_SECONDS: f64 = 1.0 / 120.0;
/// Drawn before the measured frames, so that those do not pay for first uses.
const WARM_UP_FRAMES: u32 = 4;

/// Which frames are measured.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// The first; earlier ones are not drawn.
    pub from: u32,
    pub frames: u32,
    /// What the application took to load, for the report.
    pub load: Duration,
}

impl Measurement {
    /// Measures whole frames. `steer` is called before each, with its number.
    pub fn with_gl<A: App>(
        self,
        gpu: &mut Gpu,
        app: &mut A,
        steer: impl FnMut(u32, &mut A),
    ) -> Result<Value> {
        let mut frames = gpu.frame_loop(app.options());
        frames.is_benchmark = true;
        let restrictions = Restrictions { must_repeat: true, ..Restrictions::default() };
        let mut display = gpu.display(self.undrawn_frames(), &frames.options, restrictions);
        let samples = self.run(&mut frames, &mut display, app, steer)?;
        let mut report = gpu::describe(&display)?;
        report["warm_up_frames"] = WARM_UP_FRAMES.min(self.from).into();
        Ok(samples.add_to(report))
    }

    /// Measures frames that stop before their first GL call, as [`with_gl`](Self::with_gl) does whole ones.
    pub fn without_gl<A: App>(self, app: &mut A, steer: impl FnMut(u32, &mut A)) -> Result<Value> {
        let mut frames = FrameLoop::new(Inbox::new(None), app.options(), PathBuf::new());
        let mut headset = SimulatedHeadset::new(None, Some(FRAME_SECONDS));
        headset.undrawn_frames = self.undrawn_frames();
        let mut display = NoDisplay::new(headset, &frames.options);
        let samples = self.run(&mut frames, &mut display, app, steer)?;
        let eye = frames.options.eyes.width.unwrap_or(STEAM_FRAME_EYE_SIZE);
        let method = NoDisplay::METHOD.name();
        let report =
            json!({"renderer": "none", "stereo_mode": method, "eye": [eye, eye], "msaa": 0});
        Ok(samples.add_to(report))
    }

    fn undrawn_frames(self) -> u64 {
        self.from.saturating_sub(WARM_UP_FRAMES).into()
    }

    fn run<A: App>(
        self,
        frames: &mut FrameLoop,
        display: &mut impl Display,
        app: &mut A,
        mut steer: impl FnMut(u32, &mut A),
    ) -> Result<Samples> {
        let mut samples = Samples::with_room(self.frames, self.load);
        let gl = display.renderer().map(|renderer| renderer.gl().clone());
        for number in 0..self.from.saturating_add(self.frames) {
            steer(number, app);
            let is_measured = number >= self.from;
            let before = gl.as_ref().map(|gl| gl.counts()).unwrap_or_default();
            let meter = Meter::start();
            frames.turn(display, app)?;
            if is_measured {
                let counts = match &gl {
                    Some(gl) => gl.counts().since(before),
                    None => Counts {
                        upload_bytes: frames.work.planner.upload_bytes() as u64,
                        ..Counts::default()
                    },
                };
                samples.add(meter, &frames.work, counts);
            }
            if let Some(renderer) = display.renderer() {
                // As under a runtime's pacing, the CPU never runs ahead, so a full queue is not counted as its time.
                renderer.gl().finish();
                samples.gpu.extend(renderer.finished_gpu_times().filter(|_| is_measured));
            }
        }
        Ok(samples)
    }
}
