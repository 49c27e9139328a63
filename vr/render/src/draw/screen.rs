//! The one picture of a flat or a mono frame.

use std::ops::Range;
use std::rc::Rc;

use glam::{UVec2, Vec4};
use vr_commands::Rect;
use vr_stage::Image;

use super::{BLACK, Renderer, whole};
use crate::Readback;
use crate::gl::{Attachment, Format, Gl, Phase, Target, Texture};
use crate::plan::Plan;

/// How a flat picture's textures are filtered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlatLook {
    #[default]
    Smooth,
    /// Nearest texels, without mipmaps.
    Pixelated,
}

/// Colour and depth of one size.
pub struct Screen {
    pub colour: Texture,
    depth: Texture,
}

impl Screen {
    pub fn new(gl: &Rc<Gl>, size: UVec2) -> Self {
        let [colour, depth] =
            [Format::Colour, Format::Depth].map(|format| Texture::array(gl, format, size, 1, 1));
        Self { colour, depth }
    }

    pub fn target(&self) -> Target {
        Target::with_depth(self.colour.attachment(0), self.depth.attachment(0))
    }
}

impl Renderer {
    pub(super) fn draw_screen(
        &mut self,
        plan: &Plan,
        size: UVec2,
        canvases: [&Range<u32>; 2],
        look: FlatLook,
    ) {
        if self.screen.colour.size != size {
            self.screen = Screen::new(&self.gl, size);
        }
        let [backdrop, overlay] = canvases;
        self.begin_pass(self.screen.target(), plan.world.covers_all && backdrop.is_empty());
        self.gl.viewport(whole(size));
        self.draw_quads(backdrop, size);
        let sampler = if look == FlatLook::Smooth { &self.smooth } else { &self.nearest };
        self.draw_world(plan, self.one_view_pass(&plan.world, sampler));
        self.draw_quads(overlay, size);
        self.gl.discard_depth();
    }

    pub fn show_on_panel(&mut self, image: Image) {
        self.gl.forget_bindings();
        let target = Target::colour(Attachment::Flat(image.texture));
        self.timed(Phase::Mono, |renderer| {
            renderer.gl.overwrite(target);
            renderer.copy(&renderer.screen.colour, 0, whole(image.size), image.linear);
        });
    }

    /// Stretches the picture over the window, through a worn television if given the time in seconds.
    pub fn show_in_window(&self, window: UVec2, television: Option<f32>) {
        self.stretch(Target::WINDOW, window, television);
    }

    /// Fits the picture into the window, with black bars.
    pub fn mirror_screen(&self, window: UVec2) {
        self.gl.forget_bindings();
        let area = self.letterbox(Target::WINDOW, window, self.screen.colour.size);
        self.cover(
            area,
            &self.flat_programs.copy,
            &[Vec4::ZERO],
            &self.screen.colour,
            &self.smooth,
        );
    }

    /// The picture as [`show_in_window`](Self::show_in_window) would show it.
    pub fn read_screen(&self, window: UVec2, television: Option<f32>) -> Readback {
        let shown = Texture::array(&self.gl, Format::Colour, window, 1, 1);
        self.stretch(Target::colour(shown.attachment(0)), window, television);
        Readback::of(&self.gl, shown)
    }

    fn stretch(&self, target: Target, size: UVec2, television: Option<f32>) {
        self.gl.overwrite(target);
        let Some(seconds) = television else {
            return self.copy(&self.screen.colour, 0, whole(size), false);
        };
        let parameters = Vec4::new(seconds, size.y as f32, 0.0, 0.0);
        self.cover(
            whole(size),
            &self.flat_programs.crt,
            &[parameters],
            &self.screen.colour,
            &self.nearest,
        );
    }

    /// Clears `target` to black, and returns the largest centred area with the shape of `picture`.
    pub(super) fn letterbox(&self, target: Target, size: UVec2, picture: UVec2) -> Rect {
        self.gl.draw_into(target);
        self.gl.scissor(None);
        self.gl.clear_colour(BLACK);
        let fitted = (picture.as_vec2() * (size.as_vec2() / picture.as_vec2()).min_element())
            .round()
            .as_ivec2();
        Rect::at((size.as_ivec2() - fitted) / 2, fitted)
    }
}
