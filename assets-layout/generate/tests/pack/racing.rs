//! Every track can be raced.

use crate::{PACK, every_track};
use assets_layout::{Class, GameData};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use wipeout_race::{Control, Controls, Course, Event, Noise, Race, RaceKind, Solo, pad_pilot};

const LAP_SECONDS: RangeInclusive<f32> = 35.0..=90.0;

#[test]
fn all_eight_ships_finish_every_track() {
    for (circuit, class, name) in every_track() {
        let solo = Solo { control: Control::Autopilot, seed: circuit as u64, ..Solo::default() };
        let mut race = Race::new(
            PACK.road(circuit, class).map(Course::without_scenery).unwrap(),
            solo.setup(),
        );
        let track = PACK.track(circuit, class).unwrap();
        let mut unvisited: BTreeSet<usize> = (0..track.sections.len()).collect();
        while race.ships().iter().any(|ship| ship.race_time().is_none()) {
            race.ships().iter().for_each(|ship| _ = unvisited.remove(&ship.section));
            race.tick(&[Controls::default()]);
            assert!(race.clock(1.0) < 300.0, "{name}: a ship never finished");
        }
        assert_eq!(race.ships().len(), 8);
        assert!(unvisited.is_empty(), "{name}: nobody flew through {unvisited:?}");
        let laps: Vec<f32> =
            race.ships().iter().flat_map(|ship| ship.lap_times()).copied().collect();
        assert!(laps.iter().all(|lap| LAP_SECONDS.contains(lap)), "{name}: {laps:?}");
    }
}

#[test]
fn every_team_laps_every_track_by_pad_without_touching_a_wall() {
    for (circuit, class, name) in every_track() {
        assert_eq!(faults_by_pad(&PACK, circuit, class), [""; 0], "{name}");
    }
}

/// What goes wrong when each team's ship flies two laps with nothing but a pad's controls.
pub fn faults_by_pad(data: &GameData, circuit: usize, class: Class) -> Vec<String> {
    let course = data.road(circuit, class).map(Course::without_scenery).unwrap();
    let fault = |pilot: usize| {
        let mut race = Race::new(
            course.clone(),
            Solo { kind: RaceKind::TimeTrial, pilot, ..Solo::default() }.setup(),
        );
        while race.first_seat().lap() < 2 {
            let events = race.tick(&[pad_pilot(&race, race.first_seat().id)]);
            let hit = events
                .iter()
                .any(|(_, event)| matches!(event, Event::Noise { kind: Noise::WallHit, .. }));
            if hit || race.first_seat().in_rescue() || race.clock(1.0) > 200.0 {
                return Some(format!(
                    "pilot {pilot} came to grief in section {}",
                    race.first_seat().section
                ));
            }
        }
        let laps = race.first_seat().lap_times();
        laps.iter()
            .any(|lap| !LAP_SECONDS.contains(lap))
            .then(|| format!("pilot {pilot} lapped in {laps:?}"))
    };
    [0, 2, 4, 6].into_iter().filter_map(fault).collect()
}
