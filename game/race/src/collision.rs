//! Ship against ship.

use crate::geometry::sweep;
use crate::time::SPEED_PER_UNIT_A_BEAT;
use crate::world::World;
use crate::{Course, Event, Noise, SHIPS, Ship};

/// Ships further apart than this cannot touch.
const REACH: f32 = 960.0;
const EDGES: [(usize, usize); 6] = [(1, 2), (0, 2), (3, 2), (0, 1), (0, 3), (1, 3)];
/// A point is on a triangle if the triangle's edges sweep this angle round it.
const NEARLY_A_FULL_TURN: f32 = 1.9 * std::f32::consts::PI;
/// The speed that parts two ships, for each unit between their centres.
const KICK_PER_UNIT_APART: f32 = 4.0;
/// The closing speed that is felt in full.
const HARD_KNOCK_SPEED: f32 = 30_000.0;

/// Which pairs have collided and not yet parted, so that one contact makes one sound.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Contacts([[bool; SHIPS]; SHIPS]);

impl Contacts {
    /// Finds the ships that touch, and pushes them apart.
    pub fn collide(&mut self, ships: &mut [Ship], course: &Course, world: &mut World) {
        for low in 0..ships.len() {
            let (before, after) = ships.split_at_mut(low + 1);
            let second = &mut before[low];
            for (first, touching) in after.iter_mut().zip(&mut self.0[low]) {
                if first.pose.position.distance_squared(second.pose.position) > REACH * REACH {
                    *touching = false;
                } else if !first.in_rescue()
                    && !second.in_rescue()
                    && overlap(first, second, course)
                {
                    if !*touching {
                        report(first, second, world);
                    }
                    *touching = true;
                    bounce(first, second);
                }
            }
        }
    }
}

/// Only the second ship's edges are tried, against triangles that its hull numbers: so the original does.
fn overlap(first: &Ship, second: &Ship, course: &Course) -> bool {
    let placed =
        |ship: &Ship, vertex: usize| ship.frame.point(course.hulls[ship.pilot].vertices[vertex]);
    let edges = [0, 1, 2, 3].map(|vertex| placed(second, vertex));
    course.hulls[second.pilot].triangles.iter().any(|corners| {
        let triangle = corners.map(|corner| placed(first, corner));
        let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
        EDGES.iter().any(|&(from, to)| {
            let edge = edges[to] - edges[from];
            let along = (triangle[0] - edges[from]).dot(normal) / edge.dot(normal);
            (0.0..=1.0).contains(&along)
                && sweep(edges[from] + edge * along, triangle) >= NEARLY_A_FULL_TURN
        })
    })
}

fn bounce(first: &mut Ship, second: &mut Ship) {
    let mean = (first.velocity + second.velocity) / 2.0;
    for ship in [&mut *first, &mut *second] {
        ship.pose.position -= ship.velocity / SPEED_PER_UNIT_A_BEAT;
        ship.velocity = mean + (mean - ship.velocity) / 2.0;
    }
    let kick = (first.pose.position - second.pose.position) * KICK_PER_UNIT_APART;
    for (ship, kick) in [(first, kick), (second, -kick)] {
        ship.velocity += kick;
        ship.pose.position += ship.velocity / SPEED_PER_UNIT_A_BEAT;
    }
}

fn report(first: &mut Ship, second: &Ship, world: &mut World) {
    first.sound_impact(Noise::Crunch, first.pose.position.midpoint(second.pose.position), world);
    let force = first.velocity.distance(second.velocity) / HARD_KNOCK_SPEED;
    for id in [first.id, second.id] {
        world.announce(id, Event::Knock { force: force.min(1.0) });
    }
}
