//! Counting laps, timing them, and how far round the race a ship is.

use super::Ship;
use crate::time::{Step, Timer};
use crate::world::World;
use crate::{Course, Event, LAPS, RaceKind, Weapon};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Laps {
    /// -1 behind the line at the start, and 0 on the first timed lap.
    pub current: i32,
    pub highest: i32,
    /// Whole ticks since the line was seen to be crossed.
    pub clock: Timer,
    /// The race clock at the very moment that this lap began, if it began at the line.
    pub began: Option<f64>,
    pub lap_seconds: [f32; LAPS],
    /// The race clock at the finish.
    pub finished: Option<f64>,
    /// In sections, laps included.
    pub progress: i32,
    /// Where the ship was when it was last located.
    pub section: usize,
    pub position: Vec3,
}

impl Laps {
    pub fn new(lap: i32, section: usize, position: Vec3, course: &Course) -> Laps {
        Laps {
            current: lap,
            highest: lap,
            clock: Timer::ZERO,
            began: None,
            lap_seconds: [0.0; LAPS],
            finished: None,
            progress: course.progress(lap, section),
            section,
            position,
        }
    }
}

impl Ship {
    /// 0 before the start line, 1 to 3 in the race, and more after the finish. Reversing over the line takes one off.
    pub fn lap(&self) -> i32 {
        self.laps.current + 1
    }

    /// The times of the laps completed so far.
    pub fn lap_times(&self) -> &[f32] {
        &self.laps.lap_seconds[..self.laps.highest.clamp(0, LAPS as i32) as usize]
    }

    /// The sum of the three lap times, once the ship has finished.
    pub fn race_time(&self) -> Option<f32> {
        self.laps.finished.map(|_| self.laps.lap_seconds.iter().sum())
    }

    /// The time on the present lap at a [`crate::Race::clock`]; nothing before the start line.
    pub fn lap_time(&self, clock: f64) -> Option<f32> {
        self.laps.began.map(|began| (clock - began).max(0.0) as f32)
    }

    /// `section` was found for `position`, where the ship was when this tick began.
    pub(super) fn count_laps(
        &mut self,
        section: usize,
        position: Vec3,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        let laps = &mut self.laps;
        laps.clock.rise(step);
        laps.current += course.line_crossings(laps.section, section);
        laps.progress = course.progress(laps.current, section);
        if laps.current > laps.highest {
            let share =
                course.share_beyond_border((laps.section, laps.position), (section, position));
            self.begin_lap(world.clock - step.exact * (1.0 + f64::from(share)), world);
        }
        self.laps.section = section;
        self.laps.position = position;
    }

    fn begin_lap(&mut self, moment: f64, world: &mut World) {
        let laps = &mut self.laps;
        let seconds = laps.began.map_or(laps.clock.seconds(), |began| moment - began) as f32;
        laps.highest = laps.current;
        laps.clock = Timer::ZERO;
        laps.began = Some(moment);
        if world.rules.kind == RaceKind::TimeTrial {
            self.weapon = Some(Weapon::Turbo);
        }
        let Some(lap) = usize::try_from(laps.current).ok().filter(|lap| (1..=LAPS).contains(lap))
        else {
            return;
        };
        laps.lap_seconds[lap - 1] = seconds;
        if lap == LAPS {
            laps.finished = Some(moment);
        }
        if self.competing {
            world.announce(self.id, Event::Lap { lap, seconds });
            if lap == LAPS {
                world.announce(self.id, Event::Finished);
                self.retire();
            }
        }
    }

    /// Ships that have finished lead in the order that they crossed the line; the rest by how far they have come.
    pub(crate) fn leads(&self, other: &Ship, course: &Course) -> bool {
        match (self.laps.finished, other.laps.finished) {
            (Some(own), Some(theirs)) if own != theirs => own < theirs,
            (Some(_), None) => true,
            (None, Some(_)) => false,
            _ if self.laps.progress == other.laps.progress => {
                let section = &course.sections[other.section];
                let along = |ship: &Ship| (ship.pose.position - section.centre).dot(section.axis);
                along(self) > along(other)
            }
            _ => self.laps.progress > other.laps.progress,
        }
    }
}
