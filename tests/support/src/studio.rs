use glam::UVec2;
use vr_commands::{CommandList, Library};
use vr_render::{
    Capabilities, EyeSetup, FlatLook, Method, Planner, Prepared, Renderer, Request, SimulatedImage,
    Upload,
};
use vr_stage::{EyeImages, EyeLayout, Rig, SwapchainId};

use super::Picture;

/// Replays command lists without a window. A thread can have one.
pub struct Studio {
    pub renderer: Renderer,
    pub planner: Planner,
    pub look: FlatLook,
}

impl Default for Studio {
    fn default() -> Self {
        Self::new()
    }
}

impl Studio {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// `adjust` makes the renderer take another driver's branches.
    pub fn with(adjust: impl FnOnce(&mut Capabilities)) -> Self {
        let gl = vr_present::headless::open(adjust).unwrap();
        Self {
            renderer: Renderer::new(&gl).unwrap(),
            planner: Planner::default(),
            look: FlatLook::Smooth,
        }
    }

    pub fn set_library(&mut self, library: &Library) {
        let prepared = Prepared::new(library).unwrap();
        self.planner.set_library(&prepared);
        self.renderer.set_library(Upload::new(prepared));
    }

    pub fn flat(&mut self, list: &CommandList, size: UVec2) -> Picture {
        self.begin(list, Request::Flat { size });
        self.renderer.read_screen(size, None).wait().into()
    }

    /// Both eyes, in a single pass without multisampling.
    pub fn eyes(&mut self, list: &CommandList, rig: &Rig, width: u32) -> [Picture; 2] {
        let images = EyeImages::side_by_side(UVec2::splat(width));
        self.eyes_by(list, rig, EyeSetup { images, method: Method::SinglePass, samples: 0 })
    }

    pub fn eyes_by(&mut self, list: &CommandList, rig: &Rig, setup: EyeSetup) -> [Picture; 2] {
        self.renderer.configure_eyes(setup).unwrap();
        self.begin(list, Request::Stereo { rig, method: setup.method });
        let count = if setup.images.layout == EyeLayout::Separate { 2 } else { 1 };
        for &sheet in &[SwapchainId::Eyes, SwapchainId::RightEye][..count] {
            let simulated = SimulatedImage::for_eyes(self.renderer.gl(), setup.images);
            self.renderer.draw_eyes(
                &self.planner,
                sheet,
                simulated.image(),
                Some(setup.images.size),
            );
        }
        [0, 1].map(|side| self.renderer.read_eye(side).wait().into())
    }

    pub fn begin(&mut self, list: &CommandList, request: Request) {
        self.planner.plan(list, request);
        self.renderer.begin(&self.planner, list, self.look, false);
    }
}
