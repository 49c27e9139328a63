//! Plays a tune's parts and mixes them.

use super::instruments::{NoteParameters, RATE, play, sends};
use super::synth::{Delay, Reverb, hertz, quantise, saturate};
use crate::description::tune::{Part, Tune, Voice};
use crate::maths::{lerp, smoothstep};
use assets_layout::format::qoa;

const BAR_STEPS: usize = 16;
const SECTION_STEPS: usize = 4 * BAR_STEPS;
const MINOR_SCALE: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// The time left for echoes to die away.
const TAIL_SECONDS: f32 = 1.5;
/// How long the other parts take to swell back after a kick.
const DUCK_SECONDS: f32 = 0.2;
/// The root mean square that every tune is brought to, before its peaks are rounded off.
const LOUDNESS: f32 = 0.24;

/// One sample of the mix, with what it sends to the effects.
#[derive(Clone, Copy, Default)]
struct Frame {
    dry: [f32; 2],
    echo: f32,
    reverb: f32,
    /// 1 on a kick, falling to 0.
    duck: f32,
}

/// A note of a part, and the sample of the tune at which it starts.
struct TimedNote {
    start: usize,
    parameters: NoteParameters,
}

/// The tune as a QOA file.
///
/// Its level is known only at its end, so it is played twice: the mix of a long tune is too large to keep.
pub fn render_tune(tune: &Tune) -> Vec<u8> {
    let length = length(tune);
    let mut energy = 0.0;
    play_tune(tune, |block| {
        for [left, _] in block {
            energy += f64::from(left * left);
        }
    });
    let gain = LOUDNESS / ((energy / length as f64).sqrt() as f32).max(1e-3);

    let mut file = Vec::new();
    let mut encoder = qoa::Encoder::start(length as u32, &mut file);
    let mut remaining = length;
    play_tune(tune, |block| {
        let mut finish = |frame: &[f32; 2]| {
            let fade = smoothstep(remaining as f32 / RATE, 0.0, TAIL_SECONDS / 2.0);
            remaining -= 1;
            frame.map(|sample| quantise(0.94 * saturate(sample * gain) * fade))
        };
        let samples: Vec<_> = block.iter().map(&mut finish).collect();
        encoder.frame(&samples, &mut file);
    });
    file
}

fn step_seconds(tune: &Tune) -> f32 {
    15.0 / tune.tempo.0
}

/// In samples.
fn length(tune: &Tune) -> usize {
    let sections = tune.parts.iter().map(|part| part.plays.0.len()).max().unwrap_or(0);
    (((sections * SECTION_STEPS) as f32 * step_seconds(tune) + TAIL_SECONDS) * RATE) as usize
}

/// Passes the mix to `listen`, a frame of QOA at a time.
fn play_tune(tune: &Tune, mut listen: impl FnMut(&[[f32; 2]])) {
    // The other parts duck under the kicks, so those come first.
    let (kicks, others): (Vec<&Part>, Vec<&Part>) =
        tune.parts.iter().partition(|part| part.voice == Voice::Kick);
    let mut players: Vec<_> =
        kicks.into_iter().chain(others).map(|part| player(tune, part)).collect();
    let mut effects = Effects::new(step_seconds(tune));
    let length = length(tune);
    for first in (0..length).step_by(qoa::FRAME_SAMPLES) {
        let mut bus = vec![Frame::default(); qoa::FRAME_SAMPLES.min(length - first)];
        for add_part in &mut players {
            add_part(&mut bus, first);
        }
        let mixed: Vec<_> = bus.iter().map(|frame| effects.mix(frame)).collect();
        listen(&mixed);
    }
}

