//! Whole races on the fourteen test tracks.

mod damaged_data;
mod ghosts;
mod glancing_walls;
mod refresh_rates;
mod replays;
mod rescues;
mod rules;

use assets_layout::{GameData, Source};
use glam::Vec3;
use std::sync::Arc;
use wipeout_race::*;

const DATA_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data");
const SECOND: usize = TICKS_PER_SECOND as usize;

fn data() -> GameData {
    GameData::open(Source::folder(DATA_FOLDER.as_ref()).unwrap()).unwrap()
}

fn course(circuit: usize, class: Class) -> Arc<Course> {
    Course::load(&data(), circuit, class).unwrap()
}

fn every_course() -> impl Iterator<Item = Arc<Course>> {
    (0..7).flat_map(|circuit| Class::ALL.map(|class| course(circuit, class)))
}

fn name(course: &Course) -> String {
    format!("circuit {} in {:?} class", course.circuit, course.class)
}

fn time_trial() -> Setup {
    Setup { kind: RaceKind::TimeTrial, ..Setup::default() }
}

/// A race whose countdown has just ended.
fn started(course: &Arc<Course>, setup: Setup) -> Race {
    let mut race = Race::new(course.clone(), setup);
    coast(&mut race, 7 * SECOND);
    race
}

fn coast(race: &mut Race, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| race.tick(&Controls::default(), TICK_SECONDS).to_vec()).collect()
}

/// One tick flown by the pad pilot.
fn fly(race: &mut Race) -> &[Event] {
    race.tick(&pad_pilot(race), TICK_SECONDS)
}

/// At hover height in the middle of the `index`th section after the line, facing along the road.
fn on_the_line(course: &Course, index: usize) -> (usize, Pose) {
    let [section, next] =
        [index, index + 1].map(|index| course.ring()[index % course.ring().len()]);
    let angles = Angles::along(course.centre(next) - course.centre(section));
    (section, Pose { position: course.centre(section) - Vec3::Y * 230.0, angles })
}

fn place_player(race: &mut Race, index: usize, lap: i32, speed: f32) {
    let (section, pose) = on_the_line(race.course(), index);
    race.place(race.player().pilot, section, lap, pose, pose.angles.axes().z_axis * speed);
}

/// Flies a live race at `rate` frames a second until `done`, with the slight tremor of a hand on a stick.
fn play(live: &mut LiveRace, rate: f64, mut done: impl FnMut(&mut LiveRace) -> bool) {
    let mut random = Random::Seeded(1);
    for _ in 0..(600.0 * rate) as usize {
        if done(live) {
            return;
        }
        let mut controls = pad_pilot(live.race());
        controls.steer += random.between(-0.05, 0.05);
        controls.pitch += random.between(-0.05, 0.05);
        controls.throttle *= random.between(0.9, 1.0);
        live.advance(1.0 / rate, &controls);
    }
    panic!("the race went on for ten minutes");
}

fn has_finished(live: &mut LiveRace) -> bool {
    live.events().contains(&Event::Finished)
}
