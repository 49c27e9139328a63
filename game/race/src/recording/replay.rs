//! A replay: the setup and every tick's controls, which together are the whole race.

use super::RecordingError;
use super::file::{Kind, decode};
use crate::controls::PackedControls;
use crate::{Class, Course, Race, RoadId, Solo, TICKS_PER_SECOND};
use assets_layout::CircuitInfo;
use serde::{Deserialize, Serialize};

/// The version of the rules. Raise it with any change that makes the same controls give another race.
pub(super) const RULES: u32 = 1;

const FILE: Kind = Kind { mark: b"WVREPLAY", name: "replay", version: 2 };
const LONGEST_TICKS: usize = 3600 * TICKS_PER_SECOND as usize;
const TICKS_AFTER_THE_FINISH: usize = 4 * TICKS_PER_SECOND as usize;

/// A recorded race. Watch it with a [`crate::Playback`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub(super) rules: u32,
    /// Of the pack whose ships were flown.
    pub pack_id: String,
    raced_on: RacedOn,
    pub(super) solo: Solo,
    /// A checksum of the state after the last tick.
    pub(super) outcome: u32,
    /// Each byte of the controls in a column of its own, as changes from the tick before: that packs best.
    changes: [Vec<u8>; 4],
}

/// How a replay knows its course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum RacedOn {
    Road {
        road: RoadId,
        field_checksum: u32,
    },
    /// Format 1 gave the circuit's place in the menu, and a checksum of its files.
    Place {
        circuit: usize,
        class: Class,
        fingerprint: u32,
    },
}

/// The contents of a file of format 1, in their order.
type Format1 = (u32, String, usize, Class, u32, Solo, u32, [Vec<u8>; 4]);

impl Replay {
    /// Which of a pack's circuits it may have been raced on, and in which class. Their roads must be known.
    pub fn find_track<'a>(
        &self,
        circuits: impl IntoIterator<Item = (usize, &'a CircuitInfo)>,
    ) -> Option<(usize, Class)> {
        let mut installed = circuits.into_iter().filter(|(_, info)| info.installed);
        installed.find_map(|(index, info)| {
            let class = match self.raced_on {
                RacedOn::Road { road, .. } => {
                    Class(info.tracks.iter().position(|track| track.road == Some(road))?)
                }
                RacedOn::Place { circuit, class, .. } => {
                    (circuit == index && class.0 < info.tracks.len()).then_some(class)?
                }
            };
            Some((index, class))
        })
    }

    pub(super) fn was_raced_on(&self, course: &Course) -> bool {
        match self.raced_on {
            RacedOn::Road { .. } => self.raced_on == RacedOn::of(course),
            RacedOn::Place { class, fingerprint, .. } => {
                class == course.class && fingerprint == course.fingerprint
            }
        }
    }

    /// The race that was recorded.
    pub fn solo(&self) -> Solo {
        self.solo
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FILE.seal(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, RecordingError> {
        let replay = match FILE.open(bytes)? {
            (1, contents) => Replay::from_format_1(decode(&contents)?),
            (_, contents) => decode(&contents)?,
        };
        let ticks = replay.changes[0].len();
        let sound = ticks <= LONGEST_TICKS
            && replay.changes.iter().all(|column| column.len() == ticks)
            && replay.solo.setup().entrants.are_valid()
            && replay.pack_id.len() <= 64
            && !replay.pack_id.contains(char::is_control);
        if sound { Ok(replay) } else { Err(RecordingError::Damaged) }
    }

    fn from_format_1(contents: Format1) -> Replay {
        let (rules, pack_id, circuit, class, fingerprint, solo, outcome, changes) = contents;
        let raced_on = RacedOn::Place { circuit, class, fingerprint };
        Replay { rules, pack_id, raced_on, solo, outcome, changes }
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

impl RacedOn {
    fn of(course: &Course) -> RacedOn {
        RacedOn::Road { road: course.road, field_checksum: course.field_checksum }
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
            raced_on: RacedOn::of(course),
            solo: self.solo,
            outcome: self.outcome.unwrap_or_else(|| outcome(race)),
            changes: self.changes.clone(),
        }
    }

    /// Makes `replay` what [`Recorder::replay`] would give. Only the first call with it allocates.
    pub fn copy_into(&self, race: &Race, replay: &mut Replay) {
        replay.rules = RULES;
        replay.pack_id.clone_from(&race.course().pack_id);
        replay.raced_on = RacedOn::of(race.course());
        replay.solo = self.solo;
        replay.outcome = self.outcome.unwrap_or_else(|| outcome(race));
        for (copy, column) in replay.changes.iter_mut().zip(&self.changes) {
            copy.clear();
            copy.reserve(LONGEST_TICKS);
            copy.extend(column);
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
