//! The inputs that each controller has, as far as applications may bind them.

use crate::profile;

pub const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

const STICK: &str = "thumbstick thumbstick/x thumbstick/y thumbstick/click";
const TRACKPAD: &str = "trackpad trackpad/x trackpad/y trackpad/touch";

/// None if the profile is unknown.
pub fn has_path(profile: &str, path: &str) -> Option<bool> {
    let (both, left, right): (&[&str], _, _) = match profile {
        profile::FRAME => (
            &[STICK, "trigger/value squeeze/value bumper/click"],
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
