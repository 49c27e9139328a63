//! A frame's way to a display: a window, a headset, a simulated headset, or none.
//!
//! An application implements [`App`], and is started in three steps, each of which gives the next its value:
//! [`Launch::begin`] looks for an OpenXR runtime, [`Launch::open`] opens the window and any headset, and
//! [`Presenter::run`] runs the frame loop. `examples/cube.rs` is a whole application. [`bench`](mod@bench) measures the
//! same frames.

mod allocations;
mod app;
pub mod bench;
mod crash_marker;
mod desktop;
mod display;
mod dump;
mod frame_loop;
pub mod headless;
mod headset;
mod inbox;
mod launch;
mod options;
mod perf;
mod presenter;
mod signals;
mod uploads;
mod window;
mod work;
mod writer;

pub use allocations::{CountingAllocator, count_allocations_of_this_thread};
pub use app::{App, DumpText, Event, Requests, Upload};
pub use headset::STEAM_FRAME_EYE_SIZE;
pub use launch::{Config, Launch, Output, Paths};
pub use options::{Diagnostics, EyeOptions, Mirror, Msaa, Options, StereoMode, WindowOptions};
pub use presenter::{Crashed, Presenter};
use signals::Signals;
pub use window::Window;
pub use writer::{Writer, replace_file};
