//! Swapchains, whose images are textures in the game's own context.

use openxr::sys::{self, Handle, Result as Code};

use super::arrays::Array;
use super::gl::Gl;
use super::{Outcome, Runtime};
use crate::Image;

const IMAGES: usize = 3;

pub struct Swapchain {
    textures: [u32; IMAGES],
    format: u32,
    size: [u32; 2],
    layers: u32,
    is_static: bool,
    /// How many images have ever reached each step. They go round in order.
    acquired: usize,
    waited: usize,
    released: usize,
    released_at: i64,
}

impl Runtime {
    /// Runs a call that uses the game's GL context, as badly as the device's runtime does.
    pub(super) fn with_gl(&mut self, call: impl FnOnce(&mut Runtime, Gl) -> Outcome) -> Outcome {
        let Some(gl) = self.session.gl else { return self.known(false) };
        self.require(
            gl.is_current(),
            Code::ERROR_RUNTIME_FAILURE,
            "the session's GL context is not current",
        )?;
        if !self.world.device.disturbs_gl {
            return call(self, gl);
        }
        let error = gl.take_error();
        self.require(
            error == 0,
            Code::ERROR_RUNTIME_FAILURE,
            &format!("GL error {error:#x} was left"),
        )?;
        let outcome = call(self, gl);
        gl.disturb();
        outcome
    }

    fn swapchain(&mut self, handle: sys::Swapchain) -> Outcome<&mut Swapchain> {
        self.known(self.session.swapchains.contains_key(&handle))?;
        self.check_not_lost()?;
        Ok(self.session.swapchains.get_mut(&handle).unwrap())
    }

    pub(super) fn formats(
        &mut self,
        session: sys::Session,
        room: u32,
        count: &mut u32,
        out: Array<i64>,
    ) -> Outcome {
        self.check_session(session)?;
        out.fill(room, count, &self.world.device.formats, |place, format| {
            *place = i64::from(*format)
        })
    }

    pub(super) fn create_swapchain(
        &mut self,
        session: sys::Session,
        info: &sys::SwapchainCreateInfo,
        out: &mut sys::Swapchain,
    ) -> Outcome {
        self.check_session(session)?;
        let device = self.world.device.clone();
        let format = info.format as u32;
        let size = [info.width, info.height];
        self.require(
            device.formats.contains(&format),
            Code::ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED,
            "unlisted format",
        )?;
        self.valid(
            size.iter().all(|side| (1..=device.max_size).contains(side)),
            &format!("size {size:?}"),
        )?;
        self.valid(
            [info.mip_count, info.sample_count, info.face_count] == [1; 3],
            "mips, samples or faces",
        )?;
        self.valid(info.array_size > 0, "no layers")?;
        self.with_gl(|runtime, gl| {
            if device.broken_formats.contains(&format)
                || (info.array_size > 1 && !device.has_array_swapchains)
            {
                return Err(Code::ERROR_RUNTIME_FAILURE);
            }
            let swapchain = Swapchain {
                textures: [(); IMAGES].map(|()| gl.create_texture(info)),
                format,
                size,
                layers: info.array_size,
                is_static: info.create_flags.contains(sys::SwapchainCreateFlags::STATIC_IMAGE),
                acquired: 0,
                waited: 0,
                released: 0,
                released_at: 0,
            };
            *out = runtime.new_handle();
            runtime.session.swapchains.insert(*out, swapchain);
            Ok(())
        })
    }

    pub(super) fn destroy_swapchain(&mut self, handle: sys::Swapchain) -> Outcome {
        let Some(swapchain) = self.session.swapchains.remove(&handle) else {
            return self.known(false);
        };
        self.with_gl(|_, gl| {
            for texture in swapchain.textures {
                gl.delete_texture(texture);
            }
            Ok(())
        })
    }

    pub(super) fn images(
        &mut self,
        handle: sys::Swapchain,
        room: u32,
        count: &mut u32,
        out: Array<sys::SwapchainImageOpenGLKHR>,
    ) -> Outcome {
        let textures = self.swapchain(handle)?.textures;
        self.with_gl(|_, _| {
            out.fill(room, count, &textures, |place, texture| place.image = *texture)
        })
    }

