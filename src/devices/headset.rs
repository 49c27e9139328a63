//! The headset's controllers, as one more gamepad.

use vr_stage::{Direction, PadControl};
use wipeout_game::{Button, Device, Input};

/// What a control's new value means to the game.
pub fn headset_input(control: PadControl, value: f32) -> Input {
    Input::Button(Device::Headset, button(control), value)
}

fn button(control: PadControl) -> Button {
    use Direction::{Down, Left, Right, Up};
    match control {
        PadControl::A => Button::A,
        PadControl::B => Button::B,
        PadControl::X => Button::X,
        PadControl::Y => Button::Y,
        PadControl::LeftShoulder => Button::LEFT_SHOULDER,
        PadControl::RightShoulder => Button::RIGHT_SHOULDER,
        PadControl::LeftTrigger => Button::LEFT_TRIGGER,
        PadControl::RightTrigger => Button::RIGHT_TRIGGER,
        PadControl::Select => Button::SELECT,
        PadControl::Start => Button::START,
        PadControl::LeftStickPress => Button::LEFT_STICK_PRESS,
        PadControl::RightStickPress => Button::RIGHT_STICK_PRESS,
        PadControl::Dpad(Up) => Button::DPAD_UP,
        PadControl::Dpad(Down) => Button::DPAD_DOWN,
        PadControl::Dpad(Left) => Button::DPAD_LEFT,
        PadControl::Dpad(Right) => Button::DPAD_RIGHT,
        PadControl::LeftStick(Up) => Button::LEFT_STICK_UP,
        PadControl::LeftStick(Down) => Button::LEFT_STICK_DOWN,
        PadControl::LeftStick(Left) => Button::LEFT_STICK_LEFT,
        PadControl::LeftStick(Right) => Button::LEFT_STICK_RIGHT,
        PadControl::RightStick(Up) => Button::RIGHT_STICK_UP,
        PadControl::RightStick(Down) => Button::RIGHT_STICK_DOWN,
        PadControl::RightStick(Left) => Button::RIGHT_STICK_LEFT,
        PadControl::RightStick(Right) => Button::RIGHT_STICK_RIGHT,
    }
}
