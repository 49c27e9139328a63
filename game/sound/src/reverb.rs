//! The echo of a tunnel: parallel combs and then two all-pass filters for each ear, after Schroeder.

use crate::{SAMPLE_RATE, Stereo};

/// In frames. They share no factors, so the echoes do not pile up on each other.
const COMB_DELAYS: [usize; 4] = [1559, 1907, 2213, 2689];
const ALL_PASS_DELAYS: [usize; 2] = [557, 227];
/// The right ear's delays are longer by this, which makes the echo wide.
const SPREAD: usize = 46;
const FEEDBACK: f32 = 0.78;
const DAMPING: f32 = 0.35;
const SEND_IN_TUNNEL: f32 = 0.07;
const SEND_SMOOTHING: f32 = 0.0003;
/// By now the tail is far below hearing, and the reverb rests.
const TAIL_FRAMES: usize = 3 * SAMPLE_RATE as usize;
/// Keeps the filters clear of subnormal numbers, which are slow.
const BIAS: f32 = 1e-15;

pub(crate) struct Reverb {
    ears: [Ear; 2],
    send: f32,
    frames_to_rest: usize,
}

struct Ear {
    /// Each with its low-pass filter's state.
    combs: [(Delay, f32); 4],
    all_passes: [Delay; 2],
}

struct Delay {
    samples: Vec<f32>,
    index: usize,
}

impl Reverb {
    pub fn new() -> Reverb {
        let ears = [0, SPREAD].map(|extra| Ear {
            combs: COMB_DELAYS.map(|frames| (Delay::new(frames + extra), 0.0)),
            all_passes: ALL_PASS_DELAYS.map(|frames| Delay::new(frames + extra)),
        });
        Reverb { ears, send: 0.0, frames_to_rest: 0 }
    }

    /// Adds the echo of what has sounded in a tunnel.
    pub fn process(&mut self, in_tunnel: bool, frames: &mut [Stereo]) {
        self.frames_to_rest =
            if in_tunnel { TAIL_FRAMES } else { self.frames_to_rest.saturating_sub(frames.len()) };
        if self.frames_to_rest == 0 {
            return;
        }
        let send = if in_tunnel { SEND_IN_TUNNEL } else { BIAS };
        for frame in frames {
            self.send += (send - self.send) * SEND_SMOOTHING;
            let input = (frame[0] + frame[1]) * self.send + BIAS;
            for (sample, ear) in frame.iter_mut().zip(&mut self.ears) {
                *sample += ear.echo(input);
            }
        }
    }
}

impl Ear {
    fn echo(&mut self, input: f32) -> f32 {
        let mut sum = 0.0;
        for (delay, low_pass) in &mut self.combs {
            sum += delay.exchange(|delayed| {
                *low_pass = delayed + (*low_pass - delayed) * DAMPING;
                input + *low_pass * FEEDBACK
            });
        }
        self.all_passes
            .iter_mut()
            .fold(sum, |input, delay| delay.exchange(|delayed| input + delayed / 2.0) - input)
    }
}

impl Delay {
    fn new(frames: usize) -> Delay {
        Delay { samples: vec![0.0; frames], index: 0 }
    }

    /// Gives the oldest sample, and stores in its place what `replace` makes of it.
    fn exchange(&mut self, replace: impl FnOnce(f32) -> f32) -> f32 {
        let delayed = self.samples[self.index];
        self.samples[self.index] = replace(delayed);
        self.index = if self.index + 1 == self.samples.len() { 0 } else { self.index + 1 };
        delayed
    }
}
