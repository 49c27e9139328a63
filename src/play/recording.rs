//! One frame on its way from the game to GL.

use std::time::{Duration, Instant};

use vr_commands::{Command, CommandList};
use vr_render::{Planner, Renderer, Request};
use wipeout_game::FrameCost;

use super::host::{Delivery, Host};

pub struct Recording {
    pub list: CommandList,
    pub planner: Planner,
    pub times: CpuTimes,
    /// The planner has these, and the renderer does not yet.
    uploads: Vec<Delivery>,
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

impl Recording {
    pub fn new() -> Self {
        Self {
            list: CommandList::new(),
            planner: Planner::default(),
            times: CpuTimes::default(),
            uploads: Vec::new(),
        }
    }

    pub fn record(&mut self, host: &mut Host) {
        for delivery in host.deliveries.drain(..) {
            if let Delivery::Library(upload) = &delivery {
                self.planner.set_library(upload.library());
            }
            self.uploads.push(delivery);
        }
        timed(&mut self.times.record, || host.game.record(&mut self.list));
    }

    pub fn plan(&mut self, request: Request) {
        timed(&mut self.times.cull, || self.planner.plan(&self.list, request));
    }

    /// Gives the renderer any new graphics.
    pub fn upload(&mut self, renderer: &mut Renderer) {
        for upload in self.uploads.drain(..) {
            match upload {
                Delivery::Library(upload) => renderer.set_library(*upload),
                Delivery::Pictures(pictures) => renderer.set_pictures(&pictures),
            }
        }
    }

    pub fn cost(&self, draw_calls: u64) -> FrameCost {
        let work_seconds = self.times.total().as_secs_f32();
        FrameCost {
            triangles: self.planner.triangles(),
            draw_calls: draw_calls as u32,
            work_seconds,
        }
    }

    pub fn sprites(&self) -> usize {
        self.list
            .world
            .commands
            .iter()
            .filter(|command| matches!(command, Command::Sprite(_)))
            .count()
    }

    /// The 3D commands and the 2D quads.
    pub fn commands(&self) -> usize {
        let list = &self.list;
        list.world.commands.len()
            + list.backdrop.quads.len()
            + list.overlay.quads.len()
            + list.instruments.quads.len()
    }
}
