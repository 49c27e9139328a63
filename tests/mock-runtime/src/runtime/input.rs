//! The states of actions, and haptics.

use std::collections::BTreeMap;

use openxr::sys::{self, ActionType, Result as Code, SessionState};

use super::arrays::given;
use super::profiles::HANDS;
use super::{Outcome, Runtime};
use crate::{Pulse, Record};

/// Where an analog input turns a boolean action on. It is far from any that the game chooses itself.
const BOOLEAN_THRESHOLD: f32 = 0.9;

#[derive(Default)]
pub struct Input {
    pub has_new_profile: bool,
    is_attached: bool,
    is_active: bool,
    /// The profile and the inputs at the last sync.
    profile: Option<String>,
    values: BTreeMap<String, f32>,
}

impl Runtime {
    fn check_attached(&mut self, session: sys::Session) -> Outcome {
        self.check_session(session)?;
        self.require(
            self.session.input.is_attached,
            Code::ERROR_ACTIONSET_NOT_ATTACHED,
            "no action set is attached",
        )
    }

    /// The paths that feed an action now: none without focus.
    pub(super) fn live_bindings(&self, action: sys::Action, hand: Option<usize>) -> Vec<&str> {
        let input = &self.session.input;
        let profile = input.profile.as_ref().filter(|_| input.is_active);
        let bindings = profile
            .and_then(|profile| self.instance.actions.bindings.get(profile))
            .into_iter()
            .flatten();
        let feeds = |(bound, path): &&(_, String)| {
            *bound == action && hand.is_none_or(|hand| path.starts_with(HANDS[hand]))
        };
        bindings.filter(feeds).map(|(_, path)| path.as_str()).collect()
    }

    pub(super) fn attach(
        &mut self,
        session: sys::Session,
        info: &sys::SessionActionSetsAttachInfo,
    ) -> Outcome {
        self.check_session(session)?;
        self.require(
            !self.session.input.is_attached,
            Code::ERROR_ACTIONSETS_ALREADY_ATTACHED,
            "attached twice",
        )?;
        self.known(
            given(&info.action_sets, info.count_action_sets)
                == self.instance.actions.set.as_slice(),
        )?;
        self.session.input.is_attached = true;
        self.instance.actions.is_frozen = true;
        Ok(())
    }

    pub(super) fn current_profile(
        &mut self,
        session: sys::Session,
        hand: sys::Path,
        out: &mut sys::InteractionProfileState,
    ) -> Outcome {
        self.check_attached(session)?;
        let hand = self.path_text(hand)?;
        self.require(HANDS.contains(&hand.as_str()), Code::ERROR_PATH_UNSUPPORTED, &hand)?;
        out.interaction_profile = self
            .session
            .input
            .profile
            .as_ref()
            .map_or(sys::Path::NULL, |name| self.instance.path(name));
        Ok(())
    }

    pub(super) fn sync_actions(
        &mut self,
        session: sys::Session,
        info: &sys::ActionsSyncInfo,
    ) -> Outcome {
        self.check_attached(session)?;
        let sets = given(&info.active_action_sets, info.count_active_action_sets);
        self.known(sets.iter().all(|active| Some(active.action_set) == self.instance.actions.set))?;
        let input = &mut self.session.input;
        input.is_active = self.session.state == SessionState::FOCUSED && !sets.is_empty();
        if self.session.state != SessionState::FOCUSED {
            return Err(Code::SESSION_NOT_FOCUSED);
        }
        let profile = Some(self.world.device.profile.clone())
            .filter(|name| self.instance.actions.bindings.contains_key(name));
        input.has_new_profile |= input.profile != profile;
        input.profile = profile;
        input.values = self.world.inputs.clone();
        Ok(())
    }

