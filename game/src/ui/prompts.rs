//! What the buttons are called on the controller in the player's hands.

use vr_stage::Controllers;

use crate::input::Button;

/// Whose names for the buttons a prompt uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Keyboard,
    Gamepad,
    Headset(Controllers),
}

impl Controller {
    /// The button that leaves the title.
    pub fn start_name(self) -> &'static str {
        if self == Self::Gamepad { "START" } else { self.confirm_name() }
    }

    pub fn confirm_name(self) -> &'static str {
        self.name(if self == Self::Keyboard { Button::ENTER } else { Button::A })
    }

    /// In pause, Escape resumes the race.
    pub fn back_name(self, in_pause: bool) -> &'static str {
        match self {
            Self::Keyboard if in_pause => Button::BACKSPACE.name(),
            Self::Keyboard => "ESC",
            Self::Gamepad | Self::Headset(Controllers::Frame) => self.name(Button::B),
            Self::Headset(_) => self.name(Button::X),
        }
    }

    /// What is printed on the control that gives this pad code.
    pub fn name(self, button: Button) -> &'static str {
        use Controllers::{
            Frame, Generic, Index, MixedReality, Pico4, ReverbG2, Simple, Touch, Vive,
        };
        let Self::Headset(controllers) = self else { return button.name() };
        match (controllers, button) {
            (Frame, Button::LEFT_SHOULDER) => "LBUMPER",
            (Frame, Button::RIGHT_SHOULDER) => "RBUMPER",
            (_, Button::LEFT_SHOULDER) => "LGRIP",
            (_, Button::RIGHT_SHOULDER) => "RGRIP",
            (Index | Touch | ReverbG2 | Pico4 | Generic, Button::X) => "B",
            (Index | Touch | ReverbG2 | Pico4 | Generic, Button::Y) => "RSTK",
            (Touch | ReverbG2 | Pico4, Button::B) => "X",
            (Vive, Button::A) => "RPAD",
            (Vive, Button::Y) => "LPAD",
            (Vive | Simple, Button::X) | (MixedReality, Button::Y) => "RMENU",
            (MixedReality, Button::A) => "RSTK",
            (MixedReality, Button::X) => "RPAD",
            (Simple, Button::A) => "TRIGGER",
            _ => button.name(),
        }
    }
}
