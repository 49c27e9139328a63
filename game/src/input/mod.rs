//! The pad layer: button values from any number of devices in, presses and flight values out.

mod bindings;
mod button;
mod menu_layer;

pub use bindings::{Bindings, Column, FlightAction, Rebound};
pub use button::Button;
pub(crate) use menu_layer::MenuAction;

/// An analog control is pressed above this, and must fall below the next to be pressed again.
const PRESS_THRESHOLD: f32 = 0.5;
const RELEASE_THRESHOLD: f32 = 0.3;
/// How far a gamepad's axis must move from where it was first seen to show that it is not stuck.
const PROOF_OF_LIFE_TRAVEL: f32 = 0.1;
/// Holding Select recentres at each of these times, in seconds.
const RECENTRE_HOLDS: [f32; 2] = [1.0, 3.0];
const REPEAT_DELAY_SECONDS: f32 = 0.5;
const REPEAT_PERIOD_SECONDS: f32 = 0.08;

/// Where a button is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    Keyboard,
    /// A gamepad, by a number that lasts while it is plugged in.
    Gamepad(u32),
    /// Both controllers of the headset.
    Headset,
}

/// A button going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    pub device: Device,
    pub button: Button,
}

/// The state of every control, and the presses since the last frame.
pub(crate) struct Buttons {
    devices: Vec<(Device, [Control; Button::COUNT])>,
    /// Each button's greatest value on any device.
    strongest: [f32; Button::COUNT],
    presses: Vec<Press>,
    in_use: Option<Device>,
    select_held: Option<Hold>,
    last_held: Option<Hold>,
}

#[derive(Clone, Copy, Default)]
struct Control {
    value: f32,
    down: bool,
    trust: Trust,
}

#[derive(Clone, Copy, Default)]
enum Trust {
    #[default]
    Unseen,
    /// An axis that has stayed at this value, so may be stuck there.
    Resting(f32),
    /// Held when it must not count; believed again once it is let go.
    AwaitingRelease,
    Trusted,
}

#[derive(Clone, Copy)]
struct Hold {
    press: Press,
    seconds: f32,
}

/// What holding buttons brought about in one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    pub recentre: bool,
    /// The last press again, at the rate of a typewriter key.
    pub repeat: Option<Press>,
}

impl Buttons {
    pub fn new() -> Self {
        Self {
            devices: Vec::with_capacity(4),
            strongest: [0.0; Button::COUNT],
            presses: Vec::with_capacity(64),
            in_use: None,
            select_held: None,
            last_held: None,
        }
    }

    /// Notes how far a button is pressed, and any press that this makes.
    pub fn set(&mut self, device: Device, button: Button, value: f32) {
        let value = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        let control = self.control(device, button);
        let may_stick = matches!(device, Device::Gamepad(_)) && button.is_analog();
        control.trust = match control.trust {
            Trust::Unseen if may_stick => Trust::Resting(value),
            Trust::Resting(rest) if (value - rest).abs() <= PROOF_OF_LIFE_TRAVEL => {
                Trust::Resting(rest)
            }
            Trust::AwaitingRelease if value > RELEASE_THRESHOLD => Trust::AwaitingRelease,
            _ => Trust::Trusted,
        };
        control.value = if matches!(control.trust, Trust::Trusted) { value } else { 0.0 };
        let was_down = control.down;
        control.down = control.value > if was_down { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
        let is_down = control.down;
        // Steam can show the headset's controllers as a gamepad too, and one press must not count twice.
        let echoed =
            self.devices.iter().filter(|(_, controls)| controls[button.index()].down).count() > 1;
        match (was_down, is_down) {
            (false, true) if !echoed => self.went_down(Press { device, button }),
            (true, false) => self.came_up(Press { device, button }),
            _ => {}
        }
        self.merge(button);
    }

    /// Forgets a device and all that it held. Tells whether the player was using it.
    pub fn remove(&mut self, device: Device) -> bool {
        self.devices.retain(|(known, _)| *known != device);
        self.select_held.take_if(|hold| hold.press.device == device);
        self.last_held.take_if(|hold| hold.press.device == device);
        for button in Button::all() {
            self.merge(button);
        }
        self.in_use.take_if(|used| *used == device).is_some()
    }

    /// Makes every button that is down count for nothing until it is pressed again.
    pub fn ignore_held(&mut self) {
        let controls = self.devices.iter_mut().flat_map(|(_, controls)| controls);
        for control in controls.filter(|control| control.down) {
            *control = Control { trust: Trust::AwaitingRelease, ..Control::default() };
        }
        for button in Button::all() {
            self.merge(button);
        }
        self.presses.clear();
        self.select_held = None;
        self.last_held = None;
    }

    /// Lets time pass for the buttons that are down.
    pub fn hold(&mut self, seconds: f32) -> Held {
        let mut held = Held::default();
        if let Some(hold) = &mut self.select_held {
            let during = hold.seconds..hold.seconds + seconds;
            held.recentre = RECENTRE_HOLDS.iter().any(|time| during.contains(time));
            hold.seconds = during.end;
        }
        if let Some(hold) = &mut self.last_held {
            hold.seconds += seconds;
            if hold.seconds >= REPEAT_DELAY_SECONDS {
                hold.seconds = REPEAT_DELAY_SECONDS - REPEAT_PERIOD_SECONDS;
                held.repeat = Some(hold.press);
            }
        }
        held
    }

    /// The oldest press that has not been taken yet.
    pub fn take_press(&mut self) -> Option<Press> {
        (!self.presses.is_empty()).then(|| self.presses.remove(0))
    }

    pub fn has_presses(&self) -> bool {
        !self.presses.is_empty()
    }

    pub fn forget_presses(&mut self) {
        self.presses.clear();
    }

    /// The strongest of these buttons, rescaled to rise from 0 at the edge of the dead zone.
    pub fn value(&self, buttons: [Option<Button>; 3], dead_zone: f32) -> f32 {
        let values = buttons.into_iter().flatten().map(|button| self.strongest[button.index()]);
        (values.fold(dead_zone, f32::max) - dead_zone) / (1.0 - dead_zone)
    }

    /// The device of the latest press.
    pub fn device_in_use(&self) -> Option<Device> {
        self.in_use
    }

    fn went_down(&mut self, press: Press) {
        self.in_use = Some(press.device);
        let hold = Some(Hold { press, seconds: 0.0 });
        if press.button == Button::SELECT {
            self.select_held = hold;
        } else {
            self.last_held = hold;
            self.presses.push(press);
        }
    }

    fn came_up(&mut self, press: Press) {
        self.last_held.take_if(|hold| hold.press == press);
        let select = self.select_held.take_if(|hold| hold.press == press);
        if select.is_some_and(|hold| hold.seconds <= RECENTRE_HOLDS[0]) {
            self.presses.push(press);
        }
    }

    fn control(&mut self, device: Device, button: Button) -> &mut Control {
        let place =
            self.devices.iter().position(|(known, _)| *known == device).unwrap_or_else(|| {
                self.devices.push((device, [Control::default(); Button::COUNT]));
                self.devices.len() - 1
            });
        &mut self.devices[place].1[button.index()]
    }

    fn merge(&mut self, button: Button) {
        let values = self.devices.iter().map(|(_, controls)| controls[button.index()].value);
        self.strongest[button.index()] = values.fold(0.0, f32::max);
    }
}
