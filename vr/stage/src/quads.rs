//! Where the HUD, the panel, the pointer's beam and the fade hang.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Quat, Vec2, Vec3};

use crate::{HudPlacement, Options, Pose, QuadLayer, Seat, SwapchainId};

const HUD_WIDTH: f32 = 40_f32.to_radians();
const FAR_HUD_METRES: f32 = 15.0;
const LEASH_LENGTH: f32 = 25_f32.to_radians();
const LEASH_AT_REST: f32 = 1_f32.to_radians();
const LEASH_SWING_SECONDS: f32 = 0.2;
const BEAM_METRES: f32 = 0.004;
const FADE_METRES_AHEAD: f32 = 0.25;
/// Wide enough for a field of view of 170 degrees.
const FADE_METRES: f32 = 6.0;

pub fn panel(swapchain: SwapchainId, seat: &Seat, options: &Options) -> QuadLayer {
    ui_quad(swapchain, seat.pose().ahead(options.panel_distance), options.panel_width)
}

/// Where the HUD hangs in this frame.
pub fn hud(head: Pose, seat: &Seat, leash: &Leash, options: &Options) -> QuadLayer {
    let upright = seat.pose().orientation;
    let turn = seat.turn_of(head);
    let pitch = turn.forward().y.clamp(-1.0, 1.0).asin();
    let unrolled = Pose {
        orientation: upright * Quat::from_rotation_y(turn.yaw()) * Quat::from_rotation_x(pitch),
        ..head
    };
    let (viewer, distance) = match options.hud_placement {
        HudPlacement::Near => (unrolled, options.hud_distance),
        HudPlacement::Far => (unrolled, FAR_HUD_METRES),
        HudPlacement::Leash => {
            let orientation = upright * Quat::from_rotation_y(leash.swing);
            (Pose { orientation, position: seat.origin }, options.hud_distance)
        }
    };
    ui_quad(
        SwapchainId::Hud,
        viewer.ahead(distance),
        2.0 * distance * (HUD_WIDTH / 2.0).tan() * options.hud_scale,
    )
}

fn ui_quad(swapchain: SwapchainId, pose: Pose, width: f32) -> QuadLayer {
    let size = SwapchainId::UI_SIZE.as_vec2();
    QuadLayer { swapchain, pose, head_locked: false, size: size * (width / size.x) }
}

/// A quad that is fixed to the head and covers the whole view.
pub fn fade() -> QuadLayer {
    let pose = Pose::default().ahead(FADE_METRES_AHEAD);
    QuadLayer {
        swapchain: SwapchainId::Fade,
        pose,
        head_locked: true,
        size: Vec2::splat(FADE_METRES),
    }
}

/// A thin strip that turns towards the head.
pub fn beam(pointing: &Pointing, head: Vec3) -> Option<QuadLayer> {
    let from = pointing.hand;
    let to = pointing.hit;
    let along = (to - from).try_normalize()?;
    let across = along.cross(head - from).try_normalize()?;
    let orientation =
        Quat::from_mat3(&Mat3::from_cols(across, along, across.cross(along))).normalize();
    Some(QuadLayer {
        swapchain: SwapchainId::Beam,
        pose: Pose { orientation, position: from.midpoint(to) },
        head_locked: false,
        size: Vec2::new(BEAM_METRES, from.distance(to)),
    })
}

/// A hand's ray, and where it meets the menu.
#[derive(Clone, Copy, Debug)]
pub struct Pointing {
    hand: Vec3,
    hit: Vec3,
    pub pixel: Vec2,
}

impl Pointing {
    /// Where a ray from `aim` meets the front of the quad, if it does.
    pub fn at(quad: &QuadLayer, aim: Pose) -> Option<Self> {
        let into_quad = quad.pose.orientation.inverse();
        let start = into_quad * (aim.position - quad.pose.position);
        let direction = into_quad * aim.forward();
        let reach = -start.z / direction.z;
        let share = (start + direction * reach).truncate() / quad.size * Vec2::new(1.0, -1.0);
        (start.z > 0.0 && reach > 0.0 && share.abs().max_element() <= 0.5).then(|| Self {
            hand: aim.position,
            hit: aim.ahead(reach).position,
            pixel: (share + 0.5) * SwapchainId::UI_SIZE.as_vec2(),
        })
    }
}

/// How far a leashed HUD has swung from straight ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leash {
    swing: f32,
    swinging: bool,
}

impl Leash {
    /// `head_yaw` is relative to the seat.
    pub fn follow(&mut self, head_yaw: f32, seconds: f32) {
        let slack = (head_yaw - self.swing + PI).rem_euclid(TAU) - PI;
        self.swinging = slack.abs() > if self.swinging { LEASH_AT_REST } else { LEASH_LENGTH };
        if self.swinging {
            self.swing += slack * eased(seconds, LEASH_SWING_SECONDS);
        }
    }
}

/// The share of the way to its target that a low-passed value covers in `seconds`.
pub fn eased(seconds: f32, time_constant: f32) -> f32 {
    if time_constant > 0.0 { 1.0 - (-seconds / time_constant).exp() } else { 1.0 }
}