    pub(super) fn acquire_image(
        &mut self,
        handle: sys::Swapchain,
        _: Option<&sys::SwapchainImageAcquireInfo>,
        out: &mut u32,
    ) -> Outcome {
        let chain = self.swapchain(handle)?;
        let has_free_image = if chain.is_static {
            chain.acquired == 0
        } else {
            chain.acquired - chain.released < IMAGES
        };
        self.require(has_free_image, Code::ERROR_CALL_ORDER_INVALID, "every image is acquired")?;
        self.with_gl(|runtime, _| {
            let chain = runtime.swapchain(handle)?;
            *out = (chain.acquired % IMAGES) as u32;
            chain.acquired += 1;
            Ok(())
        })
    }

    pub(super) fn wait_image(
        &mut self,
        handle: sys::Swapchain,
        info: &sys::SwapchainImageWaitInfo,
    ) -> Outcome {
        let chain = self.swapchain(handle)?;
        let is_in_order = chain.waited == chain.released && chain.waited < chain.acquired;
        self.require(
            is_in_order,
            Code::ERROR_CALL_ORDER_INVALID,
            "no image is acquired, or one is waited for already",
        )?;
        self.typed(info.ty, sys::SwapchainImageWaitInfo::TYPE)?;
        self.with_gl(|runtime, gl| {
            runtime.session.frames.image_waits += 1;
            if runtime.world.waits_that_time_out.contains(&(runtime.session.frames.image_waits - 1))
            {
                runtime
                    .valid(info.timeout != sys::Duration::INFINITE, "this wait would never end")?;
                return Err(Code::TIMEOUT_EXPIRED);
            }
            let chain = runtime.swapchain(handle)?;
            gl.spoil(chain.textures[chain.waited % IMAGES], chain.format);
            chain.waited += 1;
            Ok(())
        })
    }

    pub(super) fn release_image(
        &mut self,
        handle: sys::Swapchain,
        _: Option<&sys::SwapchainImageReleaseInfo>,
    ) -> Outcome {
        let chain = self.swapchain(handle)?;
        let is_in_order = chain.released < chain.waited;
        self.require(is_in_order, Code::ERROR_CALL_ORDER_INVALID, "no image has been waited for")?;
        self.with_gl(|runtime, gl| {
            gl.flush();
            let now = runtime.display_time;
            let chain = runtime.swapchain(handle)?;
            chain.released += 1;
            chain.released_at = now;
            Ok(())
        })
    }

    /// Checks and records the image that a layer names.
    pub(super) fn shown_image(&mut self, part: &sys::SwapchainSubImage, gl: Gl) -> Outcome<Image> {
        let now = self.display_time;
        let sys::Rect2Di { offset, extent } = part.image_rect;
        let chain = self.swapchain(part.swapchain)?;
        let fits = |start: i32, length: i32, side: u32| {
            start >= 0 && length > 0 && start + length <= side as i32
        };
        let is_inside = fits(offset.x, extent.width, chain.size[0])
            && fits(offset.y, extent.height, chain.size[1]);
        let has_layer = part.image_array_index < chain.layers;
        let texture = chain.released.checked_sub(1).map(|last| chain.textures[last % IMAGES]);
        let mut image = Image {
            swapchain: part.swapchain.into_raw(),
            format: chain.format,
            array_index: part.image_array_index,
            offset: [offset.x as u32, offset.y as u32],
            size: [extent.width as u32, extent.height as u32],
            is_fresh: chain.released_at == now,
            pixels: None,
        };
        self.require(
            is_inside,
            Code::ERROR_SWAPCHAIN_RECT_INVALID,
            "the rectangle leaves the image",
        )?;
        self.valid(has_layer, "no such array layer")?;
        let Some(texture) = texture else {
            return self.forbid(Code::ERROR_LAYER_INVALID, "no image was ever released");
        };
        if self.world.captures {
            let number: sys::Swapchain = self.new_handle();
            let path = self.folder.join(format!("{}.pixels", number.into_raw()));
            std::fs::write(&path, gl.read(texture, &image)).unwrap();
            image.pixels = Some(path);
        }
        Ok(image)
    }
}