    /// The largest value among the action's inputs, of the component that `ending` names. None if it is inactive.
    fn value(
        &mut self,
        session: sys::Session,
        info: &sys::ActionStateGetInfo,
        kind: ActionType,
        ending: &str,
    ) -> Outcome<Option<f32>> {
        self.check_attached(session)?;
        self.typed(info.ty, sys::ActionStateGetInfo::TYPE)?;
        let hand = self.check_action(info.action, kind, info.subaction_path)?;
        let value = |path: &str| {
            self.session.input.values.get(&format!("{path}{ending}")).copied().unwrap_or(0.0)
        };
        Ok(self
            .live_bindings(info.action, hand)
            .into_iter()
            .map(value)
            .max_by(|a, b| a.abs().total_cmp(&b.abs())))
    }

    pub(super) fn boolean_state(
        &mut self,
        session: sys::Session,
        info: &sys::ActionStateGetInfo,
        out: &mut sys::ActionStateBoolean,
    ) -> Outcome {
        let value = self.value(session, info, ActionType::BOOLEAN_INPUT, "")?;
        out.is_active = value.is_some().into();
        out.current_state = (value > Some(BOOLEAN_THRESHOLD)).into();
        out.changed_since_last_sync = sys::FALSE;
        out.last_change_time = sys::Time::from_nanos(0);
        Ok(())
    }

    pub(super) fn float_state(
        &mut self,
        session: sys::Session,
        info: &sys::ActionStateGetInfo,
        out: &mut sys::ActionStateFloat,
    ) -> Outcome {
        let value = self.value(session, info, ActionType::FLOAT_INPUT, "")?;
        out.is_active = value.is_some().into();
        out.current_state = value.unwrap_or(0.0);
        out.changed_since_last_sync = sys::FALSE;
        out.last_change_time = sys::Time::from_nanos(0);
        Ok(())
    }

    pub(super) fn vector_state(
        &mut self,
        session: sys::Session,
        info: &sys::ActionStateGetInfo,
        out: &mut sys::ActionStateVector2f,
    ) -> Outcome {
        let x = self.value(session, info, ActionType::VECTOR2F_INPUT, "/x")?;
        let y = self.value(session, info, ActionType::VECTOR2F_INPUT, "/y")?;
        out.is_active = x.is_some().into();
        out.current_state = sys::Vector2f { x: x.unwrap_or(0.0), y: y.unwrap_or(0.0) };
        out.changed_since_last_sync = sys::FALSE;
        out.last_change_time = sys::Time::from_nanos(0);
        Ok(())
    }

    fn haptic_hands(
        &mut self,
        session: sys::Session,
        info: &sys::HapticActionInfo,
    ) -> Outcome<std::ops::Range<usize>> {
        self.check_attached(session)?;
        let hand =
            self.check_action(info.action, ActionType::VIBRATION_OUTPUT, info.subaction_path)?;
        Ok(hand.map_or(0..2, |hand| hand..hand + 1))
    }

    pub(super) fn apply_haptic(
        &mut self,
        session: sys::Session,
        info: &sys::HapticActionInfo,
        pulse: &sys::HapticVibration,
    ) -> Outcome {
        let hands = self.haptic_hands(session, info)?;
        self.typed(pulse.ty, sys::HapticVibration::TYPE)?;
        self.valid((0.0..=1.0).contains(&pulse.amplitude), "the amplitude is out of range")?;
        self.require(
            self.session.state == SessionState::FOCUSED,
            Code::SESSION_NOT_FOCUSED,
            "a pulse without focus",
        )?;
        let amplitude = pulse.amplitude;
        let duration_ns = pulse.duration.as_nanos();
        let frequency = pulse.frequency;
        for hand in hands {
            if !self.live_bindings(info.action, Some(hand)).is_empty() {
                self.records.push(Record::Pulse(Pulse { hand, amplitude, duration_ns, frequency }));
            }
        }
        Ok(())
    }

    pub(super) fn stop_haptic(
        &mut self,
        session: sys::Session,
        info: &sys::HapticActionInfo,
    ) -> Outcome {
        let hands = self.haptic_hands(session, info)?;
        self.records.extend(hands.map(|hand| Record::PulseStopped { hand }));
        Ok(())
    }
}
