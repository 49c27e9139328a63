//! The gamepad that the controllers add up to. It reports only what changes.

use vr_stage::{Direction, Event, PadControl};

/// A trigger that was held when the focus returned counts again once it has come up this far.
const RELEASED_BELOW: f32 = 0.1;

/// Both controllers as one gamepad, which reports only what changes.
#[derive(Default)]
pub struct Pad {
    codes: Vec<Code>,
}

struct Code {
    control: PadControl,
    value: f32,
    /// It may have been pressed for someone else, such as the runtime's dashboard.
    awaits_release: bool,
}

impl Pad {
    /// `value` is none while no controller supplies it.
    pub fn set(&mut self, control: PadControl, value: Option<f32>, events: &mut Vec<Event>) {
        let index =
            self.codes.iter().position(|code| code.control == control).unwrap_or_else(|| {
                let awaits_release = !is_stick(control)
                    && !matches!(control, PadControl::LeftTrigger | PadControl::RightTrigger);
                self.codes.push(Code { control, value: 0.0, awaits_release });
                self.codes.len() - 1
            });
        let code = &mut self.codes[index];
        code.awaits_release &= value.is_none_or(|value| value >= RELEASED_BELOW);
        // The comparison also turns NaN and -0 into 0.
        code.report(
            value
                .filter(|value| *value > 0.0 && !code.awaits_release)
                .map_or(0.0, |value| value.min(1.0)),
            events,
        );
    }

    /// Y is up.
    pub fn set_stick(
        &mut self,
        stick: fn(Direction) -> PadControl,
        x: f32,
        y: f32,
        events: &mut Vec<Event>,
    ) {
        let mut halves = [
            (Direction::Left, -x),
            (Direction::Right, x),
            (Direction::Up, y),
            (Direction::Down, -y),
        ];
        // Releases go first, so that opposite directions are never both held.
        halves.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        for (direction, value) in halves {
            self.set(stick(direction), Some(value), events);
        }
    }

    pub fn release_all(&mut self, events: &mut Vec<Event>) {
        for code in &mut self.codes {
            code.awaits_release = !is_stick(code.control);
            code.report(0.0, events);
        }
    }
}

impl Code {
    fn report(&mut self, value: f32, events: &mut Vec<Event>) {
        if self.value != value {
            self.value = value;
            log::debug!("[vr] pad: {:?} = {value}", self.control);
            events.push(Event::Pad(self.control, value));
        }
    }
}

fn is_stick(control: PadControl) -> bool {
    matches!(control, PadControl::LeftStick(_) | PadControl::RightStick(_))
}
