//! 2D: the faces, the overlay, and the HUD image that is solved from it.

use std::ops::Range;

use glam::{UVec2, Vec4};
use vr_commands::{CommandList, FACE_SHEET_SIZE, Rect};
use vr_stage::{Image, Sheet};

use super::world::WorldPass;
use super::{Painter, six_each, upside_down, whole};
use crate::Readback;
use crate::gl::{Attachment, Format, Phase, State, Target, Texture};
use crate::plan::{Plan, Repaint};

impl Painter {
    /// Whether the HUD image last painted differs from this frame's overlay.
    pub fn hud_is_stale(&self) -> bool {
        !self.hud_is_current
    }

    /// Makes the next HUD image be painted whole.
    pub fn forget_hud(&mut self) {
        self.stale_hud.clear();
        self.hud_is_current = false;
    }

    /// Brings a HUD image up to date, touching only what changed since it was last painted.
    pub fn solve_hud(&mut self, image: Image) {
        self.gl.forget_bindings();
        let known = self.stale_hud.iter().position(|(texture, _)| *texture == image.texture);
        let stale =
            known.map_or(whole(Sheet::UI_SIZE), |index| self.stale_hud.swap_remove(index).1);
        self.stale_hud.push((image.texture, Rect::default()));
        self.hud_is_current = true;
        if !stale.is_empty() {
            self.timed(Phase::Hud, |painter| {
                painter.solve(Attachment::Flat(image.texture), stale, image.linear)
            });
        }
    }

    /// The HUD as a headset gets it, in straight alpha.
    pub fn read_hud(&self) -> Readback {
        let solved = Texture::array(&self.gl, Format::Colour, Sheet::UI_SIZE, 1, 1);
        self.solve(solved.attachment(0), whole(Sheet::UI_SIZE), false);
        Readback::of(&self.gl, solved)
    }

    fn solve(&self, into: Attachment, area: Rect, linear: bool) {
        self.gl.draw_into(Target::colour(into));
        self.gl.scissor(None);
        let (area, parameters) = (upside_down(area, Sheet::UI_SIZE), Vec4::Y * f32::from(linear));
        self.cover(area, &self.flat_programs.solve, &[parameters], &self.overlay, &self.nearest);
    }

    pub(super) fn draw_overlay(&mut self, repaint: &Repaint) {
        self.repaint(&self.overlay, repaint, [0.0; 4]);
        // Colour spreads one texel beyond what was drawn.
        let changed = Rect { min: repaint.area.min - 1, max: repaint.area.max + 1 }
            .intersection(whole(Sheet::UI_SIZE));
        for (_, stale) in &mut self.stale_hud {
            *stale = stale.union(changed);
        }
        self.hud_is_current = false;
    }

    pub(super) fn draw_faces(&self, plan: &Plan) {
        if let Some(repaint) = &plan.faces {
            self.repaint(&self.faces, repaint, [0.0, 0.0, 0.0, 1.0]);
        }
        if let Some((world, area)) = &plan.inset {
            let area = upside_down(*area, FACE_SHEET_SIZE);
            self.gl.draw_into(Target::with_depth(
                self.faces.attachment(0),
                self.inset_depth.attachment(0),
            ));
            self.gl.viewport(area);
            self.gl.scissor(Some(area));
            // The rest of the sheet has to stay, so its colour is cleared and never discarded.
            self.clear_for(&Default::default());
            self.draw_world(
                plan,
                WorldPass { world, programs: &self.one_view, sampler: &self.smooth, side: 0 },
            );
            self.gl.discard_depth();
        }
        self.faces.make_mipmaps();
    }

    fn repaint(&self, sheet: &Texture, repaint: &Repaint, ground: [f32; 4]) {
        self.gl.draw_into(Target::colour(sheet.attachment(0)));
        self.gl.viewport(whole(sheet.size));
        self.gl.scissor(Some(upside_down(repaint.area, sheet.size)));
        self.gl.clear_colour(ground);
        self.draw_quads(&repaint.quads, sheet.size);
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
            texture.upload(0, size, &live.bitmap.texels);
        }
        texture.bind_to(1, &self.smooth);
        self.live_picture = Some((live.serial, texture));
    }
}
