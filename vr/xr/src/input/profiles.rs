//! Which of each controller's inputs stands for which control of a gamepad.

use openxr::ExtensionSet;
use vr_stage::{Controllers, Direction, PadControl as Pad};

use self::Hand::{Left, Right};

/// The `openxr` crate does not know it, so it goes by its name.
pub const FRAME_CONTROLLER_EXTENSION: &[u8] = b"XR_VALVE_frame_controller_interaction\0";

pub fn has_frame_controllers(extensions: &ExtensionSet) -> bool {
    extensions.other.iter().any(|name| name == FRAME_CONTROLLER_EXTENSION)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Hand; 2] = [Left, Right];

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    pub fn path(self) -> String {
        format!("/user/hand/{}", self.name())
    }

    /// The pad's shoulder button on this hand's side.
    pub fn shoulder(self) -> Pad {
        [Pad::LeftShoulder, Pad::RightShoulder][self as usize]
    }
}

/// A button, as players see it when they rebind it in the runtime.
pub const BUTTONS: [(Pad, &str); 14] = [
    (Pad::A, "A"),
    (Pad::B, "B"),
    (Pad::X, "X"),
    (Pad::Y, "Y"),
    (Pad::LeftShoulder, "Left shoulder"),
    (Pad::RightShoulder, "Right shoulder"),
    (Pad::Select, "Select"),
    (Pad::Start, "Start"),
    (Pad::LeftStickPress, "Left stick press"),
    (Pad::RightStickPress, "Right stick press"),
    (Pad::Dpad(Direction::Up), "D-pad up"),
    (Pad::Dpad(Direction::Down), "D-pad down"),
    (Pad::Dpad(Direction::Left), "D-pad left"),
    (Pad::Dpad(Direction::Right), "D-pad right"),
];

/// An analog input that works a shoulder button.
#[derive(Clone, Copy, PartialEq)]
pub struct Squeeze {
    pub name: &'static str,
    pub input: &'static str,
    pub on_at: f32,
    pub off_at: f32,
}

const FORCE: Squeeze =
    Squeeze { name: "Shoulder by grip force", input: "squeeze/force", on_at: 0.4, off_at: 0.2 };
const TRAVEL: Squeeze =
    Squeeze { name: "Shoulder by grip travel", input: "squeeze/value", on_at: 0.55, off_at: 0.45 };
pub const SQUEEZES: [Squeeze; 2] = [FORCE, TRAVEL];

/// Which inputs one kind of controller has.
pub struct Profile {
    pub controllers: Controllers,
    /// Under `/interaction_profiles/`.
    pub name: &'static str,
    /// Whether a runtime with these extensions knows it.
    pub is_known: fn(&ExtensionSet) -> bool,
    /// These four are the same in both hands.
    pub stick: Option<&'static str>,
    pub trigger: &'static str,
    pub squeeze: Option<Squeeze>,
    /// The names that the shoulder's button has had, if there is one. Each has `/click` after it.
    pub shoulders: &'static [&'static str],
    /// Each has `/click` after it.
    pub buttons: &'static [(Pad, Hand, &'static str)],
}

/// The layout that most controllers have. The others say how they differ from it.
const TOUCH: Profile = Profile {
    controllers: Controllers::Touch,
    name: "oculus/touch_controller",
    is_known: |_| true,
    stick: Some("thumbstick"),
    trigger: "trigger/value",
    squeeze: Some(TRAVEL),
    shoulders: &[],
    buttons: &[
        (Pad::A, Right, "a"),
        (Pad::B, Left, "x"),
        (Pad::X, Right, "b"),
        (Pad::Y, Right, "thumbstick"),
        (Pad::Start, Left, "menu"),
        (Pad::Select, Left, "y"),
        (Pad::LeftStickPress, Left, "thumbstick"),
    ],
};

pub const PROFILES: [Profile; 9] = [
    Profile {
        controllers: Controllers::Frame,
        name: "valve/frame_controller_valve",
        is_known: has_frame_controllers,
        squeeze: None,
        shoulders: &["bumper", "shoulder"],
        buttons: &[
            (Pad::A, Right, "a"),
            (Pad::B, Right, "b"),
            (Pad::X, Right, "x"),
            (Pad::Y, Right, "y"),
            (Pad::Start, Right, "menu"),
            (Pad::Select, Left, "view"),
            (Pad::LeftStickPress, Left, "thumbstick"),
            (Pad::RightStickPress, Right, "thumbstick"),
            (Pad::Dpad(Direction::Up), Left, "dpad_up"),
            (Pad::Dpad(Direction::Down), Left, "dpad_down"),
            (Pad::Dpad(Direction::Left), Left, "dpad_left"),
            (Pad::Dpad(Direction::Right), Left, "dpad_right"),
        ],
        ..TOUCH
    },
    Profile {
        controllers: Controllers::Index,
        name: "valve/index_controller",
        squeeze: Some(FORCE),
        buttons: &[
            (Pad::A, Right, "a"),
            (Pad::X, Right, "b"),
            (Pad::Y, Right, "thumbstick"),
            (Pad::Start, Left, "b"),
            (Pad::Select, Left, "a"),
            (Pad::LeftStickPress, Left, "thumbstick"),
        ],
        ..TOUCH
    },
    TOUCH,
    Profile {
        controllers: Controllers::ReverbG2,
        name: "hp/mixed_reality_controller",
        is_known: |extensions| extensions.ext_hp_mixed_reality_controller,
        ..TOUCH
    },
    Profile {
        controllers: Controllers::Pico4,
        name: "bytedance/pico4_controller",
        is_known: |extensions| extensions.bd_controller_interaction,
        ..TOUCH
    },
    Profile {
        controllers: Controllers::Generic,
        name: "khr/generic_controller",
        is_known: |extensions| extensions.khr_generic_controller,
        buttons: &[
            (Pad::A, Right, "primary"),
            (Pad::X, Right, "secondary"),
            (Pad::Y, Right, "thumbstick"),
            (Pad::Start, Left, "secondary"),
            (Pad::Select, Left, "primary"),
            (Pad::LeftStickPress, Left, "thumbstick"),
        ],
        ..TOUCH
    },
    Profile {
        controllers: Controllers::Vive,
        name: "htc/vive_controller",
        stick: Some("trackpad"),
        squeeze: None,
        shoulders: &["squeeze"],
        buttons: &[
            (Pad::A, Right, "trackpad"),
            (Pad::X, Right, "menu"),
            (Pad::Y, Left, "trackpad"),
            (Pad::Start, Left, "menu"),
        ],
        ..TOUCH
    },
    Profile {
        controllers: Controllers::MixedReality,
        name: "microsoft/motion_controller",
        squeeze: None,
        shoulders: &["squeeze"],
        buttons: &[
            (Pad::A, Right, "thumbstick"),
            (Pad::X, Right, "trackpad"),
            (Pad::Y, Right, "menu"),
            (Pad::Start, Left, "menu"),
            (Pad::Select, Left, "trackpad"),
        ],
        ..TOUCH
    },
    Profile {
        controllers: Controllers::Simple,
        name: "khr/simple_controller",
        stick: None,
        trigger: "select/click",
        squeeze: None,
        buttons: &[(Pad::X, Right, "menu"), (Pad::Start, Left, "menu")],
        ..TOUCH
    },
];
