//! The controllers: one gamepad, two tracked hands, and haptics.

mod actions;
mod pad;
mod profiles;

use openxr as xr;
use vr_stage::{Controllers, Direction, Event, PadControl, Pulse, TrackedHand};

use self::actions::Actions;
use self::pad::Pad;
use self::profiles::Hand;
pub use self::profiles::{FRAME_CONTROLLER_EXTENSION, has_frame_controllers};
use crate::tracking::Spaces;

/// Turns a session's actions into pad events and hand poses.
pub struct Input {
    hands: [HandState; 2],
    actions: Actions,
    session: xr::Session<xr::OpenGL>,
    pad: Pad,
    controllers: Option<Controllers>,
}

struct HandState {
    grip: xr::Space,
    aim: xr::Space,
    trigger: f32,
    squeeze: f32,
    is_squeezed: bool,
}

impl Input {
    pub fn new(
        session: &xr::Session<xr::OpenGL>,
        extensions: &xr::ExtensionSet,
    ) -> xr::Result<Input> {
        let actions = Actions::new(session.instance(), extensions)?;
        session.attach_action_sets(&[&actions.set])?;
        let hand = |path| -> xr::Result<_> {
            let space = |pose: &xr::Action<xr::Posef>| {
                pose.create_space(session, path, xr::Posef::IDENTITY)
            };
            Ok(HandState {
                grip: space(&actions.grip)?,
                aim: space(&actions.aim)?,
                trigger: 0.0,
                squeeze: 0.0,
                is_squeezed: false,
            })
        };
        let hands = [hand(actions.hands[0])?, hand(actions.hands[1])?];
        Ok(Input {
            hands,
            actions,
            session: session.clone(),
            pad: Pad::default(),
            controllers: None,
        })
    }

    /// Reads every action. Only for a session that has the focus.
    pub fn sync(&mut self, is_left_handed: bool, events: &mut Vec<Event>) -> xr::Result<()> {
        let Input { hands, actions, session, pad, .. } = self;
        session.sync_actions(&[(&actions.set).into()])?;
        let mut shoulders = [None; 2];
        for (control, action) in &actions.buttons {
            let value = state(action, session, xr::Path::NULL)?.map(f32::from);
            match Hand::BOTH.into_iter().find(|hand| hand.shoulder() == *control) {
                Some(hand) => shoulders[hand as usize] = value,
                None => pad.set(*control, value, events),
            }
        }
        for side in Hand::BOTH {
            let hand = &mut hands[side as usize];
            let path = actions.hands[side as usize];
            let mut shoulder = shoulders[side as usize];
            hand.squeeze = shoulder.unwrap_or(0.0);
            let was_squeezed = std::mem::take(&mut hand.is_squeezed);
            for (squeeze, action) in &actions.squeezes {
                let Some(value) = state(action, session, path)? else { continue };
                hand.squeeze = hand.squeeze.max(value);
                hand.is_squeezed |=
                    if was_squeezed { value > squeeze.off_at } else { value >= squeeze.on_at };
                shoulder = Some(shoulder.unwrap_or(0.0).max(f32::from(hand.is_squeezed)));
            }
            pad.set(side.shoulder(), shoulder, events);

            let (trigger_code, stick_code): (_, fn(Direction) -> PadControl) =
                if (side == Hand::Left) != is_left_handed {
                    (PadControl::LeftTrigger, PadControl::LeftStick)
                } else {
                    (PadControl::RightTrigger, PadControl::RightStick)
                };
            let trigger = state(&actions.trigger, session, path)?;
            hand.trigger = trigger.unwrap_or(0.0);
            pad.set(trigger_code, trigger, events);
            let stick = state(&actions.stick, session, path)?.unwrap_or_default();
            pad.set_stick(stick_code, stick.x, stick.y, events);
        }
        Ok(())
    }

    pub fn locate_hands(&self, spaces: &Spaces, time: xr::Time) -> [Option<TrackedHand>; 2] {
        self.hands.each_ref().map(|hand| {
            let grip = spaces.locate(&hand.grip, time)?;
            let aim = spaces.locate(&hand.aim, time)?;
            Some(TrackedHand { grip, aim, trigger: hand.trigger, squeeze: hand.squeeze })
        })
    }

    /// Lets go of every control, and stops any pulse.
    pub fn lose_focus(&mut self, events: &mut Vec<Event>) {
        self.pad.release_all(events);
        for hand in self.actions.hands {
            // A pulse ends by itself within a moment.
            let _ = self.actions.haptic.stop_feedback(&self.session, hand);
        }
    }

    /// Finds out which controllers are in use.
    pub fn identify(&mut self, events: &mut Vec<Event>) {
        let controllers = self.actions.hands.into_iter().rev().find_map(|hand| {
            let current = self.session.current_interaction_profile(hand).ok()?;
            self.actions
                .profiles
                .iter()
                .find(|(path, _)| *path == current)
                .map(|(_, controllers)| *controllers)
        });
        if let Some(controllers) = controllers
            && self.controllers != Some(controllers)
        {
            self.controllers = Some(controllers);
            log::info!("[vr] controllers: {controllers:?}");
            events.push(Event::Controllers(controllers));
        }
    }

    pub fn pulse(&self, pulse: Pulse) {
        let vibration = xr::HapticVibration::new()
            .amplitude(pulse.strength.min(1.0))
            .duration(xr::Duration::from_nanos(pulse.length.as_nanos() as i64))
            .frequency(xr::FREQUENCY_UNSPECIFIED);
        for hand in self.actions.hands {
            if let Err(error) = self.actions.haptic.apply_feedback(&self.session, hand, &vibration)
            {
                log::warn!("[vr] a vibration failed ({error:?})");
            }
        }
    }
}

/// None while no controller supplies the action.
fn state<T: xr::ActionInput>(
    action: &xr::Action<T>,
    session: &xr::Session<xr::OpenGL>,
    hand: xr::Path,
) -> xr::Result<Option<T>> {
    action.state(session, hand).map(|state| state.is_active.then_some(state.current_state))
}
