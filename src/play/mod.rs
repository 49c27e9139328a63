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
    pub fn new(host: Host, painter: Painter) -> Self {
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
    Vr(Box<(VrPlay, Connection)>),
}

pub fn run(session: Session, opening: Opening) -> Result<()> {
    let (signals, launched) = (Signals::listen()?, Instant::now());
    let runtime = match session.output {
        Output::Best | Output::Headset => or_flat(Runtime::connect(), session.output)?,
        Output::Window | Output::Preview => None,
    };
    // On the Frame a visible window can turn up as a floating screen.
    let mirror = if runtime.as_ref().is_some_and(Runtime::is_steam_frame) {
        Mirror::Off
    } else {
        Settings::default().mirror
    };
    let store = Store::open(
        &user_folder::path(),
        Settings { mirror, ..Settings::default() },
        std::env::vars_os(),
    );
    let mut desktop = Desktop::open(runtime.is_some())?;
    let mut painter = Painter::new(desktop.window.gl())?;

    let fixed_step = session.frames.map(|_| 1.0 / f64::from(session.rate.unwrap_or(DEFAULT_RATE)));
    let mut connection = match runtime {
        Some(runtime) => {
            or_flat(vr_xr::Session::new(runtime), session.output)?.map(Connection::real)
        }
        None if session.output == Output::Preview => Some(Connection::Simulated(Box::new(
            SimulatedHeadset::new(Some(painter.gl().clone()), fixed_step),
        ))),
        None => None,
    };
    let crash_marker = connection.is_some().then(CrashMarker::set);
    let is_paced_by_runtime = matches!(connection, Some(Connection::Real { .. }));
    let fixed_step = fixed_step.filter(|_| session.rate.is_some() || !is_paced_by_runtime);
    let limits = Limits {
        fixed_step,
        after_crash: crash_marker.as_ref().is_some_and(CrashMarker::follows_crash),
        must_repeat: session.frames.is_some(),
    };
    let mut early_events = Vec::new();
    if let Some(headset) = connection.as_mut().and_then(Connection::headset) {
        log::info!(
            "playing in the {}",
            if session.output == Output::Preview { "simulated headset" } else { "headset" }
        );
        vr::probe(headset, &mut painter, &store.in_effect().values, &mut early_events, || {
            signals.ask_to_quit()
        });
    } else if session.output == Output::Window {
        log::info!("playing flat, as --flat asks");
    }

    let host = open_host(&session, opening, store, &desktop, fixed_step.is_some())?;
    let mut bench = Workbench::new(host, painter);
    let mut play = match connection {
        Some(connection) => {
            desktop.window.wait_for_monitor(false);
            Play::Vr(Box::new((VrPlay::new(bench.host.values(), limits, early_events), connection)))
        }
        None => Play::Flat(FlatPlay::new(&mut desktop, fixed_step)),
    };

    let mut frames = 0;
    let outcome = catch_unwind(AssertUnwindSafe(|| -> Result<()> {
        loop {
            desktop.pump(&mut bench);
            if signals.take_dump_request() {
                bench.dumper.request();
            }
            let time_limit = bench.host.values().quit_after_seconds;
            let is_time_up = time_limit > 0.0 && launched.elapsed().as_secs_f32() >= time_limit;
            if bench.host.has_quit
                || signals.ask_to_quit()
                || is_time_up
                || session.frames == Some(frames)
            {
                return Ok(());
            }
            frames += match &mut play {
                Play::Flat(flat) => {
                    flat.frame(&mut bench, &mut desktop);
                    1
                }
                Play::Vr(vr) => vr.1.frame(&mut vr.0, &mut bench, &mut desktop)?.into(),
            };
        }
    }));
    // The player's files come first, in case the runtime is slow to let go.
    let Workbench { host, .. } = bench;
    drop(host);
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
