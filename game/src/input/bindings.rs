//! The player's flight layer: which buttons fly the ship.

use strum::IntoStaticStr;

use super::Button;

/// Something the pilot does, with its key in the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum FlightAction {
    #[strum(serialize = "up")]
    NoseDown,
    #[strum(serialize = "down")]
    NoseUp,
    #[strum(serialize = "left")]
    Left,
    #[strum(serialize = "right")]
    Right,
    #[strum(serialize = "brake_l")]
    BrakeLeft,
    #[strum(serialize = "brake_r")]
    BrakeRight,
    #[strum(serialize = "thrust")]
    Thrust,
    #[strum(serialize = "fire")]
    Fire,
    #[strum(serialize = "view")]
    View,
}

/// The two places that an action has for a button, with their keys in the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Column {
    #[strum(serialize = "key")]
    Keyboard,
    /// Pads and the mouse.
    #[strum(serialize = "pad")]
    Joystick,
}

/// A key and a pad button for each action. No button has two actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<Button>; 2]; FlightAction::ALL.len()]);

/// What became of a request to bind a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebound {
    Done,
    /// This action had the button, and was given the freed one in exchange.
    SwappedWith(FlightAction),
    /// The button pauses, recentres or takes pictures.
    Reserved,
}

impl FlightAction {
    /// In the order of the controls page and of `save.dat`.
    pub const ALL: [Self; 9] = [
        Self::NoseDown,
        Self::NoseUp,
        Self::Left,
        Self::Right,
        Self::BrakeLeft,
        Self::BrakeRight,
        Self::Thrust,
        Self::Fire,
        Self::View,
    ];

    pub(crate) fn key(self) -> &'static str {
        self.into()
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::NoseDown => "UP",
            Self::NoseUp => "DOWN",
            Self::Left => "LEFT",
            Self::Right => "RIGHT",
            Self::BrakeLeft => "BRAKE L",
            Self::BrakeRight => "BRAKE R",
            Self::Thrust => "THRUST",
            Self::Fire => "FIRE",
            Self::View => "VIEW",
        }
    }

    fn defaults(self) -> [Button; 2] {
        match self {
            Self::NoseDown => [Button::ARROW_UP, Button::DPAD_UP],
            Self::NoseUp => [Button::ARROW_DOWN, Button::DPAD_DOWN],
            Self::Left => [Button::ARROW_LEFT, Button::DPAD_LEFT],
            Self::Right => [Button::ARROW_RIGHT, Button::DPAD_RIGHT],
            Self::BrakeLeft => [Button::KEY_C, Button::LEFT_SHOULDER],
            Self::BrakeRight => [Button::KEY_V, Button::RIGHT_SHOULDER],
            Self::Thrust => [Button::KEY_X, Button::A],
            Self::Fire => [Button::KEY_Z, Button::X],
            Self::View => [Button::KEY_A, Button::Y],
        }
    }

    fn analog_default(self) -> Option<Button> {
        match self {
            Self::NoseDown => Some(Button::LEFT_STICK_UP),
            Self::NoseUp => Some(Button::LEFT_STICK_DOWN),
            Self::Left => Some(Button::LEFT_STICK_LEFT),
            Self::Right => Some(Button::LEFT_STICK_RIGHT),
            Self::Thrust => Some(Button::RIGHT_TRIGGER),
            _ => None,
        }
    }
}

impl Column {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Joystick];

    pub(crate) fn key(self) -> &'static str {
        self.into()
    }

    pub(crate) fn of(button: Button) -> Self {
        if button.is_key() { Self::Keyboard } else { Self::Joystick }
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(FlightAction::ALL.map(|action| action.defaults().map(Some)))
    }
}

impl Bindings {
    pub fn get(&self, action: FlightAction, column: Column) -> Option<Button> {
        self.0[action as usize][column as usize]
    }

    /// Gives `button` to `action`, in the column where it belongs.
    pub fn bind(&mut self, action: FlightAction, button: Button) -> Rebound {
        if [Button::ESCAPE, Button::ENTER, Button::F12, Button::START, Button::SELECT]
            .contains(&button)
        {
            return Rebound::Reserved;
        }
        let column = Column::of(button) as usize;
        let rival = self.owner(button).filter(|&owner| owner != action);
        let freed = self.0[action as usize][column].replace(button);
        let Some(rival) = rival else { return Rebound::Done };
        self.0[rival as usize][column] = freed;
        Rebound::SwappedWith(rival)
    }

    /// Builds bindings from stored ones. An action whose button breaks the rules has its default, if that is free.
    pub(crate) fn from_stored(stored: impl Fn(FlightAction, Column) -> Option<Button>) -> Self {
        let mut bindings = Self(Default::default());
        let slots = FlightAction::ALL
            .into_iter()
            .flat_map(|action| Column::ALL.map(|column| (action, column)));
        let wanted =
            slots.filter_map(|(action, column)| Some((action, column, stored(action, column)?)));
        let defaults = wanted
            .clone()
            .map(|(action, column, _)| (action, column, action.defaults()[column as usize]));
        for (action, column, button) in wanted.chain(defaults) {
            if Column::of(button) == column
                && bindings.get(action, column).is_none()
                && bindings.owner(button).is_none()
            {
                bindings.bind(action, button);
            }
        }
        bindings
    }

    /// Every button that works `action`. The stick and trigger join in until the player arranges otherwise.
    pub(crate) fn buttons(&self, action: FlightAction) -> [Option<Button>; 3] {
        let [key, pad] = self.0[action as usize];
        let untouched = pad == Some(action.defaults()[Column::Joystick as usize]);
        [
            key,
            pad,
            action.analog_default().filter(|&analog| untouched && self.owner(analog).is_none()),
        ]
    }

    pub(crate) fn owner(&self, button: Button) -> Option<FlightAction> {
        FlightAction::ALL
            .into_iter()
            .find(|&action| self.get(action, Column::of(button)) == Some(button))
    }
}
