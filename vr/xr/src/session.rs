//! A real headset.

use std::time::Duration;

use glam::Vec2;
use openxr as xr;
use vr_stage::{
    Event, EyeImages, EyeSizes, Frame, Headset, Image, Layers, Lost, Preferences, Pulse,
    SwapchainId,
};

use crate::frame::BegunFrame;
use crate::gl::{Binding, Gl, Reclaim};
use crate::input::Input;
use crate::life_cycle::LifeCycle;
use crate::refresh::RefreshRequest;
use crate::swapchains::Swapchains;
use crate::tracking::{self, Spaces};
use crate::{During, Runtime};

/// How long to sleep between looks at a session that is not running.
const IDLE_SLEEP: Duration = Duration::from_millis(20);

/// An OpenXR session. After a [`Lost`], drop it and connect again. Drop it before its GL context.
pub struct Session {
    frame: Option<BegunFrame>,
    preferences: Option<Preferences>,
    refresh: RefreshRequest,
    is_lost: bool,
    life: LifeCycle,
    swapchains: Swapchains,
    input: Input,
    spaces: Spaces,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::OpenGL>,
    raw: xr::Session<xr::OpenGL>,
    runtime: Runtime,
    gl: Gl,
    /// Dropped last.
    _reclaim: Reclaim,
}

impl Session {
    /// Starts a session that draws with the current GLX context.
    #[allow(unsafe_code)]
    pub fn new(runtime: Runtime) -> Result<Session, Lost> {
        let needs = runtime
            .instance
            .graphics_requirements::<xr::OpenGL>(runtime.system)
            .during("asking what GL it needs")?;
        let Binding { gl, version, info } = Binding::current()?;
        let [least, given] = [needs.min_api_version_supported, version]
            .map(|version| (version.major(), version.minor()));
        if given < least {
            let (major, minor) = least;
            let (our_major, our_minor) = given;
            return Err(Lost(format!(
                "the OpenXR runtime needs OpenGL {major}.{minor} and the driver gives {our_major}.{our_minor}; update the driver"
            )));
        }
        let _reclaim = Reclaim(gl);
        // Declared after the guard, so that on failure the instance goes before it.
        let runtime = { runtime };
        // SAFETY: the binding describes the current context, which outlives the session.
        let created = gl.guard(|| unsafe {
            runtime.instance.create_session::<xr::OpenGL>(runtime.system, &info)
        });
        let (raw, waiter, stream) = created.during("creating a session")?;
        Ok(Session {
            frame: None,
            preferences: None,
            refresh: RefreshRequest::default(),
            is_lost: false,
            life: LifeCycle::new(&raw, gl),
            swapchains: Swapchains::new(&raw, gl, runtime.widest_image)?,
            input: Input::new(&raw, &runtime.extensions).during("setting up the controllers")?,
            spaces: Spaces::new(&raw)?,
            waiter,
            stream,
            raw,
            runtime,
            gl,
            _reclaim,
        })
    }

    /// Whether the runtime gives this program the controllers' input.
    pub fn has_focus(&self) -> bool {
        self.life.has_focus()
    }

    pub(crate) fn is_only_visible(&self) -> bool {
        self.life.is_only_visible()
    }

    pub(crate) fn is_steam_frame(&self) -> bool {
        self.runtime.is_steam_frame()
    }

    fn next_frame(&mut self, events: &mut Vec<Event>) -> Result<Option<Frame>, Lost> {
        self.life.poll(&mut self.input, events)?;
        if !self.life.is_running {
            std::thread::sleep(IDLE_SLEEP);
            return Ok(None);
        }
        if let Some(preferences) = self.preferences {
            self.refresh.follow(&self.raw, preferences.refresh_rate);
        }
        let state = self
            .frame
            .insert(self.gl.guard(|| BegunFrame::wait(&mut self.waiter, &mut self.stream))?)
            .state;
        let time = state.predicted_display_time;
        let mut hands = [None; 2];
        if self.life.has_focus() {
            let is_left_handed =
                self.preferences.is_some_and(|preferences| preferences.left_handed);
            self.input.sync(is_left_handed, events).during("reading the controllers")?;
            hands = self.input.locate_hands(&self.spaces, time);
        }
        let (eyes, tracking) = self.spaces.locate_eyes(&self.raw, time)?;
        if self.life.take_space_change(time) {
            events.push(Event::Recentre);
        }
        Ok(Some(Frame {
            display_time_ns: time.as_nanos(),
            display_period_ns: state.predicted_display_period.as_nanos(),
            should_render: state.should_render,
            attended: self.life.has_focus() && self.life.is_worn,
            eyes,
            tracking,
            hands,
        }))
    }

    fn noting_loss<T>(
        &mut self,
        call: impl FnOnce(&mut Session) -> Result<T, Lost>,
    ) -> Result<T, Lost> {
        call(self).inspect_err(|_| self.is_lost = true)
    }
}

impl Headset for Session {
    fn eye_sizes(&self) -> EyeSizes {
        self.runtime.display
    }

    fn begin_frame(&mut self, events: &mut Vec<Event>) -> Result<Option<Frame>, Lost> {
        self.noting_loss(|session| session.next_frame(events))
    }

    fn configure_eyes(&mut self, wanted: EyeImages) -> Result<EyeImages, Lost> {
        let is_first = self.swapchains.eyes.is_none();
        let granted = self.noting_loss(|session| session.swapchains.configure_eyes(wanted))?;
        let format =
            self.swapchains.get(SwapchainId::Eyes).map_or("", |images| images.colour.format.name);
        let [eye, recommended, max] =
            [granted.size, self.eye_sizes().recommended_eye, self.eye_sizes().largest_eye]
                .map(|size| format!("{}x{}", size.x, size.y));
        if is_first {
            let headset = self.runtime.description();
            log::info!(
                "[vr] session created: {headset}, Xlib binding, {format}, eye {eye} (recommended {recommended}, max {max})"
            );
        } else {
            log::info!("[vr] eye {eye}, {format}");
        }
        Ok(granted)
    }

    fn draw_into(
        &mut self,
        swapchain: SwapchainId,
        draw: &mut dyn FnMut(Image),
    ) -> Result<bool, Lost> {
        let time = self
            .frame
            .as_ref()
            .map_or(xr::Time::from_nanos(0), |frame| frame.state.predicted_display_time);
        self.noting_loss(|session| session.swapchains.draw_into(swapchain, time, draw))
    }

    fn end_frame(&mut self, layers: &Layers) -> Result<(), Lost> {
        let Some(frame) = self.frame.take() else { return Ok(()) };
        self.noting_loss(|session| {
            session
                .gl
                .guard(|| frame.end(&session.raw, layers, &session.swapchains, &session.spaces))
        })
    }

    fn hidden_area(&mut self, eye: usize) -> Vec<Vec2> {
        tracking::hidden_area(&self.raw, eye)
    }

    fn pulse(&mut self, pulse: Pulse) {
        if self.life.has_focus() && pulse.strength > 0.0 {
            self.input.pulse(pulse);
        }
    }

    fn prefer(&mut self, preferences: Preferences) {
        self.preferences = Some(preferences);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A frame is still open if a panic unwinds through here.
        if !self.is_lost && self.end_frame(&Layers::default()).is_ok() {
            self.life.exit(&mut self.input);
        }
    }
}
