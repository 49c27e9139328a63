//! Fire, smoke and sparks. They fly straight, so a tick does nothing for them but retire the old.

use crate::Random;
use glam::Vec3;

/// When more than this many are alive, the oldest make room.
const CAPACITY: usize = 1024;

/// What a particle looks like. The value is its image's number in `effects.cmp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ParticleKind {
    #[default]
    Fire = 0,
    WhiteFire = 1,
    Smoke = 2,
    Spark = 3,
    Green = 5,
}

/// A particle to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle {
    pub kind: ParticleKind,
    pub position: Vec3,
    /// The side of its square.
    pub size: f32,
}

/// How the particles of one effect start.
#[derive(Clone, Copy)]
pub(crate) struct Spray {
    pub kind: ParticleKind,
    pub size: f32,
    /// Units a second, in any direction.
    pub scatter: f32,
    /// The longest life, in seconds.
    pub life: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Flight {
    start: Particle,
    velocity: Vec3,
    born: f64,
    life: f32,
}

/// A ring of particles, oldest first, with random numbers of its own so that looks never change the race.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Particles {
    ring: [Flight; CAPACITY],
    oldest: usize,
    count: usize,
    clock: f64,
    random: Random,
}

impl Particles {
    pub fn new(seed: u64) -> Particles {
        let ring = [Flight::default(); CAPACITY];
        Particles { ring, oldest: 0, count: 0, clock: 0.0, random: Random::Seeded(!seed) }
    }

    /// Starts a tick that begins at `clock`.
    pub fn begin_tick(&mut self, clock: f64) {
        self.clock = clock;
        while self.count > 0 && self.ring[self.oldest].age(clock).is_none() {
            self.drop_oldest();
        }
    }

    /// Adds a particle that drifts by `drift` units a second.
    pub fn emit(&mut self, spray: Spray, position: Vec3, drift: Vec3) {
        if self.count == CAPACITY {
            self.drop_oldest();
        }
        self.ring[(self.oldest + self.count) % CAPACITY] = Flight {
            start: Particle { kind: spray.kind, position, size: spray.size },
            velocity: self.random.in_ball(spray.scatter) + drift,
            born: self.clock,
            life: self.random.between(0.75, 1.0) * spray.life,
        };
        self.count += 1;
    }

    pub fn explode(&mut self, kind: ParticleKind, position: Vec3, drift: Vec3) {
        for _ in 0..32 {
            self.emit(Spray { kind, size: 256.0, scatter: 512.0, life: 1.0 }, position, drift);
        }
    }

    pub fn at(&self, clock: f64) -> impl Iterator<Item = Particle> {
        (self.oldest..self.oldest + self.count).filter_map(move |index| {
            let flight = &self.ring[index % CAPACITY];
            let position = flight.start.position + flight.velocity * flight.age(clock)?;
            Some(Particle { position, ..flight.start })
        })
    }

    fn drop_oldest(&mut self) {
        self.oldest = (self.oldest + 1) % CAPACITY;
        self.count -= 1;
    }
}

impl Flight {
    fn age(&self, clock: f64) -> Option<f32> {
        Some((clock - self.born) as f32).filter(|&age| age <= self.life)
    }
}
