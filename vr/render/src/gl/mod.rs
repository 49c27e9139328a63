//! A safe layer over the part of OpenGL 4.3 that the renderer uses. All of the crate's `unsafe` is in this folder.
//!
//! Every block rests on [`Gl::load`]'s promise that the context is current, and says what else it needs.
#![allow(unsafe_code)]

mod buffer;
mod capabilities;
mod framebuffer;
mod program;
mod readback;
mod state;
mod texture;
mod timer;

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use glow::HasContext;

use crate::Error;
pub(crate) use buffer::{MeshBuffers, StaticBuffer, StreamBuffer};
pub use capabilities::Capabilities;
pub(crate) use framebuffer::{Attachment, Target};
pub(crate) use program::Program;
pub use readback::Readback;
pub(crate) use state::{Depth, State};
pub(crate) use texture::{Filter, Format, Sampler, Texture};
pub(crate) use timer::Timer;
pub use timer::{GpuTimes, Phase};

/// A GL context, with what is known of its state.
pub struct Gl {
    context: glow::Context,
    extras: Extras,
    renderer: String,
    capabilities: Capabilities,
    counts: Cell<Counts>,
    known: state::Known,
    framebuffers: RefCell<Vec<(Target, glow::Framebuffer)>>,
}

/// Work given to GL, and objects held in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub calls: u64,
    pub draw_calls: u64,
    /// The ranges of triangles that the draw calls were made of: one multi-draw has many.
    pub draw_ranges: u64,
    pub upload_bytes: u64,
    pub live_objects: u64,
}

impl Counts {
    /// The work done after `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            calls: self.calls - earlier.calls,
            draw_calls: self.draw_calls - earlier.draw_calls,
            draw_ranges: self.draw_ranges - earlier.draw_ranges,
            upload_bytes: self.upload_bytes - earlier.upload_bytes,
            live_objects: self.live_objects,
        }
    }
}

/// The entry points that glow lacks.
struct Extras {
    clip_control: unsafe extern "system" fn(u32, u32),
    multi_draw_elements_indirect: unsafe extern "system" fn(u32, u32, *const c_void, i32, i32),
    attach_views: Option<unsafe extern "system" fn(u32, u32, u32, i32, i32, i32)>,
    attach_multisampled_views: Option<unsafe extern "system" fn(u32, u32, u32, i32, i32, i32, i32)>,
}

impl Gl {
    /// `adjust` has the last word on what the renderer may do.
    ///
    /// # Safety
    /// `address_of` must give the entry points of a context that is current on this thread whenever the result, or
    /// anything made from it, is used or dropped.
    pub unsafe fn load(
        mut address_of: impl FnMut(&str) -> *const c_void,
        adjust: impl FnOnce(&mut Capabilities),
    ) -> Result<Rc<Self>, Error> {
        // SAFETY: the caller's promise.
        let mut context = unsafe { glow::Context::from_loader_function(&mut address_of) };
        // SAFETY: the context is current.
        let renderer = unsafe { context.get_parameter_string(glow::RENDERER) };
        let lacks = |feature| Error::Unsupported { renderer: renderer.clone(), feature };
        if (context.version().major, context.version().minor) < (4, 3) {
            return Err(lacks("OpenGL 4.3"));
        }
        // An entry point may resolve although its extension is missing, so the list decides.
        let mut entry = |extension: &str, name: &str| {
            let listed = extension.is_empty() || context.supported_extensions().contains(extension);
            if listed { address_of(name) } else { std::ptr::null() }
        };
        // SAFETY: each field's type is its function's signature in the GL registry.
        let extras = unsafe {
            Extras {
                clip_control: function(entry("GL_ARB_clip_control", "glClipControl"))
                    .ok_or_else(|| lacks("GL_ARB_clip_control"))?,
                multi_draw_elements_indirect: function(entry("", "glMultiDrawElementsIndirect"))
                    .ok_or_else(|| lacks("glMultiDrawElementsIndirect"))?,
                attach_views: function(entry(
                    "GL_OVR_multiview2",
                    "glFramebufferTextureMultiviewOVR",
                )),
                attach_multisampled_views: function(entry(
                    "GL_OVR_multiview_multisampled_render_to_texture",
                    "glFramebufferTextureMultisampleMultiviewOVR",
                )),
            }
        };
        // SAFETY: the context is current, and it owns the callback for as long as it can call it.
        unsafe {
            context.debug_message_callback(|_, kind, _, _, message| {
                if kind == glow::DEBUG_TYPE_ERROR {
                    log::error!("[vr] GL error: {message}");
                }
            });
            context.enable(glow::DEBUG_OUTPUT);
            context.debug_message_control(
                glow::DONT_CARE,
                glow::DONT_CARE,
                glow::DONT_CARE,
                &[],
                false,
            );
            context.debug_message_control(
                glow::DONT_CARE,
                glow::DEBUG_TYPE_ERROR,
                glow::DONT_CARE,
                &[],
                true,
            );
        }
        let mut capabilities = Capabilities::of(&context, &renderer);
        adjust(&mut capabilities);
        Ok(Rc::new(Self {
            context,
            extras,
            renderer,
            capabilities,
            counts: Cell::default(),
            known: state::Known::default(),
            framebuffers: RefCell::new(Vec::with_capacity(64)),
        }))
    }

    /// The driver's name for itself and its GPU.
    pub fn renderer(&self) -> &str {
        &self.renderer
    }

    /// For the log.
    pub fn version(&self) -> String {
        let version = self.context.version();
        format!("OpenGL {}.{} {}", version.major, version.minor, version.vendor_info)
    }

    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// The totals since loading.
    pub fn counts(&self) -> Counts {
        self.counts.get()
    }

    /// Waits for the GPU. Only for measuring, and for shutting down.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.call().finish() }
    }

    /// Sends what has been queued to the GPU, as presenting a frame would.
    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.call().flush() }
    }

    /// The context, for one counted call.
    fn call(&self) -> &glow::Context {
        self.count(|counts| counts.calls += 1);
        &self.context
    }

    fn count(&self, change: impl FnOnce(&mut Counts)) {
        let mut counts = self.counts.get();
        change(&mut counts);
        self.counts.set(counts);
    }

    /// Counts a new object. Making a name fails only when no context is current.
    fn made<T>(&self, object: Result<T, String>) -> T {
        self.count(|counts| counts.live_objects += 1);
        object.expect("the GL context is current")
    }

    /// The context, for deleting an object. Its name may come back, so nothing is known to be bound any more.
    fn deleting(&self) -> &glow::Context {
        self.count(|counts| counts.live_objects -= 1);
        self.known.forget_bindings();
        self.call()
    }
}

/// # Safety
/// `F` must be the function pointer type of what `address` points to, if anything.
unsafe fn function<F: Copy>(address: *const c_void) -> Option<F> {
    // SAFETY: the caller's promise; function pointers have the size of an address.
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}
