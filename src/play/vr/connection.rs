//! The headset in use, and getting it back when its runtime is lost.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use vr_commands::{Mode, Presentation};
use vr_replay::Eyes;
use vr_settings::Mirror;
use vr_stage::{Headset, Sheet};
use vr_xr::{Runtime, Session};
use wipeout_game::Device;

use super::{MirrorView, SimulatedHeadset, VrPlay};
use crate::play::{Desktop, Workbench};

const RETRY_EVERY: Duration = Duration::from_secs(1);
const IDLE_STEP: Duration = Duration::from_millis(50);
/// A title that has lost its runtime has no way to be closed from inside the headset.
const PATIENCE: Duration = Duration::from_secs(300);

pub enum Connection {
    Simulated(Box<SimulatedHeadset>),
    Real { session: Option<Box<Session>>, last_frame: Instant, last_try: Instant },
}

impl Connection {
    pub fn real(session: Session) -> Self {
        Self::Real {
            session: Some(Box::new(session)),
            last_frame: Instant::now(),
            last_try: Instant::now(),
        }
    }

    pub fn headset(&mut self) -> Option<&mut dyn Headset> {
        match self {
            Self::Simulated(headset) => Some(headset.as_mut()),
            Self::Real { session, .. } => {
                session.as_mut().map(|session| session.as_mut() as &mut dyn Headset)
            }
        }
    }

    /// Runs one turn of the loop, and says whether it was a frame.
    pub fn frame(
        &mut self,
        play: &mut VrPlay,
        bench: &mut Workbench,
        desktop: &mut Desktop,
    ) -> Result<bool> {
        let shown = match (&mut *self, bench.host.values().mirror) {
            (Self::Simulated(headset), _) => {
                if headset.is_paced() {
                    desktop.capture_mouse();
                    headset.look(&mut desktop.mouse_travel);
                }
                Some(MirrorView::Preview)
            }
            (_, Mirror::Left) => Some(MirrorView::Mirror(Eyes::One(0))),
            (_, Mirror::Right) => Some(MirrorView::Mirror(Eyes::One(1))),
            (_, Mirror::Both) => Some(MirrorView::Mirror(Eyes::Both)),
            (_, Mirror::Off) => None,
        };
        desktop.window.show(shown.is_some());
        desktop.window.set_full_screen(shown.is_some() && bench.host.game.video().full_screen);
        let mirror =
            shown.filter(|_| desktop.window.can_be_seen()).map(|view| (view, &desktop.window));
        let outcome = self.headset().map(|headset| play.frame(headset, bench, mirror));
        if let Some(pulse) = play.pulse.take() {
            desktop.pads.rumble(pulse, &bench.host.game);
        }
        let had_frame = matches!(outcome, Some(Ok(true)));
        if !had_frame {
            let nobody_watches = Presentation {
                mode: Mode::Mono,
                ui_size: Sheet::UI_SIZE,
                ..Presentation::default()
            };
            bench.host.update(0.0, &nobody_watches, bench.host.values().force_render);
            bench.dumper.idle();
        }
        let Self::Real { session, last_frame, last_try } = self else {
            return Ok(outcome.transpose()?.unwrap_or(false));
        };
        match outcome {
            Some(Ok(_)) => *last_frame = Instant::now(),
            Some(Err(cause)) => {
                log::warn!("[vr] {cause}; the game is saved and paused until the runtime is back");
                bench.host.game.remove_device(Device::Headset);
                bench.host.save();
                (*session, *last_try) = (None, Instant::now());
            }
            None if last_frame.elapsed() > PATIENCE => {
                bail!("the OpenXR runtime has been gone for five minutes; start it, then the game");
            }
            None if last_try.elapsed() < RETRY_EVERY => std::thread::sleep(IDLE_STEP),
            None => {
                *session = Runtime::connect()
                    .and_then(Session::new)
                    .inspect_err(|cause| log::debug!("[vr] {cause}"))
                    .ok()
                    .map(Box::new);
                *last_try = Instant::now();
                if session.is_some() {
                    log::info!("[vr] the runtime is back");
                    play.begin_session(bench);
                }
            }
        }
        Ok(had_frame)
    }
}
