use glam::UVec2;
use vr_commands::{CommandList, Library};
use vr_replay::{
    Capabilities, EyeSetup, FlatLook, LoanableImage, Method, Painter, Planner, Prepared, Request,
    Upload,
};
use vr_stage::{EyeImages, EyeLayout, Rig, Sheet};

use super::Picture;

/// Replays command lists without a window. A thread can have one.
pub struct Studio {
    pub painter: Painter,
    pub planner: Planner,
    pub look: FlatLook,
}

impl Studio {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// `adjust` makes the renderer take another driver's branches.
    pub fn with(adjust: impl FnOnce(&mut Capabilities)) -> Self {
        let gl = wipeout_vr::headless::open(adjust).unwrap();
        Self {
            painter: Painter::new(&gl).unwrap(),
            planner: Planner::default(),
            look: FlatLook::Smooth,
        }
    }

    pub fn stock(&mut self, library: &Library) {
        let prepared = Prepared::new(library).unwrap();
        self.planner.stock(&prepared);
        self.painter.stock(Upload::new(prepared));
    }

    pub fn flat(&mut self, list: &CommandList, size: UVec2) -> Picture {
        self.begin(list, Request::Flat { size });
        self.painter.read_screen(size, None).wait().into()
    }

    /// Both eyes, in a single pass without multisampling.
    pub fn eyes(&mut self, list: &CommandList, rig: &Rig, width: u32) -> [Picture; 2] {
        let images = EyeImages::side_by_side(UVec2::splat(width));
        self.eyes_by(list, rig, EyeSetup { images, method: Method::SinglePass, samples: 0 })
    }

    pub fn eyes_by(&mut self, list: &CommandList, rig: &Rig, setup: EyeSetup) -> [Picture; 2] {
        self.painter.configure_eyes(setup).unwrap();
        self.begin(list, Request::Stereo { rig, method: setup.method });
        let count = if setup.images.layout == EyeLayout::Separate { 2 } else { 1 };
        for &sheet in &[Sheet::Eyes, Sheet::RightEye][..count] {
            let loan = LoanableImage::for_eyes(self.painter.gl(), setup.images);
            self.painter.draw_eyes(&self.planner, sheet, loan.image(), Some(setup.images.size));
        }
        [0, 1].map(|side| self.painter.read_eye(side).wait().into())
    }

    pub fn begin(&mut self, list: &CommandList, request: Request) {
        self.planner.plan(list, request);
        self.painter.begin(&self.planner, list, self.look, false);
    }
}
