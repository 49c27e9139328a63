//! A [`vr_stage::Headset`] on OpenXR: connect to a [`Runtime`], open a window, then start a [`Session`].

mod frame;
mod gl;
mod input;
mod life_cycle;
mod refresh;
mod runtime;
mod search;
mod session;
mod steam_vr;
mod swapchain;
mod swapchains;
mod tracking;

use openxr as xr;
use vr_stage::Lost;

pub use runtime::Runtime;
pub use search::Search;
pub use session::Session;
pub use steam_vr::SteamVr;

const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// Says what was being done when a call failed.
trait During<T> {
    fn during(self, activity: &str) -> Result<T, Lost>;
}

impl<T> During<T> for xr::Result<T> {
    fn during(self, activity: &str) -> Result<T, Lost> {
        self.map_err(|error| {
            Lost(format!("the OpenXR runtime failed while {activity} ({error:?})"))
        })
    }
}

/// Keeps a success code, which the `openxr` crate's own calls drop.
fn checked(code: xr::sys::Result) -> xr::Result<xr::sys::Result> {
    if code.into_raw() < 0 { Err(code) } else { Ok(code) }
}
