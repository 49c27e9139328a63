//! Frames in a headset, real or simulated.

use std::ops::ControlFlow;

use anyhow::Result;
use vr_commands::Mode;
use vr_render::{Composition, EyeSetup, FlatLook, Gl, GpuTimes, Renderer};
use vr_stage::{Event as HeadsetEvent, Frame, Layers, Lost, Rig, SwapchainId};

use super::{Display, Drawing, Timing};
use crate::desktop::Desktop;
use crate::dump::{self, Seen};
use crate::headset::{
    BEAM, Connection, EyePlan, EyeRequest, EyeWork, LimitFile, MirrorWindow, MsaaGovernor, Pace,
    SeenFrame, Swapchains, TrackedStage, fade_colour,
};
use crate::inbox::Inbox;
use crate::perf::FallBacks;
use crate::work::{FrameWork, timed};
use crate::{Event, Options, Requests};

/// Shows frames in a real or a simulated headset, and mirrors them in the window.
pub struct HeadsetDisplay<'a> {
    connection: &'a mut Connection,
    renderer: &'a mut Renderer,
    /// A benchmark has no window to show.
    mirror: Option<MirrorWindow<'a>>,
    restrictions: Restrictions,
    msaa: MsaaGovernor,
    session: SessionState,
}

/// What holds for a whole launch, whatever the options.
#[derive(Clone, Copy, Default)]
pub struct Restrictions {
    pub after_crash: bool,
    /// Nothing may depend on how fast the machine is.
    pub must_repeat: bool,
    /// The application's step, in place of the change in display time.
    pub fixed_step: Option<f64>,
}

/// What starts afresh when a session replaces a lost one.
struct SessionState {
    stage: TrackedStage,
    pace: Pace,
    eyes: Option<EyePlan>,
    /// Whether the renderer's mask is on, once it is known to be current.
    is_masked: Option<bool>,
    swapchains: Swapchains,
}

/// A frame that is ready to be drawn.
pub struct Planned {
    frame: Frame,
    eyes: EyePlan,
    /// A mono frame has none.
    rig: Option<Rig>,
}

/// A frame that is ready to be shown.
pub struct Drawn {
    planned: Planned,
    layers: Layers,
    is_mirrored: bool,
}

impl SessionState {
    fn new(options: &Options, restrictions: Restrictions) -> Self {
        Self {
            stage: TrackedStage::new(options, restrictions.fixed_step),
            pace: Pace::default(),
            eyes: None,
            is_masked: None,
            swapchains: Swapchains::default(),
        }
    }

    fn composition<'a>(&'a self, frame: &'a Drawn) -> Composition<'a> {
        Composition {
            layers: &frame.layers,
            eyes: self.stage.eyes(),
            eye_size: frame.planned.eyes.setup.images.size,
            fade: fade_colour(self.stage.fade_alpha()),
            beam: BEAM,
        }
    }
}

impl<'a> HeadsetDisplay<'a> {
    pub fn new(
        connection: &'a mut Connection,
        renderer: &'a mut Renderer,
        desktop: Option<&'a mut Desktop>,
        options: &Options,
        restrictions: Restrictions,
        msaa_limit: LimitFile,
    ) -> Self {
        let is_paced = restrictions.fixed_step.is_none();
        Self {
            connection,
            renderer,
            mirror: desktop.map(|desktop| MirrorWindow::new(desktop, is_paced)),
            restrictions,
            msaa: MsaaGovernor::new(msaa_limit),
            session: SessionState::new(options, restrictions),
        }
    }

    /// How the eyes are drawn, once that has been settled.
    pub fn setup(&self) -> Option<EyeSetup> {
        self.session.eyes.map(|eyes| eyes.setup)
    }

    pub fn gl(&self) -> &Gl {
        self.renderer.gl()
    }

