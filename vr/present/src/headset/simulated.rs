//! A headset like the Steam Frame that exists only as textures, for a preview or a benchmark.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::{EulerRot, Quat, UVec2, Vec2, Vec3};
use vr_render::{Gl, SimulatedImage};
use vr_stage::{
    Event, Eye, EyeImages, EyeLayout, EyeSizes, Fov, Frame, Headset, Image, Layers, Lost, Pose,
    Preferences, Pulse, SwapchainId, Tracking,
};

use super::STEAM_FRAME_EYE_SIZE;

/// It recommends the width of a Steam Frame's panels.
const EYE_SIZES: EyeSizes = EyeSizes {
    recommended_eye: UVec2::splat(STEAM_FRAME_EYE_SIZE),
    largest_eye: UVec2::splat(8192),
};
const HEAD_POSITION: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const RADIANS_PER_MOUSE_POINT: f32 = 0.003;
/// As many as a runtime usually has.
const IMAGES_PER_QUAD: usize = 3;
const MASK_SEGMENTS: usize = 32;
/// A round lens that reaches a little beyond the middle of each edge.
const LENS_RADIUS: f32 = 1.05;

pub struct SimulatedHeadset {
    /// It wants no picture in so many frames, from the first.
    pub undrawn_frames: u64,
    pub offers_mask: bool,
    gl: Option<Rc<Gl>>,
    /// Frames of this length, unpaced, in place of the clock.
    fixed_step: Option<f64>,
    refresh_rate: f32,
    started: Instant,
    frames: u64,
    display_time: f64,
    orientation: Quat,
    eyes: Vec<SimulatedImage>,
    /// The next image of each swapchain comes first.
    quads: Vec<(SwapchainId, Vec<SimulatedImage>)>,
}

impl SimulatedHeadset {
    /// Without `gl` it has no images.
    pub fn new(gl: Option<Rc<Gl>>, fixed_step: Option<f64>) -> Self {
        let images = |size| {
            gl.iter()
                .flat_map(|gl| {
                    (0..IMAGES_PER_QUAD).map(move |_| SimulatedImage::for_quad(gl, size))
                })
                .collect()
        };
        let quads =
            SwapchainId::QUADS.iter().map(|&(swapchain, size)| (swapchain, images(size))).collect();
        Self {
            undrawn_frames: 0,
            offers_mask: false,
            gl,
            fixed_step,
            refresh_rate: 120.0,
            started: Instant::now(),
            frames: 0,
            display_time: 0.0,
            orientation: Quat::IDENTITY,
            eyes: Vec::new(),
            quads,
        }
    }

    /// Turns the head by the mouse's whole travel, which it keeps within the neck's reach.
    pub fn look(&mut self, travel: &mut Vec2) {
        let reach = FRAC_PI_2 / RADIANS_PER_MOUSE_POINT;
        travel.y = travel.y.clamp(-reach, reach);
        let turn = *travel * -RADIANS_PER_MOUSE_POINT;
        self.orientation = Quat::from_euler(EulerRot::YXZ, turn.x, turn.y, 0.0);
    }

    pub fn is_paced(&self) -> bool {
        self.fixed_step.is_none()
    }

    pub fn next_frame(&mut self) -> Frame {
        self.frames += 1;
        let period = self.fixed_step.unwrap_or(1.0 / f64::from(self.refresh_rate));
        self.display_time = match self.fixed_step {
            Some(step) => step * self.frames as f64,
            None => {
                let now = self.started.elapsed().as_secs_f64();
                let next_refresh = self.display_time
                    + period * ((now - self.display_time) / period).floor().max(1.0);
                std::thread::sleep(Duration::from_secs_f64((next_refresh - now).max(0.0)));
                next_refresh
            }
        };
        Frame {
            display_time_ns: (self.display_time * 1e9).round() as i64,
            display_period_ns: (period * 1e9).round() as i64,
            should_render: self.frames > self.undrawn_frames,
            attended: true,
            eyes: Eye::pair(Pose { orientation: self.orientation, position: HEAD_POSITION }),
            tracking: Tracking::Full,
            hands: [None; 2],
        }
    }
}

impl Headset for SimulatedHeadset {
    fn eye_sizes(&self) -> EyeSizes {
        EYE_SIZES
    }

    fn begin_frame(&mut self, _: &mut Vec<Event>) -> Result<Option<Frame>, Lost> {
        Ok(Some(self.next_frame()))
    }

    fn configure_eyes(&mut self, mut images: EyeImages) -> Result<EyeImages, Lost> {
        if images.layout == EyeLayout::SideBySide && 2 * images.size.x > EYE_SIZES.largest_eye.x {
            images.layout = EyeLayout::Separate;
        }
        let count = if images.layout == EyeLayout::Separate { 2 } else { 1 };
        self.eyes.clear();
        self.eyes.extend(
            self.gl
                .iter()
                .flat_map(|gl| (0..count).map(move |_| SimulatedImage::for_eyes(gl, images))),
        );
        Ok(images)
    }

    fn draw_into(
        &mut self,
        swapchain: SwapchainId,
        draw: &mut dyn FnMut(Image),
    ) -> Result<bool, Lost> {
        let image = match swapchain {
            SwapchainId::Eyes => self.eyes.first(),
            SwapchainId::RightEye => self.eyes.get(1),
            _ => self
                .quads
                .iter_mut()
                .find(|(own, images)| *own == swapchain && !images.is_empty())
                .and_then(|(_, images)| {
                    images.rotate_left(1);
                    images.last()
                }),
        };
        let Some(image) = image else { return Ok(false) };
        draw(image.image());
        // A runtime does so when it gets an image back, and that decides where a tiled GPU's passes end.
        if let Some(gl) = self.gl.as_ref().filter(|gl| gl.capabilities().tiled) {
            gl.flush();
        }
        Ok(true)
    }

    fn end_frame(&mut self, _: &Layers) -> Result<(), Lost> {
        Ok(())
    }

    fn hidden_area(&mut self, eye: usize) -> Vec<Vec2> {
        let Fov { left, right, up, down } = Fov::STEAM_FRAME[eye];
        let min = Vec2::new(left.tan(), down.tan());
        let max = Vec2::new(right.tan(), up.tan());
        let corner = |segment: usize, radius: f32| {
            min.midpoint(max)
                + Vec2::from_angle(TAU * segment as f32 / MASK_SEGMENTS as f32)
                    * radius
                    * (max - min)
                    / 2.0
        };
        let wedge = |at: usize| {
            [
                (at, LENS_RADIUS),
                (at, 2.0),
                (at + 1, 2.0),
                (at, LENS_RADIUS),
                (at + 1, 2.0),
                (at + 1, LENS_RADIUS),
            ]
        };
        let segments = if self.offers_mask { MASK_SEGMENTS } else { 0 };
        (0..segments).flat_map(wedge).map(|(segment, radius)| corner(segment, radius)).collect()
    }

    fn pulse(&mut self, _: Pulse) {}

    fn prefer(&mut self, preferences: Preferences) {
        self.refresh_rate = preferences.refresh_rate;
    }
}
