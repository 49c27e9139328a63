//! Scenarios: scripted races whose traces can be compared with the original game's. See docs/scenarios.md.

mod file;
mod trace;

use crate::{Angles, Class, Controls, Course, LAPS, Pose, Race, Random, Setup};
use file::{Inputs, Placement};
use std::io::{self, Write};
use std::sync::Arc;

/// A scenario that has been read and checked.
#[derive(Debug)]
pub struct Scenario(file::Script);

/// Why a scenario did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Scenario {
    /// No scenario file may be larger.
    pub const MAX_BYTES: usize = 4 << 20;

    pub fn parse(text: &str) -> Result<Scenario, ScenarioError> {
        file::parse(text).map(Scenario).map_err(ScenarioError::Invalid)
    }

    /// The circuit, counting from 0, and the class of the course to run it on.
    pub fn course(&self) -> (usize, Class) {
        (self.0.circuit as usize, self.0.class)
    }

    /// Runs it, writing the trace to `out`.
    pub fn run(&self, course: Arc<Course>, out: &mut impl Write) -> Result<(), ScenarioError> {
        let script = &self.0;
        script.check_sections(course.sections.len()).map_err(ScenarioError::Invalid)?;
        let setup =
            Setup { kind: script.race, pilot: script.pilot, view: script.view, ..Setup::default() };
        let mut race = Race::with_random(course, setup, Random::Fixed(script.random));
        let mut placements = script.place.iter().peekable();
        let mut gifts = script.give.iter().peekable();
        let mut changes = script.inputs.iter().peekable();
        let mut held = Inputs::default();

        writeln!(out, "{}", trace::HEADER)?;
        for frame in 1..=script.frames {
            while let Some(placement) = placements.next_if(|placement| placement.frame == frame) {
                place(placement, &mut race)?;
            }
            while let Some(gift) = gifts.next_if(|gift| gift.frame == frame) {
                race.give(gift.ship, gift.weapon.into());
            }
            let before = held;
            while let Some(change) = changes.next_if(|change| change.frame == frame) {
                held = held.changed_by(change);
            }
            race.tick(&controls(&held, &before), 1.0 / script.rate);
            if frame
                .checked_sub(script.print.from)
                .is_some_and(|since| since % script.print.every == 0)
            {
                for &pilot in &script.print.ships {
                    trace::write_row(out, frame, &race, pilot)?;
                }
            }
        }
        Ok(())
    }
}

fn controls(now: &Inputs, before: &Inputs) -> Controls {
    let value = |input: Option<f32>| input.unwrap_or(0.0);
    let held = |input| value(input) > 0.0;
    Controls {
        steer: Controls::steering(
            value(now.steer_left),
            value(now.steer_right),
            Controls::DEFAULT_RESPONSE,
        ),
        pitch: value(now.nose_up) - value(now.nose_down),
        throttle: value(now.throttle),
        left_brake: held(now.left_brake),
        right_brake: held(now.right_brake),
        fire: held(now.fire) && !held(before.fire),
        change_view: held(now.change_view) && !held(before.change_view),
        retire: false,
    }
}

fn place(placement: &Placement, race: &mut Race) -> Result<(), ScenarioError> {
    let Placement {
        frame,
        ship: pilot,
        section,
        lap,
        position,
        angles: [pitch, yaw, roll],
        velocity,
        ..
    } = *placement;
    if race.ships[pilot].is_on_grid() {
        return Err(ScenarioError::Invalid(format!(
            "ship {pilot} is still in its countdown at frame {frame}, so place it later"
        )));
    }
    let pose = Pose { position: position.into(), angles: Angles { pitch, yaw, roll } };
    race.place(pilot, section, lap - 1, pose, velocity.into());
    let ship = &mut race.ships[pilot];
    ship.thrust = placement.thrust.unwrap_or(ship.thrust);
    ship.speed = placement.pace.unwrap_or(ship.speed);
    ship.laps.finished = (lap > LAPS as i32).then_some(race.world.clock);
    Ok(())
}
