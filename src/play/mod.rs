//! The frame loop.

mod crash_marker;
mod desktop;
mod dump;
mod finder;
mod flat;
mod host;
mod loader;
mod opening;
mod perf;
mod recording;
mod services;
mod signals;
pub mod vr;
mod window;

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};
use film::Film;
use vr_render::Renderer;
use vr_settings::Store;
use vr_stage::{Event, SwapchainId};
use wipeout_game::{Launch, QuickRace, Start};

use self::crash_marker::CrashMarker;
use self::desktop::Desktop;
use self::dump::Dumper;
use self::finder::Finder;
use self::flat::FlatPlay;
pub use self::host::Host;
pub use self::loader::read_circuit;
pub use self::opening::Opening;
use self::perf::Perf;
pub use self::recording::{CpuTimes, Recording};
use self::services::Services;
use self::signals::Signals;
use self::vr::{Connection, LimitFile, Limits, SimulatedHeadset, VrPlay};
pub use self::window::Window;
use crate::disc_offer::DiscOffer;
use crate::user_folder;

/// For runs that should repeat.
pub const FIXED_SEED: u64 = 1;
const DEFAULT_RATE: u32 = 120;

/// How to play.
pub struct Session {
    pub output: Output,
    pub frames: Option<u64>,
    /// Frames a second, when `frames` takes the place of the clock.
    pub rate: Option<u32>,
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The headset if a runtime answers, or else the window.
    Best,
    Headset,
    Window,
    Preview,
}

/// What every frame works with, wherever it is shown.
pub struct Workbench {
    pub host: Host,
    pub recording: Recording,
    pub renderer: Renderer,
    dumper: Dumper,
    perf: Perf,
}

impl Workbench {
    pub fn new(host: Host, mut renderer: Renderer) -> Self {
        renderer.rehearse_screen(SwapchainId::UI_SIZE);
        Self {
            host,
            recording: Recording::new(),
            renderer,
            dumper: Dumper::default(),
            perf: Perf::default(),
        }
    }
}

enum Play {
    /// With a finder, until a headset appears.
    Flat(FlatPlay, Option<Finder>),
    Vr(Box<VrPlay>, Connection),
}

/// The frame loop and what outlasts it.
struct Launched {
    play: Play,
    /// Set while a headset is in use.
    crash_marker: Option<CrashMarker>,
}

pub fn run(session: Session, opening: Opening) -> Result<()> {
    let (signals, launched) = (Signals::listen()?, Instant::now());
    let wants_headset = matches!(session.output, Output::Best | Output::Headset);
    let mut finder = wants_headset.then(|| Finder::connect(launched));
    if session.output == Output::Headset {
        finder.as_ref().map_or(Ok(()), Finder::require_runtime)?;
    }
    let defaults = finder.as_ref().map(Finder::defaults).unwrap_or_default();
    let store = Store::open(&user_folder::path(), defaults, std::env::vars_os());
    let mut desktop = Desktop::open(finder.as_ref().is_some_and(Finder::needs_x11))?;
    let mut renderer = Renderer::new(desktop.window.gl())?;
    let mut connection = connect(&session, finder.as_mut(), &desktop.window)?;
    let fixed_step = session.fixed_step(matches!(connection, Some(Connection::Real(_))));
    let crash_marker = connection.is_some().then(CrashMarker::set);
    let mut early_events = Vec::new();
    if let Some(headset) = connection.as_mut().and_then(Connection::headset) {
        let must_quit = || signals.ask_to_quit();
        vr::probe(headset, &mut renderer, &store.in_effect().values, &mut early_events, must_quit);
    }

    let host = open_host(&session, opening, store, &desktop, &signals, fixed_step.is_some())?;
    let mut bench = Workbench::new(host, renderer);
    let play = match connection.zip(crash_marker.as_ref()) {
        Some((connection, marker)) => {
            let must_repeat = session.frames.is_some();
            let limits = Limits { fixed_step, after_crash: marker.follows_crash(), must_repeat };
            Play::in_headset(connection, limits, early_events, &bench, &desktop)
        }
        // A run of so many frames has to repeat, so it stays flat.
        None => Play::Flat(
            FlatPlay::new(&mut desktop, fixed_step),
            finder.filter(|_| session.frames.is_none()),
        ),
    };
    let mut running = Launched { play, crash_marker };
    let is_over = |bench: &Workbench, frames: u64| {
        let time_limit = bench.host.values().quit_after_seconds;
        let is_time_up = time_limit > 0.0 && launched.elapsed().as_secs_f32() >= time_limit;
        bench.host.has_quit()
            || signals.ask_to_quit()
            || is_time_up
            || session.frames == Some(frames)
    };
    let outcome =
        catch_unwind(AssertUnwindSafe(|| running.run(&mut bench, &mut desktop, &signals, is_over)));

    // The player's files come first, in case the runtime is slow to let go.
    drop(bench.host);
    let Ok(outcome) = outcome else {
        running.crash_marker.into_iter().for_each(CrashMarker::leave);
        bail!(
            "the game crashed; please report it with the log and replays/last.replay from {}",
            user_folder::path().display()
        );
    };
    drop(running.crash_marker);
    outcome
}

