//! The parts of a headset's frame, and of finding and keeping a headset.

mod connection;
mod eye_plan;
mod finder;
mod mirror;
mod msaa;
mod msaa_limit;
mod pace;
mod probe;
mod rate;
mod real;
mod simulated;
mod state;
mod swapchains;
mod tracked_stage;

pub use self::connection::{Connection, Link};
pub use self::eye_plan::{EyePlan, EyeRequest};
pub use self::finder::Finder;
pub use self::mirror::MirrorWindow;
pub use self::msaa::MsaaGovernor;
pub use self::msaa_limit::LimitFile;
pub use self::pace::Pace;
pub use self::probe::probe;
pub use self::rate::is_missed;
pub use self::real::RealHeadset;
pub use self::simulated::SimulatedHeadset;
pub use self::state::SeenFrame;
pub use self::swapchains::{BEAM, EyeWork, Swapchains, fade_colour};
pub use self::tracked_stage::TrackedStage;

/// The width of the Steam Frame's panels, which is more than its runtime recommends.
pub const STEAM_FRAME_EYE_SIZE: u32 = 2160;
