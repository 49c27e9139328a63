//! The centre line: straights and arcs through the corners, eased into a smooth closed spline.

use crate::description::circuit::{Corners, Place, Stretch};
use crate::maths::{at_height, circle, lerp};
use assets_layout::{Fault, Located};
use glam::{Vec2, Vec3, vec2};
use std::f32::consts::TAU;
use std::ops::{Add, Mul};

/// The distance between samples, in metres.
pub const STEP: f32 = 2.0;
const LAP_METRES: [f32; 2] = [1500.0, 12_000.0];
/// In turns.
const SHARPEST_TURN: f32 = 0.4995;
/// How far each way bends and slopes are eased, in samples.
const BEND_EASING: usize = 9;
const SLOPE_EASING: usize = 32;

/// A closed line, with a point every [`STEP`] metres.
pub struct CentreLine {
    pub points: Vec<Vec3>,
    /// The distance along the line of each corner's apex, and of the first again a lap later.
    apexes: Vec<f32>,
}

/// The arc that rounds one corner.
struct Bend {
    entry: Vec2,
    heading: Vec2,
    radius: f32,
    /// In turns; to the left is positive.
    angle: f32,
    /// From either end of the arc to the corner's point.
    reach: f32,
}

impl CentreLine {
    /// The line through these corners, on a map enlarged by `scale`.
    pub fn through(corners: &Located<Corners>, scale: f32) -> Result<Self, Fault> {
        let count = corners.len();
        if count < 3 {
            let cause = format!("it has {count} corners, and a circuit needs at least 3");
            return Err(corners.fault(cause));
        }
        let place = |index: usize| corners[index % count].point() * scale;
        let leg_fault = |index: usize, cause: &str| {
            let next = (index + 1) % count;
            corners[index].fault(format!("corners {} and {} {cause}", index + 1, next + 1))
        };
        if let Some(index) = (0..count).find(|&index| place(index).distance(place(index + 1)) < 1.0)
        {
            return Err(leg_fault(index, "are in the same place"));
        }
        let bend = |index: usize| {
            Bend::new(
                [place(index + count - 1), place(index), place(index + 1)],
                corners[index].radius() * scale,
            )
        };
        let bends: Vec<Bend> = (0..count).map(bend).collect();
        // Such a corner's arc has no end, so no amount of room would do.
        if let Some(index) = bends.iter().position(|bend| bend.angle.abs() > SHARPEST_TURN) {
            let cause = format!("corner {} turns straight back, so move it aside", index + 1);
            return Err(corners[index].fault(cause));
        }
        let mut apexes = vec![0.0];
        for (index, bend) in bends.iter().enumerate() {
            let next = &bends[(index + 1) % count];
            let straight = place(index).distance(place(index + 1)) - bend.reach - next.reach;
            if straight < 0.0 {
                let room = -straight / scale;
                return Err(leg_fault(
                    index,
                    &format!("need {room:.0} m more room, or smaller radii"),
                ));
            }
            apexes.push(apexes[index] + bend.length() / 2.0 + straight + next.length() / 2.0);
        }
        let length = apexes[count];
        let [shortest, longest] = LAP_METRES;
        if !(shortest..=longest).contains(&length) {
            let cause = format!("the lap is {length:.0} m, and must be {shortest} to {longest}");
            return Err(corners.fault(cause));
        }
        let samples = (length / STEP) as usize;
        let sample = |index: usize| {
            let distance = index as f32 * length / samples as f32;
            let leg = apexes.partition_point(|&apex| apex <= distance) - 1;
            let gone = distance - apexes[leg];
            let left = apexes[leg + 1] - distance;
            let next = (leg + 1) % count;
            let place = if left < bends[next].length() / 2.0 {
                bends[next].past_apex(-left)
            } else {
                bends[leg].past_apex(gone)
            };
            (place, lerp(corners[leg].height(), corners[next].height(), gone / (gone + left)))
        };
        let (places, heights): (Vec<Vec2>, Vec<f32>) = (0..samples).map(sample).unzip();
        let eased = ease(places, BEND_EASING).into_iter().zip(ease(heights, SLOPE_EASING));
        let points =
            eased.map(|(place, height)| at_height(vec2(place.x, -place.y), height)).collect();
        Ok(Self {
            points,
            apexes: apexes.iter().map(|apex| apex * samples as f32 * STEP / length).collect(),
        })
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        self.points.len() as f32 * STEP
    }

