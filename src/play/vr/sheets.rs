//! Paints the images that a frame's layers show.

use glam::{UVec2, Vec4};
use vr_commands::{Mode, Overlay};
use vr_render::Renderer;
use vr_stage::{Content, EyeLayout, Headset, Lost, SwapchainId};

use crate::play::Recording;
use crate::play::recording::timed;

pub const BEAM: Vec4 = Vec4::new(1.0, 0.78, 0.1, 0.55);

/// Which sheets have a picture to show. A session starts with a new one.
#[derive(Default)]
pub struct Sheets {
    has_hud: bool,
    has_panel: bool,
    has_beam: bool,
    has_fade: bool,
    /// Whether an image came too late for the last frame.
    pub timed_out: bool,
}

/// How this frame's eyes are painted.
#[derive(Clone, Copy)]
pub struct EyeWork {
    pub layout: EyeLayout,
    /// The size of a copy for the mirror or a dump.
    pub keep: Option<UVec2>,
}

pub fn fade_colour(alpha: f32) -> Vec4 {
    Vec4::W * alpha
}

impl Sheets {
    /// The renderer must have begun the frame. A sheet whose image comes too late keeps its last picture, except the eyes.
    pub fn paint(
        &mut self,
        headset: &mut dyn Headset,
        renderer: &mut Renderer,
        recording: &mut Recording,
        eyes: EyeWork,
        fade_alpha: f32,
    ) -> Result<Content, Lost> {
        let Recording { list, planner, times, .. } = recording;
        let mut content =
            Content { menu: list.staging.overlay == Overlay::Menu, ..Content::default() };
        self.timed_out = false;
        let mut paint = |sheet, draw: &mut dyn FnMut(_)| {
            headset.paint(sheet, draw).inspect(|painted| self.timed_out |= !painted)
        };
        // These go first, or a driver could slip them in between the eyes and their resolve.
        if content.menu && !self.has_beam {
            self.has_beam =
                paint(SwapchainId::Beam, &mut |image| renderer.fill(image, None, BEAM))?;
        }
        if fade_alpha > 0.0 {
            let colour = fade_colour(fade_alpha);
            self.has_fade |=
                paint(SwapchainId::Fade, &mut |image| renderer.fill(image, None, colour))?;
        }
        if list.staging.mode == Mode::Stereo {
            let mut paint_eyes = |sheet| {
                paint(sheet, &mut |image| {
                    let [left, right] = renderer.draw_eyes(planner, sheet, image, eyes.keep);
                    times.eyes = [times.eyes[0] + left, times.eyes[1] + right];
                })
            };
            if paint_eyes(SwapchainId::Eyes)?
                && (eyes.layout != EyeLayout::Separate || paint_eyes(SwapchainId::RightEye)?)
            {
                content.world_depth =
                    Some(list.world.cameras().next().map_or(1.0, |camera| camera.far));
            }
            let has_overlay = !list.overlay.quads.is_empty();
            if has_overlay && renderer.hud_is_stale() {
                self.has_hud |= paint(SwapchainId::Hud, &mut |image| {
                    timed(&mut times.hud, || renderer.solve_hud(image))
                })?;
            }
            content.overlay = has_overlay && self.has_hud;
        } else {
            self.has_panel |=
                paint(SwapchainId::Panel, &mut |image| renderer.show_on_panel(image))?;
            content.panel = self.has_panel;
        }
        Ok(Content { beam: self.has_beam, fade: fade_alpha > 0.0 && self.has_fade, ..content })
    }
}
