//! Playing in a headset, real or simulated.

mod connection;
mod director;
mod eye_plan;
mod msaa;
mod msaa_limit;
mod probe;
mod real;
mod sheets;
mod simulated;
mod state;

use std::time::{Duration, Instant};

use glam::UVec2;
use vr_render::{Composition, EyeSetup, Eyes, FlatLook};
use vr_settings::{DominantHand, Settings};
use vr_stage::{Event, Frame, Headset, Layers, Lost, Preferences, Pulse, Rig, SwapchainId};

pub use self::connection::Connection;
pub use self::director::Director;
use self::eye_plan::{EyePlan, EyeWish};
use self::msaa::MsaaGovernor;
pub use self::msaa_limit::LimitFile;
pub use self::probe::probe;
pub use self::real::RealHeadset;
use self::sheets::{BEAM, EyeWork, Sheets, fade_colour};
pub use self::simulated::SimulatedHeadset;
use self::state::SeenFrame;
use super::recording::timed;
use super::{Window, Workbench, dump};
use crate::pads;

/// The width of the Steam Frame's panels, which is more than its runtime recommends.
pub const FRAME_EYE_SIZE: u32 = 2160;
/// A monitor shows no more, and the slack keeps a 120 Hz headset at every second frame.
const MIRROR_PERIOD: Duration = Duration::from_millis(14);
/// A run of fixed steps is there to be measured or dumped, so it only shows how far it has come.
const UNPACED_MIRROR_PERIOD: Duration = Duration::from_millis(500);

pub struct VrPlay {
    /// The last frame's, for a gamepad to feel too.
    pub pulse: Option<Pulse>,
    /// Times the GPU whatever the settings say, and leaves the times for the caller.
    pub always_timed: bool,
    limits: Limits,
    director: Director,
    events: Vec<Event>,
    eyes: Option<EyePlan>,
    /// Whether the renderer's mask is on, once it is known to be current.
    masked: Option<bool>,
    msaa: MsaaGovernor,
    sheets: Sheets,
    last_mirrored: Option<Instant>,
}

/// What holds for a whole launch, whatever the settings.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub after_crash: bool,
    /// Nothing may depend on how fast the machine is.
    pub must_repeat: bool,
    /// The game's step, in place of the change in display time.
    pub fixed_step: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MirrorView {
    /// Both eyes of every frame, with the panel where it hangs.
    Preview,
    /// The panel fills the window.
    Mirror(Eyes),
}

/// A frame that has been painted.
struct Painted {
    rig: Option<Rig>,
    layers: Layers,
    setup: EyeSetup,
}

impl VrPlay {
    /// `events` came before the game was there to take them.
    pub fn new(
        settings: &Settings,
        limits: Limits,
        msaa_limit: LimitFile,
        mut events: Vec<Event>,
    ) -> Self {
        events.reserve(64);
        Self {
            pulse: None,
            always_timed: false,
            limits,
            director: Director::new(settings, limits.fixed_step),
            events,
            eyes: None,
            masked: None,
            msaa: MsaaGovernor::new(msaa_limit),
            sheets: Sheets::default(),
            last_mirrored: None,
        }
    }

    /// For when a new session has replaced a lost one.
    fn begin_session(&mut self, bench: &mut Workbench) {
        (self.eyes, self.masked, self.sheets) = (None, None, Sheets::default());
        self.director = Director::new(bench.host.values(), self.limits.fixed_step);
    }

    pub fn setup(&self) -> Option<EyeSetup> {
        self.eyes.map(|eyes| eyes.setup)
    }