    fn take_events(&mut self, inbox: &mut Inbox) {
        for event in self.connection.events.drain(..) {
            match event {
                HeadsetEvent::Pad(control, value) => inbox.events.push(Event::Pad(control, value)),
                HeadsetEvent::Controllers(kind) => inbox.events.push(Event::Controllers(kind)),
                HeadsetEvent::Recentre => self.session.stage.recentre(),
                HeadsetEvent::PutOn => self.session.stage.recentre_once_steady(),
                HeadsetEvent::HiddenAreaChanged => self.session.is_masked = None,
                HeadsetEvent::Exit => inbox.quit(),
            }
        }
    }

    /// Makes the headset's images and the renderer follow the options.
    fn settle_eyes(&mut self, options: &Options, work: &mut FrameWork) -> Result<EyePlan, Lost> {
        let headset = self.connection.link.headset()?;
        let is_safe = options.eyes.safe_mode || self.restrictions.after_crash;
        let request = if is_safe {
            EyeRequest::safe(&options.eyes, headset.eye_sizes())
        } else {
            let can_choose =
                !self.restrictions.must_repeat && self.renderer.gl().capabilities().real_time;
            EyeRequest::new(&options.eyes, headset.eye_sizes(), can_choose)
        };
        let eyes = match self.session.eyes.take() {
            Some(eyes) if eyes.request == request => eyes,
            last => {
                work.planner.start_afresh();
                request.settle(last, headset, self.renderer)?
            }
        };
        self.session.eyes = Some(eyes);
        let is_masked = options.eyes.visibility_mask && !is_safe;
        if self.session.is_masked != Some(is_masked) {
            self.session.is_masked = Some(is_masked);
            let [left, right] =
                [0, 1].map(|eye| if is_masked { headset.hidden_area(eye) } else { Vec::new() });
            self.renderer.set_hidden_area([&left, &right]);
        }
        Ok(eyes)
    }
}