/// A function that adds a part to each block of the tune in turn, given the block's first sample.
fn player(tune: &Tune, part: &Part) -> impl FnMut(&mut [Frame], usize) {
    let [echo, reverb, ducking] = sends(part.voice);
    let pan = [(1.0 - part.pan.0).min(1.0), (1.0 + part.pan.0).min(1.0)];
    let mut waiting = notes(tune, part).into_iter().peekable();
    let mut sounding = Vec::new();
    move |bus, first| {
        while let Some(note) = waiting.next_if(|note| note.start < first + bus.len()) {
            sounding.push((note.start, play(part.voice, note.parameters).enumerate()));
        }
        for (start, sound) in &mut sounding {
            let frames = bus[start.saturating_sub(first)..].iter_mut();
            for (frame, (index, [left, right])) in frames.zip(sound) {
                if part.voice == Voice::Kick {
                    frame.duck = (smoothstep(index as f32 / RATE, DUCK_SECONDS, 0.02)
                        * (index as f32 / 100.0).min(1.0))
                    .max(frame.duck);
                }
                let gain = part.level.0 * (1.0 - ducking * frame.duck);
                frame.dry =
                    [frame.dry[0] + left * gain * pan[0], frame.dry[1] + right * gain * pan[1]];
                frame.echo += left * gain * echo;
                frame.reverb += right * gain * reverb;
            }
        }
        sounding.retain(|(_, sound)| sound.len() > 0);
    }
}

/// Every note that a part plays, in order.
fn notes(tune: &Tune, part: &Part) -> Vec<TimedNote> {
    let step_seconds = step_seconds(tune);
    let rounds = (0..part.plays.0.len() * SECTION_STEPS).step_by(part.steps.length);
    let mut notes = Vec::<TimedNote>::new();
    for (step, note) in
        rounds.flat_map(|round| part.steps.notes.iter().map(move |note| (round + note.step, note)))
    {
        let section =
            |ahead: usize| part.plays.0.get(step / SECTION_STEPS + ahead).copied().flatten();
        let Some(brightness) = section(0) else { continue };
        let brightness = lerp(
            brightness,
            section(1).unwrap_or(brightness),
            (step % SECTION_STEPS) as f32 / SECTION_STEPS as f32,
        );
        let chord = tune
            .chords
            .get(step / BAR_STEPS % tune.chords.len().max(1))
            .filter(|_| part.voice != Voice::Lead);
        let voicing: &[i32] =
            if matches!(part.voice, Voice::Pad | Voice::Stab) { &[0, 2, 4, 7] } else { &[0] };
        let start = (f64::from(step_seconds) * step as f64 * f64::from(RATE)) as usize;
        for interval in voicing {
            let degree = chord.map_or(0, |chord| chord.0 as i32) + note.degree + interval;
            let semitones = degree.div_euclid(7) * 12 + MINOR_SCALE[degree.rem_euclid(7) as usize];
            let hertz = hertz(tune.key.0 + part.octave.0 * 12.0 + semitones as f32);
            let parameters = NoteParameters {
                hertz,
                from_hertz: notes.last().map_or(hertz, |last| last.parameters.hertz),
                seconds: note.steps as f32 * step_seconds,
                force: note.force,
                brightness,
                seed: step as u32 * 8 + *interval as u32,
            };
            notes.push(TimedNote { start, parameters });
        }
    }
    notes
}

/// An echo that bounces from side to side, and reverb.
struct Effects {
    echoes: [Delay; 2],
    reverb: Reverb,
}

impl Effects {
    fn new(step_seconds: f32) -> Self {
        let echoes = [(3.0 * step_seconds * RATE) as usize; 2].map(Delay::new);
        Self { echoes, reverb: Reverb::new() }
    }

    fn mix(&mut self, frame: &Frame) -> [f32; 2] {
        let bounced = self.echoes.each_ref().map(Delay::output);
        self.echoes[0].push(frame.echo + 0.5 * bounced[1]);
        self.echoes[1].push(0.7 * bounced[0]);
        let reverberation = self.reverb.process(frame.reverb + 0.2 * bounced[0]);
        [0, 1].map(|side| {
            frame.dry[side]
                + (bounced[side] + 0.45 * reverberation[side]) * (1.0 - 0.4 * frame.duck)
        })
    }
}
