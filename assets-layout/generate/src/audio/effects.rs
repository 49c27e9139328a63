//! The thirty sounds of the bank. Tones stand in for speech: each warning has a figure of its own.

use super::synth::{Patch, decay, hertz, quantise, saturate, sine};
use crate::maths::{hash, lerp, noise, smoothstep};
use assets_layout::format::sound_bank::BLOCK_SAMPLES;
use assets_layout::layout::SOUNDS;
use glam::vec2;

const EFFECT_RATE: f32 = 22_050.0;
const SPEECH_RATE: f32 = 44_100.0;
/// Exactly 1575 blocks, so that a loop gets no padding, and tones of whole hertz meet themselves.
const LOOP_SECONDS: f32 = 2.0;
const LOOP_OVERLAP_SECONDS: f32 = 0.25;

/// The sounds, in the order of the bank.
pub fn effects() -> [Vec<i16>; SOUNDS] {
    [
        clang(0.45, 310.0),
        one_shot(0.8, 0.8, electro_bolt),
        looped(0.8, |patch, _| {
            patch.filtered_noise(0, 900.0, 0.3).band
                + 0.35 * patch.filtered_noise(1, 2600.0, 0.85).band
                + patch.filtered_noise(2, 180.0, 0.3).low
        }),
        looped(0.8, |patch, _| patch.filtered_noise(0, 90.0, 0.6).low + 0.08 * patch.sine(0, 45.0)),
        looped(0.95, |patch, _| engine(patch, 66.0, 0.12)),
        explosion(1.3, 95.0),
        explosion(0.9, 140.0),
        clang(0.35, 170.0),
        chime(EFFECT_RATE, 0.3, 0.03, &[88]),
        chime(EFFECT_RATE, 0.4, 0.06, &[81, 88, 93]),
        one_shot(0.4, 0.4, |patch, time| {
            patch.filtered_noise(0, 500.0 + 9000.0 * time, 0.7).band * sine(time / 0.8)
        }),
        one_shot(0.25, 0.7, |patch, time| {
            patch.sine(0, 110.0 + 420.0 * decay(time, 0.025)) * decay(time, 0.06)
                + patch.filtered_noise(0, 2400.0, 0.8).band * decay(time, 0.008)
        }),
        one_shot(1.0, 0.85, launch),
        looped(0.55, |patch, _| engine(patch, 104.0, 0.2)),
        chime(EFFECT_RATE, 0.55, 0.045, &[76, 83, 88, 95]),
        looped(0.4, |patch, time| {
            (patch.sine(0, 110.0)
                + patch.sine(1, 166.0) * 0.6
                + patch.sine(2, 661.0) * 0.2 * sine(time * 3.0))
                * (1.0 + 0.35 * sine(time * 8.0))
        }),
        looped(0.5, |patch, time| saturate(2.0 * patch.sine(0, 740.0 + 160.0 * sine(time * 2.0)))),
        looped(0.55, |patch, time| {
            sine(patch.phase(0, 147.0) + 0.4 * patch.sine(1, 221.0) * sine(time * 5.0))
                + 0.3 * patch.filtered_noise(0, 1800.0, 0.9).band
        }),
        looped(0.9, |patch, time| {
            patch.filtered_noise(0, 650.0, 0.4).band * (1.0 + 0.6 * sine(time * 23.0))
                + 0.3 * patch.filtered_noise(1, 3200.0, 0.5).band
        }),
        looped(0.45, crowd),
        alarm(0.11, &[57, 0, 57, 0, 57]),
        alarm(0.07, &[81, 88, 81, 88, 81, 88, 81, 88]),
        alarm(0.09, &[84, 79, 72, 0, 84, 79, 72]),
        alarm(0.14, &[72, 66, 72, 66]),
        alarm(0.045, &[60, 66, 72, 78, 84, 90, 0, 60, 66, 72, 78, 84, 90]),
        alarm(0.12, &[69, 73, 77, 81]),
        chime(SPEECH_RATE, 0.7, 0.11, &[69, 69, 69]),
        chime(SPEECH_RATE, 0.7, 0.11, &[72, 72]),
        chime(SPEECH_RATE, 0.7, 0.11, &[76]),
        with_faded_ends(Patch::render(SPEECH_RATE, 1.1, 0, fanfare), 0.8),
    ]
}