impl Play {
    fn in_headset(
        connection: Connection,
        limits: Limits,
        early_events: Vec<Event>,
        bench: &Workbench,
        desktop: &Desktop,
    ) -> Self {
        desktop.window.hand_over_to_headset();
        let msaa_limit = LimitFile::open(user_folder::path().join("msaa-limit.json"));
        let play = VrPlay::new(bench.host.values(), limits, msaa_limit, early_events);
        Self::Vr(Box::new(play), connection)
    }
}

impl Launched {
    fn run(
        &mut self,
        bench: &mut Workbench,
        desktop: &mut Desktop,
        signals: &Signals,
        is_over: impl Fn(&Workbench, u64) -> bool,
    ) -> Result<()> {
        let mut frames = 0;
        loop {
            desktop.pump(bench);
            if signals.take_dump_request() {
                bench.dumper.request();
            }
            if signals.take_continuation() {
                bench.host.interrupt();
            }
            if is_over(bench, frames) {
                return Ok(());
            }
            self.move_into_new_headset(bench, desktop);
            frames += match &mut self.play {
                Play::Flat(flat, _) => {
                    flat.frame(bench, desktop);
                    1
                }
                Play::Vr(vr, connection) => connection.frame(vr, bench, desktop)?.into(),
            };
        }
    }

    fn move_into_new_headset(&mut self, bench: &mut Workbench, desktop: &mut Desktop) {
        let Play::Flat(_, Some(finder)) = &mut self.play else { return };
        if let Some(notice) = finder.take_notice() {
            bench.host.game.notify(notice);
        }
        let Some(headset) = finder.poll(&desktop.window) else { return };
        bench.host.interrupt();
        desktop.show_mouse(true);
        let after_crash = self.crash_marker.insert(CrashMarker::set()).follows_crash();
        let limits = Limits { after_crash, ..Limits::default() };
        self.play = Play::in_headset(Connection::Real(headset), limits, Vec::new(), bench, desktop);
    }
}

impl Session {
    /// The length of every frame, where the clock does not decide it.
    fn fixed_step(&self, has_runtime: bool) -> Option<f64> {
        let rate = self.rate.or((!has_runtime).then_some(DEFAULT_RATE));
        self.frames.and(rate).map(|rate| 1.0 / f64::from(rate))
    }
}

/// The headset to play in, if any.
fn connect(
    session: &Session,
    finder: Option<&mut Finder>,
    window: &Window,
) -> Result<Option<Connection>> {
    match (finder.map(|finder| finder.open(window)), session.output) {
        (Some(Err(cause)), Output::Best) => log::info!("playing flat: {cause}"),
        (Some(opened), _) => return Ok(Some(Connection::Real(opened?))),
        (None, Output::Preview) => {
            log::info!("playing in the simulated headset");
            let headset =
                SimulatedHeadset::new(Some(window.gl().clone()), session.fixed_step(false));
            return Ok(Some(Connection::Simulated(Box::new(headset))));
        }
        (None, _) => log::info!("playing flat, as --flat asks"),
    }
    Ok(None)
}

fn open_host(
    session: &Session,
    opening: Opening,
    store: Store,
    desktop: &Desktop,
    signals: &Arc<Signals>,
    waits_for_loads: bool,
) -> Result<Host> {
    let Opening { data, start, other_data, notice } = opening;
    let in_effect = *store.in_effect();
    let settings = &in_effect.values;
    let (mut services, save) = Services::open(&desktop.window.sdl, store, signals.clone());
    let diagnostic_race = (settings.diag_race as usize).checked_sub(1);
    let start = start.or(diagnostic_race.map(|circuit| {
        Start::Race(QuickRace { circuit, autopilot: true, ..QuickRace::default() })
    }));
    let is_unattended =
        settings.force_render || settings.diag_attract_stereo || settings.diag_attract_cockpit;
    if start.is_none() && !is_unattended {
        services.disc_offer = DiscOffer::find();
        services.film = Film::start(data.source());
    }
    let must_repeat = session.frames.is_some() || diagnostic_race.is_some();
    let launch = Launch {
        start: start.unwrap_or(if services.film.is_some() { Start::Film } else { Start::Title }),
        seed: session.seed.unwrap_or_else(|| {
            if must_repeat { FIXED_SEED } else { RandomState::new().hash_one(0) }
        }),
        disc_offer: services.disc_offer.as_ref().map(|offer| offer.name().to_owned()),
        other_data,
    };
    let mut host = Host::new(data, save, launch, in_effect, Some(services), waits_for_loads)?;
    if let Some(notice) = notice {
        host.game.notify(notice);
    }
    Ok(host)
}
