//! Draws the world into a headset's eye images.

use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::UVec2;
use vr_stage::{EyeImages, EyeLayout, Image, SwapchainId};

use super::eye_route::{OwnTextures, Route};
use super::programs::WorldPrograms;
use super::world::{SOLID, WorldPass};
use super::{BLACK, Renderer, whole};
use crate::gl::{Attachment, Format, Phase, State, Target, Texture};
use crate::plan::{Output, Plan};
use crate::{Error, Method, Planner, Readback};

/// How the eyes are drawn. Only multiview goes with layered images, and a single pass needs them side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeSetup {
    pub images: EyeImages,
    pub method: Method,
    /// 0 without multisampling.
    pub samples: u32,
}

/// The shaders and textures for one way of drawing the eyes.
pub struct EyeTargets {
    setup: EyeSetup,
    programs: Rc<WorldPrograms>,
    own: OwnTextures,
    /// Those of other numbers of samples, kept where making them again would cost a frame.
    spare: Vec<(u32, OwnTextures)>,
}

impl Renderer {
    /// Makes all that drawing the eyes this way needs. On a tiled GPU, whose memory is the system's and slow to get,
    /// going back to a number of samples that these images have had costs nothing.
    pub fn configure_eyes(&mut self, setup: EyeSetup) -> Result<(), Error> {
        let programs = self.programs_for(setup.method)?;
        let is_kept = |old: &EyeTargets| {
            self.gl.capabilities().tiled
                && EyeSetup { samples: setup.samples, ..old.setup } == setup
        };
        let mut spare = Vec::new();
        if let Some(old) = self.eyes.take().filter(is_kept) {
            spare = old.spare;
            spare.push((old.setup.samples, old.own));
        }
        let own = match spare.iter().position(|(samples, _)| *samples == setup.samples) {
            Some(index) => spare.swap_remove(index).1,
            None => OwnTextures::new(&self.gl, setup),
        };
        self.eyes = Some(EyeTargets { setup, programs, own, spare });
        Ok(())
    }

    fn programs_for(&mut self, method: Method) -> Result<Rc<WorldPrograms>, Error> {
        if let Some((_, programs)) = self.eye_programs.iter().find(|(own, _)| *own == method) {
            return Ok(programs.clone());
        }
        let programs = Rc::new(WorldPrograms::new(&self.gl, method)?);
        self.eye_programs.push((method, programs.clone()));
        Ok(programs)
    }

    /// Draws the eyes that `swapchain` holds, and gives the CPU time of each pass. With `keep`, a copy of that size stays
    /// behind for the mirror and dumps.
    pub fn draw_eyes(
        &mut self,
        planner: &Planner,
        swapchain: SwapchainId,
        image: Image,
        keep: Option<UVec2>,
    ) -> [Duration; 2] {
        let mut times = [Duration::ZERO; 2];
        let Some(eyes) = self.eyes.take() else { return times };
        self.gl.forget_bindings();
        let setup = eyes.setup;
        let sides = match (setup.images.layout, swapchain) {
            (EyeLayout::Separate, SwapchainId::RightEye) => 1..2,
            (EyeLayout::Separate, _) => 0..1,
            _ => 0..2,
        };
        let route = Route { setup, own: &eyes.own, image };
        let passes = if setup.method == Method::TwoPass { sides.clone() } else { 0..1 };
        for side in passes.clone() {
            let start = Instant::now();
            self.timer.begin([Phase::LeftEye, Phase::RightEye][side]);
            if side == passes.start {
                self.begin_pass(route.drawn_into(), planner.plan.world.covers_all);
            }
            match setup.method {
                Method::TwoPass => self.gl.viewport(route.area_in_image(side)),
                Method::SinglePass => self.gl.side_by_side_viewports(setup.images.size),
                Method::Multiview => self.gl.viewport(whole(setup.images.size)),
            }
            self.draw_eye_pass(&planner.plan, &eyes, side);
            if side + 1 == passes.end {
                self.finish_image(&route);
            }
            self.timer.end();
            times[side] = start.elapsed();
        }
        if let Some(size) = keep {
            if self.kept_eyes.size != size {
                self.kept_eyes = Texture::array(&self.gl, Format::Colour, size, 2, 1);
            }
            for side in sides {
                let (picture, area) = route.finished(side);
                let kept = self.kept_eyes.attachment(side as u32);
                self.gl.overwrite(Target::colour(kept));
                // Where it can, this reads through the framebuffer that is there already.
                let drawn_into =
                    Some(route.drawn_into()).filter(|target| target.colour == Some(picture));
                self.gl.blit(
                    drawn_into.unwrap_or(Target::colour(picture)),
                    area,
                    Target::colour(kept),
                    whole(size),
                );
            }
        }
        self.eyes = Some(eyes);
        times
    }

