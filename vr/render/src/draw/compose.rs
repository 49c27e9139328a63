//! Shows a frame's layers as a wearer would see them.

use glam::{IVec2, Mat3, UVec2, Vec2, Vec3, Vec4};
use vr_commands::Rect;
use vr_stage::{Eye, Layers, QuadLayer, SwapchainId, head_between};

use super::{Renderer, whole};
use crate::Readback;
use crate::gl::{Format, Target, Texture};

/// Which eyes a window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    /// Cropped to fill the window.
    One(usize),
    Both,
}

/// A frame's layers, and what is needed to see them from outside the headset.
#[derive(Clone, Copy, Debug)]
pub struct Composition<'a> {
    pub layers: &'a Layers,
    pub eyes: &'a [Eye; 2],
    pub eye_size: UVec2,
    /// In straight alpha.
    pub fade: Vec4,
    pub beam: Vec4,
}

impl Renderer {
    /// Draws into the window. The eyes must have been kept.
    pub fn mirror(&self, composition: &Composition, shown: Eyes, window: UVec2) {
        self.gl.forget_bindings();
        match shown {
            Eyes::Both => self.compose_both(composition, Target::WINDOW, window),
            Eyes::One(side) => {
                self.gl.overwrite(Target::WINDOW);
                let stretch = window.as_vec2() / composition.eye_size.as_vec2();
                self.compose(composition, side, whole(window), stretch / stretch.max_element());
            }
        }
    }

    /// Both eyes side by side. They must have been kept.
    pub fn read_view(&self, composition: &Composition) -> Readback {
        let view =
            Texture::array(&self.gl, Format::Colour, composition.eye_size * UVec2::new(2, 1), 1, 1);
        self.compose_both(composition, Target::colour(view.attachment(0)), view.size);
        Readback::of(&self.gl, view)
    }

    fn compose_both(&self, composition: &Composition, target: Target, size: UVec2) {
        let area = self.letterbox(target, size, composition.eye_size * UVec2::new(2, 1));
        let half = area.size() / IVec2::new(2, 1);
        for side in 0..2 {
            self.compose(
                composition,
                side,
                Rect::at(area.min + IVec2::X * half.x * side as i32, half),
                Vec2::ONE,
            );
        }
    }

    fn compose(&self, composition: &Composition, side: usize, area: Rect, share_shown: Vec2) {
        let mut parameters = [Vec4::ZERO; 13];
        parameters[0] =
            share_shown.extend(side as f32).extend(composition.layers.projection.is_some().into());
        for (quad, slots) in composition.layers.quads.iter().zip(parameters[1..].as_chunks_mut().0)
        {
            // The kinds of `compose.frag`; any other is a flat colour.
            let (kind, colour) = match quad.swapchain {
                SwapchainId::Hud => (1.0, Vec4::ZERO),
                SwapchainId::Panel => (2.0, Vec4::ZERO),
                SwapchainId::Beam => (3.0, composition.beam),
                _ => (3.0, composition.fade),
            };
            let map = quad_from_eye(quad, composition.eyes, side);
            let premultiplied = colour.with_w(1.0) * colour.w;
            *slots = [
                map.x_axis.extend(kind),
                map.y_axis.extend(0.0),
                map.z_axis.extend(0.0),
                premultiplied,
            ];
        }
        self.overlay.bind_to(1, &self.smooth);
        self.screen.colour.bind_to(2, &self.smooth);
        self.cover(area, &self.flat_programs.compose, &parameters, &self.kept_eyes, &self.smooth);
    }
}

/// The projective map from an eye's (u, v, 1) to a quad's, with a positive last part where the quad is in front.
fn quad_from_eye(quad: &QuadLayer, eyes: &[Eye; 2], side: usize) -> Mat3 {
    let Eye { pose, fov } = eyes[side];
    let room = if quad.head_locked { head_between(eyes) } else { Default::default() };
    let into_eye = pose.orientation.inverse();
    let turn = into_eye * room.orientation * quad.pose.orientation;
    let centre = into_eye * (room.position + room.orientation * quad.pose.position - pose.position);
    let across = turn * Vec3::X * quad.size.x;
    let up = turn * Vec3::Y * quad.size.y;
    let direction_from_quad = Mat3::from_cols(across, up, centre - (across + up) / 2.0);
    let [left, right, top, bottom] = [fov.left, fov.right, fov.up, fov.down].map(f32::tan);
    let direction_from_eye = Mat3::from_cols(
        Vec3::X * (right - left),
        Vec3::Y * (top - bottom),
        Vec3::new(left, bottom, -1.0),
    );
    direction_from_quad.inverse() * direction_from_eye
}
