//! A strict, scripted OpenXR runtime, for what Monado cannot show. The real loader opens it through `XR_RUNTIME_JSON`.
//!
//! A test and the game take turns. Whenever the game waits for a frame, idles or connects, the runtime sends a
//! [`Turn`] with all that it has seen, and blocks until the test's [`Link`] answers with the [`World`] as it is now.
//! Display time is simulated, so a run does not depend on the machine's speed.

mod link;
mod report;
#[allow(unsafe_code, reason = "it implements a C interface")]
mod runtime;
mod world;

pub use link::Link;
pub use report::{Frame, Image, Layer, Pulse, Record, Turn, View, Waiting};
pub use world::{Device, Failure, Goal, Health, Pose, Tracking, World, format, profile};
