//! The application's choices, which may change at any frame.

use vr_stage::Preferences;

/// How frames are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub stage: vr_stage::Options,
    pub eyes: EyeOptions,
    /// The rate to ask a headset for, in hertz.
    pub refresh_rate: u32,
    pub mirror: Mirror,
    pub window: WindowOptions,
    pub diagnostics: Diagnostics,
}

/// How a headset's eyes are drawn. What the driver or the runtime cannot do falls back, and the log says why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EyeOptions {
    pub stereo_mode: StereoMode,
    pub msaa: Msaa,
    /// In pixels. Without one, the runtime's recommendation is taken.
    pub width: Option<u32>,
    /// Multiplies the width.
    pub resolution_scale: f32,
    /// Skips the pixels that the lenses hide.
    pub visibility_mask: bool,
    /// Gives the runtime depth, for its reprojection.
    pub submit_depth: bool,
    /// Two passes, without MSAA, mask or depth, whatever the other options say.
    pub safe_mode: bool,
}

/// The [`Method`](vr_render::Method) to try first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StereoMode {
    /// The fastest that works.
    Auto,
    TwoPass,
    SinglePass,
    Multiview,
}

/// Samples a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Msaa {
    /// The most that hold the frame rate.
    Auto,
    Off,
    Two,
    Four,
}

/// What the window shows of a real headset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    Left,
    Right,
    Both,
    /// The window is hidden.
    Off,
}

/// The window, and the flat picture in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowOptions {
    pub full_screen: bool,
    /// The height to draw at, unfiltered, if it is not the window's.
    pub lines: Option<u32>,
    /// Shows the picture as a worn television would.
    pub crt: bool,
}

/// Aids to testing and measuring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Diagnostics {
    /// Every frame is attended and drawn, and none is interrupted.
    pub force_render: bool,
    /// The drawn frame to dump. The first is 1, and 0 is none.
    pub dump_frame: u32,
    /// At launch, shows red to the left eye and blue to the right for this long.
    pub probe_seconds: f32,
    /// Logs `[vr-perf]` lines.
    pub timing: bool,
    /// Logs them with GPU times.
    pub timing_gpu: bool,
    /// The application would record stereo but for a setting. The `[vr-perf]` lines count such frames.
    pub is_forced_mono: bool,
    /// Counted from the launch.
    pub quit_after_seconds: Option<f32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            stage: vr_stage::Options::default(),
            eyes: EyeOptions::default(),
            refresh_rate: 120,
            mirror: Mirror::Left,
            window: WindowOptions::default(),
            diagnostics: Diagnostics::default(),
        }
    }
}

impl Default for EyeOptions {
    fn default() -> Self {
        Self {
            stereo_mode: StereoMode::Auto,
            msaa: Msaa::Auto,
            width: None,
            resolution_scale: 1.0,
            visibility_mask: true,
            submit_depth: false,
            safe_mode: false,
        }
    }
}

impl Options {
    pub(crate) fn preferences(&self) -> Preferences {
        Preferences { refresh_rate: self.refresh_rate as f32, left_handed: self.stage.left_handed }
    }
}
