//! Oscillators, filters, delays and reverb.

use crate::maths::{Random, pow};
use std::f32::consts::PI;

/// The pitch in hertz of a MIDI note number.
pub fn hertz(note: f32) -> f32 {
    440.0 * pow(2.0, (note - 69.0) / 12.0)
}

/// Falls from 1 much as an exponential with this time constant does, at a fraction of the cost.
pub fn decay(time: f32, constant: f32) -> f32 {
    let fall = 1.0 / (1.0 + time / constant / 8.0);
    let fourth = (fall * fall) * (fall * fall);
    fourth * fourth
}

/// Bends loud values towards 1 and -1.
pub fn saturate(value: f32) -> f32 {
    let value = value.clamp(-3.0, 3.0);
    value * (27.0 + value * value) / (27.0 + 9.0 * value * value)
}

/// The sine of this many turns, to about a thousandth.
pub fn sine(turns: f32) -> f32 {
    let half_turns = 1.0 - 2.0 * (turns - turns.floor());
    let parabola = 4.0 * half_turns * (1.0 - half_turns.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// The oscillators, filters and noise of one sound. Each is known by a number below 8.
pub struct Patch {
    rate: f32,
    phases: [f32; 8],
    filters: [[f32; 2]; 8],
    random: Random,
}

/// A filter's three outputs.
pub struct Bands {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Patch {
    /// Renders a sound from a function of the time in seconds.
    pub fn render<T>(
        rate: f32,
        seconds: f32,
        seed: u32,
        sample: impl FnMut(&mut Self, f32) -> T,
    ) -> Vec<T> {
        Self::samples(rate, seconds, seed, sample).collect()
    }

    /// As [`Self::render`], but each sample is made when it is asked for.
    pub fn samples<T>(
        rate: f32,
        seconds: f32,
        seed: u32,
        mut sample: impl FnMut(&mut Self, f32) -> T,
    ) -> impl ExactSizeIterator<Item = T> {
        let mut random = Random::new(seed);
        let phases =
            std::array::from_fn(|index| if index == 0 { 0.0 } else { random.between(0.0, 1.0) });
        let mut patch = Self { rate, phases, filters: [[0.0; 2]; 8], random };
        (0..(seconds * rate) as usize).map(move |index| sample(&mut patch, index as f32 / rate))
    }

    /// White noise from -1 to 1.
    pub fn noise(&mut self) -> f32 {
        self.random.spread(1.0)
    }

    /// Advances an oscillator and gives its phase in turns.
    pub fn phase(&mut self, oscillator: usize, hertz: f32) -> f32 {
        let phase = &mut self.phases[oscillator];
        *phase += hertz / self.rate;
        *phase -= (*phase as i32) as f32;
        *phase
    }

    /// Advances an oscillator and gives its sine.
    pub fn sine(&mut self, oscillator: usize, hertz: f32) -> f32 {
        sine(self.phase(oscillator, hertz))
    }

    /// A sawtooth whose edge is rounded off, so that it does not alias.
    pub fn saw(&mut self, oscillator: usize, hertz: f32) -> f32 {
        let phase = self.phase(oscillator, hertz);
        let step = hertz / self.rate;
        let after = (1.0 - phase / step).max(0.0);
        let before = (1.0 - (1.0 - phase) / step).max(0.0);
        2.0 * phase - 1.0 + after * after - before * before
    }

    /// A state-variable filter. A `resonance` near 1 rings.
    pub fn filter(&mut self, filter: usize, input: f32, hertz: f32, resonance: f32) -> Bands {
        let angle = PI * (hertz / self.rate).min(0.42);
        let gain = angle * (15.0 - angle * angle) / (15.0 - 6.0 * angle * angle);
        let damping = 2.0 - 2.0 * resonance;
        let state = &mut self.filters[filter];
        let high =
            (input - (damping + gain) * state[0] - state[1]) / (1.0 + gain * (damping + gain));
        let band = gain * high + state[0];
        let low = gain * band + state[1];
        *state = [band + gain * high, low + gain * band];
        Bands { low, band, high }
    }

    /// Filtered noise.
    pub fn filtered_noise(&mut self, filter: usize, hertz: f32, resonance: f32) -> Bands {
        let noise = self.noise();
        self.filter(filter, noise, hertz, resonance)
    }
}

/// Gives back what went in a fixed number of samples ago.
pub struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    pub fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], at: 0 }
    }

    /// The oldest sample, which the next push replaces.
    pub fn output(&self) -> f32 {
        self.samples[self.at]
    }

    pub fn push(&mut self, sample: f32) {
        // Flushing what is inaudible keeps tails out of the slow subnormal range.
        self.samples[self.at] = if sample.abs() < 1e-9 { 0.0 } else { sample };
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

/// Two diffusers, then four delays that feed one another.
pub struct Reverb {
    diffusers: [Delay; 2],
    lines: [Delay; 4],
    dulled: [f32; 4],
}

impl Reverb {
    pub fn new() -> Self {
        Self {
            diffusers: [347, 1051].map(Delay::new),
            lines: [2111, 2797, 3529, 4409].map(Delay::new),
            dulled: [0.0; 4],
        }
    }

    /// Takes one sample, and gives the left and right of the reverberation alone.
    pub fn process(&mut self, mut input: f32) -> [f32; 2] {
        for diffuser in &mut self.diffusers {
            let fed = input + 0.65 * diffuser.output();
            input = diffuser.output() - 0.65 * fed;
            diffuser.push(fed);
        }
        for (dulled, line) in self.dulled.iter_mut().zip(&self.lines) {
            *dulled += 0.55 * (line.output() + 1e-12 - *dulled);
        }
        let [a, b, c, d] = self.dulled;
        for (line, mixed) in
            self.lines.iter_mut().zip([a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d])
        {
            line.push(input + 0.41 * mixed);
        }
        [a - c, b - d]
    }
}

/// A sample of 16 bits from one between -1 and 1.
pub fn quantise(sample: f32) -> i16 {
    (sample * 32_767.0) as i16
}
