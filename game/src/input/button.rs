//! Every physical control, as a button with a value in 0..1.

/// A key (by position), a pad button, a trigger, one direction of a stick, or a mouse button.
///
/// The codes are those of `save.dat`; keys are USB usage numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(u8);

impl Button {
    pub const KEY_A: Self = Self::letter(b'A');
    pub const KEY_C: Self = Self::letter(b'C');
    pub const KEY_V: Self = Self::letter(b'V');
    pub const KEY_X: Self = Self::letter(b'X');
    pub const KEY_Z: Self = Self::letter(b'Z');
    pub const ENTER: Self = Self(40);
    pub const ESCAPE: Self = Self(41);
    pub const BACKSPACE: Self = Self(42);
    pub const F12: Self = Self(69);
    pub const ARROW_RIGHT: Self = Self(79);
    pub const ARROW_LEFT: Self = Self(80);
    pub const ARROW_DOWN: Self = Self(81);
    pub const ARROW_UP: Self = Self(82);
    pub const KEYPAD_ENTER: Self = Self(88);
    pub const A: Self = Self(108);
    pub const Y: Self = Self(109);
    pub const B: Self = Self(110);
    pub const X: Self = Self(111);
    pub const LEFT_SHOULDER: Self = Self(112);
    pub const RIGHT_SHOULDER: Self = Self(113);
    pub const LEFT_TRIGGER: Self = Self(114);
    pub const RIGHT_TRIGGER: Self = Self(115);
    pub const SELECT: Self = Self(116);
    pub const START: Self = Self(117);
    pub const LEFT_STICK_PRESS: Self = Self(118);
    pub const RIGHT_STICK_PRESS: Self = Self(119);
    pub const DPAD_UP: Self = Self(120);
    pub const DPAD_DOWN: Self = Self(121);
    pub const DPAD_LEFT: Self = Self(122);
    pub const DPAD_RIGHT: Self = Self(123);
    pub const HOME: Self = Self(124);
    pub const LEFT_STICK_UP: Self = Self(125);
    pub const LEFT_STICK_DOWN: Self = Self(126);
    pub const LEFT_STICK_LEFT: Self = Self(127);
    pub const LEFT_STICK_RIGHT: Self = Self(128);
    pub const RIGHT_STICK_UP: Self = Self(129);
    pub const RIGHT_STICK_DOWN: Self = Self(130);
    pub const RIGHT_STICK_LEFT: Self = Self(131);
    pub const RIGHT_STICK_RIGHT: Self = Self(132);
    pub const MOUSE_LEFT: Self = Self(134);
    pub const MOUSE_MIDDLE: Self = Self(135);
    pub const MOUSE_RIGHT: Self = Self(136);
    pub const WHEEL_UP: Self = Self(137);
    pub const WHEEL_DOWN: Self = Self(138);

    pub(crate) const COUNT: usize = NAMES.len();

    /// The key that carries this capital on a US layout.
    pub const fn letter(capital: u8) -> Self {
        assert!(capital.is_ascii_uppercase());
        Self(capital - b'A' + 4)
    }

    /// The key with this USB usage number, which is also its SDL scancode.
    pub fn from_usb_usage(usage: u32) -> Option<Self> {
        match usage {
            4..=99 => Some(Self(usage as u8)),
            224..=230 => Some(Self((usage - 224 + 100) as u8)),
            _ => None,
        }
    }

    /// The button with this code, if the code is in use.
    pub fn from_code(code: u8) -> Option<Self> {
        NAMES.get(usize::from(code)).is_some_and(|name| !name.is_empty()).then_some(Self(code))
    }

    /// Every button.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(Self::from_code)
    }

    /// The name in the save, which never changes; unique among keys, and among the rest. Menus show it too.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn is_key(self) -> bool {
        self.0 < Self::A.0
    }

    /// Whether it reports values between 0 and 1.
    pub(crate) fn is_analog(self) -> bool {
        matches!(self, Self::LEFT_TRIGGER | Self::RIGHT_TRIGGER)
            || (Self::LEFT_STICK_UP.0..=Self::RIGHT_STICK_RIGHT.0).contains(&self.0)
    }
}

/// By code. Players' saves hold these, so a menu that wants another word needs a table of its own.
#[rustfmt::skip]
const NAMES: [&str; 139] = [
    "", "", "", "",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "ENTER", "ESCAPE", "BACKSP", "TAB", "SPACE",
    "MINUS", "EQUALS", "LBRACKET", "RBRACKET", "BSLASH", "HASH", "SMICOL", "APO", "GRAVE", "COMMA", "PERIOD", "SLASH",
    "CAPS", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PRTSC", "SCRLK", "PAUSE", "INSERT", "HOME", "PGUP", "DELETE", "END", "PGDOWN",
    "RIGHT", "LEFT", "DOWN", "UP",
    "NUMLK", "KPDIV", "KPMUL", "KPMINUS", "KPPLUS", "KPENTER",
    "KP1", "KP2", "KP3", "KP4", "KP5", "KP6", "KP7", "KP8", "KP9", "KP0", "KPPERIOD",
    "LCTRL", "LSHIFT", "LALT", "LGUI", "RCTRL", "RSHIFT", "RALT", "",
    "A", "Y", "B", "X", "LSHLDR", "RSHLDR", "LTRIG", "RTRIG", "SELECT", "START", "LSTK", "RSTK",
    "DPUP", "DPDOWN", "DPLEFT", "DPRIGHT", "HOME",
    "LSTKUP", "LSTKDOWN", "LSTKLEFT", "LSTKRIGHT", "RSTKUP", "RSTKDOWN", "RSTKLEFT", "RSTKRIGHT", "",
    "MLEFT", "MMIDDLE", "MRIGHT", "MWUP", "MWDOWN",
];
