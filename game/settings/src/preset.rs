//! Levels of comfort, each a choice of the settings that govern motion.

use crate::{Changes, CockpitBank, HudMode, Key, Settings, SettingsTable, Step};

const KEYS: [Key; 7] = [
    Key::CockpitBank,
    Key::FollowVehicleRotation,
    Key::Vignette,
    Key::PitchSmoothing,
    Key::HudMode,
    Key::HorizonLock,
    Key::CameraShake,
];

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

    /// The preset that these settings match, if any.
    pub fn of(settings: &Settings) -> Option<Preset> {
        Preset::ALL.into_iter().find(|preset| {
            let values = preset.changes().values;
            KEYS.into_iter().all(|key| settings.get(key) == values.get(key))
        })
    }

    /// The next or the previous preset, wrapping round.
    pub fn stepped(self, step: Step) -> Preset {
        let count = Preset::ALL.len();
        let places = if step == Step::Up { 1 } else { count - 1 };
        Preset::ALL[(self as usize + places) % count]
    }

    /// The name on the page.
    pub fn label(self) -> &'static str {
        match self {
            Preset::Gentle => "Gentle",
            Preset::Standard => "Standard",
            Preset::Intense => "Intense",
        }
    }

    /// A value for each key that governs motion.
    pub fn changes(self) -> Changes {
        let standard = Settings::default();
        let values = match self {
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
        };
        Changes { keys: KEYS.into_iter().collect(), values }
    }
}
