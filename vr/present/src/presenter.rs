//! The second step of a launch, which opens the displays, and the third, which runs frames on them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use sdl2::Sdl;
use vr_render::Renderer;
use vr_stage::SwapchainId;

use crate::crash_marker::CrashMarker;
use crate::desktop::Desktop;
use crate::display::{HeadsetDisplay, Monitor, Restrictions};
use crate::frame_loop::{FrameLoop, Limit};
use crate::headset::{Connection, Finder, LimitFile, SimulatedHeadset, probe};
use crate::inbox::Inbox;
use crate::{App, Config, Event, Launch, Options, Output, Signals, Window};

const DEFAULT_RATE: u32 = 120;

/// An open window, and any headset, ready to run an application.
// The fields are dropped in this order: the runtime may be slow to let go, and GL objects need their context.
pub struct Presenter {
    /// The last launch in a headset crashed.
    follows_crash: bool,
    connection: Option<Connection>,
    /// Looks for a headset while there is none.
    finder: Option<Finder>,
    renderer: Renderer,
    desktop: Desktop,
    signals: Arc<Signals>,
    config: Config,
    launched: Instant,
    fixed_step: Option<f64>,
}

/// The error for a panic in the frame loop. The panic's own message has been given already.
#[derive(Debug, thiserror::Error)]
#[error("the program crashed")]
pub struct Crashed;

impl Presenter {
    pub(crate) fn open(launch: Launch, options: &Options) -> Result<Self> {
        let Launch { config, started, signals, mut finder } = launch;
        let desktop = Desktop::open(config.title, finder.as_ref().is_some_and(Finder::needs_x11))?;
        let mut renderer = Renderer::new(desktop.window.gl())?;
        let mut connection = connect(&config, finder.as_mut(), &desktop.window)?;
        let mut follows_crash = false;
        if let Some(connection) = &mut connection {
            follows_crash = mark_as_running(&config, &signals);
            probe(connection, &mut renderer, options, &signals);
        }
        let has_runtime = connection.as_ref().is_some_and(|connection| connection.link.is_real());
        Ok(Self {
            follows_crash,
            // A run of so many frames has to repeat, so it stays flat.
            finder: finder.filter(|_| connection.is_none() && config.frames.is_none()),
            connection,
            renderer,
            desktop,
            signals,
            fixed_step: fixed_step(&config, has_runtime),
            config,
            launched: started,
        })
    }

    /// For the application's sound and gamepads. The event pump is taken: its events come to [`App::update`].
    pub fn sdl(&self) -> &Sdl {
        self.desktop.window.sdl()
    }

    /// Whether frames ignore the clock. For such a run to repeat, the application's loading must take no frames.
    pub fn has_fixed_step(&self) -> bool {
        self.fixed_step.is_some()
    }

    /// Runs frames until something asks to quit. After a panic the error is [`Crashed`], and the next launch in a headset
    /// is in safe mode. Either way the application is dropped first, so its files are safe even if the runtime hangs.
    pub fn run(mut self, mut app: impl App) -> Result<()> {
        self.renderer.warm_up_screen(SwapchainId::UI_SIZE);
        let inbox = Inbox::new(Some(self.signals.clone()));
        let mut frames = FrameLoop::new(inbox, app.options(), self.config.paths.dumps.clone());
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run_displays(&mut frames, &mut app)));
        drop(app);
        match self.signals.swap_crash_marker(None) {
            Some(marker) if outcome.is_err() => marker.leave(),
            marker => drop(marker),
        }
        outcome.unwrap_or_else(|_| Err(Crashed.into()))
    }

    /// The monitor for as long as there is no headset, and then the headset.
    fn run_displays(&mut self, frames: &mut FrameLoop, app: &mut impl App) -> Result<()> {
        let limit = Limit { frames: self.config.frames, launched: self.launched };
        let connection = match &mut self.connection {
            Some(connection) => connection,
            none => {
                let finder = self.finder.as_mut();
                let mut monitor =
                    Monitor::new(&mut self.desktop, &mut self.renderer, finder, self.fixed_step);
                frames.run(&mut monitor, app, limit)?;
                let Some(headset) = monitor.found else { return Ok(()) };
                self.finder = None;
                self.follows_crash = mark_as_running(&self.config, &self.signals);
                frames.inbox.events.push(Event::Interrupted);
                none.insert(Connection::real(headset))
            }
        };
        let restrictions = Restrictions {
            after_crash: self.follows_crash,
            must_repeat: self.config.frames.is_some(),
            fixed_step: self.fixed_step,
        };
        let mut headset = HeadsetDisplay::new(
            connection,
            &mut self.renderer,
            Some(&mut self.desktop),
            &frames.options,
            restrictions,
            LimitFile::open(self.config.paths.msaa_limit.clone(), self.config.release),
        );
        frames.run(&mut headset, app, limit)
    }
}

/// The length of every frame, where the clock does not decide it.
fn fixed_step(config: &Config, has_runtime: bool) -> Option<f64> {
    let rate = config.rate.or((!has_runtime).then_some(DEFAULT_RATE));
    config.frames.and(rate).map(|rate| 1.0 / f64::from(rate))
}

/// The headset to play in, if any.
fn connect(
    config: &Config,
    finder: Option<&mut Finder>,
    window: &Window,
) -> Result<Option<Connection>> {
    match (finder.map(|finder| finder.open(window)), config.output) {
        (Some(Err(cause)), Output::Best) => log::info!("playing flat: {cause}"),
        (Some(opened), _) => return Ok(Some(Connection::real(opened?))),
        (None, Output::Preview) => {
            log::info!("playing in the simulated headset");
            let headset =
                SimulatedHeadset::new(Some(window.gl().clone()), fixed_step(config, false));
            return Ok(Some(Connection::simulated(headset)));
        }
        (None, _) => log::info!("playing flat, as --flat asks"),
    }
    Ok(None)
}

/// Sets the crash marker, and says whether the last launch left one.
fn mark_as_running(config: &Config, signals: &Signals) -> bool {
    let marker = CrashMarker::set(&config.paths.crash_marker);
    let follows_crash = marker.follows_crash();
    signals.swap_crash_marker(Some(marker));
    follows_crash
}
