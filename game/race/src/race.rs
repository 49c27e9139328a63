//! A race: its ships, and the order in which a tick does things.

use crate::collision::Contacts;
use crate::countdown::Countdown;
use crate::ship::Others;
use crate::time::Step;
use crate::world::World;
use crate::{
    Call, Controls, Course, Driver, Event, PadState, Pose, RaceKind, Random, Rules, SHIPS, Setup,
    Ship, ShipId, TICK_SECONDS, Weapon, weapons,
};
use arrayvec::ArrayVec;
use glam::Vec3;
use std::sync::Arc;

/// The whole state of a race. A clone is a snapshot, and allocates nothing.
///
/// Whatever moves is read with a `blend`: 0 gives the tick before last, 1 the last.
#[derive(Clone)]
pub struct Race {
    course: Arc<Course>,
    /// By [`ShipId`], which is in the order of their pilots.
    pub(crate) ships: ArrayVec<Ship, SHIPS>,
    pub(crate) world: World,
    contacts: Contacts,
    standings: ArrayVec<ShipId, SHIPS>,
    pub(crate) last_step: Step,
    previous_clock: f64,
}

impl Race {
    /// Puts the ships on the grid.
    ///
    /// # Panics
    /// If no entrant has a seat, or the grid's table does not name each pilot once.
    pub fn new(course: Arc<Course>, setup: Setup) -> Race {
        Race::with_random(course, setup, Random::Seeded(setup.seed))
    }

    pub(crate) fn with_random(course: Arc<Course>, setup: Setup, mut random: Random) -> Race {
        let entrants = setup.entrants;
        assert!(entrants.are_valid(), "these cannot race: {entrants:?}");
        let from_the_back = entrants.draw_grid(&mut random);
        let mut ships = ArrayVec::<Ship, SHIPS>::new();
        for (pilot, driver) in entrants.drivers.into_iter().enumerate() {
            let slot = from_the_back.iter().position(|&on_grid| on_grid == pilot);
            if let Some((driver, slot)) = driver.zip(slot) {
                let mut ship = Ship::on_grid(ShipId(ships.len()), pilot, driver, slot, &course);
                ship.place = from_the_back.len() - slot;
                ships.push(ship);
            }
        }
        let mut standings: ArrayVec<ShipId, SHIPS> = ships.iter().map(|ship| ship.id).collect();
        standings.sort_unstable_by_key(|id| ships[id.0].place);
        let world = World {
            rules: setup.rules,
            clock: 0.0,
            countdown: Countdown::START,
            random,
            weapons: Default::default(),
            pads: Default::default(),
            events: Default::default(),
        };
        Race {
            course,
            ships,
            world,
            contacts: Contacts::default(),
            standings,
            last_step: Step::new(TICK_SECONDS),
            previous_clock: 0.0,
        }
    }

    /// Runs one tick, with controls for each of the [`seats`](Race::seats) in turn. A seat without any lets go.
    pub fn tick(&mut self, seats: &[Controls]) -> &[(ShipId, Event)] {
        self.tick_for(TICK_SECONDS, seats)
    }

    /// Runs a tick of another length, as scenarios do to follow the original at its other frame rates.
    pub fn tick_for(&mut self, seconds: f64, seats: &[Controls]) -> &[(ShipId, Event)] {
        let step = Step::new(seconds);
        self.last_step = step;
        self.previous_clock = self.world.clock;
        self.world.clock += seconds;
        self.world.events.clear();
        if let Some(call) = self.world.countdown.tick(step) {
            for ship in &self.ships {
                self.world.announce(ship.id, Event::Countdown(call));
            }
        }

        let competitors_before = self.competitors();
        let seated = self.ships.iter_mut().filter(|ship| ship.driver.has_seat());
        for (ship, _) in seated.zip(seats).filter(|(_, controls)| controls.retire) {
            ship.retire();
        }
        // The tick in which the last seat finishes still ranks, so a photo finish goes to the first across.
        let places_are_open =
            self.seats().any(|ship| ship.is_competing() || ship.driver == Driver::Demonstration);
        self.step_ships(seats, step);

        let is_contest = self.world.rules.kind == RaceKind::Single;
        if is_contest {
            self.contacts.collide(&mut self.ships, &self.course, &mut self.world);
            if places_are_open {
                self.rank();
            }
        }
        for _ in self.competitors()..competitors_before {
            self.skip_the_cameras_draw();
        }
        weapons::tick(&mut self.ships, &self.course, &mut self.world, step);
        if is_contest {
            self.world.pads.recharge(step);
        }
        self.events()
    }

