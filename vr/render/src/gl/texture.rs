use std::num::NonZeroU32;
use std::rc::Rc;

use glam::UVec2;
use glow::HasContext;
use vr_commands::Rgba;

use super::state::changes;
use super::{Attachment, Gl};

const MOST_ANISOTROPY: f32 = 8.0;

/// An array texture, or a multisampled one.
pub struct Texture {
    gl: Rc<Gl>,
    name: glow::Texture,
    pub size: UVec2,
    layers: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    Colour = glow::RGBA8,
    /// What a swapchain has. The renderer never lets GL convert.
    SrgbColour = glow::SRGB8_ALPHA8,
    Depth = glow::DEPTH_COMPONENT32F,
}

impl Texture {
    /// `levels` is cut to what the size allows.
    pub fn array(gl: &Rc<Gl>, format: Format, size: UVec2, layers: u32, levels: u32) -> Self {
        let texture = Self::named(gl, size, layers);
        let [width, height] = texture.size.as_ivec2().into();
        let levels = levels.min(texture.size.max_element().ilog2() + 1);
        texture.bind();
        // SAFETY: the context is current, and the texture is bound.
        unsafe {
            gl.call().tex_storage_3d(
                glow::TEXTURE_2D_ARRAY,
                levels as i32,
                format as u32,
                width,
                height,
                layers as i32,
            );
        }
        texture
    }

    /// A plain 2D texture, with as many samples as asked for. It can be drawn into but not sampled.
    pub fn flat(gl: &Rc<Gl>, format: Format, size: UVec2, samples: u32) -> Self {
        let texture = Self::named(gl, size, 0);
        let [width, height] = texture.size.as_ivec2().into();
        // SAFETY: the context is current.
        unsafe {
            if samples > 0 {
                let kind = glow::TEXTURE_2D_MULTISAMPLE;
                gl.call().bind_texture(kind, Some(texture.name));
                gl.call().tex_storage_2d_multisample(
                    kind,
                    samples as i32,
                    format as u32,
                    width,
                    height,
                    true,
                );
            } else {
                gl.call().bind_texture(glow::TEXTURE_2D, Some(texture.name));
                gl.call().tex_storage_2d(glow::TEXTURE_2D, 1, format as u32, width, height);
            }
        }
        texture
    }

    fn named(gl: &Rc<Gl>, size: UVec2, layers: u32) -> Self {
        // SAFETY: the context is current.
        let name = gl.made(unsafe { gl.call().create_texture() });
        Self { gl: gl.clone(), name, size: size.max(UVec2::ONE), layers }
    }

    /// Fills the top left `size` of whole layers of a mip level, from `first_layer` on.
    pub fn upload(&self, level: u32, first_layer: u32, size: UVec2, texels: &[Rgba]) {
        let Some(layers) = texels.len().checked_div(size.element_product() as usize) else {
            return;
        };
        let bytes: &[u8] = bytemuck::cast_slice(texels);
        self.bind();
        self.gl.count(|counts| counts.upload_bytes += bytes.len() as u64);
        let [width, height] = size.as_ivec2().into();
        let data = glow::PixelUnpackData::Slice(Some(bytes));
        let kind = glow::TEXTURE_2D_ARRAY;
        let first_layer = first_layer as i32;
        // SAFETY: the context is current, and the slice holds `layers` tightly packed layers.
        unsafe {
            let gl = self.gl.call();
            gl.tex_sub_image_3d(
                kind,
                level as i32,
                0,
                0,
                first_layer,
                width,
                height,
                layers as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                data,
            );
        }
    }

    pub fn make_mipmaps(&self) {
        self.bind();
        // SAFETY: the context is current, and the texture is bound.
        unsafe { self.gl.call().generate_mipmap(glow::TEXTURE_2D_ARRAY) }
    }

    /// Binds an array texture to unit 0.
    pub fn bind(&self) {
        if changes(&self.gl.known.texture, self.raw_name()) {
            // SAFETY: the context is current.
            unsafe { self.gl.call().bind_texture(glow::TEXTURE_2D_ARRAY, Some(self.name)) }
        }
    }

    /// Binds an array texture, and a sampler for it, to a further unit.
    pub fn bind_to(&self, unit: u32, sampler: &Sampler) {
        // SAFETY: the context is current; unit 0 is the active one again afterwards, as everything else assumes.
        unsafe {
            self.gl.call().active_texture(glow::TEXTURE0 + unit);
            self.gl.call().bind_texture(glow::TEXTURE_2D_ARRAY, Some(self.name));
            self.gl.call().bind_sampler(unit, Some(sampler.name));
            self.gl.call().active_texture(glow::TEXTURE0);
        }
    }

    pub fn raw_name(&self) -> u32 {
        self.name.0.get()
    }

    /// One layer of an array, or the whole of a flat texture.
    pub fn attachment(&self, layer: u32) -> Attachment {
        match self.layers {
            0 => Attachment::Flat(self.raw_name()),
            _ => Attachment::Layer(self.raw_name(), layer),
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gl.forget_framebuffers_of(self.raw_name());
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_texture(self.name) }
    }
}

pub(super) fn texture_named(name: u32) -> Option<glow::Texture> {
    NonZeroU32::new(name).map(glow::NativeTexture)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    /// Trilinear and anisotropic.
    Smooth,
}

pub struct Sampler {
    gl: Rc<Gl>,
    name: glow::Sampler,
}

impl Sampler {
    pub fn new(gl: &Rc<Gl>, filter: Filter) -> Self {
        let (shrinking, growing) = match filter {
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Smooth => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, shrinking),
            (glow::TEXTURE_MAG_FILTER, growing),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ];
        // SAFETY: the context is current, and the parameters are valid.
        unsafe {
            let name = gl.made(gl.call().create_sampler());
            for (parameter, value) in parameters {
                gl.call().sampler_parameter_i32(name, parameter, value as i32);
            }
            if filter == Filter::Smooth && gl.capabilities.anisotropy {
                let most = gl
                    .call()
                    .get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY)
                    .min(MOST_ANISOTROPY);
                gl.call().sampler_parameter_f32(name, glow::TEXTURE_MAX_ANISOTROPY, most);
            }
            Self { gl: gl.clone(), name }
        }
    }

    /// Filters unit 0.
    pub fn bind(&self) {
        if changes(&self.gl.known.sampler, self.name) {
            // SAFETY: the context is current.
            unsafe { self.gl.call().bind_sampler(0, Some(self.name)) }
        }
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_sampler(self.name) }
    }
}
