//! A circuit's tuning and the times that a new player has to beat.

use crate::circuit::{Design, Route, START_LINE};
use crate::description::class::DiscClass;
use crate::description::league::League;
use assets_layout::{ClassInfo, DefaultTimes, Tuning};
use std::array::from_fn;

/// The mean speed of a good lap in each of the disc's classes, in metres a second.
const RECORD_SPEEDS: [f32; 2] = [120.0, 176.0];
/// For a circuit that gives none, in each of the disc's classes.
const CATCH_UPS: [f32; 2] = [300.0, 450.0];
const LAUNCH_BASES: [f32; 2] = [40.0, 30.0];
/// Each of the five best races, in record laps.
const RACE_LAPS: [f32; 5] = [3.1, 3.25, 3.45, 3.7, 4.0];
/// The clock shows no more than an hour.
const LONGEST_RACE_SECONDS: f32 = 3599.0;

/// The entry in `pack.toml` of a design's route in a class, whose files go into `folder`.
pub fn tuning(
    league: &League,
    design: &Design,
    route: &Route,
    class: &ClassInfo,
    time_of_day: DiscClass,
    folder: String,
) -> Tuning {
    let like = DiscClass::nearest(class);
    let lap_metres = route.length();
    let lap = lap_metres / (RECORD_SPEEDS[like as usize] * like.speed_of(class));
    let initials: Vec<String> = league.pilots().map(|(_, pilot)| initials(&pilot.name.0)).collect();
    let holders =
        |first: usize| from_fn(|rank| initials[(first + rank * 3) % initials.len()].clone());
    Tuning {
        class: class.id.clone(),
        folder,
        start_line: START_LINE as i32,
        sky_offset: 0.0,
        catch_up: design.in_class(class).catch_up.map_or(CATCH_UPS[like as usize], |pace| pace.0),
        launch_base: LAUNCH_BASES[like as usize],
        launch_growth: 11.0,
        aurora: design.theme.time_of_day(time_of_day).aurora,
        times: DefaultTimes {
            lap: lap.ceil(),
            races: RACE_LAPS.map(|laps| (lap * laps).ceil().min(LONGEST_RACE_SECONDS)),
            race_names: holders(lap_metres as usize),
            trial_names: holders(lap_metres as usize + 1),
        },
        road: None,
    }
}

/// The first letters of the last name.
fn initials(name: &str) -> String {
    name.split_whitespace().last().unwrap_or_default().chars().take(3).collect()
}
