//! Turns the keyboard, the mouse, gamepads and the headset's controllers into the game's inputs.

mod gamepads;
mod headset;

use std::path::Path;

use sdl2::Sdl;
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;
use vr_stage::Pulse;
use wipeout_game::{Button, Device, Input};

use self::gamepads::Gamepads;
pub use self::headset::headset_input;

/// The keyboard, the mouse and the gamepads.
pub struct Devices {
    gamepads: Option<Gamepads>,
}

impl Devices {
    /// Reads `gamecontrollerdb.txt` from `folder`, if it is there.
    pub fn new(sdl: &Sdl, folder: &Path) -> Self {
        let gamepads = Gamepads::new(sdl, folder);
        Self {
            gamepads: gamepads
                .inspect_err(|cause| log::warn!("Gamepads will not work: {cause}."))
                .ok(),
        }
    }

    /// Adds what an event means to `inputs`. Give it every event.
    pub fn handle(&mut self, event: &Event, inputs: &mut Vec<Input>) {
        match *event {
            Event::KeyDown { repeat: true, .. } => {}
            Event::KeyDown { scancode: Some(Scancode::Return), keymod, .. }
                if keymod.intersects(Mod::LALTMOD | Mod::RALTMOD) =>
            {
                inputs.push(Input::ToggleFullScreen);
            }
            Event::KeyDown { scancode: Some(key), .. } => {
                set(inputs, Button::from_usb_usage(key as u32), 1.0)
            }
            Event::KeyUp { scancode: Some(key), .. } => {
                set(inputs, Button::from_usb_usage(key as u32), 0.0)
            }
            Event::MouseButtonDown { mouse_btn, .. } => set(inputs, mouse_button(mouse_btn), 1.0),
            Event::MouseButtonUp { mouse_btn, .. } => set(inputs, mouse_button(mouse_btn), 0.0),
            Event::MouseWheel { y, .. } if y != 0 => {
                let notch = Some(if y > 0 { Button::WHEEL_UP } else { Button::WHEEL_DOWN });
                set(inputs, notch, 1.0);
                set(inputs, notch, 0.0);
            }
            _ => {
                if let Some(gamepads) = &mut self.gamepads {
                    gamepads.handle(event, inputs);
                }
            }
        }
    }

    /// Shakes the gamepad that the player is using, if any.
    pub fn rumble(&mut self, pulse: Pulse, in_use: Option<Device>) {
        if let (Some(gamepads), Some(Device::Gamepad(id))) = (&mut self.gamepads, in_use) {
            gamepads.rumble(id, pulse);
        }
    }
}

fn set(inputs: &mut Vec<Input>, button: Option<Button>, value: f32) {
    if let Some(button) = button {
        inputs.push(Input::Button(Device::Keyboard, button, value));
    }
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::MOUSE_LEFT),
        MouseButton::Middle => Some(Button::MOUSE_MIDDLE),
        MouseButton::Right => Some(Button::MOUSE_RIGHT),
        _ => None,
    }
}
