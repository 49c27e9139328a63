//! Actions and their suggested bindings.

use std::collections::HashMap;

use openxr::sys::{self, ActionType, Result as Code};

use super::arrays::{given, text};
use super::instance::is_well_formed_name;
use super::profiles::{HANDS, extension_of, has_path};
use super::{Outcome, Runtime};
use crate::Record;

#[derive(Default)]
pub struct Actions {
    pub set: Option<sys::ActionSet>,
    /// Attaching the set makes it immutable for good.
    pub is_frozen: bool,
    /// By profile.
    pub bindings: HashMap<String, Vec<(sys::Action, String)>>,
    all: HashMap<sys::Action, Action>,
}

struct Action {
    name: String,
    localized_name: String,
    kind: ActionType,
    hands: Vec<sys::Path>,
}

impl Runtime {
    /// Returns the hand that `subaction` names, if any.
    pub(super) fn check_action(
        &mut self,
        handle: sys::Action,
        kind: ActionType,
        subaction: sys::Path,
    ) -> Outcome<Option<usize>> {
        self.known(self.instance.actions.all.contains_key(&handle))?;
        let action = &self.instance.actions.all[&handle];
        let is_of_kind = action.kind == kind;
        let has_hand = action.hands.contains(&subaction);
        self.require(
            is_of_kind,
            Code::ERROR_ACTION_TYPE_MISMATCH,
            "the action is of another type",
        )?;
        if subaction == sys::Path::NULL {
            return Ok(None);
        }
        self.require(
            has_hand,
            Code::ERROR_PATH_UNSUPPORTED,
            "the action does not have that subaction path",
        )?;
        let path = self.path_text(subaction)?;
        Ok(HANDS.iter().position(|hand| *hand == path))
    }

    fn check_names(&mut self, name: &str, localized_name: &str) -> Outcome {
        self.require(is_well_formed_name(name), Code::ERROR_PATH_FORMAT_INVALID, name)?;
        self.require(!localized_name.is_empty(), Code::ERROR_LOCALIZED_NAME_INVALID, name)
    }

    fn check_not_frozen(&mut self) -> Outcome {
        self.require(
            !self.instance.actions.is_frozen,
            Code::ERROR_ACTIONSETS_ALREADY_ATTACHED,
            "the set is attached",
        )
    }

    pub(super) fn create_action_set(
        &mut self,
        instance: sys::Instance,
        info: &sys::ActionSetCreateInfo,
        out: &mut sys::ActionSet,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.check_names(
            &text(info.action_set_name.as_ptr()),
            &text(info.localized_action_set_name.as_ptr()),
        )?;
        self.require(
            self.instance.actions.set.is_none(),
            Code::ERROR_LIMIT_REACHED,
            "one action set is mocked",
        )?;
        *out = self.new_handle();
        self.instance.actions.set = Some(*out);
        Ok(())
    }

    pub(super) fn destroy_action_set(&mut self, set: sys::ActionSet) -> Outcome {
        self.known(self.instance.actions.set == Some(set))?;
        self.instance.actions = Actions::default();
        Ok(())
    }

    pub(super) fn create_action(
        &mut self,
        set: sys::ActionSet,
        info: &sys::ActionCreateInfo,
        out: &mut sys::Action,
    ) -> Outcome {
        self.known(self.instance.actions.set == Some(set))?;
        self.check_alive()?;
        self.check_not_frozen()?;
        let name = text(info.action_name.as_ptr());
        let localized_name = text(info.localized_action_name.as_ptr());
        self.check_names(&name, &localized_name)?;
        let is_new = self.instance.actions.all.values().all(|other| other.name != name);
        self.require(is_new, Code::ERROR_NAME_DUPLICATED, &name)?;
        let is_new =
            self.instance.actions.all.values().all(|other| other.localized_name != localized_name);
        self.require(is_new, Code::ERROR_LOCALIZED_NAME_DUPLICATED, &localized_name)?;
        let hands = given(&info.subaction_paths, info.count_subaction_paths).to_vec();
        for hand in &hands {
            let path = self.path_text(*hand)?;
            self.require(HANDS.contains(&path.as_str()), Code::ERROR_PATH_UNSUPPORTED, &path)?;
        }
        *out = self.new_handle();
        self.instance
            .actions
            .all
            .insert(*out, Action { name, localized_name, kind: info.action_type, hands });
        Ok(())
    }

    pub(super) fn destroy_action(&mut self, action: sys::Action) -> Outcome {
        let existed = self.instance.actions.all.remove(&action).is_some();
        self.known(existed)
    }

    pub(super) fn suggest(
        &mut self,
        instance: sys::Instance,
        info: &sys::InteractionProfileSuggestedBinding,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.check_not_frozen()?;
        self.valid(info.count_suggested_bindings > 0, "no bindings")?;
        let profile = self.path_text(info.interaction_profile)?;
        let is_enabled =
            extension_of(&profile).is_none_or(|extension| self.instance.has(extension));
        self.require(
            is_enabled,
            Code::ERROR_PATH_UNSUPPORTED,
            "the profile's extension is not enabled",
        )?;
        let mut bindings = Vec::new();
        for binding in given(&info.suggested_bindings, info.count_suggested_bindings) {
            let path = self.path_text(binding.binding)?;
            self.require(
                has_path(&profile, &path) == Some(true),
                Code::ERROR_PATH_UNSUPPORTED,
                &format!("{profile} {path}"),
            )?;
            let kinds: &[_] = match path.rsplit('/').next() {
                Some("pose") => &[ActionType::POSE_INPUT],
                Some("haptic") => &[ActionType::VIBRATION_OUTPUT],
                Some("thumbstick" | "trackpad") => &[ActionType::VECTOR2F_INPUT],
                _ => &[ActionType::BOOLEAN_INPUT, ActionType::FLOAT_INPUT],
            };
            let suits = self
                .instance
                .actions
                .all
                .get(&binding.action)
                .is_some_and(|action| kinds.contains(&action.kind));
            self.require(suits, Code::ERROR_ACTION_TYPE_MISMATCH, &path)?;
            if self.world.device.refused_bindings.iter().any(|ending| path.ends_with(ending)) {
                return Err(Code::ERROR_PATH_UNSUPPORTED);
            }
            bindings.push((binding.action, path));
        }
        self.records.push(Record::Suggested(profile.clone()));
        self.instance.actions.bindings.insert(profile, bindings);
        Ok(())
    }
}