fn one_shot(seconds: f32, peak: f32, sample: impl FnMut(&mut Patch, f32) -> f32) -> Vec<i16> {
    with_faded_ends(Patch::render(EFFECT_RATE, seconds, 1, sample), peak)
}

/// Fades a sound's two ends, so that it does not click.
fn with_faded_ends(mut samples: Vec<f32>, peak: f32) -> Vec<i16> {
    let length = samples.len() as f32;
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *=
            smoothstep(index as f32, 0.0, 24.0) * smoothstep(index as f32, length, length * 0.8);
    }
    normalised(&samples, peak)
}

/// A sound whose end runs on into its start.
fn looped(peak: f32, sample: impl FnMut(&mut Patch, f32) -> f32) -> Vec<i16> {
    let mut samples = Patch::render(EFFECT_RATE, LOOP_SECONDS + LOOP_OVERLAP_SECONDS, 2, sample);
    let overlap =
        samples.split_off((LOOP_SECONDS * EFFECT_RATE) as usize / BLOCK_SAMPLES * BLOCK_SAMPLES);
    for (index, (start, end)) in samples.iter_mut().zip(&overlap).enumerate() {
        *start = lerp(*end, *start, index as f32 / overlap.len() as f32);
    }
    normalised(&samples, peak)
}

fn normalised(samples: &[f32], peak: f32) -> Vec<i16> {
    let gain = peak / samples.iter().fold(0.0_f32, |loudest, sample| loudest.max(sample.abs()));
    samples.iter().map(|sample| quantise(sample * gain)).collect()
}

/// A growl with a turbine's whine on top.
fn engine(patch: &mut Patch, pitch: f32, whine: f32) -> f32 {
    let growl =
        patch.saw(0, pitch) + 0.7 * patch.saw(1, pitch + 1.0) + 0.5 * patch.saw(2, pitch * 1.5);
    let turbine = patch.sine(3, pitch * 9.0) + 0.6 * patch.sine(4, pitch * 14.0 + 3.0);
    saturate(
        patch.filter(0, growl, pitch * 9.0, 0.4).low
            + whine * turbine
            + 0.9 * patch.filtered_noise(1, 700.0, 0.2).band,
    )
}

/// Struck metal with a scrape and a thud.
fn clang(seconds: f32, pitch: f32) -> Vec<i16> {
    one_shot(seconds, 0.9, |patch, time| {
        let ring = |(index, ratio): (usize, f32)| {
            patch.sine(index + 1, pitch * ratio) * decay(time, 0.16 / ratio.sqrt())
        };
        let metal: f32 = [1.0, 1.59, 2.76, 4.07, 5.93].into_iter().enumerate().map(ring).sum();
        let scrape = patch.filtered_noise(0, 2800.0, 0.5).band
            * decay(time, 0.08)
            * (0.5 + hash((time * 300.0) as i32, 0, 1));
        saturate(
            0.35 * metal
                + 1.3 * scrape
                + 1.5 * patch.sine(0, 55.0 + 110.0 * decay(time, 0.02)) * decay(time, 0.07),
        )
    })
}

fn explosion(seconds: f32, pitch: f32) -> Vec<i16> {
    one_shot(seconds, 0.95, |patch, time| {
        let roar = patch.filtered_noise(0, 160.0 + 5000.0 * decay(time, 0.09), 0.3).low
            * decay(time, seconds * 0.3);
        let debris = patch.filtered_noise(1, 2200.0, 0.4).band
            * smoothstep(hash((time * 140.0) as i32, 0, 2), 0.8, 1.0)
            * decay(time, seconds * 0.25);
        saturate(
            5.0 * roar
                + 0.8 * debris
                + 1.6 * patch.sine(0, 32.0 + pitch * decay(time, 0.07)) * decay(time, 0.22),
        )
    })
}

