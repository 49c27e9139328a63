//! Turns a command list into one block of bytes to upload and a short list of draws, without touching GL.

mod arena;
mod canvas;
mod ranges;
mod view;
mod world;

use std::ops::Range;

use glam::UVec2;
use vr_commands::{CommandList, INSTRUMENTS_SIZE, LibraryId, Rect};
use vr_stage::{Rig, SwapchainId};

use crate::Prepared;
use crate::prepare::{Catalogue, Pass};
pub(crate) use arena::Arena;
pub(crate) use canvas::CanvasPlan;
use canvas::RetainedCanvas;
pub(crate) use ranges::{LEFT_OUT, TableRecord};
pub(crate) use view::ViewBlock;
use view::Viewer;
pub(crate) use world::PlacementRecord;
use world::WorldPlanner;

/// How a frame is to be seen.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// The whole list once, through the game's cameras, as for a window or a panel.
    Flat { size: UVec2 },
    /// The world for each eye, and the overlay apart.
    Stereo { rig: &'a Rig, method: Method },
}

/// How the two eyes are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The world is drawn once for each eye.
    TwoPass,
    /// Each draw has twice the instances, and the vertex shader picks the viewport.
    SinglePass,
    /// `GL_OVR_multiview2`, into two layers.
    Multiview,
}

impl Method {
    /// As the log, dumps and reports have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoPass => "twopass",
            Self::SinglePass => "singlepass",
            Self::Multiview => "multiview",
        }
    }

    /// How many instances draw one copy of a mesh.
    pub(crate) fn instances_per_copy(self) -> u32 {
        if self == Self::SinglePass { 2 } else { 1 }
    }
}

/// Plans each frame. The renderer must be given every plan, because canvases are only redrawn where they changed.
pub struct Planner {
    pub(crate) plan: Plan,
    catalogues: [Catalogue; 2],
    world: WorldPlanner,
    overlay: RetainedCanvas,
    instruments: RetainedCanvas,
    had_inset: bool,
    /// Every plan uses every pass, so that a driver which builds pipelines on first use builds them all.
    pub(crate) warm_up: bool,
}

/// One frame's work for the renderer.
#[derive(Default)]
pub(crate) struct Plan {
    pub arena: Arena,
    pub steps: Vec<Step>,
    pub world: WorldPlan,
    pub inset: Option<(WorldPlan, Rect)>,
    pub instruments: CanvasPlan,
    pub output: Output,
    pub triangles: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Output {
    Flat { size: UVec2, backdrop: Range<u32>, overlay: Range<u32> },
    Stereo { overlay: CanvasPlan, vignette: bool },
}

impl Default for Output {
    fn default() -> Self {
        Self::Stereo { overlay: CanvasPlan::default(), vignette: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WorldPlan {
    pub steps: Range<usize>,
    /// Where the first camera's view blocks are.
    pub first_view: Option<[usize; 2]>,
    /// A sky covers every pixel, so colour need not be cleared.
    pub covers_all: bool,
}

/// Places are byte offsets into the arena; sprites count in their own size.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// One view block for each pass of a two-pass frame; otherwise both are the same.
    View([usize; 2]),
    Meshes {
        pass: Pass,
        library_id: LibraryId,
        commands: usize,
        count: usize,
    },
    Sprites {
        records: Range<u32>,
        through_walls: bool,
    },
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            plan: Plan {
                arena: Arena::with_room(),
                steps: Vec::with_capacity(128),
                ..Plan::default()
            },
            catalogues: Default::default(),
            world: WorldPlanner::with_room(),
            overlay: RetainedCanvas::new(SwapchainId::UI_SIZE),
            instruments: RetainedCanvas::new(INSTRUMENTS_SIZE),
            had_inset: false,
            warm_up: false,
        }
    }
}

impl Planner {
    /// Plans with this library from now on. The renderer must be given the same one.
    pub fn set_library(&mut self, library: &Prepared) {
        self.catalogues[library.library_id as usize] = library.catalogue.clone();
        self.start_afresh();
    }

    /// Makes the next plan redraw its canvases whole.
    pub fn start_afresh(&mut self) {
        self.overlay.forget();
        self.instruments.forget();
    }

    /// Replaces the last plan.
    pub fn plan(&mut self, list: &CommandList, request: Request) {
        let plan = &mut self.plan;
        plan.arena.clear();
        plan.steps.clear();
        plan.triangles = 0;
        let first_value = plan.arena.push(&list.world.values).start;
        let scene =
            world::Scene { list, catalogues: &self.catalogues, first_value, warm_up: self.warm_up };
        plan.world = self.world.plan(plan, &scene, Viewer::Player(request));
        plan.inset = list
            .inset
            .map(|inset| (self.world.plan(plan, &scene, Viewer::Inset(inset)), inset.area));
        if self.had_inset && list.inset.is_none() {
            self.instruments.forget();
        }
        self.had_inset = list.inset.is_some();
        plan.instruments = self.instruments.update(&list.instruments, &mut plan.arena);
        plan.output = match request {
            Request::Flat { size } => {
                let backdrop = plan.arena.push(&list.backdrop.quads);
                Output::Flat { size, backdrop, overlay: plan.arena.push(&list.overlay.quads) }
            }
            Request::Stereo { rig, .. } => Output::Stereo {
                overlay: self.overlay.update(&list.overlay, &mut plan.arena),
                vignette: rig.vignette > 0.01 || self.warm_up,
            },
        };
    }

    /// The world's triangles that survived culling, counted once however many eyes see them.
    pub fn triangles(&self) -> u32 {
        self.plan.triangles
    }

    /// What the renderer will upload for this plan.
    pub fn upload_bytes(&self) -> usize {
        self.plan.arena.bytes().len()
    }
}
