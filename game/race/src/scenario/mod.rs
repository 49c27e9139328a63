//! Scenarios: scripted races whose traces can be compared with the original game's. See docs/scenarios.md.

mod file;
mod trace;

use crate::ship::Flight;
use crate::{Angles, Class, Controls, Course, LAPS, Pose, Race, Random, ShipId, Solo, Viewer};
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
        (self.0.circuit as usize, Class(self.0.class as usize))
    }

    /// Runs it, writing the trace to `out`.
    pub fn run(&self, course: Arc<Course>, out: &mut impl Write) -> Result<(), ScenarioError> {
        let script = &self.0;
        script.check_sections(course.sections.len()).map_err(ScenarioError::Invalid)?;
        let solo = Solo { kind: script.race, pilot: script.pilot, ..Solo::default() };
        let random = Random::Fixed(script.random);
        let mut race = Race::with_random(course, solo.setup(), random.clone());
        let seat = race.first_seat().id;
        let mut viewer = Viewer::with_random(&race, seat, script.view, random);
        let mut placements = script.place.iter().peekable();
        let mut gifts = script.give.iter().peekable();
        let mut changes = script.inputs.iter().peekable();
        let mut held = Inputs::default();

        writeln!(out, "{}", trace::HEADER)?;
        for frame in 1..=script.frames {
            while let Some(placement) = placements.next_if(|placement| placement.frame == frame) {
                if place(placement, &mut race)? == seat {
                    viewer.camera.follow_placement(&race);
                }
            }
            while let Some(gift) = gifts.next_if(|gift| gift.frame == frame) {
                if let Some(ship) = race.ship_of(gift.ship) {
                    race.give(ship.id, gift.weapon.into());
                }
            }
            let before = held;
            while let Some(change) = changes.next_if(|change| change.frame == frame) {
                held = held.changed_by(change);
            }
            if is_held(held.change_view) && !is_held(before.change_view) {
                viewer.camera.change_view();
            }
            race.tick_for(1.0 / script.rate, &[controls(&held, &before)]);
            viewer.watch(&race);
            if frame
                .checked_sub(script.print.from)
                .is_some_and(|since| since % script.print.every == 0)
            {
                for ship in script.print.ships.iter().filter_map(|&pilot| race.ship_of(pilot)) {
                    trace::write_row(out, frame, &race, ship, &viewer.camera)?;
                }
            }
        }
        Ok(())
    }
}

fn is_held(input: Option<f32>) -> bool {
    input.is_some_and(|value| value > 0.0)
}

fn controls(now: &Inputs, before: &Inputs) -> Controls {
    let value = |input: Option<f32>| input.unwrap_or(0.0);
    Controls {
        steer: Controls::steering(
            value(now.steer_left),
            value(now.steer_right),
            Controls::DEFAULT_RESPONSE,
        ),
        pitch: value(now.nose_up) - value(now.nose_down),
        throttle: value(now.throttle),
        left_brake: is_held(now.left_brake),
        right_brake: is_held(now.right_brake),
        fire: is_held(now.fire) && !is_held(before.fire),
        retire: false,
    }
}

fn place(placement: &Placement, race: &mut Race) -> Result<ShipId, ScenarioError> {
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
    let ship = race.ship_of(pilot).expect("a script places only ships that race");
    let id = ship.id;
    if ship.is_on_grid() {
        return Err(ScenarioError::Invalid(format!(
            "ship {pilot} is still in its countdown at frame {frame}, so place it later"
        )));
    }
    let pose = Pose { position: position.into(), angles: Angles { pitch, yaw, roll } };
    race.place(id, section, lap - 1, pose, velocity.into());
    let ship = &mut race.ships[id.0];
    match &mut ship.flight {
        Flight::Piloted(piloted) => piloted.thrust = placement.thrust.unwrap_or_default(),
        Flight::Autopilot { thrust, .. } => *thrust = placement.thrust.unwrap_or_default(),
        Flight::Rail(automatic, _) => automatic.pace = placement.pace.unwrap_or_default(),
        Flight::OnGrid(_) | Flight::Rescue(_) => {}
    }
    ship.laps.finished = (lap > LAPS as i32).then_some(race.world.clock);
    Ok(id)
}
