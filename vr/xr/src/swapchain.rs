//! One swapchain, and the steps by which its images are acquired.

use glam::UVec2;
use openxr as xr;
use vr_stage::Lost;

use crate::During;
use crate::gl::{Gl, Reclaim};

/// Long enough for a compositor that is merely slow. A wait that fails costs the frame, and is taken up again.
const LONGEST_WAIT_NS: i64 = 250_000_000;

/// A GL texture format.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub name: &'static str,
    pub code: u32,
}

impl Format {
    pub const SRGB: Format = Format { name: "SRGB8_ALPHA8", code: 0x8C43 };
    pub const DEPTH: Format = Format { name: "DEPTH_COMPONENT32F", code: 0x8CAC };
    /// Best first. Linear light needs more than 8 bits, or dark tones band.
    pub const COLOURS: [Format; 5] = [
        Format::SRGB,
        Format { name: "RGBA16F", code: 0x881A },
        Format { name: "RGBA16", code: 0x805B },
        Format { name: "RGBA8", code: 0x8058 },
        Format { name: "RGB10_A2", code: 0x8059 },
    ];
}

pub struct Swapchain {
    pub format: Format,
    pub size: UVec2,
    textures: Vec<u32>,
    next: Next,
    gl: Gl,
    raw: xr::Swapchain<xr::OpenGL>,
    /// Dropped after `raw`.
    _reclaim: Reclaim,
}

/// How far the next image has come. A time-out leaves it where it is.
#[derive(Clone, Copy)]
enum Next {
    Unasked,
    Acquired(u32),
    Ready(u32),
}

impl Swapchain {
    pub fn new(
        session: &xr::Session<xr::OpenGL>,
        gl: Gl,
        format: Format,
        size: UVec2,
        layers: u32,
    ) -> xr::Result<Swapchain> {
        use xr::SwapchainUsageFlags as Usage;
        let attachment = if format == Format::DEPTH {
            Usage::DEPTH_STENCIL_ATTACHMENT
        } else {
            Usage::COLOR_ATTACHMENT
        };
        let info = xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags: attachment | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
            format: format.code,
            sample_count: 1,
            width: size.x,
            height: size.y,
            face_count: 1,
            array_size: layers,
            mip_count: 1,
        };
        let raw = gl.guard(|| session.create_swapchain(&info))?;
        let mut swapchain = Swapchain {
            format,
            size,
            textures: Vec::new(),
            next: Next::Unasked,
            gl,
            raw,
            _reclaim: Reclaim(gl),
        };
        swapchain.textures = swapchain.list_textures()?;
        Ok(swapchain)
    }

    /// Not the crate's two calls in a row: the first may take the context away from the second.
    #[allow(unsafe_code)]
    fn list_textures(&self) -> xr::Result<Vec<u32>> {
        const MOST_IMAGES: usize = 16;
        use xr::sys::SwapchainImageOpenGLKHR as Image;
        let mut images =
            [Image { ty: Image::TYPE, next: std::ptr::null_mut(), image: 0 }; MOST_IMAGES];
        let enumerate = self.raw.instance().fp().enumerate_swapchain_images;
        let mut count = 0;
        // SAFETY: the array has the room stated, and the type of the session's graphics API.
        crate::checked(self.gl.guard(|| unsafe {
            enumerate(self.raw.as_raw(), MOST_IMAGES as u32, &mut count, images.as_mut_ptr().cast())
        }))?;
        Ok(images.iter().take(count as usize).map(|image| image.image).collect())
    }

    /// The next image, unless the compositor does not give it up in time.
    #[allow(unsafe_code)]
    pub fn acquire(&mut self) -> Result<Option<AcquiredImage<'_>>, Lost> {
        if let Next::Unasked = self.next {
            let index = self.gl.guard(|| self.raw.acquire_image()).during("acquiring an image")?;
            let texture =
                self.textures.get(index as usize).ok_or(xr::sys::Result::ERROR_INDEX_OUT_OF_RANGE);
            self.next = Next::Acquired(*texture.during("acquiring an image")?);
        }
        if let Next::Acquired(texture) = self.next {
            use xr::sys::SwapchainImageWaitInfo as Info;
            let info = Info {
                ty: Info::TYPE,
                next: std::ptr::null(),
                timeout: xr::Duration::from_nanos(LONGEST_WAIT_NS),
            };
            // The crate's own call would hide a time-out.
            // SAFETY: the handle is live, and has an acquired image.
            let code = self.gl.guard(|| unsafe {
                (self.raw.instance().fp().wait_swapchain_image)(self.raw.as_raw(), &info)
            });
            if crate::checked(code).during("waiting for an image")?
                != xr::sys::Result::TIMEOUT_EXPIRED
            {
                self.next = Next::Ready(texture);
            }
        }
        let Next::Ready(texture) = self.next else {
            log::warn!("[vr] the runtime gave no image in time; a layer was not drawn");
            return Ok(None);
        };
        Ok(Some(AcquiredImage { texture, swapchain: self }))
    }

    /// A rectangle of the image last released.
    pub fn part(&self, left: u32, size: UVec2, layer: u32) -> xr::sys::SwapchainSubImage {
        let image_rect = xr::Rect2Di {
            offset: xr::Offset2Di { x: left as i32, y: 0 },
            extent: xr::Extent2Di { width: size.x as i32, height: size.y as i32 },
        };
        xr::sys::SwapchainSubImage {
            swapchain: self.raw.as_raw(),
            image_rect,
            image_array_index: layer,
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.gl.finish();
    }
}

/// An image that may be drawn in. If it is dropped rather than released, the same image is acquired again.
pub struct AcquiredImage<'a> {
    pub texture: u32,
    swapchain: &'a mut Swapchain,
}

impl AcquiredImage<'_> {
    #[allow(unsafe_code)]
    pub fn release(self) -> Result<(), Lost> {
        let Swapchain { raw, gl, next, .. } = self.swapchain;
        // SAFETY: the handle is live, and its image has been waited for.
        let code = gl.guard(|| unsafe {
            (raw.instance().fp().release_swapchain_image)(raw.as_raw(), std::ptr::null())
        });
        crate::checked(code).during("releasing an image")?;
        *next = Next::Unasked;
        Ok(())
    }
}