    /// Says whether the runtime gave a frame.
    pub fn frame(
        &mut self,
        headset: &mut dyn Headset,
        bench: &mut Workbench,
        mirror: Option<(MirrorView, &Window)>,
    ) -> Result<bool, Lost> {
        headset.prefer(preferences(bench.host.values()));
        if self.eyes.is_none() {
            self.settle_eyes(headset, bench)?;
        }
        let frame = headset.begin_frame(&mut self.events);
        self.serve_events(bench);
        let Some(frame) = frame? else {
            self.director.interrupt();
            return Ok(false);
        };
        self.pulse = self.director.advance(&frame, &mut bench.host, &mut bench.recording);
        if let Some(pulse) = self.pulse {
            headset.pulse(pulse);
        }
        timed(&mut bench.recording.times.submit, || bench.host.upload_slice(&bench.renderer));
        if frame.should_render || bench.host.values().force_render {
            self.draw(&frame, headset, bench, mirror)?;
        } else {
            headset.end_frame(&Layers::default())?;
            bench.dumper.idle();
        }
        let (period, mode) = (
            frame.display_period_ns as f64 / 1e9,
            self.setup().map_or("none", |setup| setup.method.name()),
        );
        bench.perf.add_frame(
            self.director.step,
            Some(period),
            &bench.recording.times,
            mode,
            bench.host.values(),
        );
        Ok(true)
    }

    fn serve_events(&mut self, bench: &mut Workbench) {
        for event in self.events.drain(..) {
            match event {
                Event::Recentre => self.director.stage.recentre(),
                Event::PutOn => self.director.stage.recentre_once_steady(),
                Event::HiddenAreaChanged => self.masked = None,
                Event::Exit => bench.host.quit(),
                Event::Pad(..) | Event::Controllers(_) => {
                    pads::headset_event(&event, &mut bench.host.game)
                }
            }
        }
    }

    fn draw(
        &mut self,
        frame: &Frame,
        headset: &mut dyn Headset,
        bench: &mut Workbench,
        mirror: Option<(MirrorView, &Window)>,
    ) -> Result<(), Lost> {
        let settings = *bench.host.values();
        let is_stereo = bench.host.game.is_stereo(&settings);
        let mut eyes = self.settle_eyes(headset, bench)?;
        let is_governed = eyes.wish.has_automatic_samples && is_stereo;
        self.msaa.begin_frame(frame.display_period_ns, is_governed.then_some(eyes.wish.size.x));
        let is_measuring = self.msaa.is_measuring();
        let Workbench { host, recording, renderer, dumper, perf } = bench;
        let rig = self.director.shoot(host, recording, eyes.setup.method, is_measuring);
        if is_governed {
            let is_black = self.director.stage.fade_alpha() == 1.0;
            eyes.limit_samples(self.msaa.samples(is_black), renderer)?;
            self.eyes = Some(eyes);
        }

        let is_dumped = dumper.next_frame(&settings);
        let period =
            if self.limits.fixed_step.is_some() { UNPACED_MIRROR_PERIOD } else { MIRROR_PERIOD };
        let mirror =
            mirror.filter(|_| self.last_mirrored.is_none_or(|last| last.elapsed() >= period));
        let size = eyes.setup.images.size;
        let keep = if is_dumped {
            Some(size)
        } else {
            mirror.map(|(_, window)| mirrored_size(size, window.pixels()))
        };
        let (started, draws_before) = (Instant::now(), renderer.gl().counts().draw_calls);
        recording.upload(renderer);
        let is_timed = settings.timing_gpu || is_measuring || self.always_timed;
        renderer.begin(&recording.planner, &recording.list, FlatLook::Smooth, is_timed);
        let work = EyeWork { layout: eyes.setup.images.layout, keep };
        let content = self.sheets.paint(
            headset,
            renderer,
            recording,
            work,
            self.director.stage.fade_alpha(),
        )?;
        recording.times.submit += started.elapsed();
        let draw_calls = renderer.gl().counts().draw_calls - draws_before;
        let painted =
            Painted { rig, layers: self.director.stage.layers(content), setup: eyes.setup };
        headset.end_frame(&painted.layers)?;

        host.game.set_frame_cost(recording.cost(draw_calls));
        perf.fall_backs.stereo_mode += u32::from(eyes.fell_back && is_stereo);
        perf.fall_backs.image_timeout += u32::from(self.sheets.timed_out);
        perf.fall_backs.forced_mono +=
            u32::from(settings.force_mono && host.game.live_race().is_some());
        if !self.always_timed {
            for times in renderer.finished_gpu_times() {
                perf.add_gpu(times);
                self.msaa.add_gpu_time(times.total());
            }
        }
        let is_watched = frame.attended && self.director.stage.fade_alpha() == 0.0;
        self.msaa.end_frame(self.director.step, is_watched);
        if is_dumped {
            self.dump(frame, &painted, draw_calls, bench);
        }
        if let Some((view, window)) = mirror {
            self.last_mirrored = Some(started);
            match (view, &painted.rig) {
                (MirrorView::Mirror(_), None) => bench.renderer.mirror_screen(window.pixels()),
                (MirrorView::Mirror(shown), _) => {
                    bench.renderer.mirror(&self.composition(&painted), shown, window.pixels())
                }
                (MirrorView::Preview, _) => {
                    bench.renderer.mirror(&self.composition(&painted), Eyes::Both, window.pixels())
                }
            }
            window.present();
        }
        Ok(())
    }

