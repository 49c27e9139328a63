//! Draws the world into a headset's eye images.

use std::time::{Duration, Instant};

use glam::{IVec2, UVec2};
use vr_commands::Rect;
use vr_stage::{EyeImages, EyeLayout, Image, Sheet};

use super::programs::{VIEWPORT_EXTENSION, WorldPrograms};
use super::world::{SOLID, WorldPass};
use super::{Painter, whole};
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

pub struct EyeTargets {
    setup: EyeSetup,
    programs: WorldPrograms,
    /// Made when the first image shows what they must suit.
    own: Option<OwnTextures>,
}

/// What stands between the drawing and the headset's image.
struct OwnTextures {
    depth: Option<Texture>,
    multisampled: Option<Texture>,
    /// For a picture that has to be copied out: into linear light, or from layers to halves.
    staging: Option<Texture>,
}

impl Painter {
    /// Why the driver cannot draw the eyes this way, if it cannot.
    pub fn obstacle(&self, method: Method, samples: u32) -> Option<&'static str> {
        match method {
            _ if samples > self.gl.most_samples() => Some("the driver has too few samples"),
            Method::SinglePass if !self.gl.has(VIEWPORT_EXTENSION) => {
                Some("the driver lacks GL_ARB_shader_viewport_layer_array")
            }
            Method::Multiview if !self.gl.has_multiview(false) => {
                Some("the driver lacks GL_OVR_multiview2")
            }
            Method::Multiview if !self.gl.has_multiview(samples > 0) => {
                Some("the driver cannot multisample multiview")
            }
            _ => None,
        }
    }

    pub fn configure_eyes(&mut self, setup: EyeSetup) -> Result<(), Error> {
        self.forget_images();
        let suits = |old: &EyeTargets| {
            old.setup.method == setup.method && (old.setup.samples > 0) == (setup.samples > 0)
        };
        let programs = match self.eyes.take().filter(suits) {
            Some(old) => old.programs,
            None => WorldPrograms::new(&self.gl, setup.method, setup.samples > 0)?,
        };
        self.eyes = Some(EyeTargets { setup, programs, own: None });
        Ok(())
    }

    /// Draws the eyes that `sheet` holds, and gives the CPU time of each pass. With `keep`, a copy of that size stays
    /// behind for the mirror and dumps.
    pub fn draw_eyes(
        &mut self,
        planner: &Planner,
        sheet: Sheet,
        image: Image,
        keep: Option<UVec2>,
    ) -> [Duration; 2] {
        let mut times = [Duration::ZERO; 2];
        let Some(mut eyes) = self.eyes.take() else { return times };
        self.gl.forget_bindings();
        let setup = eyes.setup;
        let own = eyes.own.get_or_insert_with(|| self.own_textures(setup, image));
        let sides = match (setup.images.layout, sheet) {
            (EyeLayout::Separate, Sheet::RightEye) => 1..2,
            (EyeLayout::Separate, _) => 0..1,
            _ => 0..2,
        };
        let route = Route { setup, own, image };
        let passes = if setup.method == Method::TwoPass { sides.clone() } else { 0..1 };
        for side in passes.clone() {
            let start = Instant::now();
            self.timer.begin([Phase::LeftEye, Phase::RightEye][side]);
            if side == passes.start {
                self.gl.draw_into(route.drawn_into());
                self.gl.scissor(None);
                self.clear_for(&planner.plan.world);
            }
            match setup.method {
                Method::TwoPass => self.gl.viewport(route.area_in_image(side)),
                Method::SinglePass => self.gl.side_by_side_viewports(setup.images.size),
                Method::Multiview => self.gl.viewport(whole(setup.images.size)),
            }
            self.draw_eye_pass(&planner.plan, &eyes.programs, side);
            if side + 1 == passes.end {
                self.deliver(&route);
            }
            self.timer.end();
            times[side] = start.elapsed();
        }
        if let Some(size) = keep {
            if self.kept_eyes.size != size {
                self.kept_eyes = Texture::array(&self.gl, Format::Colour, size, 2, 1);
            }
            for side in sides {
                let ((picture, area), kept) =
                    (route.finished(side), self.kept_eyes.attachment(side as u32));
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

    /// The copy that [`draw_eyes`](Self::draw_eyes) kept.
    pub fn read_eye(&self, side: usize) -> Readback {
        Readback::of_copy(&self.gl, self.kept_eyes.attachment(side as u32), self.kept_eyes.size)
    }

    fn draw_eye_pass(&self, plan: &Plan, programs: &WorldPrograms, side: usize) {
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
            WorldPass { world: &plan.world, programs, sampler: &self.smooth, side },
        );
        if let Output::Stereo { vignette: true, .. } = plan.output {
            self.gl.set(State::OVER);
            programs.vignette.bind();
            self.no_mesh.draw_generated(0..3, programs.instances);
        }
    }

    /// Takes the picture from where it was drawn to the headset's image.
    fn deliver(&self, route: &Route) {
        let Route { setup, own, image } = *route;
        if image.depth_texture.is_none() {
            self.gl.discard_depth();
        }
        if own.multisampled.is_some() {
            let resolved = Target {
                colour: Some(route.finished(0).0),
                depth: image.depth_texture.map(Attachment::Flat),
            };
            self.gl.blit(route.drawn_into(), whole(image.size), resolved, whole(image.size));
            self.gl.draw_into(route.drawn_into());
            self.gl.discard_colour();
        }
        match &own.staging {
            Some(staging) if setup.method == Method::Multiview => {
                for side in 0..2 {
                    let target = Target::colour(route.in_image(side));
                    self.copy(
                        staging,
                        side as u32,
                        target,
                        route.area_in_image(side),
                        image.linear,
                    );
                }
            }
            Some(staging) => self.copy(
                staging,
                0,
                Target::colour(route.in_image(0)),
                whole(image.size),
                image.linear,
            ),
            None => {}
        }
    }

    fn own_textures(&self, setup: EyeSetup, image: Image) -> OwnTextures {
        let gl = &self.gl;
        if setup.method == Method::Multiview {
            let layers = |format| Texture::array(gl, format, setup.images.size, 2, 1);
            let staging = (image.linear || !image.layered).then(|| layers(Format::Colour));
            return OwnTextures { depth: Some(layers(Format::Depth)), multisampled: None, staging };
        }
        let flat = |format| Texture::flat(gl, format, image.size, setup.samples);
        OwnTextures {
            depth: (setup.samples > 0 || image.depth_texture.is_none())
                .then(|| flat(Format::Depth)),
            multisampled: (setup.samples > 0)
                .then(|| flat(if image.linear { Format::Colour } else { Format::SrgbColour })),
            staging: image.linear.then(|| Texture::array(gl, Format::Colour, image.size, 1, 1)),
        }
    }

    /// Whether the driver can draw into the textures that the last [`draw_eyes`](Self::draw_eyes) used.
    pub(super) fn accepted(&self, image: Image) -> bool {
        let route = self
            .eyes
            .as_ref()
            .and_then(|eyes| Some(Route { setup: eyes.setup, own: eyes.own.as_ref()?, image }));
        route.is_some_and(|route| self.gl.accepts(route.drawn_into()))
    }
}

/// One image's way from drawing to delivery.
#[derive(Clone, Copy)]
struct Route<'a> {
    setup: EyeSetup,
    own: &'a OwnTextures,
    image: Image,
}

