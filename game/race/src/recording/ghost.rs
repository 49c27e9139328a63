//! A ghost: one lap as poses rather than controls, so that it outlives any change of the rules.

use super::RecordingError;
use super::file::{Kind, decode};
use crate::{Angles, Class, Course, Event, Pose, Race, RoadId, SHIPS, Ship, Walls};
use assets_layout::Pack;
use serde::{Deserialize, Serialize};

const FILE: Kind = Kind { mark: b"WVRGHOST", name: "ghost", version: 1 };
const TICKS_BETWEEN_SAMPLES: usize = 4;
/// Ten minutes. A longer lap leaves no ghost.
const MOST_SAMPLES: usize = 18_000;

/// The best lap of a time trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    origin: Origin,
    pilot: usize,
    lap_time: f32,
    /// At least two, in order of time.
    samples: Vec<Sample>,
}

/// Where a ghost's lap was flown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Origin {
    pack_id: String,
    circuit: usize,
    class: Class,
    walls: Walls,
    line_checksum: u32,
}

/// Which time trial a ghost belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GhostKey {
    pub road: RoadId,
    pub walls: Walls,
    /// The id of the disc's class that has this handling, if one has. Release 0.1.0 filed its ghosts by that.
    pub disc_class: Option<&'static str>,
    line_checksum: u32,
}

/// A ghost to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostShip {
    pub pilot: usize,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    /// Since the line.
    seconds: f32,
    /// The furthest that the lap had come, in sections.
    distance: f32,
    position: [f32; 3],
    angles: [f32; 3],
}

impl Origin {
    fn of(course: &Course, walls: Walls) -> Origin {
        let Course { circuit, class, line_checksum, .. } = *course;
        Origin { pack_id: course.pack_id.clone(), circuit, class, walls, line_checksum }
    }
}

impl GhostKey {
    pub fn new(course: &Course, walls: Walls) -> GhostKey {
        let alike = Pack::disc().classes.iter().find(|class| class.handling == course.handling);
        let disc_class = alike.map(|class| class.id.as_str());
        GhostKey { road: course.road, walls, disc_class, line_checksum: course.line_checksum }
    }
}

impl Ghost {
    /// Whether it was flown along that road's line, between the same kind of walls.
    pub fn fits(&self, key: &GhostKey) -> bool {
        self.origin.walls == key.walls && self.origin.line_checksum == key.line_checksum
    }

