//! 2D: the instruments, the overlay, and the HUD image that is solved from it.

use std::ops::Range;

use glam::{UVec2, Vec4};
use vr_commands::{CommandList, INSTRUMENTS_SIZE, Rect};
use vr_stage::{Image, SwapchainId};

use super::world::SOLID;
use super::{BLACK, Renderer, six_each, upside_down, whole};
use crate::Readback;
use crate::gl::{Attachment, Format, Phase, State, Target, Texture};
use crate::plan::{CanvasPlan, Plan};

const CLEAR: [f32; 4] = [0.0; 4];

impl Renderer {
    /// Whether the HUD image last drawn differs from this frame's overlay.
    pub fn hud_is_stale(&self) -> bool {
        !self.hud_is_current
    }

    /// Draws all of a HUD image, since a runtime need not keep an image's pixels from one frame to the next.
    pub fn solve_hud(&mut self, image: Image) {
        self.gl.forget_bindings();
        self.hud_is_current = true;
        self.timed(Phase::Hud, |renderer| {
            renderer.solve(Attachment::Flat(image.texture), image.linear)
        });
    }

    /// The HUD as a headset gets it, in straight alpha.
    pub fn read_hud(&self) -> Readback {
        let solved = Texture::array(&self.gl, Format::Colour, SwapchainId::UI_SIZE, 1, 1);
        self.solve(solved.attachment(0), false);
        Readback::of(&self.gl, solved)
    }

    /// Most of the image is clear, so the shader runs only round the overlay's quads.
    fn solve(&self, into: Attachment, linear: bool) {
        self.gl.draw_into(Target::colour(into));
        self.gl.scissor(None);
        self.gl.clear_colour(CLEAR);
        self.gl.viewport(whole(SwapchainId::UI_SIZE));
        self.gl.set(State::COPY);
        let solve = &self.flat_programs.solve;
        solve.bind_with(&[SwapchainId::UI_SIZE.as_vec2().extend(0.0).extend(0.0)]);
        solve.set(1, &[Vec4::splat(linear.into())]);
        self.overlay.bind();
        self.nearest.bind();
        self.no_mesh.draw_generated(six_each(&self.overlay_quads), 1);
    }

    pub(super) fn draw_overlay(&mut self, canvas: &CanvasPlan) {
        self.gl.draw_into(Target::colour(self.overlay.attachment(0)));
        self.confine_to(canvas.changed, SwapchainId::UI_SIZE);
        self.gl.clear_colour(CLEAR);
        self.draw_quads(&canvas.quads, SwapchainId::UI_SIZE);
        self.hud_is_current = false;
    }

    pub(super) fn draw_instruments(&self, plan: &Plan) {
        let inset_area = plan.inset.as_ref().map_or(Rect::default(), |(_, area)| *area);
        self.gl.draw_into(Target {
            colour: Some(self.instruments.attachment(0)),
            depth: plan.inset.is_some().then(|| self.inset_depth.attachment(0)),
        });
        self.confine_to(plan.instruments.changed.union(inset_area), INSTRUMENTS_SIZE);
        self.gl.clear_colour(BLACK);
        if plan.inset.is_some() {
            self.gl.set(SOLID);
            self.gl.clear_depth();
        }
        self.draw_quads(&plan.instruments.quads, INSTRUMENTS_SIZE);
        if let Some((world, area)) = &plan.inset {
            let area = upside_down(*area, INSTRUMENTS_SIZE);
            self.gl.viewport(area);
            self.gl.scissor(Some(area));
            if !world.covers_all {
                self.gl.clear_colour(BLACK);
            }
            self.draw_world(plan, self.one_view_pass(world, &self.smooth));
            self.gl.discard_depth();
        }
        self.instruments.make_mipmaps();
        self.gl.end_pass();
    }

    /// Limits a redraw to what `changed`. A tiled GPU would have to load the rest, so there all is drawn.
    fn confine_to(&self, changed: Rect, size: UVec2) {
        self.gl.viewport(whole(size));
        self.gl.scissor((!self.gl.capabilities().tiled).then(|| upside_down(changed, size)));
    }

    pub(super) fn draw_quads(&self, quads: &Range<u32>, size: UVec2) {
        if !quads.is_empty() {
            self.gl.set(State::OVER);
            self.flat_programs.canvas.bind_with(&[size.as_vec2().extend(0.0).extend(0.0)]);
            self.pictures.bind();
            self.no_mesh.draw_generated(six_each(quads), 1);
        }
    }

    pub(super) fn update_live_picture(&mut self, list: &CommandList) {
        let Some(live) = &list.live_picture else {
            self.live_picture = None;
            return;
        };
        let size = UVec2::new(live.bitmap.width, live.bitmap.height);
        let (shown, texture) = match self.live_picture.take() {
            Some((serial, texture)) if texture.size == size => (Some(serial), texture),
            _ => (None, Texture::array(&self.gl, Format::Colour, size, 1, 1)),
        };
        if shown != Some(live.serial) {
            texture.upload(0, 0, size, &live.bitmap.texels);
        }
        texture.bind_to(1, &self.smooth);
        self.live_picture = Some((live.serial, texture));
    }
}
