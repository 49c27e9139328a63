//! The audio thread's side of sound. Once made, it neither allocates nor waits.

use crate::mix::Loop;
use crate::reverb::Reverb;
use crate::voice::Voice;
use crate::{Mix, Stereo};
use arrayvec::ArrayVec;
use assets_layout::layout::SOUNDS;

/// Gains move in straight lines within a block, so it must be short beside their smoothing.
const BLOCK_FRAMES: usize = 128;
const LOUDEST_OUTPUT: f32 = 0.98;
/// The limiter lets go over about a tenth of a second.
const LIMITER_RELEASE: f32 = 0.0002;

/// Renders [`Mix`]es as samples.
pub struct Mixer {
    /// Each sound, ending with a copy of its first sample so that interpolation needs no special case.
    bank: [Vec<f32>; SOUNDS],
    loops: [Voice; Loop::SLOTS],
    one_shots: ArrayVec<Voice, 48>,
    effects_volume: f32,
    music_volume: f32,
    in_tunnel: bool,
    focused: bool,
    reverb: Reverb,
    limiter_gain: f32,
}

impl Mixer {
    /// `sounds` are those of the sound bank, in order. One that is missing or empty is silent.
    pub fn new(sounds: &[Vec<i16>]) -> Mixer {
        let bank: [Vec<f32>; SOUNDS] = std::array::from_fn(|index| {
            let sound = sounds.get(index).map_or(&[][..], Vec::as_slice);
            sound.iter().chain(sound.first()).map(|&sample| f32::from(sample) / 32_768.0).collect()
        });
        // Engines that started together would sound as one.
        let loops = std::array::from_fn(|slot| {
            let effect = Loop::effect_in(slot);
            Voice::looping(effect, bank[effect as usize].len() * (slot * 377 % 610) / 610)
        });
        Mixer {
            bank,
            loops,
            one_shots: ArrayVec::new(),
            effects_volume: 0.0,
            music_volume: 0.0,
            in_tunnel: false,
            focused: true,
            reverb: Reverb::new(),
            limiter_gain: 1.0,
        }
    }

    /// Takes a frame's orders. Without focus nothing sounds, and the music waits.
    pub fn apply(&mut self, mix: &Mix, focused: bool) {
        self.focused = focused;
        self.effects_volume = mix.effects_volume;
        self.music_volume = mix.music_volume;
        self.in_tunnel = mix.in_tunnel;
        for (voice, &tone) in self.loops.iter_mut().zip(&mix.loops) {
            voice.retune(tone);
        }
        if !focused {
            return self.one_shots.clear();
        }
        for &(effect, tone) in &mix.started {
            if let Err(full) = self.one_shots.try_push(Voice::once(effect, tone)) {
                let quietest = self
                    .one_shots
                    .iter_mut()
                    .min_by(|a, b| a.tone.loudness().total_cmp(&b.tone.loudness()));
                if let Some(quietest) =
                    quietest.filter(|quietest| quietest.tone.loudness() <= tone.loudness())
                {
                    *quietest = full.element();
                }
            }
        }
    }

    /// Fills `out`, taking one frame of `music` for each.
    pub fn render(&mut self, out: &mut [Stereo], mut music: impl FnMut() -> Stereo) {
        out.fill([0.0; 2]);
        if !self.focused {
            return;
        }
        for block in out.chunks_mut(BLOCK_FRAMES) {
            for voice in &mut self.loops {
                voice.repeat(&self.bank[voice.effect as usize], block);
            }
            self.one_shots.retain(|voice| {
                voice.play(&self.bank[voice.effect as usize], block) == block.len()
            });
            for frame in block.iter_mut() {
                let music = music();
                *frame = [0, 1]
                    .map(|ear| frame[ear] * self.effects_volume + music[ear] * self.music_volume);
            }
            self.reverb.process(self.in_tunnel, block);
            self.limit(block);
        }
    }

    /// Turns down at once for a peak, and back up slowly.
    fn limit(&mut self, frames: &mut [Stereo]) {
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs());
            self.limiter_gain += (1.0 - self.limiter_gain) * LIMITER_RELEASE;
            if peak * self.limiter_gain > LOUDEST_OUTPUT {
                self.limiter_gain = LOUDEST_OUTPUT / peak;
            }
            *frame = frame.map(|sample| sample * self.limiter_gain);
        }
    }
}
