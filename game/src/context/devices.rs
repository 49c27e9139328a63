//! What the player holds and wears.

use vr_commands::{Mode, Presentation};
use vr_stage::Controllers;

use crate::input::{Buttons, Device, Held, MenuAction};
use crate::ui::Controller;

/// The buttons and the display, as they are in this frame.
pub struct Devices {
    pub buttons: Buttons,
    pub held: Held,
    /// Without the focus a race stays paused.
    pub focused: bool,
    /// Decides what prompts call a headset's buttons.
    pub controllers: Option<Controllers>,
    pub presentation: Presentation,
    /// A headset's real refresh rate, in hertz.
    pub display_rate: Option<f32>,
}

impl Devices {
    pub fn new() -> Self {
        Self {
            buttons: Buttons::new(),
            held: Held::default(),
            focused: true,
            controllers: None,
            presentation: Presentation::default(),
            display_rate: None,
        }
    }

    /// Takes this frame's presses, and tells whether one of them confirms.
    pub fn confirmed(&mut self) -> bool {
        std::iter::from_fn(|| self.buttons.take_press())
            .filter_map(MenuAction::of)
            .any(MenuAction::confirms)
    }

    pub fn in_headset(&self) -> bool {
        self.presentation.mode != Mode::Flat
    }

    /// What the player last pressed a button on, or else is likely to hold.
    pub fn controller(&self) -> Controller {
        match self.buttons.device_in_use() {
            Some(Device::Keyboard) => Controller::Keyboard,
            Some(Device::Gamepad(_)) => Controller::Gamepad,
            None if !self.in_headset() => Controller::Keyboard,
            Some(Device::Headset) | None => {
                Controller::Headset(self.controllers.unwrap_or(Controllers::Frame))
            }
        }
    }
}
