//! SDL's gamepads, as they come and go.

use std::path::{Path, PathBuf};

use sdl2::controller::{self, Axis, GameController};
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};
use vr_stage::Pulse;
use wipeout_game::{Button, Device, Input};

const MAPPINGS_FILE: &str = "gamecontrollerdb.txt";
const AXES: [Axis; 6] =
    [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY, Axis::TriggerLeft, Axis::TriggerRight];

/// SDL's gamepads, opened as they are plugged in.
pub struct Gamepads {
    open: Vec<GameController>,
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
    mappings: PathBuf,
}

impl Gamepads {
    /// Those that are plugged in already arrive as events, like any other.
    pub fn new(sdl: &Sdl, folder: &Path) -> Result<Self, String> {
        // A player in a headset does not keep the window in focus.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let controllers = sdl.game_controller()?;
        let joysticks = sdl.joystick()?;
        let mappings = folder.join(MAPPINGS_FILE);
        if mappings.exists() {
            match controllers.load_mappings(&mappings) {
                Ok(count) => {
                    log::info!("Read {count} gamepad mappings from {}.", mappings.display())
                }
                Err(cause) => log::warn!(
                    "{} cannot be read ({cause}); replace it or remove it.",
                    mappings.display()
                ),
            }
        }
        Ok(Self { open: Vec::new(), controllers, joysticks, mappings })
    }

    pub fn handle(&mut self, event: &Event, inputs: &mut Vec<Input>) {
        match *event {
            Event::JoyDeviceAdded { which, .. } => self.plug_in(which, inputs),
            Event::JoyDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which);
                inputs.push(Input::DeviceRemoved(Device::Gamepad(which)));
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                set_axis(inputs, which, axis, value)
            }
            Event::ControllerButtonDown { which, button, .. } => {
                set_button(inputs, which, button, 1.0)
            }
            Event::ControllerButtonUp { which, button, .. } => {
                set_button(inputs, which, button, 0.0)
            }
            _ => {}
        }
    }

    pub fn rumble(&mut self, id: u32, pulse: Pulse) {
        let strength = (pulse.strength * f32::from(u16::MAX)) as u16;
        if let Some(pad) = self.open.iter_mut().find(|pad| pad.instance_id() == id) {
            // Many pads have no motors.
            drop(pad.set_rumble(strength, strength, pulse.length.as_millis() as u32));
        }
    }

    fn plug_in(&mut self, index: u32, inputs: &mut Vec<Input>) {
        let name = self.joysticks.name_for_index(index).unwrap_or_default();
        if !self.controllers.is_game_controller(index) {
            let guid =
                self.joysticks.device_guid(index).map(|guid| guid.string()).unwrap_or_default();
            // The second four digits are a checksum of the name, which lines in that file leave as zeros.
            let guid = guid
                .get(..4)
                .zip(guid.get(8..))
                .map(|(bus, rest)| format!("{bus}0000{rest}"))
                .unwrap_or_default();
            let file = self.mappings.display();
            log::warn!(
                "The joystick \"{name}\" has no mapping; to use it, add a line for {guid} to {file}."
            );
            return;
        }
        match self.controllers.open(index) {
            Ok(pad) => {
                log::info!("Gamepad: {name}");
                // The game believes an axis once it has moved from where it is now.
                self.controllers.update();
                for axis in AXES {
                    set_axis(inputs, pad.instance_id(), axis, pad.axis(axis));
                }
                self.open.push(pad);
            }
            Err(cause) => {
                log::warn!("The gamepad \"{name}\" cannot be opened ({cause}); plug it in again.")
            }
        }
    }
}

fn set_axis(inputs: &mut Vec<Input>, id: u32, axis: Axis, position: i16) {
    let (negative, positive) = match axis {
        Axis::LeftX => (Some(Button::LEFT_STICK_LEFT), Button::LEFT_STICK_RIGHT),
        Axis::LeftY => (Some(Button::LEFT_STICK_UP), Button::LEFT_STICK_DOWN),
        Axis::RightX => (Some(Button::RIGHT_STICK_LEFT), Button::RIGHT_STICK_RIGHT),
        Axis::RightY => (Some(Button::RIGHT_STICK_UP), Button::RIGHT_STICK_DOWN),
        Axis::TriggerLeft => (None, Button::LEFT_TRIGGER),
        Axis::TriggerRight => (None, Button::RIGHT_TRIGGER),
    };
    let value = f32::from(position) / f32::from(i16::MAX);
    inputs.push(Input::Button(Device::Gamepad(id), positive, value));
    if let Some(negative) = negative {
        inputs.push(Input::Button(Device::Gamepad(id), negative, -value));
    }
}

fn set_button(inputs: &mut Vec<Input>, id: u32, button: controller::Button, value: f32) {
    use controller::Button as Sdl;
    let button = match button {
        Sdl::A => Button::A,
        Sdl::B => Button::B,
        Sdl::X => Button::X,
        Sdl::Y => Button::Y,
        Sdl::Back => Button::SELECT,
        Sdl::Guide => Button::HOME,
        Sdl::Start => Button::START,
        Sdl::LeftStick => Button::LEFT_STICK_PRESS,
        Sdl::RightStick => Button::RIGHT_STICK_PRESS,
        Sdl::LeftShoulder => Button::LEFT_SHOULDER,
        Sdl::RightShoulder => Button::RIGHT_SHOULDER,
        Sdl::DPadUp => Button::DPAD_UP,
        Sdl::DPadDown => Button::DPAD_DOWN,
        Sdl::DPadLeft => Button::DPAD_LEFT,
        Sdl::DPadRight => Button::DPAD_RIGHT,
        _ => return,
    };
    inputs.push(Input::Button(Device::Gamepad(id), button, value));
}
