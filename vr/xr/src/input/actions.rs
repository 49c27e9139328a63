//! The action set, and the bindings suggested for it.

use openxr as xr;
use vr_stage::{Controllers, PadControl};

use super::profiles::{BUTTONS, Hand, PROFILES, Profile, SQUEEZES, Squeeze};

/// The OpenXR actions, which every controller profile binds.
pub struct Actions {
    pub set: xr::ActionSet,
    /// Left and right. Every action but the buttons has a value for each.
    pub hands: [xr::Path; 2],
    pub buttons: Vec<(PadControl, xr::Action<bool>)>,
    pub squeezes: Vec<(Squeeze, xr::Action<f32>)>,
    pub trigger: xr::Action<f32>,
    pub stick: xr::Action<xr::Vector2f>,
    pub grip: xr::Action<xr::Posef>,
    pub aim: xr::Action<xr::Posef>,
    pub haptic: xr::Action<xr::Haptic>,
    /// The profiles whose bindings were accepted.
    pub profiles: Vec<(xr::Path, Controllers)>,
}

impl Actions {
    pub fn new(instance: &xr::Instance, extensions: &xr::ExtensionSet) -> xr::Result<Actions> {
        let set = instance.create_action_set("gamepad", "Gamepad", 0)?;
        let hands = [
            instance.string_to_path(&Hand::Left.path())?,
            instance.string_to_path(&Hand::Right.path())?,
        ];
        let button = |(control, name)| Ok((control, action(&set, name, &[])?));
        let squeeze = |squeeze: Squeeze| Ok((squeeze, action(&set, squeeze.name, &hands)?));
        let mut actions = Actions {
            buttons: BUTTONS.into_iter().map(button).collect::<xr::Result<_>>()?,
            squeezes: SQUEEZES.into_iter().map(squeeze).collect::<xr::Result<_>>()?,
            trigger: action(&set, "Trigger", &hands)?,
            stick: action(&set, "Stick", &hands)?,
            grip: action(&set, "Hand", &hands)?,
            aim: action(&set, "Pointer", &hands)?,
            haptic: action(&set, "Vibration", &hands)?,
            profiles: Vec::new(),
            set,
            hands,
        };
        for profile in PROFILES.iter().filter(|profile| (profile.is_known)(extensions)) {
            match actions.suggest(profile) {
                Ok(path) => actions.profiles.push((path, profile.controllers)),
                Err(error) => log::warn!(
                    "[vr] the runtime refused the bindings for {} ({error:?})",
                    profile.name
                ),
            }
        }
        Ok(actions)
    }

    /// One bad path fails a whole profile. So each name of the shoulders is tried, and then each without the poses,
    /// since one can play without those.
    fn suggest(&self, profile: &Profile) -> xr::Result<xr::Path> {
        let instance = self.set.instance();
        let name = instance.string_to_path(&format!("/interaction_profiles/{}", profile.name))?;
        let mut refusal = xr::sys::Result::ERROR_PATH_UNSUPPORTED;
        for with_poses in [true, false] {
            for spelling in 0..profile.shoulders.len().max(1) {
                let bindings =
                    self.bindings(profile, profile.shoulders.get(spelling).copied(), with_poses)?;
                match instance.suggest_interaction_profile_bindings(name, &bindings) {
                    Ok(()) if with_poses => return Ok(name),
                    Ok(()) => {
                        log::warn!(
                            "[vr] the runtime refused the poses of {} ({refusal:?}); no hands or pointer",
                            profile.name
                        );
                        return Ok(name);
                    }
                    Err(error) => refusal = error,
                }
            }
        }
        Err(refusal)
    }

    fn bindings(
        &self,
        profile: &Profile,
        shoulder: Option<&str>,
        with_poses: bool,
    ) -> xr::Result<Vec<xr::Binding<'_>>> {
        let instance = self.set.instance();
        let path =
            |hand: Hand, tail: &str| instance.string_to_path(&format!("{}/{tail}", hand.path()));
        let input = |hand: Hand, name: &str| path(hand, &format!("input/{name}"));
        let shoulders = Hand::BOTH.map(|hand| shoulder.map(|name| (hand.shoulder(), hand, name)));
        let mut bindings = Vec::new();
        for (control, action) in &self.buttons {
            let buttons = profile.buttons.iter().chain(shoulders.iter().flatten());
            for (_, hand, name) in buttons.filter(|(bound, ..)| bound == control) {
                bindings.push(xr::Binding::new(action, input(*hand, &format!("{name}/click"))?));
            }
        }
        for hand in Hand::BOTH {
            bindings.push(xr::Binding::new(&self.trigger, input(hand, profile.trigger)?));
            if let Some(stick) = profile.stick {
                bindings.push(xr::Binding::new(&self.stick, input(hand, stick)?));
            }
            for (squeeze, action) in
                self.squeezes.iter().filter(|(squeeze, _)| Some(*squeeze) == profile.squeeze)
            {
                bindings.push(xr::Binding::new(action, input(hand, squeeze.input)?));
            }
            bindings.push(xr::Binding::new(&self.haptic, path(hand, "output/haptic")?));
            if with_poses {
                bindings.push(xr::Binding::new(&self.grip, input(hand, "grip/pose")?));
                bindings.push(xr::Binding::new(&self.aim, input(hand, "aim/pose")?));
            }
        }
        Ok(bindings)
    }
}

fn action<T: xr::ActionTy>(
    set: &xr::ActionSet,
    label: &str,
    hands: &[xr::Path],
) -> xr::Result<xr::Action<T>> {
    set.create_action(&label.to_lowercase().replace(' ', "_"), label, hands)
}
