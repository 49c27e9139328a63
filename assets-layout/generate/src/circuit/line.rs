//! The centre line: straights and arcs through the corners, eased into a smooth closed spline.

use crate::description::circuit::{Corner, Place, Stretch};
use crate::maths::{at_height, circle, lerp};
use assets_layout::Fault;
use glam::{Vec2, Vec3, vec2};
use std::f32::consts::TAU;
use std::ops::{Add, Mul};

/// The distance between samples, in metres.
pub const STEP: f32 = 2.0;
const LAP_METRES: [f32; 2] = [1500.0, 12_000.0];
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
    pub fn through(corners: &[Corner], scale: f32) -> Result<Self, Fault> {
        let count = corners.len();
        if count < 3 {
            return Err(Fault(format!("it has {count} corners, and a circuit needs at least 3")));
        }
        let place =
            |index: usize| vec2(corners[index % count].0.0, corners[index % count].1.0) * scale;
        if let Some(index) = (0..count).find(|&index| place(index).distance(place(index + 1)) < 1.0)
        {
            return Err(Fault(format!(
                "corners {} and {} are in the same place",
                index + 1,
                (index + 1) % count + 1
            )));
        }
        let bend = |index: usize| {
            Bend::new(
                [place(index + count - 1), place(index), place(index + 1)],
                corners[index].3.0 * scale,
            )
        };
        let bends: Vec<Bend> = (0..count).map(bend).collect();
        let mut apexes = vec![0.0];
        for (index, bend) in bends.iter().enumerate() {
            let next = &bends[(index + 1) % count];
            let straight = place(index).distance(place(index + 1)) - bend.reach - next.reach;
            if straight < 0.0 {
                let (first, second) = (index + 1, (index + 1) % count + 1);
                return Err(Fault(format!(
                    "corners {first} and {second} need {:.0} m more room, or smaller radii",
                    -straight
                )));
            }
            apexes.push(apexes[index] + bend.length() / 2.0 + straight + next.length() / 2.0);
        }
        let length = apexes[count];
        if !(LAP_METRES[0]..=LAP_METRES[1]).contains(&length) {
            return Err(Fault(format!(
                "the lap is {length:.0} m, and must be {} to {}",
                LAP_METRES[0], LAP_METRES[1]
            )));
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
            (place, lerp(corners[leg].2.0, corners[next].2.0, gone / (gone + left)))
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
    for _ in 0..3 {
        let window =
            |index: usize| (0..=2 * reach).map(move |step| (index + count + step - reach) % count);
        let average = |index| {
            window(index).fold(T::default(), |sum, at| sum + series[at])
                * (1.0 / (2 * reach + 1) as f32)
        };
        series = (0..count).map(average).collect();
    }
    series
}

/// A closed series' value at a distance along the line.
pub fn sample<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(series: &[T], distance: f32) -> T {
    let position = (distance / STEP).rem_euclid(series.len() as f32);
    let at = |step: usize| series[(position as usize + step) % series.len()];
    at(0) * (1.0 - position.fract()) + at(1) * position.fract()
}
