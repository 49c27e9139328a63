//! The program's GLX context, and protecting it from the runtime.
#![allow(unsafe_code)]

use std::sync::{LazyLock, OnceLock};

use glow::HasContext;
use openxr as xr;
use vr_stage::Lost;
use x11_dl::error::OpenError;
use x11_dl::glx::{GLX_FBCONFIG_ID, GLX_SCREEN, GLXContext, GLXDrawable, GLXFBConfig, Glx};
use x11_dl::xlib::{Display, Xlib};

/// GL has no more error flags than this. A lost context would report one for ever.
const MOST_ERRORS: usize = 8;

static GLX: LazyLock<Result<Glx, OpenError>> = LazyLock::new(Glx::open);
/// GLX gives the same addresses for every context.
static FUNCTIONS: OnceLock<glow::Context> = OnceLock::new();

/// The context that was current when the session began.
#[derive(Clone, Copy)]
pub struct Gl {
    glx: &'static Glx,
    display: *mut Display,
    drawable: GLXDrawable,
    context: GLXContext,
    functions: &'static glow::Context,
    /// The program has GL report its errors, and those of the runtime are not the program's.
    reports_errors: bool,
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
        let gl = Gl::current()?;
        let version = gl.functions.version();
        Ok(Binding {
            gl,
            version: xr::Version::new(version.major as u16, version.minor as u16, 0),
            info: xr::opengl::SessionCreateInfo::Xlib {
                x_display: gl.display.cast(),
                visualid: 0,
                glx_fb_config: gl.config()?.cast(),
                glx_drawable: gl.drawable,
                glx_context: gl.context.cast(),
            },
        })
    }
}

fn cannot_load(cause: impl std::fmt::Display) -> Lost {
    Lost(format!("GLX cannot be loaded ({cause}); install libgl1"))
}

fn no_context() -> Lost {
    Lost("OpenXR needs a GLX context; run under X11 or XWayland, with SDL_VIDEODRIVER=x11".into())
}

impl Gl {
    fn current() -> Result<Gl, Lost> {
        let glx = GLX.as_ref().map_err(cannot_load)?;
        // SAFETY: this may be asked at any time.
        let context = unsafe { (glx.glXGetCurrentContext)() };
        if context.is_null() {
            return Err(no_context());
        }
        // SAFETY: a context is current, and each name ends in a NUL.
        unsafe {
            let functions = FUNCTIONS.get_or_init(|| {
                glow::Context::from_loader_function_cstr(|name| {
                    let address = (glx.glXGetProcAddress)(name.as_ptr().cast());
                    address.map_or(std::ptr::null(), |address| address as *const _)
                })
            });
            Ok(Gl {
                glx,
                display: (glx.glXGetCurrentDisplay)(),
                drawable: (glx.glXGetCurrentDrawable)(),
                context,
                functions,
                reports_errors: functions.is_enabled(glow::DEBUG_OUTPUT),
            })
        }
    }

    /// The configuration that the context was made with.
    fn config(self) -> Result<GLXFBConfig, Lost> {
        let Gl { glx, display, context, .. } = self;
        let xlib = Xlib::open().map_err(cannot_load)?;
        let mut screen = 0;
        let mut id = 0;
        let mut count = 0;
        // SAFETY: the display and the context are the current ones, and the list is read before it is freed.
        unsafe {
            (glx.glXQueryContext)(display, context, GLX_SCREEN, &mut screen);
            (glx.glXQueryContext)(display, context, GLX_FBCONFIG_ID, &mut id);
            let wanted = [GLX_FBCONFIG_ID, id, 0];
            let configs = (glx.glXChooseFBConfig)(display, screen, wanted.as_ptr(), &mut count);
            if configs.is_null() || count < 1 {
                return Err(no_context());
            }
            let config = *configs;
            (xlib.XFree)(configs.cast());
            Ok(config)
        }
    }

    /// Makes an OpenXR call that may use GL. SteamVR fails on an error that it finds, leaves one of its own, and
    /// changes the current context.
    pub fn guard<T>(self, call: impl FnOnce() -> T) -> T {
        self.hand_over();
        let _reclaim = Reclaim(self);
        call()
    }

    /// Waits until nothing uses the runtime's images, as it requires before they are destroyed.
    pub fn finish(self) {
        // SAFETY: the context is current.
        unsafe { self.functions.finish() };
        self.hand_over();
    }

    fn hand_over(self) {
        if self.reports_errors {
            // SAFETY: the context is current.
            unsafe { self.functions.disable(glow::DEBUG_OUTPUT) };
        }
        for error in self.errors() {
            log::warn!("[vr] GL error {error:#06x} while drawing");
        }
    }

    fn errors(self) -> impl Iterator<Item = u32> {
        // SAFETY: the context is current.
        std::iter::repeat_with(move || unsafe { self.functions.get_error() })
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
            if (gl.glx.glXGetCurrentContext)() != gl.context
                || (gl.glx.glXGetCurrentDrawable)() != gl.drawable
            {
                (gl.glx.glXMakeCurrent)(gl.display, gl.drawable, gl.context);
            }
            if gl.reports_errors {
                gl.functions.enable(glow::DEBUG_OUTPUT);
            }
        }
        for _ in gl.errors() {}
    }
}
