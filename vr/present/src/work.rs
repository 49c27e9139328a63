//! The present frame's command list, plan and times.

use std::time::{Duration, Instant};

use vr_commands::CommandList;
use vr_render::{Planner, Request};

/// Kept from frame to frame, so that a steady frame allocates nothing.
pub struct FrameWork {
    pub list: CommandList,
    pub planner: Planner,
    pub times: CpuTimes,
}

impl FrameWork {
    pub fn new() -> Self {
        Self { list: CommandList::new(), planner: Planner::default(), times: CpuTimes::default() }
    }

    pub fn plan(&mut self, request: Request) {
        timed(&mut self.times.cull, || self.planner.plan(&self.list, request));
    }
}

/// What the steps of a frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct CpuTimes {
    pub simulate: Duration,
    pub record: Duration,
    pub cull: Duration,
    /// All GL calls, of which `hud` and `eyes` are parts.
    pub submit: Duration,
    pub hud: Duration,
    pub eyes: [Duration; 2],
}

impl CpuTimes {
    pub fn total(&self) -> Duration {
        self.simulate + self.record + self.cull + self.submit
    }
}

/// Adds the time that `work` takes to `total`.
pub fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