impl Display for HeadsetDisplay<'_> {
    type Begun = Frame;
    type Planned = Planned;
    type Drawn = Drawn;

    fn poll(&mut self, inbox: &mut Inbox) -> ControlFlow<()> {
        if let Some(mirror) = &mut self.mirror {
            mirror.desktop.poll(inbox);
        }
        ControlFlow::Continue(())
    }

    fn begin(
        &mut self,
        options: &Options,
        work: &mut FrameWork,
        inbox: &mut Inbox,
    ) -> Result<Option<(Frame, Timing)>, Lost> {
        if let Some(mirror) = &mut self.mirror {
            mirror.follow(options, &mut self.connection.link);
        }
        let Ok(headset) = self.connection.link.headset() else { return Ok(None) };
        headset.prefer(options.preferences());
        if self.session.eyes.is_none() {
            self.settle_eyes(options, work)?;
        }
        let frame = self.connection.link.headset()?.begin_frame(&mut self.connection.events);
        self.take_events(inbox);
        let Some(frame) = frame? else {
            self.session.stage.interrupt();
            return Ok(None);
        };
        let is_watched = frame.attended && !options.diagnostics.force_render;
        let news =
            self.session.pace.frame(frame.display_time_ns, frame.display_period_ns, is_watched);
        if let Some(news) = news.filter(|_| self.connection.link.is_real()) {
            log::info!("[vr] {news}");
        }
        Ok(Some((frame, self.session.stage.track(&frame, options, &mut inbox.events))))
    }

    fn serve(&mut self, _: &Frame, requests: &Requests) {
        self.session.stage.serve(requests);
        if let Some(pulse) = requests.pulse
            && let Ok(headset) = self.connection.link.headset()
        {
            headset.pulse(pulse);
        }
    }

    fn plan(
        &mut self,
        frame: Frame,
        options: &Options,
        work: &mut FrameWork,
    ) -> Result<Option<Planned>, Lost> {
        self.session.stage.settle(&work.list);
        if !frame.should_render && !options.diagnostics.force_render {
            self.connection.link.headset()?.end_frame(&Layers::default())?;
            return Ok(None);
        }
        let mut eyes = self.settle_eyes(options, work)?;
        let is_governed =
            eyes.request.has_automatic_samples && work.list.staging.mode == Mode::Stereo;
        let hertz = self.session.pace.rate.unthrottled();
        self.msaa.begin_frame(hertz, is_governed.then_some(eyes.request.size.x));
        let rig = self.session.stage.plan(work, eyes.setup.method, self.msaa.is_measuring());
        if is_governed {
            let is_black = self.session.stage.fade_alpha() == 1.0;
            eyes.limit_samples(self.msaa.samples(is_black), self.renderer)?;
            self.session.eyes = Some(eyes);
        }
        Ok(Some(Planned { frame, eyes, rig }))
    }

    fn draw(
        &mut self,
        planned: Planned,
        drawing: Drawing,
        work: &mut FrameWork,
        fall_backs: &mut FallBacks,
    ) -> Result<Drawn, Lost> {
        let headset = self.connection.link.headset()?;
        let SessionState { stage, swapchains, .. } = &mut self.session;
        let images = planned.eyes.setup.images;
        let mirrored_size = self.mirror.as_mut().and_then(|mirror| mirror.claim(images.size));
        let keep = if drawing.is_dumped { Some(images.size) } else { mirrored_size };
        let is_timed = drawing.is_timed || self.msaa.is_measuring();
        let mut submit = work.times.submit;
        let content = timed(&mut submit, || {
            self.renderer.begin(&work.planner, &work.list, FlatLook::Smooth, is_timed);
            let eyes = EyeWork { layout: images.layout, keep };
            swapchains.draw(headset, self.renderer, work, eyes, stage.fade_alpha())
        })?;
        work.times.submit = submit;
        let layers = stage.layers(content);
        headset.end_frame(&layers)?;

        fall_backs.stereo_mode += u32::from(planned.eyes.fell_back && planned.rig.is_some());
        fall_backs.image_timeout += u32::from(swapchains.timed_out);
        fall_backs.forced_mono += u32::from(drawing.is_forced_mono);
        Ok(Drawn { planned, layers, is_mirrored: mirrored_size.is_some() })
    }

    fn take_gpu_times(&mut self, mut take: impl FnMut(GpuTimes)) {
        for times in self.renderer.finished_gpu_times() {
            self.msaa.add_gpu_time(times.total());
            take(times);
        }
    }

    fn read_back(&self, drawn: &Drawn, work: &FrameWork, settings: &str) -> Seen {
        let Planned { frame, eyes, rig } = &drawn.planned;
        let renderer = &*self.renderer;
        let mut pictures = match rig {
            Some(_) => vec![
                (dump::EYES[0], renderer.read_eye(0)),
                (dump::EYES[1], renderer.read_eye(1)),
                (dump::HUD, renderer.read_hud()),
            ],
            None => vec![(dump::PANEL, renderer.read_screen(SwapchainId::UI_SIZE, None))],
        };
        pictures.push((dump::VIEW, renderer.read_view(&self.session.composition(drawn))));
        let seen = SeenFrame {
            frame,
            stage: &self.session.stage,
            rig: rig.as_ref(),
            layers: &drawn.layers,
            list: &work.list,
            setup: eyes.setup,
            settings,
        };
        let view = format!("{seen}gl_objects {}\n", renderer.gl().counts().live_objects);
        Seen { pictures, view }
    }

    fn end(&mut self, drawn: Drawn) {
        let stage = &self.session.stage;
        let is_watched = drawn.planned.frame.attended && stage.fade_alpha() == 0.0;
        self.msaa.end_frame(stage.step(), is_watched);
        if let Some(mirror) = self.mirror.as_ref().filter(|_| drawn.is_mirrored) {
            mirror.show(
                self.renderer,
                &self.session.composition(&drawn),
                drawn.planned.rig.is_some(),
            );
        }
    }

    fn keep_up(&mut self, loss: Option<Lost>, options: &Options) -> Result<()> {
        if self.connection.link.keep_up(loss, options.refresh_rate)? {
            self.session = SessionState::new(options, self.restrictions);
        }
        Ok(())
    }

    fn renderer(&mut self) -> Option<&mut Renderer> {
        Some(self.renderer)
    }

    fn mode_name(&self) -> &'static str {
        self.setup().map_or("none", |setup| setup.method.name())
    }
}
