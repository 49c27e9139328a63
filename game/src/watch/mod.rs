//! The replay viewer: any ship, from inside, behind, the trackside or above a model, at any moment.

mod lookout;
mod panel;

use vr_commands::{CommandList, Mode, Overlay};
use wipeout_draw::{RaceView, record_race};
use wipeout_race::{Playback, RecordingError, Ship};

use self::lookout::{Lookout, Shot};
use self::panel::Row;
use crate::context::{Context, Feedback};
use crate::hud::Readings;
use crate::input::MenuAction;
use crate::scenes::LoadedCircuit;

const SEEK_SECONDS: f64 = 5.0;
/// In pause a press steps on by much less, to find a moment.
const PAUSED_SEEK_SECONDS: f64 = 0.25;
const SPEEDS: [(f64, &str); 5] =
    [(0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "NORMAL"), (2.0, "DOUBLE")];
const NORMAL_SPEED: usize = 3;
/// Left alone this long, the panel gets out of the way.
const PANEL_SECONDS: f64 = 5.0;
/// Far from any race's count of cuts, so that coming to the viewer and leaving it are cuts too.
const FIRST_CUT: u32 = 1 << 30;

pub struct Watch {
    playback: Playback,
    lookout: Lookout,
    speed: usize,
    paused: bool,
    in_headset: bool,
    row: Row,
    idle_seconds: f64,
    cuts: u32,
}

/// Whether the player is still watching.
#[derive(PartialEq, Eq)]
pub enum Watching {
    Yes,
    Done,
}

impl Watch {
    /// Starts at the beginning. A replay that would not play rightly gives a notice instead.
    pub fn open(
        playback: Result<Playback, RecordingError>,
        context: &mut Context,
    ) -> Option<Box<Self>> {
        let playback =
            playback.map_err(|cause| context.notify(format!("The replay {cause}"))).ok()?;
        let lookout = Lookout::new(Shot::Chase, playback.race());
        Some(Box::new(Self {
            playback,
            lookout,
            speed: NORMAL_SPEED,
            paused: false,
            in_headset: false,
            row: Row::View,
            idle_seconds: 0.0,
            cuts: FIRST_CUT,
        }))
    }

    pub fn update(&mut self, seconds: f64, context: &mut Context) -> Watching {
        // A camera that swings round bends by itself is hard to bear in a headset.
        if !std::mem::replace(&mut self.in_headset, context.in_headset()) && self.in_headset {
            self.lookout.shot = Shot::Tabletop;
        }
        let before = self.lookout.place();
        self.idle_seconds += seconds;
        let repeated = context.held.repeat.and_then(MenuAction::of);
        if let Some(action @ (MenuAction::Left | MenuAction::Right)) =
            repeated.filter(|_| self.row.repeats())
        {
            self.obey(action, context);
        }
        while let Some(press) = context.input.take_press() {
            match MenuAction::of(press) {
                Some(action) if action.goes_back() => return Watching::Done,
                Some(action) => {
                    context.feedback(Feedback::Move);
                    self.obey(action, context);
                }
                None => self.idle_seconds = 0.0,
            }
        }

        self.paused |= !context.focused || self.is_at_end();
        if !self.paused {
            self.playback.advance(seconds * SPEEDS[self.speed].0);
        }
        let race = self.playback.race();
        self.lookout.follow(race, seconds as f32);
        if !self.paused {
            context.sound.hear(
                race,
                self.playback.events(),
                &self.lookout.listener(race, &context.presentation),
            );
        }
        self.cuts += u32::from(self.lookout.place() != before);
        Watching::Yes
    }

    /// The row under the cursor, for diagnostics.
    pub fn entry(&self) -> &'static str {
        self.row.label()
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn record(&self, circuit: &LoadedCircuit, context: &Context, list: &mut CommandList) {
        let (race, blend, mode) =
            (self.playback.race(), self.playback.blend(), context.presentation.mode);
        let view = RaceView {
            viewpoint: self.lookout.viewpoint(race, blend, mode),
            ..context.view(race, blend)
        };
        record_race(&context.meshes, &circuit.scene, &view, &context.presentation, list);
        list.staging.cuts = self.cuts;

        let readings = Readings::of(self.ship(), race, blend);
        let in_cockpit = view.is_in_cockpit(&context.meshes, mode);
        if in_cockpit {
            readings.paint_instruments(&context.art, &mut list.instruments);
        }
        let painter = &mut context.painter(&mut list.overlay);
        if self.shows_panel() {
            list.staging.overlay = Overlay::Menu;
            self.paint_panel(painter, &readings, context);
        } else if mode != Mode::Stereo && self.lookout.shot == Shot::Cockpit {
            readings.paint(painter);
        }
    }

    fn obey(&mut self, action: MenuAction, context: &Context) {
        match action {
            MenuAction::Up => self.row = self.next_row(-1),
            MenuAction::Down => self.row = self.next_row(1),
            MenuAction::Left => self.change(-1),
            MenuAction::Right => self.change(1),
            _ => match self.pointed_moment(context).filter(|_| action == MenuAction::Click) {
                Some(seconds) => self.seek(seconds),
                None => self.pause_or_play(),
            },
        }
        self.idle_seconds = 0.0;
    }

    fn pause_or_play(&mut self) {
        self.paused = !self.paused;
        if self.is_at_end() {
            self.seek(0.0);
            self.paused = false;
        }
    }

    fn next_row(&self, step: isize) -> Row {
        cycle(&self.rows(), self.row, step)
    }

    fn change(&mut self, step: isize) {
        match self.row {
            Row::View => self.lookout.shot = cycle(&Shot::ALL, self.lookout.shot, step),
            Row::Ship => {
                let count = self.playback.race().ships().len() as isize;
                self.lookout.pilot =
                    (self.lookout.pilot as isize + step).rem_euclid(count) as usize;
            }
            Row::Turn => self.lookout.turn_table(step as f32),
            Row::Speed => self.speed = self.speed.saturating_add_signed(step).min(SPEEDS.len() - 1),
            Row::Time => {
                let stride = if self.paused && !self.is_at_end() {
                    PAUSED_SEEK_SECONDS
                } else {
                    SEEK_SECONDS
                };
                self.seek(self.playback.position() + stride * step as f64);
            }
        }
    }

    fn seek(&mut self, seconds: f64) {
        // Going back from the end is a wish to see that part again.
        self.paused &= !self.is_at_end();
        self.playback.seek(seconds);
        self.cuts += u32::from(self.lookout.rides_along());
    }

    fn is_at_end(&self) -> bool {
        self.playback.position() >= self.playback.duration()
    }

    fn shows_panel(&self) -> bool {
        self.is_at_end() || self.idle_seconds < PANEL_SECONDS
    }

    fn ship(&self) -> &Ship {
        self.playback.race().ship(self.lookout.pilot)
    }
}

/// The item `step` places on from `current`, going round.
fn cycle<T: Copy + PartialEq>(items: &[T], current: T, step: isize) -> T {
    let index = items.iter().position(|item| *item == current).unwrap_or(0);
    items[(index as isize + step).rem_euclid(items.len() as isize) as usize]
}
