//! The replay viewer: any ship, from inside, behind, the trackside or above a model, at any moment.

mod shot;

use arrayvec::ArrayVec;
use vr_commands::{CommandList, Mode};
use wipeout_draw::{RaceView, Viewpoint, record_race};
use wipeout_race::{Playback, RecordingError, SHIPS, Ship};
use wipeout_sound::Listener;

use self::shot::{Shot, Turntable};
use crate::context::Context;
use crate::hud::Readings;
use crate::menu::{Decision, Dial, Menu, Page, Place, ReplayPanel};
use crate::notices::Notices;
use crate::scenes::{LoadedCircuit, race_view};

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

/// The replay viewer.
pub struct Watch {
    playback: Playback,
    shot: Shot,
    table: Turntable,
    speed: usize,
    paused: bool,
    in_headset: bool,
    menu: Menu,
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
        notices: &mut Notices,
    ) -> Option<Box<Self>> {
        let playback = playback.map_err(|cause| notices.add(format!("The replay {cause}"))).ok()?;
        let mut watch = Box::new(Self {
            playback,
            shot: Shot::Chase,
            table: Turntable::default(),
            speed: NORMAL_SPEED,
            paused: false,
            in_headset: false,
            menu: Menu::new(Page::Replay(ReplayPanel::default()), Place::Race),
            idle_seconds: 0.0,
            cuts: FIRST_CUT,
        });
        watch.menu.refresh(watch.page());
        Some(watch)
    }

    pub fn update(&mut self, seconds: f64, context: &mut Context) -> Watching {
        // A camera that swings round bends by itself is hard to bear in a headset.
        if context.devices.in_headset() && !self.in_headset {
            self.shot = Shot::Tabletop;
        }
        self.in_headset = context.devices.in_headset();
        let before = self.place();
        let was_panel_shown = self.shows_panel();
        self.idle_seconds += seconds;
        if context.devices.buttons.has_presses() {
            self.idle_seconds = 0.0;
        }
        match self.menu.update(seconds as f32, context) {
            Some(Decision::Leave) => return Watching::Done,
            // A timeline that was not shown cannot have been meant.
            Some(Decision::Seek(_)) if !was_panel_shown => self.pause_or_play(),
            Some(decision) => self.obey(decision),
            None => {}
        }

        let camera = &self.playback.viewer().camera;
        let mode = self.shot.camera_mode(context.devices.presentation.mode == Mode::Stereo);
        if camera.mode() != mode {
            self.playback.show(mode, camera.ship());
        }
        self.table.advance(seconds as f32);
        self.paused |= !context.devices.focused || self.is_at_end();
        if !self.paused {
            self.playback.advance(seconds * SPEEDS[self.speed].0);
            let race = self.playback.race();
            let viewer = self.playback.viewer();
            let listener =
                Listener::at(&viewer.camera, race, context.devices.presentation.head.rotation);
            context.outbox.sound.hear(race, viewer.droids(), self.playback.events(), &listener);
        }
        self.cuts += u32::from(self.place() != before);
        self.menu.refresh(self.page());
        Watching::Yes
    }

    /// The row under the cursor, for diagnostics.
    pub fn entry(&self, context: &Context) -> crate::ui::ShortText {
        self.menu.entry(context)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn record(&self, circuit: &LoadedCircuit, context: &Context, list: &mut CommandList) {
        let race = self.playback.race();
        let blend = self.playback.blend();
        let mode = context.devices.presentation.mode;
        let viewpoint = match self.shot {
            Shot::Tabletop => Viewpoint::Tabletop { turn: self.table.angle },
            _ => Viewpoint::Camera,
        };
        let view = RaceView {
            viewpoint,
            ..race_view(race, self.playback.viewer(), blend, &context.profile.settings.values)
        };
        record_race(
            &context.assets.meshes,
            &circuit.scene,
            &view,
            &context.devices.presentation,
            list,
        );
        list.staging.cuts = self.cuts;

        let readings = self.readings();
        let in_cockpit = view.is_in_cockpit(&context.assets.meshes, mode);
        if in_cockpit {
            readings.paint_instruments(&context.assets.art, &mut list.instruments);
        }
        if self.shows_panel() {
            self.menu.record(context, list);
        } else if mode != Mode::Stereo && self.shot == Shot::Cockpit {
            readings.paint(&mut context.painter(&mut list.overlay));
        }
    }

    fn page(&self) -> Page {
        let Readings { lap, place, .. } = self.readings();
        Page::Replay(ReplayPanel {
            view: self.shot.name(),
            has_table: self.shot == Shot::Tabletop,
            pilot: self.ship().pilot,
            speed: SPEEDS[self.speed].1,
            paused: self.paused,
            position: self.playback.position(),
            duration: self.playback.duration(),
            lap,
            place,
        })
    }

    fn readings(&self) -> Readings {
        Readings::of(self.ship(), self.playback.race(), self.playback.blend())
    }

    fn obey(&mut self, decision: Decision) {
        match decision {
            Decision::Adjust(dial, step) => self.change(dial, step),
            Decision::Seek(seconds) => self.seek(seconds),
            _ => self.pause_or_play(),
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

    fn change(&mut self, dial: Dial, step: isize) {
        match dial {
            Dial::View => self.shot = cycle(&Shot::ALL, self.shot, step),
            Dial::Ship => {
                let ships: ArrayVec<_, SHIPS> =
                    self.playback.race().ships().iter().map(|ship| ship.id).collect();
                let next = cycle(&ships, self.ship().id, step);
                self.playback.show(self.playback.viewer().camera.mode(), next);
            }
            Dial::Turn => self.table.turn(step as f32),
            Dial::Speed => {
                self.speed = self.speed.saturating_add_signed(step).min(SPEEDS.len() - 1)
            }
            Dial::Time => {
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
    }

    /// Changes exactly when the player is moved to another place. The tabletop stays where it is.
    fn place(&self) -> Option<u32> {
        (self.shot != Shot::Tabletop).then(|| self.playback.viewer().camera.cuts())
    }

    fn is_at_end(&self) -> bool {
        self.playback.position() >= self.playback.duration()
    }

    fn shows_panel(&self) -> bool {
        self.is_at_end() || self.idle_seconds < PANEL_SECONDS
    }

    fn ship(&self) -> &Ship {
        self.playback.race().ship(self.playback.viewer().camera.ship())
    }
}

/// The item `step` places on from `current`, going round.
fn cycle<T: Copy + PartialEq>(items: &[T], current: T, step: isize) -> T {
    let index = items.iter().position(|item| *item == current).unwrap_or(0);
    items[(index as isize + step).rem_euclid(items.len() as isize) as usize]
}
