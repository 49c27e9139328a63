//! Which of each controller's inputs stands for which control of a gamepad.

use vr_stage::{Controllers, Direction, PadControl as Pad};

use self::Hand::{Left, Right};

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

pub struct Profile {
    pub controllers: Controllers,
    /// Under `/interaction_profiles/`.
    pub name: &'static str,
    /// These three are the same in both hands.
    pub stick: Option<&'static str>,
    pub trigger: &'static str,
    pub squeeze: Option<Squeeze>,
    /// Each has `/click` after it.
    pub buttons: &'static [(Pad, Hand, &'static str)],
}

pub const PROFILES: [Profile; 6] = [
    Profile {
        controllers: Controllers::Frame,
        name: "valve/frame_controller_valve",
        stick: Some("thumbstick"),
        trigger: "trigger/value",
        squeeze: None,
        buttons: &[
            (Pad::A, Right, "a"),
            (Pad::B, Right, "b"),
            (Pad::X, Right, "x"),
            (Pad::Y, Right, "y"),
            (Pad::LeftShoulder, Left, "bumper"),
            (Pad::RightShoulder, Right, "bumper"),
            (Pad::Start, Right, "menu"),
            (Pad::Select, Left, "view"),
            (Pad::LeftStickPress, Left, "thumbstick"),
            (Pad::RightStickPress, Right, "thumbstick"),
            (Pad::Dpad(Direction::Up), Left, "dpad_up"),
            (Pad::Dpad(Direction::Down), Left, "dpad_down"),
            (Pad::Dpad(Direction::Left), Left, "dpad_left"),
            (Pad::Dpad(Direction::Right), Left, "dpad_right"),
        ],
    },
    Profile {
        controllers: Controllers::Index,
        name: "valve/index_controller",
        stick: Some("thumbstick"),
        trigger: "trigger/value",
        squeeze: Some(FORCE),
        buttons: &[
            (Pad::A, Right, "a"),
            (Pad::X, Right, "b"),
            (Pad::Y, Right, "thumbstick"),
            (Pad::Start, Left, "b"),
            (Pad::Select, Left, "a"),
            (Pad::LeftStickPress, Left, "thumbstick"),
        ],
    },
    Profile {
        controllers: Controllers::Touch,
        name: "oculus/touch_controller",
        stick: Some("thumbstick"),
        trigger: "trigger/value",
        squeeze: Some(TRAVEL),
        buttons: &[
            (Pad::A, Right, "a"),
            (Pad::B, Left, "x"),
            (Pad::X, Right, "b"),
            (Pad::Y, Right, "thumbstick"),
            (Pad::Start, Left, "menu"),
            (Pad::Select, Left, "y"),
            (Pad::LeftStickPress, Left, "thumbstick"),
        ],
    },
    Profile {
        controllers: Controllers::Vive,
        name: "htc/vive_controller",
        stick: Some("trackpad"),
        trigger: "trigger/value",
        squeeze: None,
        buttons: &[
            (Pad::A, Right, "trackpad"),
            (Pad::X, Right, "menu"),
            (Pad::Y, Left, "trackpad"),
            (Pad::LeftShoulder, Left, "squeeze"),
            (Pad::RightShoulder, Right, "squeeze"),
            (Pad::Start, Left, "menu"),
        ],
    },
    Profile {
        controllers: Controllers::MixedReality,
        name: "microsoft/motion_controller",
        stick: Some("thumbstick"),
        trigger: "trigger/value",
        squeeze: None,
        buttons: &[
            (Pad::A, Right, "thumbstick"),
            (Pad::X, Right, "trackpad"),
            (Pad::Y, Right, "menu"),
            (Pad::LeftShoulder, Left, "squeeze"),
            (Pad::RightShoulder, Right, "squeeze"),
            (Pad::Start, Left, "menu"),
            (Pad::Select, Left, "trackpad"),
        ],
    },
    Profile {
        controllers: Controllers::Simple,
        name: "khr/simple_controller",
        stick: None,
        trigger: "select/click",
        squeeze: None,
        buttons: &[(Pad::X, Right, "menu"), (Pad::Start, Left, "menu")],
    },
];