    fn step_ships(&mut self, seats: &[Controls], step: Step) {
        let let_go = Controls::default();
        let mut seats = seats.iter();
        for index in 0..self.ships.len() {
            let (ship, others) = Others::split(&mut self.ships, index);
            let given = if ship.driver.has_seat() { seats.next() } else { None };
            let controls = given.filter(|_| ship.is_competing()).unwrap_or(&let_go);
            ship.step(controls, others, &self.course, &mut self.world, step);
        }
    }

    /// Under the first rules, the camera took one of the race's random numbers when a seat stopped competing. Replays
    /// run on for a few seconds after that, and end differently unless it is still taken.
    fn skip_the_cameras_draw(&mut self) {
        self.world.random.below(2);
    }

    /// An insertion sort, because `leads` judges along one ship's section and so is not a total order.
    fn rank(&mut self) {
        for entry in 1..self.standings.len() {
            for at in (1..=entry).rev() {
                if !self
                    .ship(self.standings[at])
                    .leads(self.ship(self.standings[at - 1]), &self.course)
                {
                    break;
                }
                self.standings.swap(at, at - 1);
            }
        }
        for (index, id) in self.standings.iter().enumerate() {
            self.ships[id.0].place = index + 1;
        }
    }

    fn competitors(&self) -> usize {
        self.ships.iter().filter(|ship| ship.is_competing()).count()
    }

    /// Puts a ship somewhere else, to pose a picture or a test. `lap` counts from 0 and `velocity` is in speed units.
    pub fn place(&mut self, id: ShipId, section: usize, lap: i32, pose: Pose, velocity: Vec3) {
        let ship = &mut self.ships[id.0];
        ship.place_at(section, lap, pose, &self.course);
        ship.velocity = velocity;
    }

    /// Replaces a ship's weapon, as a scenario or a test asks.
    pub fn give(&mut self, id: ShipId, weapon: Option<Weapon>) {
        self.ships[id.0].weapon = weapon;
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    pub fn rules(&self) -> Rules {
        self.world.rules
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[(ShipId, Event)] {
        &self.world.events
    }

    /// Seconds since the race was set up. "Go" is at [`crate::COUNTDOWN_SECONDS`].
    pub fn clock(&self, blend: f32) -> f64 {
        self.previous_clock + (self.world.clock - self.previous_clock) * f64::from(blend)
    }

    /// In the order of their pilots.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.ships[id.0]
    }

    /// The ship of this pilot, if the pilot races.
    pub fn ship_of(&self, pilot: usize) -> Option<&Ship> {
        self.ships.iter().find(|ship| ship.pilot == pilot)
    }

    /// The ships that are not the rail's, in the order of their pilots. There is at least one.
    pub fn seats(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.driver.has_seat())
    }

    /// The only seat of a [`crate::Solo`] race, or the lowest pilot's of any other.
    pub fn first_seat(&self) -> &Ship {
        self.seats().next().expect("valid entrants have a seat")
    }

    /// From first place to last. Final once no seat is competing.
    pub fn standings(&self) -> &[ShipId] {
        &self.standings
    }

    /// The countdown's latest call, which decides the start lights.
    pub fn last_call(&self) -> Option<Call> {
        self.world.countdown.last_call
    }

    /// The mines, rockets, missiles and bolts to draw. Shields are [`Ship::shield_seconds`].
    pub fn weapons(&self, blend: f32) -> impl Iterator<Item = (Weapon, Pose)> {
        self.world.weapons.visible(blend)
    }

    /// The state of the pickup pad that is face number `face` of the track.
    pub fn pad_state(&self, face: usize) -> PadState {
        self.world.pads.state(face)
    }
}

/// Two races are equal when their whole states are, on courses made from the same data.
impl PartialEq for Race {
    fn eq(&self, other: &Race) -> bool {
        self.course.fingerprint == other.course.fingerprint
            && self.ships == other.ships
            && self.world == other.world
            && self.contacts == other.contacts
            && self.standings == other.standings
    }
}
