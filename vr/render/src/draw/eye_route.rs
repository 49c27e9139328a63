//! The way of the eyes' picture, from what it is drawn into to the headset's image.

use std::rc::Rc;

use glam::IVec2;
use vr_commands::Rect;
use vr_stage::{EyeLayout, Image};

use super::world::SOLID;
use super::{BLACK, EyeSetup, whole};
use crate::Method;
use crate::gl::{Attachment, Format, Gl, Target, Texture};

/// What stands between the drawing and the headset's image.
pub struct OwnTextures {
    depth: Option<Texture>,
    pub multisampled: Option<Texture>,
    /// For a picture that has to be copied out: into linear light, or from layers to halves.
    pub staging: Option<Texture>,
}

impl OwnTextures {
    pub fn new(gl: &Rc<Gl>, EyeSetup { images, method, samples }: EyeSetup) -> Self {
        let own = if method == Method::Multiview {
            let layers = |format| Texture::array(gl, format, images.size, 2, 1);
            let is_copied = images.linear || images.layout != EyeLayout::Layered;
            Self {
                depth: Some(layers(Format::Depth)),
                multisampled: None,
                staging: is_copied.then(|| layers(Format::Colour)),
            }
        } else {
            let size = images.texture_size();
            let flat = |format| Texture::flat(gl, format, size, samples);
            let colour = if images.linear { Format::Colour } else { Format::SrgbColour };
            Self {
                depth: (samples > 0 || !images.depth).then(|| flat(Format::Depth)),
                multisampled: (samples > 0).then(|| flat(colour)),
                staging: images.linear.then(|| Texture::array(gl, Format::Colour, size, 1, 1)),
            }
        };
        if gl.capabilities().tiled {
            own.touch(gl);
        }
        own
    }

    /// The system finds a tiled GPU's memory at its first use, which must not be a frame of play. Not for other
    /// GPUs: NVIDIA's driver gives up its coarse depth test for a buffer whose first use draws nothing.
    fn touch(&self, gl: &Gl) {
        let first = |texture: &Texture| texture.attachment(0);
        let target = Target {
            colour: self.multisampled.as_ref().or(self.staging.as_ref()).map(first),
            depth: self.depth.as_ref().map(first),
        };
        if target != Target::WINDOW {
            gl.draw_into(target);
            gl.scissor(None);
            gl.set(SOLID);
            gl.clear_colour(BLACK);
            gl.clear_depth();
            gl.flush();
        }
    }
}

/// One picture's way into a headset's image.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub setup: EyeSetup,
    pub own: &'a OwnTextures,
    pub image: Image,
}

impl Route<'_> {
    /// Where the world's pass draws.
    pub fn drawn_into(&self) -> Target {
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
    pub fn finished(&self, side: usize) -> (Attachment, Rect) {
        match &self.own.staging {
            Some(staging) if self.setup.method == Method::Multiview => {
                (staging.attachment(side as u32), whole(staging.size))
            }
            Some(staging) => (staging.attachment(0), self.area_in_image(side)),
            None => (self.in_image(side), self.area_in_image(side)),
        }
    }

    /// Where an eye's picture ends up in the headset's image.
    pub fn in_image(&self, side: usize) -> Attachment {
        if self.image.layered {
            Attachment::Layer(self.image.texture, side as u32)
        } else {
            Attachment::Flat(self.image.texture)
        }
    }

    pub fn area_in_image(&self, side: usize) -> Rect {
        let size = self.setup.images.size.as_ivec2();
        let column =
            if self.setup.images.layout == EyeLayout::SideBySide { side as i32 } else { 0 };
        Rect::at(IVec2::X * size.x * column, size)
    }
}
