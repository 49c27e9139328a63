//! `wipeout-vr replay`: checks a replay, to print its times or to watch it.

use crate::data;
use crate::output::say;
use anyhow::{Result, anyhow};
use assets_layout::GameData;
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

/// Prints the result of the replay. This is `--verify`.
pub fn run(args: &ReplayArgs, data: Option<&Path>) -> Result<()> {
    let (data, _, mut playback) = open(args, data)?;
    playback.seek(playback.duration());
    say!("{}", result(playback.race(), &data).trim_end());
    Ok(())
}

/// The replay, checked before any window opens, and the data to watch it with.
pub fn load(args: &ReplayArgs, data: Option<&Path>) -> Result<(GameData, Replay)> {
    open(args, data).map(|(data, replay, _)| (data, replay))
}

fn open(args: &ReplayArgs, folder: Option<&Path>) -> Result<(GameData, Replay, Playback)> {
    let path = args.file.display();
    let refused = |cause: RecordingError| anyhow!("{path} {cause}");
    let bytes = assets_layout::read_at_most(&args.file, wipeout_race::MAX_RECORDING_BYTES as u64)
        .map_err(|cause| {
        anyhow!("{path} cannot be read ({cause}); name a replay that the game saved")
    })?;
    let replay = Replay::from_bytes(&bytes).map_err(refused)?;

    let mut data = data::open(folder)?;
    if folder.is_none() && data.pack().id != replay.pack_id {
        // A replay from before the player's import is of the built-in pack.
        data = data::open(Some(Path::new("builtin")))?;
    }
    if !data.pack().circuits.get(replay.circuit).is_some_and(|circuit| circuit.installed) {
        return Err(refused(RecordingError::OtherData { pack: replay.pack_id }));
    }
    let course = data.road(replay.circuit, replay.class).map(Course::without_scenery)?;
    let playback = Playback::open(&replay, course).map_err(refused)?;
    Ok((data, replay, playback))
}

fn result(race: &Race, data: &GameData) -> String {
    let ship = race.first_seat();
    let kind = match race.rules().kind {
        RaceKind::Single => format!("race, place {}", ship.place),
        RaceKind::TimeTrial => "time trial".to_owned(),
    };
    let walls = if race.rules().walls == Walls::Glancing { "glancing" } else { "original" };
    let circuit = &data.pack().circuits[race.course().circuit].name;
    let pilot = &data.pack().pilots[ship.pilot];
    let (initial, rest) = data.pack().class(race.course().class).name.split_at(1);
    let class = format!("{initial}{}", rest.to_ascii_lowercase());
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
