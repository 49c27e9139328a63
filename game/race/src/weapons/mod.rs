//! The six weapons: firing them, and the mines and shots that are out on the track.

mod projectile;
mod strike;
mod targeting;

use crate::course::Side;
use crate::time::{Step, Timer};
use crate::world::World;
use crate::{Course, Event, Pose, Ship, ShipId};
use arrayvec::ArrayVec;
use glam::Vec3;
use projectile::Projectile;

pub(crate) use targeting::choose_target;

/// How long a shield lasts.
pub const SHIELD_SECONDS: f64 = 20.0 / 3.0;

const TURBO_SPEED: f32 = 39_321.0;
const MINES_IN_A_STRING: usize = 5;
const SECONDS_BETWEEN_MINES: f64 = 0.1;
const MINE_LIFE: Timer = Timer::new(15.0);
const SHOT_LIFE: Timer = Timer::new(20.0 / 3.0);
const BOLT_LIFE: Timer = Timer::new(14.0 / 3.0);
/// A rocket accelerates by this offset in each beat, and away from the deck by a share of its height.
const MUZZLE: Vec3 = Vec3::new(0.0, 0.0, 64.0);
const CLIMB_PER_HEIGHT: f32 = 0.05;
/// From the rail's warning to its shot.
const WARNING: Timer = Timer::new(1.1);

/// What a ship can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Mines,
    Missile,
    Rocket,
    ElectroBolt,
    Shield,
    Turbo,
}

impl Weapon {
    /// Its picture's number in `wicons.cmp`.
    pub fn icon(self) -> usize {
        match self {
            Weapon::Mines => 0,
            Weapon::Missile => 1,
            Weapon::Rocket => 2,
            Weapon::ElectroBolt => 4,
            Weapon::Shield => 7,
            Weapon::Turbo => 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// A shot from the rail, between the warning to its target and the firing.
    Announced(ShipId),
    /// A mine that is still aboard.
    Waiting,
    Laid,
    Flying(Projectile),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    weapon: Weapon,
    stage: Stage,
    owner: ShipId,
    life: Timer,
    pose: Pose,
    previous: Pose,
}

/// Everything that has been fired and is not yet spent. Shields are kept by their ships.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pool(ArrayVec<Entry, 128>);

impl Pool {
    /// The mines that are laid and the shots in flight.
    pub fn visible(&self, blend: f32) -> impl Iterator<Item = (Weapon, Pose)> {
        let visible =
            self.0.iter().filter(|entry| matches!(entry.stage, Stage::Laid | Stage::Flying(_)));
        visible.map(move |entry| (entry.weapon, entry.previous.blend(&entry.pose, blend)))
    }

    /// Each shot that flew in the last tick, with where it came from and where it is.
    pub fn flights(&self) -> impl Iterator<Item = (Weapon, [Vec3; 2])> {
        let flying = self.0.iter().filter(|entry| matches!(entry.stage, Stage::Flying(_)));
        flying.map(|entry| (entry.weapon, [entry.previous.position, entry.pose.position]))
    }

    fn add(&mut self, weapon: Weapon, stage: Stage, life: Timer, owner: &Ship) {
        let entry =
            Entry { weapon, stage, owner: owner.id, life, pose: owner.pose, previous: owner.pose };
        if self.0.try_push(entry).is_err() {
            log::warn!("The track is full of weapons, so the oldest mine makes room");
            let age =
                |entry: &&mut Entry| (entry.stage != Stage::Laid, entry.life.left().to_bits());
            if let Some(oldest) = self.0.iter_mut().min_by_key(age) {
                *oldest = entry;
            }
        }
    }
}

/// Fires `weapon` from `ship`, which is left empty-handed. Only a missile or a bolt follows its `target`.
pub(crate) fn fire(
    weapon: Weapon,
    ship: &mut Ship,
    target: Option<ShipId>,
    course: &Course,
    world: &mut World,
) {
    ship.weapon = None;
    world.announce(ship.id, Event::Fired(weapon));
    match weapon {
        Weapon::Turbo => ship.velocity += ship.frame.forward() * TURBO_SPEED,
        Weapon::Shield => ship.shield = Timer::new(SHIELD_SECONDS),
        Weapon::Mines => {
            let mut wait = Timer::ZERO;
            for _ in 0..MINES_IN_A_STRING {
                wait = Timer::new(wait.seconds() + SECONDS_BETWEEN_MINES);
                world.weapons.add(weapon, Stage::Waiting, wait, ship);
            }
        }
        Weapon::Rocket | Weapon::Missile | Weapon::ElectroBolt => {
            let muzzle = ship.frame.point(MUZZLE);
            let deck = course.deck(ship.section, Side::Left);
            let acceleration = muzzle + deck.normal * (CLIMB_PER_HEIGHT * deck.height(muzzle))
                - ship.pose.position;
            let life = if weapon == Weapon::ElectroBolt { BOLT_LIFE } else { SHOT_LIFE };
            world.weapons.add(
                weapon,
                Stage::Flying(Projectile::launch(ship, target, acceleration)),
                life,
                ship,
            );
        }
    }
}

/// Fires once the target has had time to hear the warning.
pub(crate) fn fire_later(weapon: Weapon, ship: &Ship, target: ShipId, world: &mut World) {
    world.weapons.add(weapon, Stage::Announced(target), WARNING, ship);
}

pub(crate) fn tick(ships: &mut [Ship], course: &Course, world: &mut World, step: Step) {
    // Entries that are added along the way take their first turn in this pass too.
    let mut index = 0;
    while let Some(mut entry) = world.weapons.0.get(index).copied() {
        if entry.act(ships, course, world, step) {
            world.weapons.0[index] = entry;
            index += 1;
        } else {
            world.weapons.0.swap_remove(index);
        }
    }
    for ship in ships.iter_mut().filter(|ship| ship.shield.running()) {
        ship.shield.fall(step);
    }
}

impl Entry {
    /// Takes this tick's turn, and says whether the entry lives on.
    fn act(&mut self, ships: &mut [Ship], course: &Course, world: &mut World, step: Step) -> bool {
        self.previous = self.pose;
        self.life.fall(step);
        match (self.stage, self.life.running()) {
            (Stage::Announced(_) | Stage::Waiting, true) => true,
            (Stage::Announced(target), false) => {
                fire(self.weapon, &mut ships[self.owner.0], Some(target), course, world);
                false
            }
            (Stage::Waiting, false) => {
                self.lay(&ships[self.owner.0], world);
                true
            }
            (Stage::Laid, true) => {
                self.pose.angles.yaw += step.seconds;
                !self.strike(ships, world)
            }
            (Stage::Flying(projectile), true) => self.fly(projectile, ships, course, world, step),
            (Stage::Laid | Stage::Flying(_), false) => false,
        }
    }

    fn lay(&mut self, owner: &Ship, world: &mut World) {
        self.stage = Stage::Laid;
        self.life = MINE_LIFE;
        self.pose.position = owner.pose.position;
        self.pose.angles.yaw = world.random.between(0.0, std::f32::consts::TAU);
        self.previous = self.pose;
        world.announce(owner.id, Event::MineDropped);
    }
}
