//! What the player asks of the ship in one tick.

/// The player's controls, after the dead zone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The share of the ship's turn limit wanted: +1 is full left, -1 full right. See [`Controls::steering`].
    pub steer: f32,
    /// +1 raises the nose, -1 lowers it.
    pub pitch: f32,
    /// 0 to 1.
    pub throttle: f32,
    pub left_brake: bool,
    pub right_brake: bool,
    /// Fire was pressed just now (not: is held).
    pub fire: bool,
    /// Change-view was pressed just now (not: is held).
    pub change_view: bool,
    /// The game is over: the autopilot takes the ship for good.
    pub retire: bool,
}

impl Controls {
    /// The analog response that the game starts with.
    pub const DEFAULT_RESPONSE: f32 = 2.0;

    /// The `steer` value for two directions (0 to 1) under an analog response. Left wins if both are held.
    pub fn steering(left: f32, right: f32, response: f32) -> f32 {
        if left > 0.0 { libm::powf(left, response) } else { -libm::powf(right, response) }
    }
}

/// Controls rounded to four bytes: what a tick of the game sees and a replay stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedControls(pub [u8; 4]);

const SIGNED_STEPS: f32 = 127.0;
const UNSIGNED_STEPS: f32 = 255.0;

impl From<Controls> for PackedControls {
    fn from(controls: Controls) -> Self {
        let signed = |value: f32| round_held(value.clamp(-1.0, 1.0) * SIGNED_STEPS) as i8 as u8;
        let throttle = round_held(controls.throttle * UNSIGNED_STEPS) as u8;
        let Controls { left_brake, right_brake, fire, change_view, retire, .. } = controls;
        let buttons = [retire, change_view, fire, right_brake, left_brake]
            .into_iter()
            .fold(0, |bits, down| bits << 1 | u8::from(down));
        PackedControls([signed(controls.steer), signed(controls.pitch), throttle, buttons])
    }
}

impl From<PackedControls> for Controls {
    fn from(PackedControls([steer, pitch, throttle, buttons]): PackedControls) -> Self {
        let signed = |byte: u8| f32::from(byte as i8) / SIGNED_STEPS;
        let [left_brake, right_brake, fire, change_view, retire] =
            std::array::from_fn(|bit| buttons >> bit & 1 == 1);
        Controls {
            steer: signed(steer),
            pitch: signed(pitch),
            throttle: f32::from(throttle) / UNSIGNED_STEPS,
            left_brake,
            right_brake,
            fire,
            change_view,
            retire,
        }
    }
}

/// Rounds, but never to zero: a control that is held, however lightly, stays held.
fn round_held(steps: f32) -> f32 {
    if steps != 0.0 && steps.abs() < 1.0 { steps.signum() } else { steps.round() }
}
