//! A circuit's tuning and the times that a new player has to beat.

use crate::circuit::{Design, START_LINE};
use crate::description::league::League;
use assets_layout::{CircuitInfo, Class, DefaultTimes, Pack, Tuning};
use std::array::from_fn;

/// The mean speed of a good lap in each class, in metres a second.
const RECORD_SPEEDS: [f32; 2] = [120.0, 176.0];
/// Each of the five best races, in record laps.
const RACE_LAPS: [f32; 5] = [3.1, 3.25, 3.45, 3.7, 4.0];

/// The entry in `pack.toml` of the circuit at `index`.
pub fn entry(league: &League, index: usize, design: &Design) -> CircuitInfo {
    CircuitInfo {
        id: league.circuits[index].clone(),
        name: design.description.name.0.clone(),
        tracks: Pack::disc()
            .all_classes()
            .map(|class| tuning(league, index, design, class))
            .collect(),
        ..Pack::disc().circuits[index].clone()
    }
}

fn tuning(league: &League, index: usize, design: &Design, class: Class) -> Tuning {
    let (description, hour, route) = design.in_class(class);
    let lap_metres = route.length();
    let lap = lap_metres / RECORD_SPEEDS[class.0];
    let initials: Vec<String> = league.pilots().map(|(_, pilot)| initials(&pilot.name.0)).collect();
    let holders =
        |first: usize| from_fn(|rank| initials[(first + rank * 3) % initials.len()].clone());
    Tuning {
        start_line: START_LINE as i32,
        sky_offset: 0.0,
        catch_up: description.catch_up.0,
        launch_base: [40.0, 30.0][class.0],
        launch_growth: 11.0,
        aurora: hour.aurora,
        times: DefaultTimes {
            lap: lap.ceil(),
            races: RACE_LAPS.map(|laps| (lap * laps).ceil()),
            race_names: holders(lap_metres as usize),
            trial_names: holders(lap_metres as usize + 1),
        },
        ..Pack::disc().circuits[index].tuning(class).clone()
    }
}

/// The first letters of the last name.
fn initials(name: &str) -> String {
    name.split_whitespace().last().unwrap_or_default().chars().take(3).collect()
}
