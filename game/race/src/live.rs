//! A race that is being played: display time goes in, fixed ticks run, and everything is recorded.

use crate::controls::PackedControls;
use crate::recording::{LapRecorder, Recorder};
use crate::time::TickClock;
use crate::{
    Controls, Course, Event, Ghost, GhostKey, GhostShip, Race, RaceKind, Replay, Ship, ShipId,
    Solo, Viewer,
};
use std::sync::Arc;

/// A [`Solo`] race, driven by a display of any refresh rate and watched from its seat.
pub struct LiveRace {
    race: Race,
    viewer: Viewer,
    clock: TickClock,
    /// Presses that no tick has seen yet.
    pressed: Controls,
    events: Vec<(ShipId, Event)>,
    recorder: Recorder,
    /// Only in a time trial.
    laps: Option<LapRecorder>,
    ghost: Option<Arc<Ghost>>,
    unsaved_ghost: Option<Arc<Ghost>>,
}

impl LiveRace {
    /// Puts the ships on the grid. A restart is a new `LiveRace` on the same course.
    pub fn new(course: Arc<Course>, solo: Solo) -> LiveRace {
        let race = Race::new(course, solo.setup());
        LiveRace {
            viewer: Viewer::new(&race, race.first_seat().id, solo.view, solo.seed),
            race,
            clock: TickClock::default(),
            pressed: Controls::default(),
            events: Vec::with_capacity(256),
            recorder: Recorder::new(solo),
            laps: (solo.kind == RaceKind::TimeTrial).then(LapRecorder::new),
            ghost: None,
            unsaved_ghost: None,
        }
    }

    /// Moves the display on by `seconds` and runs the ticks that are due. Do not call it in pause.
    pub fn advance(&mut self, seconds: f64, controls: &Controls) {
        self.pressed.fire |= controls.fire;
        self.pressed.retire |= controls.retire;
        self.events.clear();
        for _ in 0..self.clock.ticks_due(seconds) {
            let Controls { fire, retire, .. } = std::mem::take(&mut self.pressed);
            self.tick(Controls { fire, retire, ..*controls }.into());
        }
    }

    fn tick(&mut self, controls: PackedControls) {
        self.events.extend(self.race.tick(&[controls.into()]));
        self.viewer.watch(&self.race);
        self.recorder.note(controls, &self.race);
        let lap = self.laps.as_mut().and_then(|laps| laps.note(&self.race, self.race.first_seat()));
        if let Some(lap) = lap.filter(|lap| self.beats_ghost(lap)) {
            self.ghost = Some(Arc::new(lap));
            self.unsaved_ghost = self.ghost.clone();
        }
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    /// The seat's ship.
    pub fn ship(&self) -> &Ship {
        self.race.ship(self.viewer.camera.ship())
    }

    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// Switches between the cockpit and the chase view.
    pub fn change_view(&mut self) {
        self.viewer.camera.change_view();
    }

    /// Where the display is between the race's last two ticks.
    pub fn blend(&self) -> f32 {
        self.clock.blend()
    }

    /// What happened in the last [`LiveRace::advance`].
    pub fn events(&self) -> &[(ShipId, Event)] {
        &self.events
    }

    /// The race so far, or up to a few seconds after its finish.
    pub fn replay(&self) -> Replay {
        self.recorder.replay(&self.race)
    }

    /// Puts the same into a `replay` that is used again and again, so that nothing is allocated.
    pub fn copy_replay_into(&self, replay: &mut Replay) {
        self.recorder.copy_into(&self.race, replay);
    }

    /// What this race's ghost is stored under.
    pub fn ghost_key(&self) -> GhostKey {
        GhostKey::new(self.race.course(), self.race.rules().walls)
    }

    /// Races against a stored ghost, if it is of this very trial and no lap here has been faster.
    pub fn offer_ghost(&mut self, ghost: Arc<Ghost>) {
        if self.laps.is_some() && ghost.fits(&self.ghost_key()) && self.beats_ghost(&ghost) {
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

    /// How many seconds the seat is behind the ghost at this point of the lap; negative when ahead.
    pub fn ghost_gap(&self) -> Option<f32> {
        let (ghost, lap_time) = self.ghost_and_lap_time()?;
        let ship = self.ship();
        if ship.laps.current != ship.laps.highest || ship.in_rescue() {
            return None;
        }
        let distance =
            self.race.course().lap_distance(ship.pose(self.blend()).position, ship.section);
        Some(lap_time - ghost.time_to_reach(distance))
    }

    fn ghost_and_lap_time(&self) -> Option<(&Ghost, f32)> {
        let ghost = self.ghost.as_deref().filter(|_| self.ship().is_competing())?;
        Some((ghost, self.ship().lap_time(self.race.clock(self.blend()))?))
    }

    fn beats_ghost(&self, lap: &Ghost) -> bool {
        self.ghost.as_ref().is_none_or(|ghost| lap.lap_time() < ghost.lap_time())
    }
}