    /// Makes the kept copy black.
    pub(super) fn forget_kept_eyes(&self) {
        self.gl.scissor(None);
        for side in 0..2 {
            self.gl.draw_into(Target::colour(self.kept_eyes.attachment(side)));
            self.gl.clear_colour(BLACK);
        }
    }

    /// The copy that [`draw_eyes`](Self::draw_eyes) kept.
    pub fn read_eye(&self, side: usize) -> Readback {
        Readback::of_copy(&self.gl, self.kept_eyes.attachment(side as u32), self.kept_eyes.size)
    }

    fn draw_eye_pass(&self, plan: &Plan, eyes: &EyeTargets, side: usize) {
        let programs = &*eyes.programs;
        let multisampled = eyes.setup.samples > 0;
        let Some(first_view) = plan.world.first_view else { return };
        if let Some((corners, count)) = &self.mask {
            self.stream.bind_view(first_view[side]);
            corners.bind_as_storage(1);
            self.gl.set(SOLID);
            programs.mask.bind();
            self.no_mesh.draw_generated(0..*count, programs.instances);
        }
        self.draw_world(
            plan,
            WorldPass { world: &plan.world, programs, sampler: &self.smooth, side, multisampled },
        );
        if let Output::Stereo { vignette: true, .. } = plan.output {
            self.gl.set(State::OVER);
            programs.vignette.bind();
            self.no_mesh.draw_generated(0..3, programs.instances);
        }
    }

    /// Draws one pixel, for two reasons that are both Zink's. After a pass that drops its attachments it drops those of each clear
    /// and blit too, the runtime's included, until a pass with a draw stores them again. And if a world's texture is
    /// still bound when a submission ends, binding it again can split the next frame's pass, and lose the first part.
    fn leave_eye_pass(&self) {
        if self.gl.capabilities().tiled {
            self.begin_pass(self.one_pixel.target(), false);
            self.copy(&self.pictures, 0, whole(UVec2::ONE), false);
            self.gl.end_pass();
        }
    }

    /// Takes the picture from where it was drawn to the headset's image.
    fn finish_image(&self, route: &Route) {
        let Route { setup, own, image } = *route;
        if own.multisampled.is_some() {
            let resolved = Target {
                colour: Some(route.finished(0).0),
                depth: image.depth_texture.map(Attachment::Flat),
            };
            self.gl.resolve(route.drawn_into(), resolved, whole(image.size));
        } else if image.depth_texture.is_none() {
            self.gl.discard_depth();
        }
        self.leave_eye_pass();
        let Some(staging) = &own.staging else { return };
        if setup.method != Method::Multiview {
            self.gl.overwrite(Target::colour(route.in_image(0)));
            return self.copy(staging, 0, whole(image.size), image.linear);
        }
        for side in 0..2 {
            if side == 0 || image.layered {
                self.gl.overwrite(Target::colour(route.in_image(side)));
            }
            self.copy(staging, side as u32, route.area_in_image(side), image.linear);
        }
    }
}