    pub fn lap_time(&self) -> f32 {
        self.lap_time
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FILE.seal(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Ghost, RecordingError> {
        let ghost: Ghost = decode(&FILE.open(bytes)?.1)?;
        let finite = |sample: &Sample| {
            [sample.seconds, sample.distance]
                .iter()
                .chain(&sample.position)
                .chain(&sample.angles)
                .all(|value| value.is_finite())
        };
        let sound = ghost.pilot < SHIPS
            && ghost.lap_time > 0.0
            && ghost.samples.len() >= 2
            && ghost.samples.iter().all(finite)
            && ghost.samples.is_sorted_by(|a, b| a.seconds < b.seconds && a.distance <= b.distance);
        if sound { Ok(ghost) } else { Err(RecordingError::Damaged) }
    }

    /// Where the ghost is `seconds` after the line; nothing once it has finished.
    pub fn ship_at(&self, seconds: f32) -> Option<GhostShip> {
        let (before, after, share) = self.span(seconds, |sample| sample.seconds);
        (seconds <= self.lap_time).then(|| GhostShip {
            pilot: self.pilot,
            pose: before.pose().blend(&after.pose(), share),
        })
    }

    /// The same lap, with its progress along any branch measured as `course` measures it. Release 0.1.0 stored a
    /// measure that leaps where a branch ends.
    pub(crate) fn measured_on(&self, course: &Course) -> Ghost {
        /// Only a rescue takes a ship further than this from its section, in units.
        const STRAYED: f32 = 10_000.0;
        let ring = course.ring();
        let mut ghost = self.clone();
        let mut section = ring[0];
        let mut furthest = f32::NEG_INFINITY;
        for sample in &mut ghost.samples {
            let position = sample.position.into();
            let (nearest, squared_distance) = course.nearest_to_ship(position, section);
            let has_strayed = squared_distance > STRAYED * STRAYED;
            section = if has_strayed {
                ring[(sample.distance as usize).min(ring.len() - 1)]
            } else {
                nearest
            };
            let measured = course.lap_distance(position, section);
            // Round the start line, the two can be of different laps.
            let is_same_lap = (measured - sample.distance).abs() < ring.len() as f32 / 2.0;
            let is_on_branch = course.sections[section].branch && is_same_lap;
            furthest = furthest.max(if is_on_branch { measured } else { sample.distance });
            sample.distance = furthest;
        }
        ghost
    }

    pub(crate) fn time_to_reach(&self, distance: f32) -> f32 {
        let (before, after, share) = self.span(distance, |sample| sample.distance);
        before.seconds + (after.seconds - before.seconds) * share
    }

    /// The two samples round `value`, and how far it is from one to the other.
    fn span(&self, value: f32, measure: fn(&Sample) -> f32) -> (&Sample, &Sample, f32) {
        let index = self
            .samples
            .partition_point(|sample| measure(sample) < value)
            .clamp(1, self.samples.len() - 1);
        let before = &self.samples[index - 1];
        let after = &self.samples[index];
        let share =
            (value - measure(before)) / (measure(after) - measure(before)).max(f32::EPSILON);
        (before, after, share.clamp(-1.0, 1.0))
    }
}

impl Sample {
    fn pose(&self) -> Pose {
        let [pitch, yaw, roll] = self.angles;
        Pose { position: self.position.into(), angles: Angles { pitch, yaw, roll } }
    }
}

/// Samples one ship's laps.
pub(crate) struct LapRecorder {
    samples: Vec<Sample>,
    /// The race clock when the lap being sampled began.
    began: Option<f64>,
    ticks: usize,
}

impl LapRecorder {
    pub fn new() -> LapRecorder {
        LapRecorder { samples: Vec::with_capacity(MOST_SAMPLES + 1), began: None, ticks: 0 }
    }

    /// Notes the tick that `race` has just run. Gives the lap that it completed, if any.
    pub fn note(&mut self, race: &Race, ship: &Ship) -> Option<Ghost> {
        let mut ghost = None;
        if ship.laps.began != self.began {
            ghost = self.finish(race, ship);
            self.began = ship.laps.began;
            self.ticks = 0;
            self.samples.clear();
        }
        if self.ticks.is_multiple_of(TICKS_BETWEEN_SAMPLES)
            && self.samples.len() < MOST_SAMPLES
            && ship.is_competing()
        {
            self.sample(race, ship, 0);
        }
        self.ticks += 1;
        ghost
    }

    fn finish(&mut self, race: &Race, ship: &Ship) -> Option<Ghost> {
        let lap_time = race.events().iter().find_map(|&(id, event)| match event {
            Event::Lap { seconds, .. } if id == ship.id => Some(seconds),
            _ => None,
        })?;
        if !(1..MOST_SAMPLES).contains(&self.samples.len()) {
            log::warn!("That lap was too long to keep as a ghost");
            return None;
        }
        self.sample(race, ship, 1);
        let origin = Origin::of(race.course(), race.rules().walls);
        Some(Ghost { origin, pilot: ship.pilot, lap_time, samples: self.samples.clone() })
    }

    /// Takes the pose from the start of the tick: laps are counted by that one.
    fn sample(&mut self, race: &Race, ship: &Ship, laps_completed: i32) {
        let Some(began) = self.began else { return };
        let course = race.course();
        let Pose { position, angles } = ship.pose(0.0);
        let laps = laps_completed + ship.laps.current - ship.laps.highest;
        let distance = course.lap_distance(position, ship.laps.section)
            + (laps * course.ring().len() as i32) as f32;
        self.samples.push(Sample {
            seconds: (race.clock(0.0) - began) as f32,
            distance: self.samples.last().map_or(distance, |last| last.distance.max(distance)),
            position: position.to_array(),
            angles: [angles.pitch, angles.yaw, angles.roll],
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::retail_traits::{BRANCH, FORK, MERGE, course};

    #[test]
    fn a_stored_measure_that_leaps_at_the_end_of_a_branch_is_mended() {
        let course = course();
        let ring = course.ring();
        let [fork, merge] = [FORK, MERGE].map(|section| course.sections_from_line(section));
        let route: Vec<usize> =
            ring[..=fork].iter().copied().chain(BRANCH).chain(ring[merge..].to_vec()).collect();
        let sample = |(step, &section): (usize, &usize)| Sample {
            seconds: step as f32,
            distance: if BRANCH.contains(&section) {
                step
            } else {
                course.sections_from_line(section)
            } as f32,
            position: course.centre(section).into(),
            angles: [0.0; 3],
        };
        let samples = route.iter().enumerate().map(sample).collect();
        let stored = Ghost {
            origin: Origin::of(&course, Walls::Original),
            pilot: 0,
            lap_time: 99.0,
            samples,
        };
        let worst_gap = |ghost: &Ghost| {
            let gap = |(step, &section): (usize, &usize)| {
                (step as f32
                    - ghost.time_to_reach(course.lap_distance(course.centre(section), section)))
                .abs()
            };
            route.iter().enumerate().map(gap).fold(0.0, f32::max)
        };
        assert!(worst_gap(&stored) > 10.0);
        assert!(
            worst_gap(&stored.measured_on(&course)) < 0.01,
            "the same lap has no gap to itself"
        );
    }
}
