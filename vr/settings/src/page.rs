//! What an in-game settings page shows and does. Plain data: nothing here allocates or touches a file.

use std::fmt;

use crate::keys::KeySet;
use crate::kind::Kind;
use crate::{CockpitBank, Group, HudMode, Key, Settings};

/// The settings in effect, and which of them the player cannot change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InEffect {
    pub values: Settings,
    pub(crate) overridden: KeySet,
    pub(crate) defaults: Settings,
}

/// Which way to move a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
}

impl InEffect {
    /// Whether the environment or `vr.once.toml` holds this key for the whole launch.
    pub fn is_overridden(&self, key: Key) -> bool {
        self.overridden.contains(key)
    }

    /// Moves a value by one notch. Switches and choices wrap round, numbers stop at their ends.
    pub fn step(&mut self, key: Key, step: Step) {
        self.set(key, stepped(key.kind(), self.values.get(key), step));
    }

    /// The value with its unit, such as "on", "leash" or "2.4 m".
    pub fn text(&self, key: Key) -> impl fmt::Display + use<> {
        let value = self.values.get(key);
        fmt::from_fn(move |out| match key.kind() {
            Kind::Switch => out.write_str(if value == 0.0 { "off" } else { "on" }),
            Kind::Choice(names) => out.write_str(names[value as usize]),
            Kind::Whole { .. } if key == Key::EyeSize && value == 0.0 => out.write_str("auto"),
            Kind::Number { step, unit, .. } if step < 0.1 => write!(out, "{value:.2}{unit}"),
            Kind::Number { step, unit, .. } if step < 1.0 => write!(out, "{value:.1}{unit}"),
            Kind::Number { unit, .. } | Kind::Whole { unit, .. } => write!(out, "{value:.0}{unit}"),
        })
    }

    /// Sets the keys that govern motion, and leaves the rest.
    pub fn apply(&mut self, preset: Preset) {
        let values = preset.values();
        Preset::KEYS.into_iter().for_each(|key| self.set(key, values.get(key)));
    }

    /// The preset that the values match, if any.
    pub fn preset(&self) -> Option<Preset> {
        Preset::ALL.into_iter().find(|preset| {
            let values = preset.values();
            Preset::KEYS.into_iter().all(|key| self.values.get(key) == values.get(key))
        })
    }

    /// Puts every key on the page back to its default.
    pub fn reset(&mut self) {
        for key in Group::ON_PAGE.iter().flat_map(|group| group.keys()) {
            self.set(key, self.defaults.get(key));
        }
    }

    fn set(&mut self, key: Key, value: f32) {
        if !self.is_overridden(key) {
            self.values.set(key, value);
        }
    }
}

impl Key {
    /// Whether stepping stops at its ends, so that a held button may repeat.
    pub fn is_number(self) -> bool {
        matches!(self.kind(), Kind::Number { .. } | Kind::Whole { .. })
    }
}

fn stepped(kind: Kind, value: f32, step: Step) -> f32 {
    let sign = if step == Step::Up { 1.0 } else { -1.0 };
    match kind {
        Kind::Switch => 1.0 - value,
        Kind::Choice(names) => (value + sign).rem_euclid(names.len() as f32),
        Kind::Number { min, max, step, .. } => {
            // The margin keeps rounding error from making a value on a notch look just short of it.
            let notch = sign * ((sign * value / step + 0.01).floor() + 1.0);
            ((notch * step * 100.0).round() / 100.0).clamp(min, max) + 0.0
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

/// A level of comfort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Gentle,
    Standard,
    Intense,
}

impl Preset {
    /// From the calmest to the wildest.
    pub const ALL: [Preset; 3] = [Preset::Gentle, Preset::Standard, Preset::Intense];

    const KEYS: [Key; 7] = [
        Key::CockpitBank,
        Key::FollowVehicleRotation,
        Key::Vignette,
        Key::PitchSmoothing,
        Key::HudMode,
        Key::HorizonLock,
        Key::CameraShake,
    ];

    /// The name on the page.
    pub fn label(self) -> &'static str {
        match self {
            Preset::Gentle => "Gentle",
            Preset::Standard => "Standard",
            Preset::Intense => "Intense",
        }
    }

    pub(crate) fn values(self) -> Settings {
        let standard = Settings::default();
        match self {
            Preset::Gentle => Settings {
                vignette: true,
                pitch_smoothing: 0.7,
                hud_mode: HudMode::Leash,
                ..standard
            },
            Preset::Standard => standard,
            Preset::Intense => Settings {
                cockpit_bank: CockpitBank::Follow,
                follow_vehicle_rotation: true,
                ..standard
            },
        }
    }
}