    /// How far along the line a place is.
    pub fn distance(&self, place: Place) -> Result<f32, Fault> {
        let leg = place.0 as usize - 1;
        match self.apexes.get(leg..leg + 2) {
            Some(ends) => Ok(lerp(ends[0], ends[1], place.0.fract())),
            None => Err(Fault(format!(
                "the place {} is beyond the last corner, number {}",
                place.0,
                self.apexes.len() - 1
            ))),
        }
    }

    /// The place that is this far along the line.
    pub fn place(&self, distance: f32) -> f32 {
        let distance = distance.rem_euclid(self.length());
        let corners = self.apexes.len() - 1;
        let next = self.apexes.partition_point(|&apex| apex <= distance).min(corners);
        let from = self.apexes[next - 1];
        next as f32 + ((distance - from) / (self.apexes[next] - from)).min(0.999)
    }

    /// Where a stretch starts, and its length.
    pub fn extent(&self, [from, to]: Stretch) -> Result<(f32, f32), Fault> {
        let start = self.distance(from)?;
        Ok((start, (self.distance(to)? - start).rem_euclid(self.length())))
    }

    /// How sharply the line turns left at each sample, in radians a metre.
    pub fn curvatures(&self) -> Vec<f32> {
        let count = self.points.len();
        let heading = |index: usize| {
            (self.points[(index + 1) % count] - self.points[index % count]).with_y(0.0).normalize()
        };
        (0..count).map(|index| heading(index + count - 1).cross(heading(index)).y / STEP).collect()
    }
}

impl Bend {
    fn new([before, corner, after]: [Vec2; 3], radius: f32) -> Self {
        let heading = (corner - before).normalize();
        let leaving = (after - corner).normalize();
        let angle = libm::atan2f(heading.perp_dot(leaving), heading.dot(leaving));
        let reach = radius * libm::tanf(angle.abs() / 2.0);
        Self { entry: corner - heading * reach, heading, radius, angle: angle / TAU, reach }
    }

    fn length(&self) -> f32 {
        self.angle.abs() * TAU * self.radius
    }

    /// The place this far past the apex, going straight on after the arc.
    fn past_apex(&self, distance: f32) -> Vec2 {
        let along = distance + self.length() / 2.0;
        let on_arc = along.min(self.length());
        let turn = circle(on_arc / self.radius / TAU * self.angle.signum());
        let inwards = self.heading.perp() * self.radius * self.angle.signum();
        self.entry + inwards - turn.rotate(inwards) + turn.rotate(self.heading) * (along - on_arc)
    }
}

/// Smooths a closed series as a quadratic B-spline does: three running averages, `reach` samples each way.
pub fn ease<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>>(
    mut series: Vec<T>,
    reach: usize,
) -> Vec<T> {
    let count = series.len();
    let share = 1.0 / (2 * reach + 1) as f32;
    for _ in 0..3 {
        // Adding whole shifted copies lets the CPU take several samples at a time.
        let wrapped = [&series[count - reach..], &series, &series[..reach]].concat();
        series.fill(T::default());
        for shifted in wrapped.windows(count) {
            for (sum, &value) in series.iter_mut().zip(shifted) {
                *sum = *sum + value;
            }
        }
        for sum in &mut series {
            *sum = *sum * share;
        }
    }
    series
}

/// A closed series' value at a distance along the line.
pub fn sample<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(series: &[T], distance: f32) -> T {
    let position = (distance / STEP).rem_euclid(series.len() as f32);
    let at = |step: usize| series[(position as usize + step) % series.len()];
    at(0) * (1.0 - position.fract()) + at(1) * position.fract()
}
