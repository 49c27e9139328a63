//! The kinds of value. Inside this crate each value travels as one number: a switch is 0 or 1, a choice its index.

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Switch,
    Choice(&'static [&'static str]),
    Number {
        min: f32,
        max: f32,
        step: f32,
        unit: &'static str,
    },
    /// Any whole number from the first stop to the last. The page moves between the stops.
    Whole {
        stops: &'static [u32],
        unit: &'static str,
    },
}

pub(crate) fn number(min: f32, max: f32, step: f32, unit: &'static str) -> Kind {
    Kind::Number { min, max, step, unit }
}

pub(crate) fn stops(stops: &'static [u32], unit: &'static str) -> Kind {
    Kind::Whole { stops, unit }
}

/// What a typed value turned out to be.
pub(crate) enum Reading {
    Exact(f32),
    /// Clamped or rounded.
    Nearest(f32),
    Unusable,
}

impl Kind {
    /// Reads a value as people type it: in any letter case, quoted or not.
    pub fn read(self, typed: &str) -> Reading {
        let word = unquote(typed).to_lowercase();
        let exact = match self {
            Kind::Switch => match word.as_str() {
                "true" | "1" | "yes" | "on" => Some(1.0),
                "false" | "0" | "no" | "off" => Some(0.0),
                _ => None,
            },
            Kind::Choice(names) => {
                names.iter().position(|name| *name == word).map(|index| index as f32)
            }
            Kind::Number { min, max, .. } => return nearest(&word, |value| value.clamp(min, max)),
            Kind::Whole { stops, .. } => {
                return nearest(&word, |value| {
                    value.round().clamp(stops[0] as f32, stops[stops.len() - 1] as f32)
                });
            }
        };
        exact.map_or(Reading::Unusable, Reading::Exact)
    }

    /// The value as TOML.
    pub fn write(self, value: f32) -> String {
        match self {
            Kind::Switch => (value != 0.0).to_string(),
            Kind::Choice(names) => toml_edit::Value::from(names[value as usize]).to_string(),
            Kind::Number { step, .. } if step < 1.0 && value.fract() == 0.0 => {
                format!("{value:.1}")
            }
            Kind::Number { .. } | Kind::Whole { .. } => value.to_string(),
        }
    }

    /// The values allowed, in words.
    pub fn range(self) -> String {
        match self {
            Kind::Switch => "true, false".into(),
            Kind::Choice(names) => names.join(", "),
            Kind::Number { min, max, .. } => format!("{min} to {max}"),
            Kind::Whole { stops, .. } => format!("{} to {}", stops[0], stops[stops.len() - 1]),
        }
    }
}

pub(crate) fn unquote(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\'', '“', '”', '„', '‘', '’']).trim()
}

fn nearest(word: &str, allowed: impl Fn(f32) -> f32) -> Reading {
    match read_number(word) {
        // Adding zero turns -0 into 0.
        Some(value) if allowed(value) == value => Reading::Exact(value + 0.0),
        Some(value) => Reading::Nearest(allowed(value) + 0.0),
        None => Reading::Unusable,
    }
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

pub(crate) trait Choice {
    const KIND: Kind;
}

pub(crate) trait Field {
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

impl Field for bool {
    fn to_number(self) -> f32 {
        f32::from(self)
    }

    fn from_number(number: f32) -> Self {
        number != 0.0
    }
}
