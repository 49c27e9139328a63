//! The headset in use, real or simulated, and its mirror window.

use anyhow::Result;
use vr_commands::{Mode, Presentation};
use vr_render::Eyes;
use vr_settings::Mirror;
use vr_stage::{Headset, SwapchainId};
use wipeout_game::Device;

use super::{MirrorView, RealHeadset, SimulatedHeadset, VrPlay};
use crate::play::{Desktop, Workbench};

pub enum Connection {
    Simulated(Box<SimulatedHeadset>),
    Real(RealHeadset),
}

impl Connection {
    pub fn headset(&mut self) -> Option<&mut dyn Headset> {
        match self {
            Self::Simulated(headset) => Some(headset.as_mut()),
            Self::Real(headset) => headset.session().map(|session| session as &mut dyn Headset),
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
                ui_size: SwapchainId::UI_SIZE,
                ..Presentation::default()
            };
            bench.host.update(0.0, &nobody_watches, bench.host.values().force_render);
            bench.dumper.idle();
        }
        let Self::Real(headset) = self else {
            return Ok(outcome.transpose()?.unwrap_or(false));
        };
        if let Some(Err(cause)) = outcome {
            bench.host.game.remove_device(Device::Headset);
            bench.host.save();
            headset.lose(&cause);
        }
        if headset.tend(bench.host.values().refresh_rate)? {
            play.begin_session(bench);
        }
        Ok(had_frame)
    }
}
