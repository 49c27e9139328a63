//! A benchmark's GL context and renderer.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use vr_render::{Capabilities, EyeSetup, Prepared, Renderer, Upload};
use vr_stage::SwapchainId;

use super::FRAME_SECONDS;
use crate::display::{HeadsetDisplay, Restrictions};
use crate::frame_loop::FrameLoop;
use crate::headset::{Connection, LimitFile, SimulatedHeadset};
use crate::inbox::Inbox;
use crate::{Options, Window, headless};

/// How a benchmark draws.
#[derive(Clone, Debug)]
pub struct GpuConfig {
    /// The folder for a dump, if the options ask for one.
    pub dumps: PathBuf,
    /// Gives the simulated headset round lenses.
    pub has_mask: bool,
    /// As [`Capabilities::self_test`].
    pub self_test: bool,
}

/// A renderer that nobody sees: in a hidden window if there is a desktop, or else through EGL.
// The fields are dropped in this order, since GL objects need their context.
/// A GL context with a renderer and a simulated headset on it.
pub struct Gpu {
    connection: Option<Connection>,
    renderer: Renderer,
    window: Option<Window>,
    config: GpuConfig,
}

impl Gpu {
    pub fn open(config: GpuConfig) -> Result<Self> {
        let adjust = |capabilities: &mut Capabilities| capabilities.self_test = config.self_test;
        let window = if has_desktop() { Window::open("", false, adjust).ok() } else { None };
        let mut renderer = match &window {
            Some(window) => Renderer::new(window.gl())?,
            None => Renderer::new(&headless::open(adjust)?)?,
        };
        renderer.warm_up_screen(SwapchainId::UI_SIZE);
        Ok(Self { connection: None, renderer, window, config })
    }

    /// How long a library takes to reach the GPU, all at once.
    pub fn time_upload(&mut self, library: Prepared) -> Duration {
        let upload = Upload::new(library);
        self.renderer.gl().finish();
        let started = Instant::now();
        self.renderer.set_library(upload);
        self.renderer.gl().finish();
        started.elapsed()
    }

    /// Shuts the driver down, which makes it finish any trace that it is writing.
    pub fn close(self) -> Result<()> {
        let is_headless = self.window.is_none();
        drop(self);
        if is_headless { headless::close() } else { Ok(()) }
    }

    pub(super) fn frame_loop(&self, options: Options) -> FrameLoop {
        FrameLoop::new(Inbox::new(None), options, self.config.dumps.clone())
    }

    /// A new simulated headset, which wants no picture in its first `undrawn_frames`.
    pub(super) fn display(
        &mut self,
        undrawn_frames: u64,
        options: &Options,
        restrictions: Restrictions,
    ) -> HeadsetDisplay<'_> {
        let gl = self.renderer.gl().clone();
        let mut headset = SimulatedHeadset::new(Some(gl), Some(FRAME_SECONDS));
        headset.offers_mask = self.config.has_mask;
        headset.undrawn_frames = undrawn_frames;
        let connection = self.connection.insert(Connection::simulated(headset));
        let limit = LimitFile::default();
        HeadsetDisplay::new(connection, &mut self.renderer, None, options, restrictions, limit)
    }
}

/// The start of a report: what drew the frames, and how.
pub(super) fn describe(display: &HeadsetDisplay) -> Result<Value> {
    let EyeSetup { images, method, samples } = display.setup().context("no frame was drawn")?;
    Ok(json!({
        "renderer": display.gl().renderer(),
        "stereo_mode": method.name(),
        "eye": images.size.to_array(),
        "msaa": samples,
    }))
}

fn has_desktop() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some())
}