impl Route<'_> {
    fn drawn_into(&self) -> Target {
        let Self { setup, own, image } = *self;
        if setup.method == Method::Multiview {
            let views = |texture| Attachment::Views { texture, samples: setup.samples };
            let colour = own.staging.as_ref().map_or(image.texture, Texture::raw_name);
            return Target {
                colour: Some(views(colour)),
                depth: own.depth.as_ref().map(|depth| views(depth.raw_name())),
            };
        }
        let first = |texture: &Texture| texture.attachment(0);
        Target {
            colour: Some(own.multisampled.as_ref().map_or(self.finished(0).0, first)),
            depth: own.depth.as_ref().map(first).or(image.depth_texture.map(Attachment::Flat)),
        }
    }

    /// Where an eye's picture is, resolved but still in display values.
    fn finished(&self, side: usize) -> (Attachment, Rect) {
        match &self.own.staging {
            Some(staging) if self.setup.method == Method::Multiview => {
                (staging.attachment(side as u32), whole(staging.size))
            }
            Some(staging) => (staging.attachment(0), self.area_in_image(side)),
            None => (self.in_image(side), self.area_in_image(side)),
        }
    }

    fn in_image(&self, side: usize) -> Attachment {
        if self.image.layered {
            Attachment::Layer(self.image.texture, side as u32)
        } else {
            Attachment::Flat(self.image.texture)
        }
    }

    fn area_in_image(&self, side: usize) -> Rect {
        let size = self.setup.images.size.as_ivec2();
        let column =
            if self.setup.images.layout == EyeLayout::SideBySide { side as i32 } else { 0 };
        Rect::at(IVec2::X * size.x * column, size)
    }
}
