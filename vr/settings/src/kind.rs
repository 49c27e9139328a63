//! The kinds of value. In the engine each value travels as one number: a switch is 0 or 1, a choice its index.

use std::fmt;

/// The values that a setting can have.
#[derive(Clone, Copy)]
pub enum Kind {
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any number in the range. A menu moves it by `step`.
    Number {
        min: f32,
        max: f32,
        step: f32,
        unit: &'static str,
    },
    /// Any whole number from the first stop to the last. A menu moves between the stops, and shows `zero` for 0.
    Whole {
        stops: &'static [u32],
        unit: &'static str,
        zero: Option<&'static str>,
    },
    /// A multiple of `step` from 0 to `max`.
    Percent {
        step: f32,
        max: f32,
    },
}

/// Which way a menu moves a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
}

/// The value of a setting of [`Kind::Percent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percent(pub u32);

impl Percent {
    /// 1 for 100 percent.
    pub fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

/// What a typed value turned out to be.
pub(crate) enum Reading {
    Exact(f32),
    /// Clamped or rounded.
    Nearest(f32),
    Unusable,
}

impl Kind {
    /// Whether stepping stops at its ends, so that a held button may repeat. The other kinds wrap round.
    pub fn has_ends(self) -> bool {
        matches!(self, Kind::Number { .. } | Kind::Whole { .. })
    }

    /// The allowed value that is nearest to `value`.
    pub fn nearest(self, value: f32) -> f32 {
        let nearest = match self {
            Kind::Switch => value.round().clamp(0.0, 1.0),
            Kind::Choice(names) => value.round().clamp(0.0, (names.len() - 1) as f32),
            Kind::Number { min, max, .. } => value.clamp(min, max),
            Kind::Whole { stops, .. } => {
                value.round().clamp(stops[0] as f32, stops[stops.len() - 1] as f32)
            }
            Kind::Percent { step, max } => ((value / step).round() * step).clamp(0.0, max),
        };
        // Adding zero turns -0 into 0.
        nearest + 0.0
    }

    /// The value as a menu shows it.
    pub fn text(self, value: f32) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Kind::Switch => out.write_str(if value == 0.0 { "off" } else { "on" }),
            Kind::Choice(names) => out.write_str(names[value as usize]),
            Kind::Whole { zero: Some(word), .. } if value == 0.0 => out.write_str(word),
            Kind::Number { step, unit, .. } if step < 0.1 => write!(out, "{value:.2}{unit}"),
            Kind::Number { step, unit, .. } if step < 1.0 => write!(out, "{value:.1}{unit}"),
            Kind::Number { unit, .. } | Kind::Whole { unit, .. } => write!(out, "{value:.0}{unit}"),
            Kind::Percent { .. } => write!(out, "{value:.0}"),
        })
    }

    pub(crate) fn stepped(self, value: f32, step: Step) -> f32 {
        let sign = if step == Step::Up { 1.0 } else { -1.0 };
        match self {
            Kind::Switch => 1.0 - value,
            Kind::Choice(names) => (value + sign).rem_euclid(names.len() as f32),
            Kind::Percent { step, max } => (value + sign * step).rem_euclid(max + step),
            Kind::Number { step, .. } => {
                // The margin keeps rounding error from making a value on a notch look just short of it.
                let notch = sign * ((sign * value / step + 0.01).floor() + 1.0);
                self.nearest((notch * step * 100.0).round() / 100.0)
            }
            Kind::Whole { stops, .. } => {
                let mut stops = stops.iter().map(|stop| *stop as f32);
                let next = match step {
                    Step::Up => stops.find(|stop| *stop > value),
                    Step::Down => stops.rfind(|stop| *stop < value),
                };
                next.unwrap_or(value)
            }
        }
    }

    /// Reads a value as people type it: in any letter case, quoted or not.
    pub(crate) fn read(self, typed: &str) -> Reading {
        let word = unquote(typed).to_lowercase();
        let value = match self {
            Kind::Switch => match word.as_str() {
                "true" | "1" | "yes" | "on" => Some(1.0),
                "false" | "0" | "no" | "off" => Some(0.0),
                _ => None,
            },
            Kind::Choice(names) => {
                names.iter().position(|name| *name == word).map(|index| index as f32)
            }
            Kind::Number { .. } | Kind::Whole { .. } => read_number(&word),
            Kind::Percent { .. } => read_number(word.trim_end_matches('%')),
        };
        match value {
            Some(value) if self.nearest(value) == value => Reading::Exact(self.nearest(value)),
            Some(value) => Reading::Nearest(self.nearest(value)),
            None => Reading::Unusable,
        }
    }

    /// The value as TOML.
    pub(crate) fn write(self, value: f32) -> String {
        match self {
            Kind::Switch => (value != 0.0).to_string(),
            Kind::Choice(names) => toml_edit::Value::from(names[value as usize]).to_string(),
            Kind::Number { step, .. } if step < 1.0 && value.fract() == 0.0 => {
                format!("{value:.1}")
            }
            Kind::Number { .. } | Kind::Whole { .. } | Kind::Percent { .. } => value.to_string(),
        }
    }

    /// The values allowed, in words.
    pub(crate) fn range(self) -> String {
        match self {
            Kind::Switch => "true, false".into(),
            Kind::Choice(names) => names.join(", "),
            Kind::Number { min, max, .. } => format!("{min} to {max}"),
            Kind::Percent { step, max } => format!("0 to {max}, in steps of {step}"),
            Kind::Whole { stops, .. } => format!("{} to {}", stops[0], stops[stops.len() - 1]),
        }
    }
}

pub(crate) fn unquote(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\'', '“', '”', '„', '‘', '’']).trim()
}

pub(crate) fn read_number(word: &str) -> Option<f32> {
    // "2,160" may be two thousand or two, so it is not guessed.
    if word
        .split_once(',')
        .is_some_and(|(whole, part)| part.len() == 3 && !matches!(whole, "0" | "-0" | ""))
    {
        return None;
    }
    let word = word.replace(',', ".").replace('−', "-");
    let value = match word.parse() {
        Ok(toml_edit::Value::Integer(whole)) => *whole.value() as f64,
        Ok(toml_edit::Value::Float(fraction)) => *fraction.value(),
        _ => word.parse().ok()?,
    };
    value.is_finite().then_some(value as f32)
}

/// A type that a setting can have.
pub trait Field {
    fn to_number(self) -> f32;
    fn from_number(number: f32) -> Self;
}

impl Field for f32 {
    fn to_number(self) -> f32 {
        self
    }

    fn from_number(number: f32) -> Self {
        number
    }
}

impl Field for u32 {
    fn to_number(self) -> f32 {
        self as f32
    }

    fn from_number(number: f32) -> Self {
        number as u32
    }
}

impl Field for Percent {
    fn to_number(self) -> f32 {
        self.0 as f32
    }

    fn from_number(number: f32) -> Self {
        Self(number as u32)
    }
}

impl Field for bool {
    fn to_number(self) -> f32 {
        f32::from(self)
    }

    fn from_number(number: f32) -> Self {
        number != 0.0
    }
}
