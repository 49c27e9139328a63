//! The first step of a launch: signals, and the OpenXR runtime, which needs no window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::headset::Finder;
use crate::{Options, Presenter, Signals};

/// What holds for a whole launch.
#[derive(Clone, Debug)]
pub struct Config {
    /// The window's.
    pub title: &'static str,
    /// Names the build. What one build learnt about MSAA does not bind the next.
    pub release: &'static str,
    pub paths: Paths,
    pub output: Output,
    /// Quits after this many frames. Without a real headset they are unpaced and of equal length, so that runs repeat.
    pub frames: Option<u64>,
    /// How many of those `frames` make a second, if not 120. Given with a real headset, it fixes the step there too.
    pub rate: Option<u32>,
}

/// Where frames are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The headset if a runtime answers, or else the window until one does.
    Best,
    Headset,
    Window,
    /// Both eyes of a simulated headset in the window, with mouse look.
    Preview,
}

/// Where this crate writes.
#[derive(Clone, Debug)]
pub struct Paths {
    /// The folder for dumps.
    pub dumps: PathBuf,
    /// Exists while a headset is in use, so the next launch can tell that this one crashed.
    pub crash_marker: PathBuf,
    /// Remembers a level of MSAA that made frames late.
    pub msaa_limit: PathBuf,
    /// Remembers the refresh rate that SteamVR was last given.
    pub steam_vr_rate: PathBuf,
}

impl Paths {
    /// The usual names, in one folder.
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            dumps: folder.join("vr-dumps"),
            crash_marker: folder.join("vr-running"),
            msaa_limit: folder.join("msaa-limit.json"),
            steam_vr_rate: folder.join("steamvr-rate.txt"),
        }
    }
}

/// A launch that knows its device, and has no window yet.
pub struct Launch {
    pub(crate) config: Config,
    pub(crate) started: Instant,
    pub(crate) signals: Arc<Signals>,
    /// Only if a real headset is wanted.
    pub(crate) finder: Option<Finder>,
}

impl Launch {
    /// Takes over the process's signals, and connects to the runtime if a headset is wanted. `refresh_rate` is asked
    /// only on a Steam Frame, where SteamVR must know it before that.
    pub fn begin(config: Config, refresh_rate: impl FnOnce() -> u32) -> Result<Self> {
        let signals = Signals::listen()?;
        let started = Instant::now();
        let mut finder = None;
        if matches!(config.output, Output::Best | Output::Headset) {
            let rate_file = config.paths.steam_vr_rate.clone();
            let finder = finder.insert(Finder::connect(started, rate_file, refresh_rate));
            if config.output == Output::Headset {
                finder.require_runtime()?;
            }
        }
        Ok(Self { config, started, signals, finder })
    }

    /// There the eyes are best [`STEAM_FRAME_EYE_SIZE`](crate::STEAM_FRAME_EYE_SIZE) wide, and the mirror is best off,
    /// since a visible window can turn up as a floating screen.
    pub fn is_on_steam_frame(&self) -> bool {
        self.finder.as_ref().is_some_and(Finder::is_on_steam_frame)
    }

    /// Opens the window and any headset, and shows the probe there if the `options` ask for it.
    pub fn open(self, options: &Options) -> Result<Presenter> {
        Presenter::open(self, options)
    }
}
