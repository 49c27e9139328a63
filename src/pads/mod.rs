//! Turns the keyboard, the mouse, gamepads and the headset's controllers into the game's buttons.

mod gamepads;
mod headset;

use std::path::Path;

use glam::{IVec2, UVec2, Vec2};
use sdl2::Sdl;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;
use vr_stage::Pulse;
use wipeout_game::{Button, Device, Game};

use self::gamepads::Gamepads;
pub use self::headset::headset_event;

pub struct Pads {
    gamepads: Option<Gamepads>,
    /// Where the mouse is in the window, from when it moves until a key or a pad takes over.
    mouse: Option<IVec2>,
}

impl Pads {
    /// Reads `gamecontrollerdb.txt` from `folder`, if it is there.
    pub fn new(sdl: &Sdl, folder: &Path) -> Self {
        let gamepads = Gamepads::new(sdl, folder);
        Self {
            gamepads: gamepads
                .inspect_err(|cause| log::warn!("Gamepads will not work: {cause}."))
                .ok(),
            mouse: None,
        }
    }

    /// Give it every event.
    pub fn handle(&mut self, event: &Event, game: &mut Game) {
        match *event {
            Event::KeyDown { repeat: true, .. } => {}
            Event::KeyDown { scancode: Some(Scancode::Return), keymod, .. }
                if keymod.intersects(Mod::LALTMOD | Mod::RALTMOD) =>
            {
                game.toggle_full_screen();
            }
            Event::KeyDown { scancode: Some(key), .. } => {
                set(game, Button::from_usb_usage(key as u32), 1.0)
            }
            Event::KeyUp { scancode: Some(key), .. } => {
                set(game, Button::from_usb_usage(key as u32), 0.0)
            }
            Event::MouseButtonDown { mouse_btn, .. } => set(game, mouse_button(mouse_btn), 1.0),
            Event::MouseButtonUp { mouse_btn, .. } => set(game, mouse_button(mouse_btn), 0.0),
            Event::MouseWheel { y, .. } if y != 0 => {
                let notch = Some(if y > 0 { Button::WHEEL_UP } else { Button::WHEEL_DOWN });
                set(game, notch, 1.0);
                set(game, notch, 0.0);
            }
            _ => self.gamepads.iter_mut().for_each(|gamepads| gamepads.handle(event, game)),
        }
        match *event {
            Event::MouseMotion { x, y, .. } | Event::MouseButtonDown { x, y, .. } => {
                self.mouse = Some(IVec2::new(x, y))
            }
            // Taking a picture must not change it.
            Event::KeyDown { scancode: Some(Scancode::F12), .. } => {}
            Event::KeyDown { .. } | Event::ControllerButtonDown { .. } => self.mouse = None,
            Event::Window { win_event: WindowEvent::Leave, .. } => self.mouse = None,
            _ => {}
        }
    }

    /// The mouse while it is in use, in the pixels of a picture of `ui_size` that fills the window.
    pub fn pointer(&self, window_size: UVec2, ui_size: UVec2) -> Option<Vec2> {
        self.mouse.map(|mouse| {
            mouse.as_vec2() * ui_size.as_vec2() / window_size.max(UVec2::ONE).as_vec2()
        })
    }

    /// Shakes the gamepad that the player is using, if any.
    pub fn rumble(&mut self, pulse: Pulse, game: &Game) {
        if let (Some(gamepads), Some(Device::Gamepad(id))) =
            (&mut self.gamepads, game.device_in_use())
        {
            gamepads.rumble(id, pulse);
        }
    }
}

fn set(game: &mut Game, button: Option<Button>, value: f32) {
    if let Some(button) = button {
        game.set_button(Device::Keyboard, button, value);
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
