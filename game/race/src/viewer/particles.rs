//! Fire, smoke and sparks. They fly straight, so a tick does nothing for them but retire the old.

use crate::{Event, Race, Random, UNITS_PER_SECOND_PER_SPEED, Weapon};
use glam::Vec3;

/// When more than this many are alive, the oldest make room.
const CAPACITY: usize = 1024;
const PARTICLES_IN_AN_EXPLOSION: usize = 32;
/// The share of a ship's velocity, in speed units, that an explosion on it drifts with, in units a second.
const EXPLOSION_DRIFT: f32 = 1.0 / 4.0;
const SECONDS_BETWEEN_PUFFS: f32 = 0.011;
const SPARKS: Spray =
    Spray { kind: ParticleKind::WhiteFire, size: 72.0, scatter: 1100.0, life: 0.4 };
const LEAST_SPARKS: usize = 3;
const SPARKS_PER_RADIAN: f32 = 60.0;
/// Sparks start ahead of the touch and fall back, so that they are seen from the cockpit too.
const SPARK_LEAD_SECONDS: f32 = 0.07;
const SPARK_DRIFT: f32 = 0.75;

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
struct Spray {
    kind: ParticleKind,
    size: f32,
    /// Units a second, in any direction.
    scatter: f32,
    /// The longest life, in seconds.
    life: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Flight {
    start: Particle,
    velocity: Vec3,
    born: f64,
    life: f32,
}

/// A ring of particles, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Particles {
    ring: [Flight; CAPACITY],
    oldest: usize,
    count: usize,
    clock: f64,
    random: Random,
    /// Seconds of the shots' flight that have no trail yet.
    untrailed_seconds: f32,
}

impl Particles {
    pub fn new(random: Random) -> Particles {
        let ring = [Flight::default(); CAPACITY];
        Particles { ring, oldest: 0, count: 0, clock: 0.0, random, untrailed_seconds: 0.0 }
    }

    /// Adds the trails and bursts of the tick that `race` has just run.
    pub fn follow(&mut self, race: &Race) {
        self.clock = race.clock(0.0);
        while self.count > 0 && self.ring[self.oldest].age(self.clock).is_none() {
            self.drop_oldest();
        }
        self.leave_trails(race);
        for &(_, event) in race.events() {
            match event {
                Event::Hit { weapon, position, velocity } => {
                    let kind = if weapon == Weapon::ElectroBolt {
                        ParticleKind::Green
                    } else {
                        ParticleKind::Fire
                    };
                    self.explode(kind, position, velocity * EXPLOSION_DRIFT);
                }
                Event::Missed { weapon, position } => {
                    let kind = if weapon == Weapon::ElectroBolt {
                        ParticleKind::Spark
                    } else {
                        ParticleKind::WhiteFire
                    };
                    self.explode(kind, position, Vec3::ZERO);
                }
                Event::Sparks { position, velocity, angle } => {
                    let drift = velocity * UNITS_PER_SECOND_PER_SPEED;
                    for _ in 0..LEAST_SPARKS + (angle * SPARKS_PER_RADIAN) as usize {
                        self.emit(
                            SPARKS,
                            position + drift * SPARK_LEAD_SECONDS,
                            drift * SPARK_DRIFT,
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// Puffs lie evenly along each shot's path, however they fall between the ticks.
    fn leave_trails(&mut self, race: &Race) {
        let seconds = race.last_step.seconds;
        self.untrailed_seconds += seconds;
        while self.untrailed_seconds > 0.0 {
            for (weapon, [from, to]) in race.world.weapons.flights() {
                let kind = if weapon == Weapon::ElectroBolt {
                    ParticleKind::Spark
                } else {
                    ParticleKind::Smoke
                };
                let position = to.lerp(from, self.untrailed_seconds / seconds);
                self.emit(
                    Spray { kind, size: 128.0, scatter: 128.0, life: 1.0 },
                    position,
                    Vec3::ZERO,
                );
            }
            self.untrailed_seconds -= SECONDS_BETWEEN_PUFFS;
        }
    }

    /// Adds a particle that drifts by `drift` units a second.
    fn emit(&mut self, spray: Spray, position: Vec3, drift: Vec3) {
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

    fn explode(&mut self, kind: ParticleKind, position: Vec3, drift: Vec3) {
        for _ in 0..PARTICLES_IN_AN_EXPLOSION {
            self.emit(Spray { kind, size: 256.0, scatter: 512.0, life: 1.0 }, position, drift);
        }
    }

    /// The particles that are alive at this time on the race's clock.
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
