//! Finding a real headset: at launch, and then for as long as frames are flat for want of one.

use std::path::PathBuf;
use std::time::Instant;

use vr_stage::Lost;
use vr_xr::{Runtime, Search, Session, SteamVr};

use super::RealHeadset;
use crate::Window;

const NO_X11: &str = "VR needs X11 or XWayland, and the window has neither; start XWayland, and leave SDL_VIDEODRIVER unset";

/// Looks for a runtime without holding up a frame.
pub struct Finder {
    launched: Instant,
    is_on_frame: bool,
    /// What the launch found, until there is a window for a session.
    runtime: Option<Result<Runtime, Lost>>,
    /// Until a headset takes it.
    steam_vr: Option<SteamVr>,
    search: Option<Search>,
    /// Why a headset that is there cannot be used, until the player has been told.
    refusal: Option<String>,
    has_been_refused: bool,
}

impl Finder {
    /// Connects to the runtime, which needs no window. On a Steam Frame, SteamVR is given the refresh rate first.
    pub fn connect(
        launched: Instant,
        rate_file: PathBuf,
        refresh_rate: impl FnOnce() -> u32,
    ) -> Self {
        let mut steam_vr = SteamVr::new(rate_file);
        let is_on_frame = SteamVr::is_on_frame();
        if is_on_frame {
            steam_vr.set_rate_before_connecting(refresh_rate());
        }
        let runtime = Runtime::connect().or_else(|_| Runtime::connect());
        Self {
            launched,
            is_on_frame: is_on_frame || runtime.as_ref().is_ok_and(Runtime::is_steam_frame),
            runtime: Some(runtime),
            steam_vr: Some(steam_vr),
            search: None,
            refusal: None,
            has_been_refused: false,
        }
    }

    /// Fails if no runtime answered at launch.
    pub fn require_runtime(&self) -> Result<(), Lost> {
        match &self.runtime {
            Some(Err(cause)) => Err(cause.clone()),
            _ => Ok(()),
        }
    }

    pub fn is_on_steam_frame(&self) -> bool {
        self.is_on_frame
    }

    /// A headset that may yet come is worth an X11 window too, unless the player has chosen the video driver.
    pub fn needs_x11(&self) -> bool {
        matches!(self.runtime, Some(Ok(_))) || std::env::var_os("SDL_VIDEODRIVER").is_none()
    }

    /// The headset that is there at launch. One failure does not count.
    pub fn open(&mut self, window: &Window) -> Result<RealHeadset, Lost> {
        let runtime = self.runtime.take().unwrap_or_else(Runtime::connect)?;
        let session = if window.is_on_x11() {
            Session::new(runtime).or_else(|cause| {
                log::info!("[vr] {cause}; trying again");
                Runtime::connect().and_then(Session::new)
            })
        } else {
            Err(Lost(NO_X11.into()))
        };
        self.accept(session)
    }

    /// For each flat frame: a headset that has just appeared.
    pub fn poll(&mut self, window: &Window) -> Option<RealHeadset> {
        // No later try can give the window another display.
        if self.has_been_refused && !window.is_on_x11() {
            self.search = None;
            return None;
        }
        let session = self.search.get_or_insert_with(Search::start).poll()?;
        let session =
            session.map_err(|cause| if window.is_on_x11() { cause } else { Lost(NO_X11.into()) });
        let is_first = !self.has_been_refused;
        match self.accept(session) {
            Ok(headset) => return Some(headset),
            Err(cause) if is_first => log::info!("playing flat: {cause}"),
            Err(cause) => log::debug!("[vr] {cause}"),
        }
        None
    }

    /// A sentence for the player, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.refusal.take()
    }

    fn accept(&mut self, session: Result<Session, Lost>) -> Result<RealHeadset, Lost> {
        let session = session.inspect_err(|cause| {
            if !self.has_been_refused {
                self.has_been_refused = true;
                self.refusal = Some(format!("Playing on the monitor, because {cause}."));
            }
        })?;
        let steam_vr =
            self.steam_vr.take().expect("a finder is dropped once it has found a headset");
        Ok(RealHeadset::new(session, steam_vr, self.launched))
    }
}
