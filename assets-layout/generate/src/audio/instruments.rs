//! One note of each voice.

use super::synth::{Patch, decay, saturate, sine};
use crate::description::tune::Voice;
use crate::maths::{lerp, smoothstep};

/// The music's samples a second.
pub const RATE: f32 = 44_100.0;

/// How one note is played.
#[derive(Clone, Copy)]
pub struct NoteParameters {
    pub hertz: f32,
    /// The pitch of the note before, from which some voices slide.
    pub from_hertz: f32,
    pub seconds: f32,
    pub force: f32,
    pub brightness: f32,
    pub seed: u32,
}

/// How a voice sits in the mix: its shares of echo and of reverb, and how far it ducks under the kick.
pub fn sends(voice: Voice) -> [f32; 3] {
    match voice {
        Voice::Kick => [0.0, 0.0, 0.0],
        Voice::Snare | Voice::Clap => [0.0, 0.16, 0.0],
        Voice::Hat | Voice::OpenHat => [0.0, 0.04, 0.2],
        Voice::Crash | Voice::Riser => [0.2, 0.3, 0.3],
        Voice::Bass | Voice::Reese => [0.0, 0.0, 0.65],
        Voice::Acid => [0.22, 0.05, 0.35],
        Voice::Pluck | Voice::Stab => [0.4, 0.2, 0.45],
        Voice::Bell => [0.45, 0.4, 0.1],
        Voice::Pad => [0.0, 0.4, 0.7],
        Voice::Lead => [0.36, 0.3, 0.25],
    }
}

/// A note in stereo.
pub fn play(voice: Voice, note: NoteParameters) -> impl ExactSizeIterator<Item = [f32; 2]> {
    let NoteParameters { seconds, force, seed, .. } = note;
    let (held, release) = match voice {
        Voice::Kick | Voice::Snare | Voice::Clap | Voice::OpenHat => (0.24, 0.05),
        Voice::Hat => (0.06, 0.02),
        Voice::Crash | Voice::Bell => (1.2, 0.8),
        Voice::Bass | Voice::Acid | Voice::Reese | Voice::Riser => (seconds - 0.012, 0.012),
        Voice::Pluck | Voice::Stab | Voice::Lead => (seconds, 0.12),
        Voice::Pad => (seconds, 0.5),
    };
    Patch::samples(RATE, held + release, seed, move |patch, time| {
        let gain = force * (time / 0.001).min(1.0) * smoothstep(time, held + release, held);
        match voice {
            Voice::Pad | Voice::Stab | Voice::Lead | Voice::Crash | Voice::Riser => {
                stereo_sample(voice, patch, time, note)
            }
            _ => [mono_sample(voice, patch, time, note); 2],
        }
        .map(|sample| sample * gain)
    })
}

fn mono_sample(voice: Voice, patch: &mut Patch, time: f32, note: NoteParameters) -> f32 {
    let NoteParameters { hertz, from_hertz, force, brightness, .. } = note;
    match voice {
        Voice::Kick => {
            let thump =
                patch.sine(0, 48.0 + 130.0 * decay(time, 0.022) + 500.0 * decay(time, 0.003));
            saturate(thump * 1.8 * decay(time, 0.11))
                + 0.3 * brightness * patch.filtered_noise(0, 3500.0, 0.2).band * decay(time, 0.006)
        }
        Voice::Snare => {
            let body = patch.sine(0, 185.0 + 90.0 * decay(time, 0.012)) * decay(time, 0.045);
            saturate(
                body + 1.9
                    * patch.filtered_noise(0, 2000.0 + 2600.0 * brightness, 0.1).band
                    * decay(time, 0.065),
            )
        }
        Voice::Clap => {
            let slaps =
                if time < 0.03 { decay(time % 0.01, 0.003) } else { decay(time - 0.03, 0.055) };
            2.2 * patch.filtered_noise(0, 1400.0, 0.5).band * slaps
        }
        Voice::Hat => patch.filtered_noise(0, 8000.0, 0.45).high * decay(time, 0.016),
        Voice::OpenHat => patch.filtered_noise(0, 7000.0, 0.5).high * decay(time, 0.07),
        Voice::Bass => {
            let saw = patch.saw(1, hertz);
            let cutoff = hertz * 2.0 + 2400.0 * brightness * decay(time, 0.06);
            saturate(1.2 * patch.filter(0, saw, cutoff, 0.45).low - 0.7 * sine(patch.phase(1, 0.0)))
        }
        Voice::Acid => {
            let slide = if note.seconds > 0.15 { decay(time, 0.04) } else { 0.0 };
            let saw = patch.saw(0, lerp(hertz, from_hertz, slide));
            let cutoff = 170.0
                + brightness
                    * (500.0
                        + 3800.0 * force * force * force * decay(time, 0.05 + 0.07 * brightness));
            (0.35 + 0.55 * brightness) * saturate(2.0 * patch.filter(0, saw, cutoff, 0.88).low)
        }
        Voice::Reese => {
            let growl = patch.saw(1, hertz * 0.991) + patch.saw(2, hertz * 1.009);
            let cutoff = 200.0 + 1300.0 * brightness * (0.6 + 0.4 * sine(time * 2.8));
            0.55 * saturate(1.6 * patch.filter(0, growl, cutoff, 0.4).low)
                + 0.6 * patch.sine(0, hertz)
        }
        Voice::Pluck => {
            let saws = patch.saw(1, hertz * 0.997) - patch.saw(2, hertz * 1.003);
            patch
                .filter(
                    0,
                    saws,
                    hertz * 1.2 + 7000.0 * brightness * brightness * decay(time, 0.05),
                    0.4,
                )
                .low
                * decay(time, 0.13)
        }
        _ => {
            let shimmer = patch.sine(1, hertz * 3.0) * 0.35 * brightness * decay(time, 0.2);
            sine(patch.phase(0, hertz) + shimmer) * decay(time, 0.4)
        }
    }
}

/// The voices whose two sides differ.
fn stereo_sample(voice: Voice, patch: &mut Patch, time: f32, note: NoteParameters) -> [f32; 2] {
    let NoteParameters { hertz, from_hertz, seconds, brightness, .. } = note;
    let (hertz, cutoff, gain) = match voice {
        Voice::Crash => {
            return [0, 1]
                .map(|side| patch.filtered_noise(side, 5200.0, 0.2).high * decay(time, 0.4));
        }
        Voice::Riser => {
            let rise = time / seconds;
            return [0, 1].map(|side| {
                patch.filtered_noise(side, 300.0 + 7000.0 * rise * rise, 0.7).band * rise * rise
            });
        }
        Voice::Pad => {
            (hertz, 450.0 + 3000.0 * brightness * brightness, 0.4 * smoothstep(time, 0.0, 0.35))
        }
        Voice::Stab => {
            (hertz, 500.0 + 6000.0 * brightness * decay(time, 0.08), 0.5 * decay(time, 0.16))
        }
        _ => {
            let vibrato = 1.0 + 0.005 * sine(time * 5.5) * smoothstep(time, 0.12, 0.5);
            (
                lerp(hertz, from_hertz, decay(time, 0.012)) * vibrato,
                900.0 + 5000.0 * brightness * (0.6 + 0.4 * decay(time, 0.2)),
                0.5,
            )
        }
    };
    let middle = patch.saw(0, hertz);
    [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
        let saws = middle
            + patch.saw(1 + side, hertz * (1.0 + 0.004 * sign))
            + 0.7 * patch.saw(3 + side, hertz * (1.0 - 0.008 * sign));
        patch.filter(side, saws, cutoff, 0.25).low * gain
    })
}
