//! `wipeout-vr replay`: checks a replay, to print its times or to watch it.

use crate::output::say;
use crate::{circuits, data};
use anyhow::{Result, anyhow};
use assets_layout::{Class, GameData};
use circuit_files::CircuitFile;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use wipeout_race::{Course, Playback, Race, RaceKind, RecordingError, Replay, Ship, Walls};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A replay that the game saved, such as replays/last.replay in the user folder
    file: PathBuf,
    /// Race it through without a display, and print its lap times
    #[arg(long)]
    pub verify: bool,
}

/// A replay that has been checked, with the data that it plays on.
pub struct Found {
    pub data: GameData,
    /// If that is one of the installed packs.
    pub key: Option<String>,
    /// If the circuit is not one of the pack's. It is then numbered as the first after them.
    pub circuit_file: Option<CircuitFile>,
    pub replay: Replay,
    pub playback: Playback,
}

/// Prints the result of the replay. This is `--verify`.
pub fn run(args: &ReplayArgs, data: Option<&Path>) -> Result<()> {
    let Found { data, circuit_file, mut playback, .. } = find(args, data)?;
    playback.seek(playback.duration());
    say!("{}", result(playback.race(), &data, circuit_file.as_ref()).trim_end());
    Ok(())
}

/// Looks for the replay's road in the data that `--data` names, or else in every installed pack, and among the
/// player's circuit files.
pub fn find(args: &ReplayArgs, option: Option<&Path>) -> Result<Found> {
    let path = args.file.display();
    let refused = |cause: RecordingError| anyhow!("{path} {cause}");
    let bytes = assets_layout::read_at_most(&args.file, wipeout_race::MAX_RECORDING_BYTES as u64)
        .map_err(|cause| {
        anyhow!("{path} cannot be read ({cause}); name a replay that the game saved")
    })?;
    let replay = Replay::from_bytes(&bytes).map_err(refused)?;

    let mut candidates = match option {
        Some(_) => vec![(data::key_for(option), data::open(option)?)],
        None => {
            let open = |key: String| data::open_installed(&key).ok().map(|data| (Some(key), data));
            data::installed_keys().into_iter().filter_map(open).collect()
        }
    };
    candidates.sort_by_key(|(_, data)| data.pack().id != replay.pack_id);
    for (key, data) in candidates {
        let is_own_pack = data.pack().id == replay.pack_id;
        let Some((circuit, class, circuit_file)) = find_track(&replay, &data, is_own_pack) else {
            continue;
        };
        let road = match &circuit_file {
            Some(file) => circuits::add_to(&data, circuit, file, class)?.road(circuit, class),
            None => data.road(circuit, class),
        };
        let course = match road {
            Ok(road) => Course::without_scenery(road),
            Err(error) if is_own_pack => return Err(error.into()),
            Err(_) => continue,
        };
        match Playback::open(&replay, course) {
            Err(RecordingError::OtherData { .. }) => {}
            playback => {
                return Ok(Found {
                    data,
                    key,
                    circuit_file,
                    playback: playback.map_err(refused)?,
                    replay,
                });
            }
        }
    }
    Err(refused(RecordingError::OtherData { pack: replay.pack_id }))
}

/// Circuit files are many, so they are read only for the pack whose ships were flown.
fn find_track(
    replay: &Replay,
    data: &GameData,
    is_own_pack: bool,
) -> Option<(usize, Class, Option<CircuitFile>)> {
    let pack = data.pack_with_roads();
    if let Some((circuit, class)) = replay.find_track(pack.circuits.iter().enumerate()) {
        return Some((circuit, class, None));
    }
    let files = if is_own_pack { circuits::list(&pack) } else { Vec::new() };
    files.into_iter().find_map(|file| {
        let (circuit, class) = replay.find_track([(pack.circuits.len(), file.info()?)])?;
        Some((circuit, class, Some(file)))
    })
}

fn result(race: &Race, data: &GameData, file: Option<&CircuitFile>) -> String {
    let ship = race.first_seat();
    let kind = match race.rules().kind {
        RaceKind::Single => format!("race, place {}", ship.place),
        RaceKind::TimeTrial => "time trial".to_owned(),
    };
    let walls = if race.rules().walls == Walls::Glancing { "glancing" } else { "original" };
    let in_pack = || &data.pack().circuits[race.course().circuit];
    let circuit = &file.and_then(CircuitFile::info).unwrap_or_else(in_pack).name;
    let pilot = &data.pack().pilots[ship.pilot];
    let class = data.pack().class(race.course().class).name_in_prose();
    format!("{circuit}, {class} class, {walls} walls, {pilot}, {kind}\n{}", times(ship))
}

fn times(ship: &Ship) -> String {
    let mut text = String::new();
    for (index, &seconds) in ship.lap_times().iter().enumerate() {
        let _ = writeln!(text, "lap {}  {}", index + 1, clock(seconds));
    }
    text + &ship
        .race_time()
        .map_or("not finished\n".to_owned(), |seconds| format!("total  {}\n", clock(seconds)))
}

fn clock(seconds: f32) -> String {
    let thousandths = (f64::from(seconds) * 1000.0) as u64;
    format!("{}:{:02}.{:03}", thousandths / 60_000, thousandths / 1000 % 60, thousandths % 1000)
}
