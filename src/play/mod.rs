//! Playing: the game as an application of `vr-present`.

mod host;
mod loader;
mod opening;
mod options;
mod services;

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, bail};
use film::Film;
pub use vr_present::Output;
use vr_present::{Config, Crashed, Paths, Presenter};
use wipeout_game::{Input, Launch, QuickRace, Start};
use wipeout_settings::Settings;
use wipeout_storage::settings::Loaded;
use wipeout_storage::{Storage, Stored};

pub use self::host::Host;
pub use self::loader::{LoadedData, read_circuit, read_data};
pub use self::opening::Opening;
use self::services::Services;
use crate::devices::Devices;
use crate::user_folder;

/// For runs that should repeat.
pub const FIXED_SEED: u64 = 1;

#[global_allocator]
static ALLOCATOR: vr_present::CountingAllocator = vr_present::CountingAllocator;

/// How to play.
pub struct Session {
    pub output: Output,
    pub frames: Option<u64>,
    /// Frames a second, when `frames` takes the place of the clock.
    pub rate: Option<u32>,
    pub seed: Option<u64>,
}

pub fn run(session: Session, opening: Opening) -> Result<()> {
    let folder = user_folder::path();
    let config = Config {
        title: "WipEout VR",
        release: concat!(env!("CARGO_PKG_VERSION"), " (", env!("WIPEOUT_VR_COMMIT"), ")"),
        paths: Paths::in_folder(&folder),
        output: session.output,
        frames: session.frames,
        rate: session.rate,
    };
    let launch = vr_present::Launch::begin(config, || {
        let loaded = Loaded::read(&folder, Settings::default(), std::env::vars_os());
        loaded.in_effect.values.refresh_rate
    })?;
    let defaults = options::defaults(launch.is_on_steam_frame());
    let (storage, stored) = Storage::open(&folder, defaults, std::env::vars_os());
    let presenter = launch.open(&options::of(&stored.settings.values))?;
    let host = open_host(&session, opening, storage, stored, &presenter)?;
    match presenter.run(host) {
        Err(error) if error.is::<Crashed>() => bail!(
            "the game crashed; please report it with the log and replays/last.replay from {}",
            folder.display()
        ),
        outcome => outcome,
    }
}

fn open_host(
    session: &Session,
    opening: Opening,
    storage: Storage,
    stored: Stored,
    presenter: &Presenter,
) -> Result<Host> {
    let Opening { data, start, notice } = opening;
    let settings = &stored.settings.values;
    let devices = Devices::new(presenter.sdl(), &user_folder::path());
    let mut services = Services::new(presenter.sdl(), storage);
    let diagnostic_race = (settings.diag_race as usize).checked_sub(1);
    let start = start.or(diagnostic_race.map(|circuit| {
        Start::Race(QuickRace { circuit, autopilot: true, ..QuickRace::default() })
    }));
    let is_unattended =
        settings.force_render || settings.diag_attract_stereo || settings.diag_attract_cockpit;
    let mut notices = Vec::from_iter(notice);
    if start.is_none() && !is_unattended {
        notices.extend(services.look_for_discs());
        services.film = Film::start(data.data.source());
    }
    let must_repeat = session.frames.is_some() || diagnostic_race.is_some();
    let launch = Launch {
        start: start.unwrap_or(if services.film.is_some() { Start::Film } else { Start::Title }),
        seed: session.seed.unwrap_or_else(|| {
            if must_repeat { FIXED_SEED } else { RandomState::new().hash_one(0) }
        }),
        disc_offer: services.disc_offer.as_ref().map(|offer| offer.name().to_owned()),
        catalogue: Default::default(),
        settings: stored.settings,
    };
    let waits_for_loads = presenter.has_fixed_step();
    let mut host = Host::new(data, stored.save, launch, Some(services), waits_for_loads)?;
    host.devices = Some(devices);
    host.inputs.extend(notices.into_iter().map(Input::Notice));
    Ok(host)
}