    /// Follows the settings, which can change at any frame.
    fn settle_eyes(
        &mut self,
        headset: &mut dyn Headset,
        bench: &mut Workbench,
    ) -> Result<EyePlan, Lost> {
        let settings = bench.host.values();
        let is_safe = settings.safe_mode || self.limits.after_crash;
        let can_choose = !self.limits.must_repeat && bench.renderer.gl().capabilities().real_time;
        let wish = if is_safe {
            EyeWish::safe(settings, headset.eye_sizes())
        } else {
            EyeWish::new(settings, headset.eye_sizes(), can_choose)
        };
        let eyes = match self.eyes.take() {
            Some(eyes) if eyes.wish == wish => eyes,
            last => {
                bench.recording.planner.start_afresh();
                wish.settle(last, headset, &mut bench.renderer)?
            }
        };
        self.eyes = Some(eyes);
        let masked = settings.visibility_mask && !is_safe;
        if self.masked.replace(masked) != Some(masked) {
            let [left, right] =
                [0, 1].map(|eye| if masked { headset.hidden_area(eye) } else { Vec::new() });
            bench.renderer.set_hidden_area([&left, &right]);
        }
        Ok(eyes)
    }

    fn composition<'a>(&'a self, painted: &'a Painted) -> Composition<'a> {
        let stage = &self.director.stage;
        let fade = fade_colour(stage.fade_alpha());
        Composition {
            layers: &painted.layers,
            eyes: stage.eyes(),
            eye_size: painted.setup.images.size,
            fade,
            beam: BEAM,
        }
    }

    fn dump(&self, frame: &Frame, painted: &Painted, draw_calls: u64, bench: &mut Workbench) {
        let Workbench { host, recording, renderer, dumper, .. } = bench;
        let mut pictures = match painted.rig {
            Some(_) => vec![
                (dump::EYES[0], renderer.read_eye(0)),
                (dump::EYES[1], renderer.read_eye(1)),
                (dump::HUD, renderer.read_hud()),
            ],
            None => vec![(dump::PANEL, renderer.read_screen(SwapchainId::UI_SIZE, None))],
        };
        pictures.push((dump::VIEW, renderer.read_view(&self.composition(painted))));
        let (stage, rig, layers) = (&self.director.stage, painted.rig.as_ref(), &painted.layers);
        let seen = SeenFrame {
            frame,
            stage,
            rig,
            layers,
            list: &recording.list,
            setup: painted.setup,
            settings: host.values(),
        };
        let view = format!("{seen}gl_objects {}\n", renderer.gl().counts().live_objects);
        dumper.take(pictures, &view, recording, draw_calls, &host.game);
    }
}

fn preferences(settings: &Settings) -> Preferences {
    Preferences {
        refresh_rate: settings.refresh_rate as f32,
        left_handed: settings.dominant_hand == DominantHand::Left,
        force_render: settings.force_render,
    }
}

/// An eye no wider than the window needs.
fn mirrored_size(eye: UVec2, window: UVec2) -> UVec2 {
    (eye * window.x.min(eye.x) / eye.x).max(UVec2::ONE)
}
