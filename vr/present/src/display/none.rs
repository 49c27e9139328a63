//! A simulated headset whose frames stop before their first GL call, for counting instructions.

use std::convert::Infallible;
use std::ops::ControlFlow;

use vr_render::{GpuTimes, Method, Renderer};
use vr_stage::{Frame, Lost};

use super::{Display, Drawing, Timing};
use crate::dump::Seen;
use crate::headset::{SimulatedHeadset, TrackedStage};
use crate::inbox::Inbox;
use crate::perf::FallBacks;
use crate::work::FrameWork;
use crate::{Options, Requests};

/// Plans a simulated headset's frames and draws nothing, for counting instructions.
pub struct NoDisplay {
    headset: SimulatedHeadset,
    stage: TrackedStage,
}

impl NoDisplay {
    /// What its frames are planned for.
    pub const METHOD: Method = Method::SinglePass;

    pub fn new(headset: SimulatedHeadset, options: &Options) -> Self {
        Self { headset, stage: TrackedStage::new(options, None) }
    }
}

impl Display for NoDisplay {
    type Begun = Frame;
    type Planned = Infallible;
    type Drawn = Infallible;

    fn poll(&mut self, _: &mut Inbox) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn begin(
        &mut self,
        options: &Options,
        _: &mut FrameWork,
        inbox: &mut Inbox,
    ) -> Result<Option<(Frame, Timing)>, Lost> {
        let frame = self.headset.next_frame();
        Ok(Some((frame, self.stage.track(&frame, options, &mut inbox.events))))
    }

    fn serve(&mut self, _: &Frame, requests: &Requests) {
        self.stage.serve(requests);
    }

    fn plan(
        &mut self,
        frame: Frame,
        _: &Options,
        work: &mut FrameWork,
    ) -> Result<Option<Infallible>, Lost> {
        self.stage.settle(&work.list);
        if frame.should_render {
            self.stage.plan(work, Self::METHOD, false);
        }
        Ok(None)
    }

    fn draw(
        &mut self,
        frame: Infallible,
        _: Drawing,
        _: &mut FrameWork,
        _: &mut FallBacks,
    ) -> Result<Infallible, Lost> {
        match frame {}
    }

    fn take_gpu_times(&mut self, _: impl FnMut(GpuTimes)) {}

    fn read_back(&self, frame: &Infallible, _: &FrameWork, _: &str) -> Seen {
        match *frame {}
    }

    fn end(&mut self, frame: Infallible) {
        match frame {}
    }

    fn renderer(&mut self) -> Option<&mut Renderer> {
        None
    }

    fn mode_name(&self) -> &'static str {
        Self::METHOD.name()
    }
}
