//! The SDL window and its GL context.

use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use glam::UVec2;
use sdl2::Sdl;
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval};
use vr_render::{Capabilities, Gl};

const OPENING_SIZE: UVec2 = UVec2::new(1280, 720);

/// An SDL window with an OpenGL 4.3 context. Whatever is made from its [`Gl`] must be dropped first.
pub struct Window {
    gl: Rc<Gl>,
    _context: GLContext,
    window: sdl2::video::Window,
    sdl: Sdl,
    is_shown: bool,
    is_full_screen: bool,
}

impl Window {
    /// It starts hidden. OpenXR binds to GLX, so a headset needs X11; without an X server any other display will do.
    /// `adjust` is as for [`Gl::load`].
    pub fn open(
        title: &str,
        prefer_x11: bool,
        adjust: impl FnOnce(&mut Capabilities),
    ) -> Result<Self> {
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        let no_display = |cause| {
            anyhow!("cannot open a window ({cause}); run the game from a desktop, or set DISPLAY")
        };
        let sdl = sdl2::init().map_err(no_display)?;
        let chosen = std::env::var("SDL_VIDEODRIVER").unwrap_or_default();
        let start_video = |driver: &str| {
            sdl2::hint::set_with_priority("SDL_VIDEODRIVER", driver, &sdl2::hint::Hint::Override);
            sdl.video()
        };
        let on_x11 = prefer_x11.then(|| start_video("x11").ok()).flatten();
        let video = on_x11.map_or_else(|| start_video(&chosen), Ok).map_err(no_display)?;
        // Without a display SDL settles for a window that nobody can see.
        ensure!(
            !chosen.is_empty() || video.current_video_driver() != "offscreen",
            no_display("there is no display".into())
        );
        // Text input would open an on-screen keyboard under Steam.
        video.text_input().stop();

        let attributes = video.gl_attr();
        attributes.set_context_profile(GLProfile::Core);
        // Steam's session can cap Mesa at this version.
        attributes.set_context_version(4, 3);
        attributes.set_context_flags().forward_compatible().set();
        attributes.set_double_buffer(true);
        attributes.set_depth_size(0);
        let no_gl = |cause| {
            anyhow!("cannot get OpenGL 4.3 ({cause}); install or update the graphics driver")
        };
        let mut builder = video.window(title, OPENING_SIZE.x, OPENING_SIZE.y);
        let window = builder
            .opengl()
            .resizable()
            .allow_highdpi()
            .hidden()
            .build()
            .map_err(|cause| no_gl(cause.to_string()))?;
        let context = window.gl_create_context().map_err(no_gl)?;
        #[allow(unsafe_code)]
        // SAFETY: creating the context made it current, and it stays so for as long as this window lives.
        let gl = unsafe { Gl::load(|name| video.gl_get_proc_address(name).cast(), adjust) }?;
        Ok(Self { gl, _context: context, window, sdl, is_shown: false, is_full_screen: false })
    }

    pub fn gl(&self) -> &Rc<Gl> {
        &self.gl
    }

    pub(crate) fn sdl(&self) -> &Sdl {
        &self.sdl
    }

    pub(crate) fn is_on_x11(&self) -> bool {
        self.window.subsystem().current_video_driver() == "x11"
    }

    /// In a headset the window may be hidden or behind others, and gamepads must work all the same.
    pub(crate) fn hand_over_to_headset(&self) {
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        self.wait_for_monitor(false);
    }

    pub(crate) fn pixels(&self) -> UVec2 {
        UVec2::from(self.window.drawable_size()).max(UVec2::ONE)
    }

    /// The size that the mouse moves in.
    pub(crate) fn points(&self) -> UVec2 {
        self.window.size().into()
    }

    pub(crate) fn show(&mut self, shown: bool) {
        if self.is_shown != shown {
            self.is_shown = shown;
            if shown { self.window.show() } else { self.window.hide() }
        }
    }

    pub(crate) fn can_be_seen(&self) -> bool {
        self.is_shown && !self.window.is_minimized()
    }

    pub(crate) fn set_full_screen(&mut self, full_screen: bool) {
        if self.is_full_screen != full_screen {
            self.is_full_screen = full_screen;
            let kind = if full_screen { FullscreenType::Desktop } else { FullscreenType::Off };
            if let Err(cause) = self.window.set_fullscreen(kind) {
                log::warn!("cannot switch full screen: {cause}");
            }
        }
    }

    pub(crate) fn wait_for_monitor(&self, wait: bool) {
        let interval = if wait { SwapInterval::VSync } else { SwapInterval::Immediate };
        if let Err(cause) = self.window.subsystem().gl_set_swap_interval(interval) {
            log::debug!("cannot set the swap interval: {cause}");
        }
    }

    pub(crate) fn present(&self) {
        self.window.gl_swap_window();
    }
}