fn launch(patch: &mut Patch, time: f32) -> f32 {
    let whoosh = patch.filtered_noise(0, 500.0 + 3600.0 * decay(time, 0.3), 0.6).band
        * smoothstep(time, 0.0, 0.04)
        * decay(time, 0.33);
    let whistle = patch.saw(1, 220.0 + 900.0 * decay(time, 0.2)) * decay(time, 0.15);
    saturate(
        2.0 * whoosh
            + 0.3 * whistle
            + 1.3 * patch.sine(0, 60.0 + 160.0 * decay(time, 0.03)) * decay(time, 0.08),
    )
}

fn electro_bolt(patch: &mut Patch, time: f32) -> f32 {
    let pitch =
        (160.0 + 1900.0 * decay(time, 0.13)) * (1.0 + 0.3 * hash((time * 60.0) as i32, 0, 3));
    let arc = sine(patch.phase(0, pitch) + 0.5 * patch.sine(1, pitch * 0.37));
    (arc + 0.6 * patch.filtered_noise(0, 4200.0, 0.6).band * sine(time * 50.0)) * decay(time, 0.28)
}

/// Many voices, as three swelling vowels, with clapping.
fn crowd(patch: &mut Patch, time: f32) -> f32 {
    let vowel = |(index, formant): (usize, f32)| {
        let swell = noise(vec2(time * 2.5, index as f32 * 3.0), 4);
        patch.filtered_noise(index, formant * (0.85 + 0.3 * swell), 0.8).band * (0.5 + swell)
            / (1.0 + index as f32)
    };
    let voices: f32 = [620.0, 1150.0, 2500.0].into_iter().enumerate().map(vowel).sum();
    voices
        + 0.7
            * patch.filtered_noise(3, 1900.0, 0.3).band
            * smoothstep(hash((time * 180.0) as i32, 0, 5), 0.8, 1.0)
}

/// Glassy MIDI notes, `gap` seconds apart, that ring on.
fn chime(rate: f32, peak: f32, gap: f32, notes: &[u8]) -> Vec<i16> {
    let strike = |time: f32, note: u8| {
        let turns = hertz(note.into()) * time;
        sine(turns + 0.2 * sine(2.0 * turns) * decay(time, gap * 0.6))
            * decay(time, gap)
            * smoothstep(time, 0.0, 0.002)
    };
    let sample = |_: &mut Patch, time: f32| {
        (0..)
            .zip(notes)
            .map(|(index, &note)| strike((time - index as f32 * gap).max(0.0), note))
            .sum()
    };
    with_faded_ends(Patch::render(rate, gap * (notes.len() + 4) as f32, 0, sample), peak)
}

/// Reedy MIDI notes of equal length, where 0 is a rest.
fn alarm(step: f32, notes: &[u8]) -> Vec<i16> {
    let sample = |patch: &mut Patch, time: f32| {
        let note = notes.get((time / step) as usize).copied().unwrap_or(0);
        let reed = patch.saw(0, hertz(note.into())) - 0.6 * patch.saw(1, hertz(note.into()) * 2.0);
        let gate = smoothstep(time % step, 0.0, 0.004)
            * smoothstep(time % step, step, step * 0.7)
            * f32::from(note > 0);
        patch.filter(0, reed, 2600.0, 0.5).low * gate
    };
    with_faded_ends(Patch::render(SPEECH_RATE, step * (notes.len() + 1) as f32, 0, sample), 0.65)
}

fn fanfare(patch: &mut Patch, time: f32) -> f32 {
    let chord: f32 = [57.0, 69.0, 76.0, 81.0, 81.1, 85.0]
        .into_iter()
        .enumerate()
        .map(|(index, note)| patch.saw(index, hertz(note)))
        .sum();
    patch.filter(0, chord, 900.0 + 6000.0 * decay(time, 0.3), 0.4).low * decay(time, 0.55)
}
