//! Playing a replay: forwards at any speed, or from any moment.

use super::replay::{RULES, outcome};
use super::{RecordingError, Replay};
use crate::controls::PackedControls;
use crate::time::TickClock;
use crate::viewer::Effects;
use crate::{CameraMode, Course, Event, Race, ShipId, TICK_SECONDS, TICKS_PER_SECOND, Viewer};
use std::sync::Arc;

/// A seek runs at most this many ticks, from the snapshot before it.
const TICKS_BETWEEN_SNAPSHOTS: usize = 4 * TICKS_PER_SECOND as usize;

/// A replay that has been raced through once and found to end as it did when it was recorded.
pub struct Playback {
    controls: Vec<PackedControls>,
    snapshots: Vec<(Race, Effects)>,
    race: Race,
    viewer: Viewer,
    /// How many ticks `race` has run.
    tick: usize,
    clock: TickClock,
    events: Vec<(ShipId, Event)>,
}

/// A replay that is being raced through, a stretch at a time, so that no frame has to wait for all of it.
pub struct Verification {
    /// Its race is at the last snapshot.
    playback: Playback,
    outcome: u32,
}

impl Verification {
    /// Refuses at once a replay of other rules or data.
    pub fn begin(replay: &Replay, course: Arc<Course>) -> Result<Verification, RecordingError> {
        if replay.rules != RULES {
            return Err(RecordingError::OtherRules { found: replay.rules });
        }
        if !replay.was_raced_on(&course) {
            return Err(RecordingError::OtherData { pack: replay.pack_id.clone() });
        }
        let race = Race::new(course, replay.solo.setup());
        let seat = race.first_seat().id;
        let mut viewer = Viewer::new(&race, seat, replay.solo.view, replay.solo.seed);
        viewer.camera.hold(CameraMode::Chase, seat, &race);
        let playback = Playback {
            controls: replay.controls(),
            snapshots: vec![(race.clone(), viewer.effects.clone())],
            race,
            viewer,
            tick: 0,
            clock: TickClock::default(),
            events: Vec::with_capacity(256),
        };
        Ok(Verification { playback, outcome: replay.outcome })
    }

    /// Races up to the next snapshot, and says whether the replay's end has been reached.
    pub fn advance(&mut self) -> bool {
        let playback = &mut self.playback;
        if playback.tick < playback.controls.len() {
            playback.run_to(playback.tick + TICKS_BETWEEN_SNAPSHOTS);
            playback.events.clear();
            playback.snapshots.push((playback.race.clone(), playback.viewer.effects.clone()));
        }
        playback.tick == playback.controls.len()
    }

    /// Races whatever is left, and gives the replay at its start if it ended as it did when it was recorded.
    pub fn finish(mut self) -> Result<Playback, RecordingError> {
        while !self.advance() {}
        if outcome(&self.playback.race) != self.outcome {
            return Err(RecordingError::Diverged);
        }
        self.playback.seek(0.0);
        Ok(self.playback)
    }
}

impl Playback {
    /// Checks the replay against `course` by racing it, and stands at its start.
    pub fn open(replay: &Replay, course: Arc<Course>) -> Result<Playback, RecordingError> {
        Verification::begin(replay, course)?.finish()
    }

    /// Plays on for `seconds` of race time, or to the end.
    pub fn advance(&mut self, seconds: f64) {
        self.events.clear();
        let due = self.clock.ticks_due(seconds);
        if self.tick + due > self.controls.len() {
            self.clock = TickClock::default();
        }
        self.run_to(self.tick + due);
    }

    /// Goes to the tick nearest to `seconds` from the start, within the replay.
    pub fn seek(&mut self, seconds: f64) {
        let target = ((seconds / TICK_SECONDS).round() as usize).min(self.controls.len());
        let snapshot = target / TICKS_BETWEEN_SNAPSHOTS;
        if !(snapshot * TICKS_BETWEEN_SNAPSHOTS..=target).contains(&self.tick) {
            let (race, effects) = &self.snapshots[snapshot];
            self.race.clone_from(race);
            self.viewer.effects.clone_from(effects);
            self.tick = snapshot * TICKS_BETWEEN_SNAPSHOTS;
        }
        // The camera is not to see the ticks that are skipped, or it would count their cuts.
        let camera = self.viewer.camera.clone();
        self.run_to(target);
        self.viewer.camera = camera;
        self.show(self.viewer.camera.mode(), self.viewer.camera.ship());
        self.clock = TickClock::default();
        self.events.clear();
    }

    fn run_to(&mut self, tick: usize) {
        let tick = tick.min(self.controls.len());
        for &controls in &self.controls[self.tick..tick] {
            self.events.extend(self.race.tick(&[controls.into()]));
            self.viewer.watch(&self.race);
        }
        self.tick = tick;
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    /// It starts behind the seat's ship.
    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// Keeps the camera on this shot of this ship.
    pub fn show(&mut self, mode: CameraMode, ship: ShipId) {
        self.viewer.camera.hold(mode, ship, &self.race);
    }

    /// Where the display is between the race's last two ticks.
    pub fn blend(&self) -> f32 {
        self.clock.blend()
    }

    /// What happened in the last [`Playback::advance`].
    pub fn events(&self) -> &[(ShipId, Event)] {
        &self.events
    }

    /// Seconds from the start.
    pub fn position(&self) -> f64 {
        self.tick as f64 * TICK_SECONDS
    }

    /// The replay's length in seconds.
    pub fn duration(&self) -> f64 {
        self.controls.len() as f64 * TICK_SECONDS
    }
}
