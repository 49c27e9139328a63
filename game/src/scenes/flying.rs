//! Between the pilot and the ship: controls go in, readings and haptics come out.

use vr_stage::Pulse;
use wipeout_race::{Camera, Controls, Event, LAPS, LiveRace, Race, Ship};

use crate::context::{Devices, Outbox, Profile, pulse};
use crate::hud::Readings;
use crate::input::{FlightAction, Press};
use crate::save::Time;

const LIGHTEST_JOLT: Pulse = pulse(0.35, 30);
const HARDEST_JOLT: Pulse = pulse(1.0, 80);
/// Of a boost or a shot.
const KICK: Pulse = pulse(0.4, 60);

/// The controls as they are held. Fire and view come from presses: see [`note_press`].
pub fn held_controls(profile: &Profile, devices: &Devices) -> Controls {
    let bindings = &profile.save.bindings;
    let dead_zone = profile.settings.values.dead_zone.share();
    let value = |action| devices.buttons.value(bindings.buttons(action), dead_zone);
    let response = profile.settings.values.analog_response.exponent();
    Controls {
        steer: Controls::steering(value(FlightAction::Left), value(FlightAction::Right), response),
        pitch: value(FlightAction::NoseUp) - value(FlightAction::NoseDown),
        throttle: value(FlightAction::Thrust),
        left_brake: value(FlightAction::BrakeLeft) > 0.0,
        right_brake: value(FlightAction::BrakeRight) > 0.0,
        ..Controls::default()
    }
}

/// Adds a press to the controls or the view, and tells whether the player has bound its button to anything.
pub fn note_press(
    press: Press,
    controls: &mut Controls,
    live: &mut LiveRace,
    profile: &Profile,
) -> bool {
    let action = profile.save.bindings.owner(press.button);
    controls.fire |= action == Some(FlightAction::Fire);
    if action == Some(FlightAction::View) {
        live.change_view();
    }
    action.is_some()
}

/// Passes on to the player's hands what has just happened to the ship.
pub fn feel(live: &LiveRace, outbox: &mut Outbox) {
    for &(_, event) in live.events().iter().filter(|(ship, _)| *ship == live.ship().id) {
        match (event, live.viewer().camera.shake_from(event)) {
            (Event::Knock { force }, _) => outbox.buzz(jolt(force)),
            (Event::Fired(_) | Event::Boosted, _) => outbox.buzz(KICK),
            (_, Some(seconds)) => outbox.buzz(jolt(seconds / Camera::HIT_SHAKE_SECONDS)),
            _ => {}
        }
    }
}

fn jolt(force: f32) -> Pulse {
    Pulse {
        strength: LIGHTEST_JOLT.strength + force * (HARDEST_JOLT.strength - LIGHTEST_JOLT.strength),
        length: LIGHTEST_JOLT.length + (HARDEST_JOLT.length - LIGHTEST_JOLT.length).mul_f32(force),
    }
}

impl Readings {
    /// What the ship itself can tell.
    pub(crate) fn of(ship: &Ship, race: &Race, blend: f32) -> Self {
        let lap = ship.lap().clamp(0, LAPS as i32) as u8;
        let time = |seconds: f32| Time::from_seconds(seconds.into());
        Self {
            lap,
            lap_time: ship.lap_time(race.clock(blend)).map(time),
            earlier_laps: [0, 1].map(|lap| ship.lap_times().get(lap).copied().map(time)),
            place: (race.ships().len() > 1).then_some(ship.place as u8),
            speed: ship.speed(),
            thrust: if ship.is_automatic() { ship.handling.full_thrust } else { ship.thrust() },
            weapon: ship.weapon.filter(|_| ship.driver.has_seat()),
            shield_seconds: ship.shield_seconds(),
            wrong_way: ship.is_going_wrong_way(),
            ..Self::default()
        }
    }
}
