//! The inputs that each controller has, as far as applications may bind them.

use crate::profile;

pub const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

const STICK: &str = "thumbstick thumbstick/x thumbstick/y thumbstick/click";
const TRACKPAD: &str = "trackpad trackpad/x trackpad/y trackpad/touch";

/// The extension that must be enabled for a profile, if any.
pub fn extension_of(profile: &str) -> Option<&'static str> {
    match profile {
        profile::FRAME => Some("XR_VALVE_frame_controller_interaction"),
        profile::GENERIC => Some("XR_KHR_generic_controller"),
        profile::REVERB_G2 => Some("XR_EXT_hp_mixed_reality_controller"),
        profile::PICO_4 => Some("XR_BD_controller_interaction"),
        _ => None,
    }
}

/// None if the profile is unknown.
pub fn has_path(profile: &str, path: &str) -> Option<bool> {
    let (both, left, right): (&[&str], _, _) = match profile {
        profile::FRAME => (
            &[STICK, "trigger/value squeeze/value bumper/click shoulder/click"],
            "dpad_up/click dpad_down/click dpad_left/click dpad_right/click view/click",
            "a/click b/click x/click y/click menu/click",
        ),
        profile::INDEX => (
            &[
                STICK,
                TRACKPAD,
                "a/click b/click trigger/value trigger/click squeeze/value squeeze/force",
            ],
            "",
            "",
        ),
        profile::TOUCH => (
            &[STICK, "trigger/value squeeze/value"],
            "x/click y/click menu/click",
            "a/click b/click",
        ),
        profile::REVERB_G2 => (
            &[STICK, "trigger/value squeeze/value menu/click"],
            "x/click y/click",
            "a/click b/click",
        ),
        profile::PICO_4 => (
            &[STICK, "trigger/value trigger/click squeeze/value squeeze/click"],
            "x/click y/click menu/click",
            "a/click b/click",
        ),
        profile::GENERIC => {
            (&[STICK, "trigger/value squeeze/value primary/click secondary/click"], "", "")
        }
        profile::VIVE => (
            &[TRACKPAD, "trackpad/click trigger/value trigger/click squeeze/click menu/click"],
            "",
            "",
        ),
        profile::MIXED_REALITY => {
            (&[STICK, TRACKPAD, "trackpad/click trigger/value squeeze/click menu/click"], "", "")
        }
        profile::SIMPLE => (&["select/click menu/click"], "", ""),
        _ => return None,
    };
    Some(HANDS.into_iter().zip([left, right]).any(|(hand, own)| {
        let mut inputs = both
            .iter()
            .chain([&own, &"grip/pose aim/pose"])
            .flat_map(|list| list.split_whitespace());
        path == format!("{hand}/output/haptic")
            || inputs.any(|input| path == format!("{hand}/input/{input}"))
    }))
}
