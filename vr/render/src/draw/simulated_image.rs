use std::rc::Rc;

use glam::UVec2;
use vr_stage::{EyeImages, EyeLayout, Image};

use crate::Readback;
use crate::gl::{Format, Gl, Texture};

/// An image like a swapchain's, for a headset that is only simulated.
pub struct SimulatedImage {
    gl: Rc<Gl>,
    colour: Texture,
    depth: Option<Texture>,
    layered: bool,
    linear: bool,
}

impl SimulatedImage {
    /// In sRGB, without depth.
    pub fn for_quad(gl: &Rc<Gl>, size: UVec2) -> Self {
        Self {
            gl: gl.clone(),
            colour: Texture::flat(gl, Format::SrgbColour, size, 0),
            depth: None,
            layered: false,
            linear: false,
        }
    }

    /// For both eyes, or for one if they are separate.
    pub fn for_eyes(gl: &Rc<Gl>, eyes: EyeImages) -> Self {
        let texture = |format| match eyes.layout {
            EyeLayout::Layered => Texture::array(gl, format, eyes.size, 2, 1),
            _ => Texture::flat(gl, format, eyes.texture_size(), 0),
        };
        Self {
            gl: gl.clone(),
            colour: texture(if eyes.linear { Format::Colour } else { Format::SrgbColour }),
            depth: eyes.depth.then(|| texture(Format::Depth)),
            layered: eyes.layout == EyeLayout::Layered,
            linear: eyes.linear,
        }
    }

    /// As a headset would give it to be drawn into.
    pub fn image(&self) -> Image {
        Image {
            texture: self.colour.raw_name(),
            depth_texture: self.depth.as_ref().map(Texture::raw_name),
            size: self.colour.size,
            layered: self.layered,
            linear: self.linear,
        }
    }

    /// What a compositor would find in it, or in its first layer.
    pub fn read(&self) -> Readback {
        Readback::of_copy(&self.gl, self.colour.attachment(0), self.colour.size)
    }
}
