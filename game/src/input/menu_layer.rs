//! The fixed layer that works the menus.

use super::{Button, Device, Press};

/// What a press means on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Up,
    Down,
    Left,
    Right,
    Select,
    /// Confirms on a page, and pauses a race.
    Start,
    Back,
    /// Goes back on a page, and pauses or resumes a race.
    Escape,
    /// Selects what the pointer is on.
    Click,
}

impl MenuAction {
    pub fn of(press: Press) -> Option<Self> {
        const W: Button = Button::letter(b'W');
        const S: Button = Button::letter(b'S');
        const D: Button = Button::letter(b'D');
        const H: Button = Button::letter(b'H');
        const J: Button = Button::letter(b'J');
        const K: Button = Button::letter(b'K');
        const L: Button = Button::letter(b'L');
        let in_headset = press.device == Device::Headset;
        Some(match press.button {
            Button::ARROW_UP
            | W
            | K
            | Button::DPAD_UP
            | Button::LEFT_STICK_UP
            | Button::WHEEL_UP => Self::Up,
            Button::ARROW_DOWN
            | S
            | J
            | Button::DPAD_DOWN
            | Button::LEFT_STICK_DOWN
            | Button::WHEEL_DOWN => Self::Down,
            Button::ARROW_LEFT
            | Button::KEY_A
            | H
            | Button::DPAD_LEFT
            | Button::LEFT_STICK_LEFT => Self::Left,
            Button::ARROW_RIGHT | D | L | Button::DPAD_RIGHT | Button::LEFT_STICK_RIGHT => {
                Self::Right
            }
            Button::KEY_X | Button::A => Self::Select,
            Button::ENTER | Button::KEYPAD_ENTER | Button::START => Self::Start,
            // The menu button may never reach an application on the Steam Frame.
            Button::LEFT_STICK_PRESS if in_headset => Self::Start,
            Button::BACKSPACE | Button::KEY_C | Button::KEY_V | Button::MOUSE_RIGHT => Self::Back,
            Button::B | Button::X | Button::SELECT => Self::Back,
            Button::ESCAPE => Self::Escape,
            Button::MOUSE_LEFT => Self::Click,
            Button::LEFT_TRIGGER | Button::RIGHT_TRIGGER if in_headset => Self::Click,
            _ => return None,
        })
    }

    pub fn confirms(self) -> bool {
        matches!(self, Self::Select | Self::Start | Self::Click)
    }

    pub fn goes_back(self) -> bool {
        matches!(self, Self::Back | Self::Escape)
    }
}
