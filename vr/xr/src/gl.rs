//! The program's GLX context, and protecting it from the runtime.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_ulong, c_void};

use openxr as xr;
use vr_stage::Lost;

type Pointer = *mut c_void;

const GLX_SCREEN: c_int = 0x800C;
const GLX_FBCONFIG_ID: c_int = 0x8013;
const GL_DEBUG_OUTPUT: u32 = 0x92E0;
const GL_MAJOR_VERSION: u32 = 0x821B;
const GL_MINOR_VERSION: u32 = 0x821C;
/// GL has no more error flags than this. A lost context would report one for ever.
const MOST_ERRORS: usize = 8;

/// The context that was current when the session began.
#[derive(Clone, Copy)]
pub struct Gl {
    display: Pointer,
    drawable: c_ulong,
    context: Pointer,
    current_context: unsafe extern "C" fn() -> Pointer,
    current_drawable: unsafe extern "C" fn() -> c_ulong,
    make_current: unsafe extern "C" fn(Pointer, c_ulong, Pointer) -> c_int,
    get_error: unsafe extern "C" fn() -> u32,
    finish: unsafe extern "C" fn(),
    /// `glDisable` and `glEnable`, if the program has GL report its errors. The runtime's are not the program's.
    debug_switches: Option<[unsafe extern "C" fn(u32); 2]>,
}

/// What a session is made from.
pub struct Binding {
    pub gl: Gl,
    pub version: xr::Version,
    pub info: xr::opengl::SessionCreateInfo,
}

impl Binding {
    /// Describes the current context, which must outlive the session.
    pub fn current() -> Result<Binding, Lost> {
        // SAFETY: this is GL's library, whose functions have the signatures below.
        let found = unsafe { Binding::find() };
        found.map_err(|error| Lost(format!("GLX cannot be loaded ({error}); install libgl1")))?.ok_or_else(|| {
            Lost("OpenXR needs a GLX context; run under X11 or XWayland, with SDL_VIDEODRIVER=x11".into())
        })
    }

    unsafe fn find() -> Result<Option<Binding>, libloading::Error> {
        // SAFETY: as the caller says, and every call is given the current display and context.
        unsafe {
            // The addresses taken from it must stay good, so it is never closed.
            let library = std::mem::ManuallyDrop::new(libloading::Library::new("libGL.so.1")?);
            let current_display: unsafe extern "C" fn() -> Pointer =
                *library.get("glXGetCurrentDisplay")?;
            let current_context: unsafe extern "C" fn() -> Pointer =
                *library.get("glXGetCurrentContext")?;
            let current_drawable: unsafe extern "C" fn() -> c_ulong =
                *library.get("glXGetCurrentDrawable")?;
            let query: unsafe extern "C" fn(Pointer, Pointer, c_int, &mut c_int) -> c_int =
                *library.get("glXQueryContext")?;
            let choose: unsafe extern "C" fn(
                Pointer,
                c_int,
                &[c_int; 3],
                &mut c_int,
            ) -> *mut Pointer = *library.get("glXChooseFBConfig")?;
            let free: unsafe extern "C" fn(*mut Pointer) -> c_int = *library.get("XFree")?;
            let get_integer: unsafe extern "C" fn(u32, &mut c_int) =
                *library.get("glGetIntegerv")?;

            let (display, drawable, context) =
                (current_display(), current_drawable(), current_context());
            if context.is_null() {
                return Ok(None);
            }
            let (mut screen, mut config_id, mut count, mut major, mut minor) = (0, 0, 0, 0, 0);
            query(display, context, GLX_SCREEN, &mut screen);
            query(display, context, GLX_FBCONFIG_ID, &mut config_id);
            let configs = choose(display, screen, &[GLX_FBCONFIG_ID, config_id, 0], &mut count);
            let Some(&config) = configs.as_ref().filter(|_| count > 0) else { return Ok(None) };
            free(configs);
            get_integer(GL_MAJOR_VERSION, &mut major);
            get_integer(GL_MINOR_VERSION, &mut minor);

            let (make_current, get_error, finish) = (
                *library.get("glXMakeCurrent")?,
                *library.get("glGetError")?,
                *library.get("glFinish")?,
            );
            let is_enabled: unsafe extern "C" fn(u32) -> u8 = *library.get("glIsEnabled")?;
            let switches = [*library.get("glDisable")?, *library.get("glEnable")?];
            let debug_switches = (is_enabled(GL_DEBUG_OUTPUT) != 0).then_some(switches);
            Ok(Some(Binding {
                gl: Gl {
                    display,
                    drawable,
                    context,
                    current_context,
                    current_drawable,
                    make_current,
                    get_error,
                    finish,
                    debug_switches,
                },
                version: xr::Version::new(major as u16, minor as u16, 0),
                info: xr::opengl::SessionCreateInfo::Xlib {
                    x_display: display.cast(),
                    visualid: 0,
                    glx_fb_config: config,
                    glx_drawable: drawable,
                    glx_context: context,
                },
            }))
        }
    }
}

impl Gl {
    /// Makes an OpenXR call that may use GL. SteamVR fails on an error that it finds, leaves one of its own, and
    /// changes the current context.
    pub fn lend<T>(self, call: impl FnOnce() -> T) -> T {
        self.hand_over();
        let _reclaim = Reclaim(self);
        call()
    }

    /// Waits until nothing uses the runtime's images, as it requires before they are destroyed.
    pub fn finish(self) {
        // SAFETY: the context is current.
        unsafe { (self.finish)() };
        self.hand_over();
    }

    fn hand_over(self) {
        if let Some([disable, _]) = self.debug_switches {
            // SAFETY: the context is current.
            unsafe { disable(GL_DEBUG_OUTPUT) };
        }
        self.errors().for_each(|error| log::warn!("[vr] GL error {error:#06x} while drawing"));
    }

    fn errors(self) -> impl Iterator<Item = u32> {
        // SAFETY: the context is current.
        std::iter::repeat_with(move || unsafe { (self.get_error)() })
            .take(MOST_ERRORS)
            .take_while(|error| *error != 0)
    }
}

/// When dropped, makes the context current again and clears the runtime's errors from it.
pub struct Reclaim(pub Gl);

impl Drop for Reclaim {
    fn drop(&mut self) {
        let gl = self.0;
        // SAFETY: the context and its window outlive the session.
        unsafe {
            if (gl.current_context)() != gl.context || (gl.current_drawable)() != gl.drawable {
                (gl.make_current)(gl.display, gl.drawable, gl.context);
            }
            if let Some([_, enable]) = gl.debug_switches {
                enable(GL_DEBUG_OUTPUT);
            }
        }
        gl.errors().for_each(drop);
    }
}
