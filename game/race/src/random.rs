//! The race's own random numbers.

use glam::Vec3;

/// A source of draws. It is written out here because saved replays depend on every value.
#[derive(Clone, Debug, PartialEq)]
pub enum Random {
    /// The state of a SplitMix64 generator; any value is a good seed.
    Seeded(u64),
    /// Every draw lands this far (0 to 1) through its range, so that their order does not matter.
    Fixed(f64),
}

impl Random {
    fn fraction(&mut self) -> f64 {
        match self {
            Random::Fixed(fraction) => *fraction,
            Random::Seeded(state) => {
                *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
                let mut bits = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
                f64::from(((bits ^ (bits >> 31)) >> 32) as u32) / (1u64 << 32) as f64
            }
        }
    }

    /// An integer from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    /// A real number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.fraction() as f32 * (high - low)
    }

    pub(crate) fn in_ball(&mut self, radius: f32) -> Vec3 {
        loop {
            let point = Vec3::from_array(std::array::from_fn(|_| self.between(-1.0, 1.0)));
            if point.length_squared() <= 1.0 || matches!(self, Random::Fixed(_)) {
                return point * radius;
            }
        }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
