//! What a seat asks of its ship in one tick.

/// One seat's controls, after the dead zone.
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
// The bits of the last byte. Stored replays may have the bit 8 set, which changed only the view.
const LEFT_BRAKE: u8 = 1;
const RIGHT_BRAKE: u8 = 2;
const FIRE: u8 = 4;
const RETIRE: u8 = 16;

impl From<Controls> for PackedControls {
    fn from(controls: Controls) -> Self {
        let signed = |value: f32| round_held(value.clamp(-1.0, 1.0) * SIGNED_STEPS) as i8 as u8;
        let throttle = round_held(controls.throttle * UNSIGNED_STEPS) as u8;
        let bit = |bit: u8, is_down: bool| if is_down { bit } else { 0 };
        let buttons = bit(LEFT_BRAKE, controls.left_brake)
            | bit(RIGHT_BRAKE, controls.right_brake)
            | bit(FIRE, controls.fire)
            | bit(RETIRE, controls.retire);
        PackedControls([signed(controls.steer), signed(controls.pitch), throttle, buttons])
    }
}

impl From<PackedControls> for Controls {
    fn from(PackedControls([steer, pitch, throttle, buttons]): PackedControls) -> Self {
        let signed = |byte: u8| f32::from(byte as i8) / SIGNED_STEPS;
        Controls {
            steer: signed(steer),
            pitch: signed(pitch),
            throttle: f32::from(throttle) / UNSIGNED_STEPS,
            left_brake: buttons & LEFT_BRAKE != 0,
            right_brake: buttons & RIGHT_BRAKE != 0,
            fire: buttons & FIRE != 0,
            retire: buttons & RETIRE != 0,
        }
    }
}

/// Rounds, but never to zero: a control that is held, however lightly, stays held.
fn round_held(steps: f32) -> f32 {
    if steps != 0.0 && steps.abs() < 1.0 { steps.signum() } else { steps.round() }
}
