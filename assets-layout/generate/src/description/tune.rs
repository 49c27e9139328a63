//! A tune: parts that repeat a pattern over a round of chords, and say in which sections they play.

use super::{AtMost, Name, Within};
use serde::Deserialize;

/// The most sections of four bars.
const MAX_SECTIONS: usize = 48;

/// A file in `tunes/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    pub title: Name,
    /// Beats a minute.
    pub tempo: Within<90, 200>,
    /// The key note of the minor scale, as a MIDI number.
    pub key: Within<24, 48>,
    /// The degree of the scale, from 0, on which each bar's chord stands.
    pub chords: Vec<Within<-7, 7>>,
    pub parts: AtMost<Part, 16>,
}

/// One instrument and what it plays.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub voice: Voice,
    pub level: Within<0, 2>,
    #[serde(default)]
    pub pan: Within<-1, 1>,
    #[serde(default)]
    pub octave: Within<0, 4>,
    pub steps: Pattern,
    pub plays: Arrangement,
}

/// An instrument.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Voice {
    Kick,
    Snare,
    Clap,
    Hat,
    OpenHat,
    Crash,
    Riser,
    Bass,
    Acid,
    Reese,
    Pluck,
    Bell,
    /// Plays whole chords.
    Pad,
    /// Plays whole chords.
    Stab,
    /// Counts from the key note, whatever the chord.
    Lead,
}

/// Sixteenth notes: a digit or `a` to `e` is that many degrees above the chord, `x` is a hit, `o` a soft hit,
/// `-` holds and `.` rests. `!` accents the note before it, and spaces mean nothing.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    pub length: usize,
    pub notes: Vec<Note>,
}

/// A note of a pattern. It starts at `step` and lasts `steps`.
#[derive(Clone, Copy)]
pub struct Note {
    pub step: usize,
    pub steps: usize,
    pub degree: i32,
    pub force: f32,
}

/// For each section of four bars, how bright the part is from `1` to `9`, or `.` for silence.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Arrangement(pub Vec<Option<f32>>);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut length = 0;
        let mut notes = Vec::<Note>::new();
        for mark in text.chars().filter(|mark| !mark.is_whitespace()) {
            let note =
                |degree: u32, force| Note { step: length, steps: 1, degree: degree as i32, force };
            match (mark, mark.to_digit(15), notes.last_mut()) {
                (_, Some(degree), _) => notes.push(note(degree, 0.8)),
                ('x', ..) => notes.push(note(0, 1.0)),
                ('o', ..) => notes.push(note(0, 0.4)),
                ('-', _, Some(last)) => last.steps += 1,
                ('!', _, Some(last)) => last.force = 1.0,
                ('.', ..) => {}
                _ => return Err(format!("{mark:?} cannot stand there in a pattern")),
            }
            length += usize::from(mark != '!');
        }
        if (1..=256).contains(&length) {
            Ok(Self { length, notes })
        } else {
            Err("a pattern has 1 to 256 steps".to_owned())
        }
    }
}

impl TryFrom<String> for Arrangement {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let section = |mark: char| match mark.to_digit(10) {
            Some(brightness) => Ok(Some(brightness as f32 / 9.0)),
            None if mark == '.' => Ok(None),
            None => Err(format!("{mark:?} is neither a digit nor a full stop")),
        };
        let sections: Vec<_> = text
            .chars()
            .filter(|mark| !mark.is_whitespace())
            .map(section)
            .collect::<Result<_, _>>()?;
        if sections.len() <= MAX_SECTIONS {
            Ok(Self(sections))
        } else {
            Err(format!("a tune has at most {MAX_SECTIONS} sections"))
        }
    }
}
