//! Where frames are shown.

mod headset;
mod monitor;
mod none;

use std::ops::ControlFlow;

use anyhow::Result;
use vr_commands::Presentation;
use vr_render::{GpuTimes, Renderer};
use vr_stage::Lost;

pub use self::headset::{HeadsetDisplay, Restrictions};
pub use self::monitor::Monitor;
pub use self::none::NoDisplay;
use crate::dump::Seen;
use crate::inbox::Inbox;
use crate::perf::FallBacks;
use crate::work::FrameWork;
use crate::{Options, Requests};

/// The steps of a frame. Each takes the value that the one before it gave, so they can only come in order.
pub trait Display {
    /// A frame that has its time and its poses.
    type Begun;
    /// A frame whose list has been culled and sorted.
    type Planned;
    /// A frame whose GL calls have been made.
    type Drawn;

    /// Takes the window's events. Breaks once a better display has turned up.
    fn poll(&mut self, inbox: &mut Inbox) -> ControlFlow<()>;

    /// Waits for the next frame. A headset whose session is not running gives none.
    fn begin(
        &mut self,
        options: &Options,
        work: &mut FrameWork,
        inbox: &mut Inbox,
    ) -> Result<Option<(Self::Begun, Timing)>, Lost>;

    /// Does what the update has asked of a headset.
    fn serve(&mut self, _frame: &Self::Begun, _requests: &Requests) {}

    /// Plans the recorded list, or ends a frame that is not to be drawn.
    fn plan(
        &mut self,
        frame: Self::Begun,
        options: &Options,
        work: &mut FrameWork,
    ) -> Result<Option<Self::Planned>, Lost>;

    /// Draws the plan. A headset is given its layers at once, since nothing else is as urgent.
    fn draw(
        &mut self,
        frame: Self::Planned,
        drawing: Drawing,
        work: &mut FrameWork,
        fall_backs: &mut FallBacks,
    ) -> Result<Self::Drawn, Lost>;

    /// Gives the times of each earlier frame that the GPU has finished since the last call.
    fn take_gpu_times(&mut self, take: impl FnMut(GpuTimes));

    /// Starts reading the pictures of a frame that was drawn to be dumped. `settings` are the application's lines.
    fn read_back(&self, frame: &Self::Drawn, work: &FrameWork, settings: &str) -> Seen;

    /// Shows the frame in the window.
    fn end(&mut self, frame: Self::Drawn);

    /// Follows each turn of the loop, with the `loss` that cut it short, if any. Fails if the display is gone for good.
    fn keep_up(&mut self, loss: Option<Lost>, _options: &Options) -> Result<()> {
        loss.map_or(Ok(()), |loss| Err(loss.into()))
    }

    /// Every display has one but [`NoDisplay`].
    fn renderer(&mut self) -> Option<&mut Renderer>;

    /// For the `[vr-perf]` lines.
    fn mode_name(&self) -> &'static str;
}

/// When a frame is shown, and to whom.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// How far the application is to move on: the `step`, unless that is fixed.
    pub seconds: f64,
    /// The seconds between this frame's display time and the last's.
    pub step: f64,
    /// The seconds between a headset's refreshes.
    pub period: Option<f64>,
    pub attended: bool,
    pub presentation: Presentation,
}

/// What the frame loop wants of a frame that is drawn, besides its picture.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub is_dumped: bool,
    /// The GPU's time is measured.
    pub is_timed: bool,
    /// As in [`Diagnostics`](crate::Diagnostics).
    pub is_forced_mono: bool,
}
