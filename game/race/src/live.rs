//! A race that is being played: display time goes in, fixed ticks run, and everything is recorded.

use crate::controls::PackedControls;
use crate::recording::{LapRecorder, Recorder};
use crate::time::Metronome;
use crate::{
    Controls, Course, Event, Ghost, GhostShip, Race, RaceKind, Replay, Setup, TICK_SECONDS,
};
use std::sync::Arc;

/// A [`Race`] driven by a display of any refresh rate.
pub struct LiveRace {
    race: Race,
    metronome: Metronome,
    /// Presses that no tick has seen yet.
    pressed: Controls,
    events: Vec<Event>,
    recorder: Recorder,
    /// Only in a time trial.
    laps: Option<LapRecorder>,
    ghost: Option<Arc<Ghost>>,
    unsaved_ghost: Option<Arc<Ghost>>,
}

impl LiveRace {
    /// Puts the ships on the grid. A restart is a new `LiveRace` on the same course.
    pub fn new(course: Arc<Course>, setup: Setup) -> LiveRace {
        LiveRace {
            race: Race::new(course, setup),
            metronome: Metronome::default(),
            pressed: Controls::default(),
            events: Vec::with_capacity(256),
            recorder: Recorder::new(),
            laps: (setup.kind == RaceKind::TimeTrial).then(LapRecorder::new),
            ghost: None,
            unsaved_ghost: None,
        }
    }

    /// Moves the display on by `seconds` and runs the ticks that are due. Do not call it in pause.
    pub fn advance(&mut self, seconds: f64, controls: &Controls) {
        self.pressed.fire |= controls.fire;
        self.pressed.change_view |= controls.change_view;
        self.pressed.retire |= controls.retire;
        self.events.clear();
        for _ in 0..self.metronome.ticks_due(seconds) {
            let Controls { fire, change_view, retire, .. } = std::mem::take(&mut self.pressed);
            self.tick(Controls { fire, change_view, retire, ..*controls }.into());
        }
    }

    fn tick(&mut self, controls: PackedControls) {
        self.events.extend(self.race.tick(&controls.into(), TICK_SECONDS));
        self.recorder.note(controls, &self.race);
        let lap = self.laps.as_mut().and_then(|laps| laps.note(&self.race)).map(Arc::new);
        if let Some(lap) = lap.filter(|lap| self.beats_ghost(lap)) {
            self.ghost = Some(lap.clone());
            self.unsaved_ghost = Some(lap);
        }
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    /// Where the display is between the race's last two ticks.
    pub fn blend(&self) -> f32 {
        self.metronome.blend()
    }

    /// What happened in the last [`LiveRace::advance`].
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The race so far, or up to a few seconds after its finish.
    pub fn replay(&self) -> Replay {
        self.recorder.replay(&self.race)
    }

    /// Races against a stored ghost, if it is of this very trial and no lap here has been faster.
    pub fn offer_ghost(&mut self, ghost: Arc<Ghost>) {
        let key = crate::GhostKey::new(self.race.course(), self.race.setup().walls);
        if self.laps.is_some() && *ghost.key() == key && self.beats_ghost(&ghost) {
            self.ghost = Some(Arc::new(ghost.measured_on(self.race.course())));
            self.unsaved_ghost = None;
        }
    }

    /// A lap that has just beaten the ghost and become it, to be stored. Each is given once.
    pub fn take_new_ghost(&mut self) -> Option<Arc<Ghost>> {
        self.unsaved_ghost.take()
    }

    /// The ghost to draw: where the best lap was at this time on the lap.
    pub fn ghost(&self) -> Option<GhostShip> {
        let (ghost, lap_time) = self.ghost_and_lap_time()?;
        ghost.ship_at(lap_time)
    }

    /// How many seconds the player is behind the ghost at this point of the lap; negative when ahead.
    pub fn ghost_gap(&self) -> Option<f32> {
        let (ghost, lap_time) = self.ghost_and_lap_time()?;
        let player =
            Some(self.race.player()).filter(|player| player.laps.current == player.laps.highest)?;
        let distance =
            self.race.course().lap_distance(player.pose(self.blend()).position, player.section);
        (!player.in_rescue()).then(|| lap_time - ghost.time_to_reach(distance))
    }

    fn ghost_and_lap_time(&self) -> Option<(&Ghost, f32)> {
        let ghost = self.ghost.as_deref().filter(|_| self.race.is_competing())?;
        Some((ghost, self.race.player().lap_time(self.race.clock(self.blend()))?))
    }

    fn beats_ghost(&self, lap: &Ghost) -> bool {
        self.ghost.as_ref().is_none_or(|ghost| lap.lap_time() < ghost.lap_time())
    }
}
