//! The game's GL context, as a runtime uses and abuses it. Direct state access leaves the game's bindings alone.

use std::ffi::c_void;
use std::sync::LazyLock;

use openxr::sys;

use crate::format;

static LIBRARY: LazyLock<libloading::Library> =
    // SAFETY: the game has loaded it already.
    LazyLock::new(|| unsafe { libloading::Library::new("libGL.so.1") }.unwrap());

macro_rules! gl {
    ($name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
        // SAFETY: the signature is GL's, and each pointer has the room that the call is told of.
        unsafe { LIBRARY.get::<Function>(stringify!($name)).unwrap()($($argument),*) }
    }};
}

const TEXTURE_2D: u32 = 0x0DE1;
const TEXTURE_2D_ARRAY: u32 = 0x8C1A;
const RGBA_BYTES: (u32, u32) = (0x1908, 0x1401);
const DEPTH_FLOATS: (u32, u32) = (0x1902, 0x1406);

/// The addresses in the session's binding.
#[derive(Clone, Copy)]
pub struct Gl {
    display: usize,
    context: usize,
}

impl Gl {
    /// None unless the binding is complete and describes what is current.
    pub fn new(binding: &sys::GraphicsBindingOpenGLXlibKHR) -> Option<Gl> {
        let gl = Gl { display: binding.x_display as usize, context: binding.glx_context as usize };
        let is_right = gl.context != 0
            && gl.is_current()
            && gl.display == gl!(glXGetCurrentDisplay() -> usize)
            && binding.glx_drawable as usize == gl!(glXGetCurrentDrawable() -> usize)
            && !binding.glx_fb_config.is_null();
        is_right.then_some(gl)
    }

    pub fn is_current(self) -> bool {
        gl!(glXGetCurrentContext() -> usize) == self.context
    }

    pub fn take_error(self) -> u32 {
        gl!(glGetError() -> u32)
    }

    /// Leaves an error in the game's context, and that context no longer current.
    pub fn disturb(self) {
        gl!(glEnable(0 => u32));
        gl!(glXMakeCurrent(self.display => usize, 0 => usize, 0 => usize) -> i32);
    }

    pub fn create_texture(self, info: &sys::SwapchainCreateInfo) -> u32 {
        let mut name = 0;
        let format = info.format as u32;
        let target = if info.array_size == 1 { TEXTURE_2D } else { TEXTURE_2D_ARRAY };
        gl!(glCreateTextures(target => u32, 1 => i32, &mut name => *mut u32));
        if info.array_size == 1 {
            gl!(glTextureStorage2D(name => u32, 1 => i32, format => u32, info.width => u32, info.height => u32));
        } else {
            gl!(glTextureStorage3D(name => u32, 1 => i32, format => u32, info.width => u32, info.height => u32, info.array_size => u32));
        }
        name
    }

    /// A runtime need not keep an image's pixels from one loan to the next.
    pub fn spoil(self, texture: u32, format: u32) {
        let (format, kind) = channels(format);
        // Magenta as bytes, and a depth of about 0.5 as a float.
        let texel: [u8; 4] = [0xff, 0x00, 0xff, 0x3e];
        gl!(glClearTexImage(texture => u32, 0 => i32, format => u32, kind => u32, texel.as_ptr() => *const u8));
    }

    pub fn flush(self) {
        gl!(glFlush());
    }

    pub fn delete_texture(self, name: u32) {
        gl!(glDeleteTextures(1 => i32, &name => *const u32));
    }

    pub fn read(self, texture: u32, image: &crate::Image) -> Vec<u8> {
        let (format, kind) = channels(image.format);
        let [x, y] = image.offset;
        let [width, height] = image.size;
        let mut pixels = vec![0_u8; (width * height * 4) as usize];
        gl!(glGetTextureSubImage(texture => u32, 0 => i32, x => u32, y => u32, image.array_index => u32, width => u32,
            height => u32, 1 => u32, format => u32, kind => u32, width * height * 4 => u32,
            pixels.as_mut_ptr().cast() => *mut c_void));
        pixels
    }
}

/// How the pixels of a swapchain of this format are passed.
fn channels(format: u32) -> (u32, u32) {
    let is_depth = matches!(format, format::DEPTH_COMPONENT16 | format::DEPTH_COMPONENT32F);
    if is_depth { DEPTH_FLOATS } else { RGBA_BYTES }
}
