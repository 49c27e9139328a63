//! The window beside a headset. It never paces the frames.

use std::time::{Duration, Instant};

use glam::UVec2;
use vr_render::{Composition, Eyes, Renderer};

use super::Link;
use crate::desktop::Desktop;
use crate::{Mirror, Options};

/// A monitor shows no more, and the slack keeps a 120 Hz headset at every second frame.
const PERIOD: Duration = Duration::from_millis(14);
/// A run of fixed steps is there to be measured or dumped, so it only shows how far it has come.
const UNPACED_PERIOD: Duration = Duration::from_millis(500);

/// The window, while it shows what the headset does.
pub struct MirrorWindow<'a> {
    pub desktop: &'a mut Desktop,
    /// None while nobody can see the window.
    view: Option<View>,
    period: Duration,
    last_claimed: Option<Instant>,
}

#[derive(Clone, Copy)]
enum View {
    /// Both eyes of every frame, with the panel where it hangs.
    Preview,
    /// The panel fills the window.
    Mirror(Eyes),
}

impl<'a> MirrorWindow<'a> {
    pub fn new(desktop: &'a mut Desktop, is_paced: bool) -> Self {
        desktop.window.hand_over_to_headset();
        desktop.show_mouse(true);
        let period = if is_paced { PERIOD } else { UNPACED_PERIOD };
        Self { desktop, view: None, period, last_claimed: None }
    }

    /// Shows or hides the window, and lets the mouse turn a simulated head.
    pub fn follow(&mut self, options: &Options, link: &mut Link) {
        let view = match (link, options.mirror) {
            (Link::Simulated(headset), _) => {
                if headset.is_paced() {
                    self.desktop.capture_mouse();
                    headset.look(&mut self.desktop.mouse_travel);
                }
                Some(View::Preview)
            }
            (Link::Real(_), Mirror::Left) => Some(View::Mirror(Eyes::One(0))),
            (Link::Real(_), Mirror::Right) => Some(View::Mirror(Eyes::One(1))),
            (Link::Real(_), Mirror::Both) => Some(View::Mirror(Eyes::Both)),
            (Link::Real(_), Mirror::Off) => None,
        };
        let window = &mut self.desktop.window;
        window.show(view.is_some());
        window.set_full_screen(view.is_some() && options.window.full_screen);
        self.view = view.filter(|_| window.can_be_seen());
    }

    /// Takes this frame for the window if one is due, and gives the size of eye that is enough for it.
    pub fn claim(&mut self, eye: UVec2) -> Option<UVec2> {
        self.view?;
        if self.last_claimed.is_some_and(|last| last.elapsed() < self.period) {
            return None;
        }
        self.last_claimed = Some(Instant::now());
        let width = self.desktop.window.pixels().x.min(eye.x);
        Some((eye * width / eye.x).max(UVec2::ONE))
    }

    /// Shows the frame that was claimed.
    pub fn show(&self, renderer: &Renderer, composition: &Composition, is_stereo: bool) {
        let Some(view) = self.view else { return };
        let window = &self.desktop.window;
        match view {
            View::Preview => renderer.mirror(composition, Eyes::Both, window.pixels()),
            View::Mirror(eyes) if is_stereo => renderer.mirror(composition, eyes, window.pixels()),
            View::Mirror(_) => renderer.mirror_screen(window.pixels()),
        }
        window.present();
    }
}
