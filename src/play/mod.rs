//! The frame loop.

mod crash_marker;
mod desktop;
mod dump;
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
use std::time::Instant;

use anyhow::{Result, bail};
use vr_replay::Painter;
use vr_settings::{Mirror, Settings, Store};
use vr_stage::Sheet;
use vr_xr::Runtime;
use wipeout_game::{Launch, QuickRace, Start};

use self::crash_marker::CrashMarker;
use self::desktop::Desktop;
use self::dump::Dumper;
use self::flat::FlatPlay;
pub use self::host::Host;
pub use self::loader::read_circuit;
pub use self::opening::Opening;
use self::perf::Perf;
pub use self::recording::{CpuTimes, Recording};
use self::services::Services;
use self::signals::Signals;
use self::vr::{Connection, Limits, SimulatedHeadset, VrPlay};
pub use self::window::Window;
use crate::disc_offer::DiscOffer;
use crate::film::Film;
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
    pub painter: Painter,
    dumper: Dumper,
    perf: Perf,
}

impl Workbench {
    pub fn new(host: Host, mut painter: Painter) -> Self {
        painter.rehearse_screen(Sheet::UI_SIZE);
        Self {
            host,
            recording: Recording::new(),
            painter,
            dumper: Dumper::default(),
            perf: Perf::default(),
        }
    }
}

enum Play {
    Flat(FlatPlay),
    Vr(Box<VrPlay>, Connection),
}

pub fn run(session: Session, opening: Opening) -> Result<()> {
    let (signals, launched) = (Signals::listen()?, Instant::now());
    let runtime = match session.output {
        Output::Best | Output::Headset => or_flat(Runtime::connect(), session.output)?,
        Output::Window | Output::Preview => None,
    };
    let store = open_settings(runtime.as_ref());
    let mut desktop = Desktop::open(runtime.is_some())?;
    let mut painter = Painter::new(desktop.window.gl())?;
    let mut connection = connect(&session, runtime, &painter)?;
    let crash_marker = connection.is_some().then(CrashMarker::set);
    let limits = Limits {
        fixed_step: session.fixed_step(matches!(connection, Some(Connection::Real { .. }))),
        after_crash: crash_marker.as_ref().is_some_and(CrashMarker::follows_crash),
        must_repeat: session.frames.is_some(),
    };
    let mut early_events = Vec::new();
    if let Some(headset) = connection.as_mut().and_then(Connection::headset) {
        let must_quit = || signals.ask_to_quit();
        vr::probe(headset, &mut painter, &store.in_effect().values, &mut early_events, must_quit);
    }

    let host = open_host(&session, opening, store, &desktop, limits.fixed_step.is_some())?;
    let mut bench = Workbench::new(host, painter);
    let mut play = match connection {
        Some(connection) => {
            desktop.window.wait_for_monitor(false);
            Play::Vr(
                Box::new(VrPlay::new(
                    bench.host.values(),
                    limits,
                    vr::LimitFile::open(user_folder::path().join("msaa-limit.json")),
                    early_events,
                )),
                connection,
            )
        }
        None => Play::Flat(FlatPlay::new(&mut desktop, limits.fixed_step)),
    };
    let is_over = |bench: &Workbench, frames: u64| {
        let time_limit = bench.host.values().quit_after_seconds;
        let is_time_up = time_limit > 0.0 && launched.elapsed().as_secs_f32() >= time_limit;
        bench.host.has_quit || signals.ask_to_quit() || is_time_up || session.frames == Some(frames)
    };
    let outcome =
        catch_unwind(AssertUnwindSafe(|| play.run(&mut bench, &mut desktop, &signals, is_over)));

    // The player's files come first, in case the runtime is slow to let go.
    drop(bench.host);
    let Ok(outcome) = outcome else {
        crash_marker.into_iter().for_each(CrashMarker::leave);
        bail!(
            "the game crashed; please report it with the log and replays/last.replay from {}",
            user_folder::path().display()
        );
    };
    drop(crash_marker);
    outcome
}

impl Play {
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
            if is_over(bench, frames) {
                return Ok(());
            }
            frames += match self {
                Self::Flat(flat) => {
                    flat.frame(bench, desktop);
                    1
                }
                Self::Vr(vr, connection) => connection.frame(vr, bench, desktop)?.into(),
            };
        }
    }
}

impl Session {
    /// The length of every frame, where the clock does not decide it.
    fn fixed_step(&self, has_runtime: bool) -> Option<f64> {
        let rate = self.rate.or((!has_runtime).then_some(DEFAULT_RATE));
        self.frames.and(rate).map(|rate| 1.0 / f64::from(rate))
    }
}

fn open_settings(runtime: Option<&Runtime>) -> Store {
    let mut defaults = Settings::default();
    if runtime.is_some_and(Runtime::is_steam_frame) {
        // There a visible window can turn up as a floating screen.
        defaults.mirror = Mirror::Off;
    }
    Store::open(&user_folder::path(), defaults, std::env::vars_os())
}

/// The headset to play in, if any.
fn connect(
    session: &Session,
    runtime: Option<Runtime>,
    painter: &Painter,
) -> Result<Option<Connection>> {
    Ok(match (runtime, session.output) {
        (Some(runtime), output) => {
            let opened = or_flat(vr_xr::Session::new(runtime), output)?;
            opened.inspect(|_| log::info!("playing in the headset")).map(Connection::real)
        }
        (None, Output::Preview) => {
            log::info!("playing in the simulated headset");
            let headset =
                SimulatedHeadset::new(Some(painter.gl().clone()), session.fixed_step(false));
            Some(Connection::Simulated(Box::new(headset)))
        }
        (None, Output::Window) => {
            log::info!("playing flat, as --flat asks");
            None
        }
        (None, Output::Best | Output::Headset) => None,
    })
}

/// Without `--vr`, a runtime's refusal means flat play.
fn or_flat<T>(attempt: Result<T, vr_stage::Lost>, output: Output) -> Result<Option<T>> {
    match attempt {
        Err(cause) if output == Output::Best => {
            log::info!("playing flat: {cause}");
            Ok(None)
        }
        attempt => Ok(Some(attempt?)),
    }
}

fn open_host(
    session: &Session,
    opening: Opening,
    store: Store,
    desktop: &Desktop,
    waits_for_loads: bool,
) -> Result<Host> {
    let Opening { data, start, other_data, notice } = opening;
    let in_effect = *store.in_effect();
    let settings = &in_effect.values;
    let (mut services, save) = Services::open(&desktop.window.sdl, store);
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
