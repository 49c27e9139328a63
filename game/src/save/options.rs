//! The player's options. One table yields the menus' rows, the defaults and the save's keys.

/// An option on one of the options pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOption {
    FullScreen,
    ViewRoll,
    ScreenShake,
    UiScale,
    Statistics,
    Resolution,
    PostEffect,
    MusicVolume,
    EffectsVolume,
    AnalogResponse,
    DeadZone,
    Ghost,
    Walls,
}

/// The values that an option steps through.
#[derive(Clone, Copy)]
pub(crate) enum Values {
    Named(&'static [&'static str]),
    Percent { step: u8, most: u8 },
}

pub(crate) struct Description {
    pub key: &'static str,
    pub label: &'static str,
    pub values: Values,
    default_step: u8,
}

/// For each option, which of its values is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options([u8; GameOption::ALL.len()]);

impl GameOption {
    pub const ALL: [Self; 13] = [
        Self::FullScreen,
        Self::ViewRoll,
        Self::ScreenShake,
        Self::UiScale,
        Self::Statistics,
        Self::Resolution,
        Self::PostEffect,
        Self::MusicVolume,
        Self::EffectsVolume,
        Self::AnalogResponse,
        Self::DeadZone,
        Self::Ghost,
        Self::Walls,
    ];

    pub(crate) const fn description(self) -> Description {
        use Values::{Named, Percent};
        const TENS: Values = Percent { step: 10, most: 100 };
        let (key, label, values, default_step) = match self {
            Self::FullScreen => ("full_screen", "FULLSCREEN", Named(&["OFF", "ON"]), 0),
            Self::ViewRoll => ("view_roll", "INTERNAL VIEW ROLL", TENS, 6),
            Self::ScreenShake => {
                ("screen_shake", "SCREEN SHAKE", Named(&["DISABLED", "REDUCED", "FULL"]), 1)
            }
            Self::UiScale => ("ui_scale", "UI SCALE", Named(&["AUTO", "1X", "2X", "3X", "4X"]), 0),
            Self::Statistics => ("statistics", "DRAW STATS", Named(&["OFF", "FPS", "DEBUG"]), 0),
            Self::Resolution => {
                ("resolution", "SCREEN RESOLUTION", Named(&["NATIVE", "240P", "480P"]), 0)
            }
            Self::PostEffect => {
                ("post_effect", "POST PROCESSING", Named(&["NONE", "CRT EFFECT"]), 0)
            }
            Self::MusicVolume => ("music_volume", "MUSIC VOLUME", TENS, 5),
            Self::EffectsVolume => ("effects_volume", "SOUND EFFECTS VOLUME", TENS, 6),
            Self::AnalogResponse => {
                ("analog_response", "ANALOG RESPONSE", Named(&["LINEAR", "MODERATE", "HEAVY"]), 1)
            }
            Self::DeadZone => ("dead_zone", "DEAD ZONE", Percent { step: 5, most: 50 }, 4),
            Self::Ghost => ("ghost", "TIME TRIAL GHOST", Named(&["OFF", "ON"]), 1),
            Self::Walls => ("walls", "WALLS", Named(&["ORIGINAL", "GLANCING"]), 0),
        };
        Description { key, label, values, default_step }
    }
}

impl Values {
    pub fn count(self) -> usize {
        match self {
            Self::Named(names) => names.len(),
            Self::Percent { step, most } => usize::from(most / step) + 1,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self(GameOption::ALL.map(|option| option.description().default_step))
    }
}

impl Options {
    /// The place of the chosen value among the option's values, from 0.
    pub fn step(&self, option: GameOption) -> usize {
        usize::from(self.0[option as usize])
    }

    /// Chooses a value by its place; one that does not exist changes nothing.
    pub fn set_step(&mut self, option: GameOption, step: usize) {
        if step < option.description().values.count() {
            self.0[option as usize] = step as u8;
        }
    }

    /// The value as a share: a percentage over 100, or a name's way from the first to the last.
    pub fn share(&self, option: GameOption) -> f32 {
        self.step(option) as f32 / steps_in_a_whole(option)
    }

    /// Chooses the value nearest to `share`.
    pub(crate) fn set_share(&mut self, option: GameOption, share: f32) {
        if share.is_finite() {
            let last = option.description().values.count() - 1;
            self.set_step(option, ((share * steps_in_a_whole(option)).round() as usize).min(last));
        }
    }

    pub(crate) fn is_on(&self, option: GameOption) -> bool {
        self.step(option) != 0
    }

    /// Moves on by `steps` values, wrapping.
    pub(crate) fn cycle(&mut self, option: GameOption, steps: i32) {
        let count = option.description().values.count() as i32;
        self.set_step(option, (self.step(option) as i32 + steps).rem_euclid(count) as usize);
    }
}

fn steps_in_a_whole(option: GameOption) -> f32 {
    match option.description().values {
        Values::Named(names) => (names.len() - 1) as f32,
        Values::Percent { step, .. } => 100.0 / f32::from(step),
    }
}
