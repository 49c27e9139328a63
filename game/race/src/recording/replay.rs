//! A replay: the setup and every tick's controls, which together are the whole race.

use super::RecordingError;
use super::file::Kind;
use crate::controls::PackedControls;
use crate::{Class, Race, Solo, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// The version of the rules. Raise it with any change that makes the same controls give another race.
pub(super) const RULES: u32 = 1;

const FILE: Kind = Kind { mark: b"WVREPLAY", name: "replay" };
const LONGEST_TICKS: usize = 3600 * TICKS_PER_SECOND as usize;
const TICKS_AFTER_THE_FINISH: usize = 4 * TICKS_PER_SECOND as usize;

/// A recorded race. Watch it with a [`crate::Playback`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub(super) rules: u32,
    pub pack_id: String,
    /// Counting from 0, in menu order.
    pub circuit: usize,
    pub class: Class,
    pub(super) fingerprint: u32,
    pub(super) solo: Solo,
    /// A checksum of the state after the last tick.
    pub(super) outcome: u32,
    /// Each byte of the controls in a column of its own, as changes from the tick before: that packs best.
    changes: [Vec<u8>; 4],
}

impl Replay {
    /// The race that was recorded.
    pub fn solo(&self) -> Solo {
        self.solo
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FILE.seal(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, RecordingError> {
        let replay: Replay = FILE.open(bytes)?;
        let ticks = replay.changes[0].len();
        let sound = ticks <= LONGEST_TICKS
            && replay.changes.iter().all(|column| column.len() == ticks)
            && replay.solo.setup().entrants.are_valid()
            && replay.pack_id.len() <= 64
            && !replay.pack_id.contains(char::is_control);
        if sound { Ok(replay) } else { Err(RecordingError::Damaged) }
    }

    pub(super) fn controls(&self) -> Vec<PackedControls> {
        let mut bytes = [0u8; 4];
        let next = |tick: usize| {
            bytes = std::array::from_fn(|column| {
                bytes[column].wrapping_add(self.changes[column][tick])
            });
            PackedControls(bytes)
        };
        (0..self.changes[0].len()).map(next).collect()
    }
}

/// Keeps a live race's controls.
pub(crate) struct Recorder {
    solo: Solo,
    changes: [Vec<u8>; 4],
    latest: PackedControls,
    ticks_left: usize,
    /// Set when the recording ends.
    outcome: Option<u32>,
}

impl Recorder {
    pub fn new(solo: Solo) -> Recorder {
        let changes = std::array::from_fn(|_| Vec::with_capacity(LONGEST_TICKS));
        Recorder {
            solo,
            changes,
            latest: PackedControls::default(),
            ticks_left: LONGEST_TICKS,
            outcome: None,
        }
    }

    /// Notes the controls of the tick that `race` has just run.
    pub fn note(&mut self, controls: PackedControls, race: &Race) {
        if self.outcome.is_some() {
            return;
        }
        for (column, changes) in self.changes.iter_mut().enumerate() {
            changes.push(controls.0[column].wrapping_sub(self.latest.0[column]));
        }
        self.latest = controls;
        self.ticks_left -= 1;
        if !race.first_seat().is_competing() {
            self.ticks_left = self.ticks_left.min(TICKS_AFTER_THE_FINISH);
        } else if self.ticks_left == 0 {
            log::warn!("The replay is full: it keeps only the first hour of this race");
        }
        if self.ticks_left == 0 {
            self.outcome = Some(outcome(race));
        }
    }

    pub fn replay(&self, race: &Race) -> Replay {
        let course = race.course();
        Replay {
            rules: RULES,
            pack_id: course.pack_id.clone(),
            circuit: course.circuit,
            class: course.class,
            fingerprint: course.fingerprint,
            solo: self.solo,
            outcome: self.outcome.unwrap_or_else(|| outcome(race)),
            changes: self.changes.clone(),
        }
    }
}

/// A checksum of the exact motion and times of every ship.
pub(super) fn outcome(race: &Race) -> u32 {
    let mut hash = crc32fast::Hasher::new();
    for ship in race.ships() {
        let motion = [ship.pose.position, ship.frame.forward(), ship.velocity]
            .map(|vector| vector.to_array());
        for value in motion.as_flattened().iter().chain(ship.lap_times()) {
            hash.update(&value.to_le_bytes());
        }
    }
    hash.finalize()
}
