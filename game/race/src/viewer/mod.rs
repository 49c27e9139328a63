//! What is only seen of a race: the camera and its shake, the droids and the particles. None of it changes the race.

mod camera;
mod droid;
mod particles;

use crate::{Race, Random, SHIPS, ShipId};
use arrayvec::ArrayVec;
use particles::Particles;

pub use camera::{COCKPIT_POINT, Camera, CameraMode, DEFAULT_COCKPIT_ROLL, View};
pub use droid::Droid;
pub use particles::{Particle, ParticleKind};

/// Somebody who follows one ship of a race. Show it every tick with [`Viewer::watch`].
#[derive(Clone, Debug, PartialEq)]
pub struct Viewer {
    pub camera: Camera,
    pub(crate) effects: Effects,
}

/// What is the same whichever ship is followed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effects {
    /// One for each seat.
    droids: ArrayVec<Droid, SHIPS>,
    particles: Particles,
}

impl Viewer {
    /// For a race on its grid. `view` follows the fly-over, and `seed` decides the roaming cameras and the particles.
    pub fn new(race: &Race, ship: ShipId, view: View, seed: u64) -> Viewer {
        Viewer::with_random(race, ship, view, Random::Seeded(!seed))
    }

    pub(crate) fn with_random(race: &Race, ship: ShipId, view: View, random: Random) -> Viewer {
        let mut seats = race.seats();
        let first = seats.next().map(|seat| Droid::on_grid(seat, race.course()));
        let droids = first.into_iter().chain(seats.map(Droid::out_of_sight)).collect();
        Viewer {
            camera: Camera::new(race, ship, view, random.clone()),
            effects: Effects { droids, particles: Particles::new(random) },
        }
    }

    /// Takes in the tick that `race` has just run.
    pub fn watch(&mut self, race: &Race) {
        self.camera.follow(race);
        self.effects.particles.follow(race);
        for droid in &mut self.effects.droids {
            droid.follow(race);
        }
    }

    pub fn droids(&self) -> &[Droid] {
        &self.effects.droids
    }

    /// The particles at a [`Race::clock`].
    pub fn particles(&self, clock: f64) -> impl Iterator<Item = Particle> {
        self.effects.particles.at(clock)
    }
}
