//! Whole races on the fourteen test tracks.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the tests read data")]

mod damaged_data;
mod ghosts;
mod glancing_walls;
mod refresh_rates;
mod replays;
mod rescues;
mod rules;
mod seats;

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
    data().road(circuit, class).map(Course::without_scenery).unwrap()
}

fn every_course() -> impl Iterator<Item = Arc<Course>> {
    (0..7).flat_map(|circuit| [Class::VENOM, Class::RAPIER].map(|class| course(circuit, class)))
}

fn name(course: &Course) -> String {
    format!("circuit {} in {:?} class", course.circuit, course.class)
}

fn time_trial() -> Solo {
    Solo { kind: RaceKind::TimeTrial, ..Solo::default() }
}

fn on_grid(course: &Arc<Course>, solo: Solo) -> Race {
    Race::new(course.clone(), solo.setup())
}

/// A race whose countdown has just ended.
fn started(course: &Arc<Course>, solo: Solo) -> Race {
    let mut race = on_grid(course, solo);
    coast(&mut race, 7 * SECOND);
    race
}

fn id_of(race: &Race, pilot: usize) -> ShipId {
    race.ship_of(pilot).unwrap().id
}

/// What happened, to whichever ship.
fn happenings(events: &[(ShipId, Event)]) -> Vec<Event> {
    events.iter().map(|&(_, event)| event).collect()
}

fn coast(race: &mut Race, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| happenings(race.tick(&[Controls::default()]))).collect()
}

/// One tick flown by the pad pilot.
fn fly(race: &mut Race) -> Vec<Event> {
    happenings(race.tick(&[pad_pilot(race, race.first_seat().id)]))
}

/// A solo race with a viewer on its seat.
struct Watched {
    race: Race,
    viewer: Viewer,
}

impl Watched {
    fn on_grid(course: &Arc<Course>, solo: Solo) -> Watched {
        let race = on_grid(course, solo);
        let viewer = Viewer::new(&race, race.first_seat().id, solo.view, solo.seed);
        Watched { race, viewer }
    }

    fn started(course: &Arc<Course>, solo: Solo) -> Watched {
        let mut watched = Watched::on_grid(course, solo);
        watched.coast(7 * SECOND);
        watched
    }

    fn tick(&mut self, controls: Controls) -> Vec<Event> {
        self.race.tick(&[controls]);
        self.viewer.watch(&self.race);
        happenings(self.race.events())
    }

    fn coast(&mut self, ticks: usize) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.tick(Controls::default())).collect()
    }

    fn fly(&mut self) {
        self.tick(pad_pilot(&self.race, self.ship().id));
    }

    fn place(&mut self, section: usize, pose: Pose, velocity: Vec3) {
        self.race.place(self.ship().id, section, 0, pose, velocity);
        self.viewer.camera.follow_placement(&self.race);
    }

    fn ship(&self) -> &Ship {
        self.race.first_seat()
    }

    fn particles(&self) -> impl Iterator<Item = Particle> {
        self.viewer.particles(self.race.clock(1.0))
    }
}

/// At hover height in the middle of the `index`th section after the line, facing along the road.
fn on_the_line(course: &Course, index: usize) -> (usize, Pose) {
    let [section, next] =
        [index, index + 1].map(|index| course.ring()[index % course.ring().len()]);
    let angles = Angles::along(course.centre(next) - course.centre(section));
    (section, Pose { position: course.centre(section) - Vec3::Y * 230.0, angles })
}

fn place_on_the_line(race: &mut Race, pilot: usize, index: usize, lap: i32, speed: f32) {
    let (section, pose) = on_the_line(race.course(), index);
    race.place(id_of(race, pilot), section, lap, pose, pose.angles.axes().z_axis * speed);
}

/// The pad pilot's controls, with the slight tremor of a hand on a stick.
fn by_hand(race: &Race, id: ShipId, tremor: &mut Random) -> Controls {
    let mut controls = pad_pilot(race, id);
    controls.steer += tremor.between(-0.05, 0.05);
    controls.pitch += tremor.between(-0.05, 0.05);
    controls.throttle *= tremor.between(0.9, 1.0);
    controls
}

/// Flies a live race by hand at `rate` frames a second until `done`.
fn play(live: &mut LiveRace, rate: f64, mut done: impl FnMut(&mut LiveRace) -> bool) {
    let mut random = Random::Seeded(1);
    for _ in 0..(600.0 * rate) as usize {
        if done(live) {
            return;
        }
        let controls = by_hand(live.race(), live.ship().id, &mut random);
        live.advance(1.0 / rate, &controls);
    }
    panic!("the race went on for ten minutes");
}

fn has_finished(live: &mut LiveRace) -> bool {
    live.events().contains(&(live.ship().id, Event::Finished))
}
