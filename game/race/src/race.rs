//! A race: its ships, and the order in which a tick does things.

use crate::collision::Contacts;
use crate::particles::Particles;
use crate::ship::Field;
use crate::time::Step;
use crate::world::World;
use crate::{
    Call, Camera, Control, Controls, Course, Droid, Event, PadState, Particle, Pose, RaceKind,
    Random, SHIPS, Setup, Ship, Weapon, weapons,
};
use glam::Vec3;
use std::sync::Arc;

/// The whole state of a race. A clone is a snapshot, and allocates nothing.
///
/// Whatever moves is read with a `blend`: 0 gives the tick before last, 1 the last.
#[derive(Clone)]
pub struct Race {
    course: Arc<Course>,
    pub(crate) ships: [Ship; SHIPS],
    pub(crate) world: World,
    droid: Droid,
    contacts: Contacts,
    standings: [usize; SHIPS],
    previous_clock: f64,
}

impl Race {
    /// Puts the ships on the grid.
    ///
    /// # Panics
    /// If the setup names a pilot beyond 7, or its table does not name each pilot once.
    pub fn new(course: Arc<Course>, setup: Setup) -> Race {
        Race::with_random(course, setup, Random::Seeded(setup.seed))
    }

    pub(crate) fn with_random(course: Arc<Course>, setup: Setup, mut random: Random) -> Race {
        assert!(setup.is_valid(), "no such pilots: {setup:?}");
        let grid = setup.draw_grid(&mut random);
        let mut ships: [Ship; SHIPS] =
            std::array::from_fn(|slot| Ship::on_grid(grid[slot], slot, &course));
        ships.sort_unstable_by_key(|ship| ship.pilot);
        let player = &ships[setup.pilot];
        let mut world = World {
            setup,
            clock: 0.0,
            competing: setup.control != Control::Attract,
            last_call: None,
            random,
            camera: Camera::new(player),
            weapons: Default::default(),
            particles: Particles::new(setup.seed),
            pads: Default::default(),
            events: Default::default(),
        };
        if !world.competing {
            world.camera.roam();
        }
        let droid = Droid::new(player, &course);
        let standings = std::array::from_fn(|place| grid[SHIPS - 1 - place]);
        Race {
            course,
            ships,
            world,
            droid,
            contacts: Contacts::default(),
            standings,
            previous_clock: 0.0,
        }
    }

    /// Advances by `seconds`, which in the game is always [`crate::TICK_SECONDS`]. Gives what happened.
    pub fn tick(&mut self, controls: &Controls, seconds: f64) -> &[Event] {
        let step = Step::new(seconds);
        let Setup { pilot: player, kind, control, view, .. } = self.world.setup;
        let (ships, course, world) = (&mut self.ships, &*self.course, &mut self.world);
        self.previous_clock = world.clock;
        world.particles.begin_tick(world.clock);
        world.clock += seconds;
        world.events.clear();

        if controls.retire {
            ships[player].retire(world);
        }
        let controls = if world.competing { controls } else { &Controls::default() };
        // The tick in which the player finishes still ranks, so a photo finish goes to the first across.
        let places_are_open = world.competing || control == Control::Attract;
        for pilot in (0..SHIPS).filter(|&pilot| kind == RaceKind::Single || pilot == player) {
            let field = Field {
                player_progress: ships[player].laps.progress,
                player_side: ships[player].side,
                player_is_blocked: ships
                    .iter()
                    .any(|other| other.tactics.just_ahead && other.pilot != pilot),
                sections: ships.each_ref().map(|ship| ship.section),
            };
            ships[pilot].step(controls, &field, course, world, step);
        }
        if kind == RaceKind::Single {
            self.contacts.collide(ships, course, world);
            if places_are_open {
                rank(&mut self.standings, ships, course);
            }
        }
        self.droid.tick(&ships[player], course, step);
        world.camera.follow(&ships[player], view, course, &mut world.random, step);
        weapons::tick(ships, course, world, step);
        if kind == RaceKind::Single {
            world.pads.recharge(step);
        }
        &world.events
    }

    /// Puts a ship somewhere else, to pose a picture or a test. `lap` counts from 0 and `velocity` is in speed units.
    pub fn place(&mut self, pilot: usize, section: usize, lap: i32, pose: Pose, velocity: Vec3) {
        let ship = &mut self.ships[pilot];
        if ship.in_rescue() && self.world.competing {
            self.world.camera.resume();
        }
        ship.place_at(section, lap, pose, &self.course);
        ship.velocity = velocity;
        if ship.is_player {
            self.world.camera.jump_to(section);
        }
    }

    /// Replaces a ship's weapon, as a scenario or a test asks.
    pub fn give(&mut self, pilot: usize, weapon: Option<Weapon>) {
        self.ships[pilot].weapon = weapon;
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    pub fn setup(&self) -> &Setup {
        &self.world.setup
    }

    /// Seconds since the race was set up. "Go" is at [`crate::COUNTDOWN_SECONDS`].
    pub fn clock(&self, blend: f32) -> f64 {
        self.previous_clock + (self.world.clock - self.previous_clock) * f64::from(blend)
    }

    /// The ships on the track, by pilot: all eight, or in a time trial only the player's.
    pub fn ships(&self) -> &[Ship] {
        match self.world.setup.kind {
            RaceKind::Single => &self.ships,
            RaceKind::TimeTrial => std::slice::from_ref(self.player()),
        }
    }

    pub fn ship(&self, pilot: usize) -> &Ship {
        &self.ships[pilot]
    }

    pub fn player(&self) -> &Ship {
        self.ship(self.world.setup.pilot)
    }

    /// The pilots from first place to last. Final once the player has finished.
    pub fn standings(&self) -> [usize; SHIPS] {
        self.standings
    }

    /// False in attract mode, and after the finish or game over.
    pub fn is_competing(&self) -> bool {
        self.world.competing
    }

    /// The countdown's latest call, which decides the start lights.
    pub fn last_call(&self) -> Option<Call> {
        self.world.last_call
    }

    pub fn camera(&self) -> &Camera {
        &self.world.camera
    }

    pub fn droid(&self) -> &Droid {
        &self.droid
    }

    /// The mines, rockets, missiles and bolts to draw. Shields are [`Ship::shield_seconds`].
    pub fn weapons(&self, blend: f32) -> impl Iterator<Item = (Weapon, Pose)> {
        self.world.weapons.visible(blend)
    }

    pub fn particles(&self, blend: f32) -> impl Iterator<Item = Particle> {
        self.world.particles.at(self.clock(blend))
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
            && (&self.ships, &self.world, &self.droid) == (&other.ships, &other.world, &other.droid)
            && (&self.contacts, self.standings) == (&other.contacts, other.standings)
    }
}

/// An insertion sort, because `leads` judges along one ship's section and so is not a total order.
fn rank(standings: &mut [usize; SHIPS], ships: &mut [Ship; SHIPS], course: &Course) {
    for entry in 1..SHIPS {
        for at in (1..=entry).rev() {
            if !ships[standings[at]].leads(&ships[standings[at - 1]], course) {
                break;
            }
            standings.swap(at, at - 1);
        }
    }
    for (index, &pilot) in standings.iter().enumerate() {
        ships[pilot].place = index + 1;
    }
}
