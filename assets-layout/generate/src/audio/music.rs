//! Plays a tune's parts and mixes them.

use super::instruments::{NoteParameters, RATE, play, sends};
use super::synth::{Delay, Reverb, hertz, quantise, saturate};
use crate::description::tune::{Part, Tune, Voice};
use crate::maths::{lerp, smoothstep};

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

/// The tune in stereo at 44,100 Hz.
pub fn render_tune(tune: &Tune) -> Vec<[i16; 2]> {
    let step_seconds = 15.0 / tune.tempo.0;
    let sections = tune.parts.iter().map(|part| part.plays.0.len()).max().unwrap_or(0);
    let seconds = (sections * SECTION_STEPS) as f32 * step_seconds + TAIL_SECONDS;
    let mut bus = vec![Frame::default(); (seconds * RATE) as usize];
    let (kicks, others): (Vec<&Part>, Vec<&Part>) =
        tune.parts.iter().partition(|part| part.voice == Voice::Kick);
    for part in kicks.into_iter().chain(others) {
        add_part(&mut bus, tune, part, step_seconds);
    }
    master(&bus, step_seconds)
}

fn add_part(bus: &mut [Frame], tune: &Tune, part: &Part, step_seconds: f32) {
    let [echo, reverb, ducking] = sends(part.voice);
    let pan = [(1.0 - part.pan.0).min(1.0), (1.0 + part.pan.0).min(1.0)];
    let rounds = (0..part.plays.0.len() * SECTION_STEPS).step_by(part.steps.length);
    let mut last_hertz = None;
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
            let from_hertz = last_hertz.unwrap_or(hertz);
            last_hertz = Some(hertz);
            let seconds = note.steps as f32 * step_seconds;
            let seed = step as u32 * 8 + *interval as u32;
            let sound = play(
                part.voice,
                NoteParameters { hertz, from_hertz, seconds, force: note.force, brightness, seed },
            );
            for (index, (frame, [left, right])) in bus[start..].iter_mut().zip(sound).enumerate() {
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
    }
}

/// Adds an echo that bounces from side to side and reverb, then sets the level.
fn master(bus: &[Frame], step_seconds: f32) -> Vec<[i16; 2]> {
    let mut echoes = [(3.0 * step_seconds * RATE) as usize; 2].map(Delay::new);
    let mut reverb = Reverb::new();
    let mixed: Vec<[f32; 2]> = bus
        .iter()
        .map(|frame| {
            let bounced = echoes.each_ref().map(Delay::output);
            echoes[0].push(frame.echo + 0.5 * bounced[1]);
            echoes[1].push(0.7 * bounced[0]);
            let reverberation = reverb.process(frame.reverb + 0.2 * bounced[0]);
            [0, 1].map(|side| {
                frame.dry[side]
                    + (bounced[side] + 0.45 * reverberation[side]) * (1.0 - 0.4 * frame.duck)
            })
        })
        .collect();
    let power =
        mixed.iter().map(|[left, _]| f64::from(left * left)).sum::<f64>() / mixed.len() as f64;
    let gain = LOUDNESS / (power.sqrt() as f32).max(1e-3);
    let fade =
        |index: usize| smoothstep((mixed.len() - index) as f32 / RATE, 0.0, TAIL_SECONDS / 2.0);
    mixed
        .iter()
        .enumerate()
        .map(|(index, frame)| {
            frame.map(|sample| quantise(0.94 * saturate(sample * gain) * fade(index)))
        })
        .collect()
}
