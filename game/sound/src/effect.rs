//! The sounds of the bank.

/// A sound. The value is its place in `wipeout.vb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Crunch = 0,
    ElectroBolt = 1,
    Intake = 2,
    Thrust = 4,
    ShipExplosion = 5,
    TrackExplosion = 6,
    Impact = 7,
    MenuMove = 8,
    MenuSelect = 9,
    MineDrop = 11,
    Launch = 12,
    DistantEngine = 13,
    PickUp = 14,
    Shield = 15,
    Siren = 16,
    Tractor = 17,
    Turbulence = 18,
    Crowd = 19,
    SayMines = 20,
    SayMissile = 21,
    SayRockets = 22,
    SayShockwave = 24,
    SayThree = 26,
    SayTwo = 27,
    SayOne = 28,
    SayGo = 29,
}

/// The rate of a sound that was recorded at half the output's, as all but speech were.
pub(crate) const HALF_RATE: f32 = 0.5;

impl Effect {
    /// Samples for each output frame at which it sounds as recorded.
    pub(crate) fn normal_rate(self) -> f32 {
        if self as usize >= Effect::SayMines as usize { 1.0 } else { HALF_RATE }
    }
}
