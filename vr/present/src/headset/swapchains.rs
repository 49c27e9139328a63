//! Draws into the swapchains that a frame's layers show.

use glam::{UVec2, Vec4};
use vr_commands::{Mode, Overlay};
use vr_render::Renderer;
use vr_stage::{Content, EyeLayout, Headset, Lost, SwapchainId};

use crate::work::{FrameWork, timed};

/// The colour of the pointer's beam, in straight alpha.
pub const BEAM: Vec4 = Vec4::new(1.0, 0.78, 0.1, 0.55);

/// Which of a session's swapchains have a picture to show.
#[derive(Default)]
pub struct Swapchains {
    has_hud: bool,
    has_panel: bool,
    has_beam: bool,
    has_fade: bool,
    /// Whether an image came too late for the last frame.
    pub timed_out: bool,
}

/// How this frame's eyes are drawn.
#[derive(Clone, Copy)]
pub struct EyeWork {
    pub layout: EyeLayout,
    /// The size of a copy for the mirror or a dump.
    pub keep: Option<UVec2>,
}

pub fn fade_colour(alpha: f32) -> Vec4 {
    Vec4::W * alpha
}

impl Swapchains {
    /// The renderer must have begun the frame. A quad whose image comes too late keeps its last picture.
    pub fn draw(
        &mut self,
        headset: &mut dyn Headset,
        renderer: &mut Renderer,
        work: &mut FrameWork,
        eyes: EyeWork,
        fade_alpha: f32,
    ) -> Result<Content, Lost> {
        let FrameWork { list, planner, times } = work;
        let mut content =
            Content { menu: list.staging.overlay == Overlay::Menu, ..Content::default() };
        self.timed_out = false;
        let mut draw_into = |swapchain, draw: &mut dyn FnMut(_)| {
            let was_drawn = headset.draw_into(swapchain, draw)?;
            self.timed_out |= !was_drawn;
            Ok(was_drawn)
        };
        // These go first, or a driver could slip them in between the eyes and their resolve.
        if content.menu && !self.has_beam {
            self.has_beam =
                draw_into(SwapchainId::Beam, &mut |image| renderer.fill(image, None, BEAM))?;
        }
        if fade_alpha > 0.0 {
            let colour = fade_colour(fade_alpha);
            self.has_fade |=
                draw_into(SwapchainId::Fade, &mut |image| renderer.fill(image, None, colour))?;
        }
        if list.staging.mode == Mode::Stereo {
            let mut draw_eyes = |swapchain| {
                draw_into(swapchain, &mut |image| {
                    let [left, right] = renderer.draw_eyes(planner, swapchain, image, eyes.keep);
                    times.eyes[0] += left;
                    times.eyes[1] += right;
                })
            };
            if draw_eyes(SwapchainId::Eyes)?
                && (eyes.layout != EyeLayout::Separate || draw_eyes(SwapchainId::RightEye)?)
            {
                content.world_depth =
                    Some(list.world.cameras().next().map_or(1.0, |camera| camera.far));
            }
            let has_overlay = !list.overlay.quads.is_empty();
            if has_overlay && renderer.hud_is_stale() {
                self.has_hud |= draw_into(SwapchainId::Hud, &mut |image| {
                    timed(&mut times.hud, || renderer.solve_hud(image))
                })?;
            }
            content.overlay = has_overlay && self.has_hud;
        } else {
            self.has_panel |=
                draw_into(SwapchainId::Panel, &mut |image| renderer.show_on_panel(image))?;
            content.panel = self.has_panel;
        }
        content.beam = self.has_beam;
        content.fade = fade_alpha > 0.0 && self.has_fade;
        Ok(content)
    }
}
