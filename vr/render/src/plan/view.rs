//! Works out, once for each camera of a frame, what the eyes see.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, U8Vec4, Vec2, Vec3, Vec3A, Vec4};
use vr_commands::{Camera, Inset, orientation};
use vr_stage::{Eye, Rig};

use super::{Method, Request};

/// Turns the game's axes (y down, z forward) into a view's (y up, z backward), and back.
const FLIP: Vec3 = Vec3::new(1.0, -1.0, -1.0);

/// Whom a world is planned for.
#[derive(Clone, Copy)]
pub enum Viewer<'a> {
    Player(Request<'a>),
    Inset(Inset),
}

/// The `View` block of `shaders/view.glsl`. Its size is a multiple of the coarsest alignment that GL may ask of a block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ViewBlock {
    eyes: [EyeBlock; 2],
    head_and_vignette: Vec4,
    right_and_faces_head: Vec4,
    down_and_brightness: Vec4,
    glass: Vec4,
    far: f32,
    per_fade_length: f32,
    padding: [[f32; 2]; 31],
}

const _: () = assert!(size_of::<ViewBlock>().is_multiple_of(256));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct EyeBlock {
    clip_from_offset: Mat4,
    position_and_side: Vec4,
    tangent_scale_and_shift: Vec4,
}

/// Positions here are relative to the anchor, which keeps them precise however large the world is.
pub struct View {
    pub anchor: Vec3A,
    pub anchor_from_seat: Affine3A,
    pub head: Vec3A,
    /// Nothing nearer to the head than this has begun to fade for either eye.
    pub fade_start: f32,
    /// Nothing further from the head than this shows.
    pub far: f32,
    block: ViewBlock,
    frusta: [Frustum; 2],
}

impl View {
    pub fn new(camera: &Camera, viewer: Viewer, brightness: f32) -> Self {
        match viewer {
            Viewer::Player(Request::Stereo { rig, .. }) => Self::stereo(camera, rig, brightness),
            Viewer::Player(Request::Flat { size }) => {
                Self::flat(camera, size.as_vec2(), brightness)
            }
            Viewer::Inset(inset) => Self::flat(&inset.camera, inset.area.size().as_vec2(), 1.0),
        }
    }

    fn flat(camera: &Camera, size: Vec2, brightness: f32) -> Self {
        let axes = orientation(camera.angles);
        let half = Vec2::new(size.x / size.y, 1.0) * (camera.vertical_fov / 2.0).tan();
        let centre = camera.screen_offset * Vec2::new(-1.0, 1.0) * half;
        let lens = Lens {
            position: Vec3::ZERO,
            axes: axes * Mat3::from_diagonal(FLIP),
            min: centre - half,
            max: centre + half,
        };
        let mut view = Self::through(camera, camera.position, axes, [lens; 2], camera.near);
        let upright = orientation(camera.angles.with_z(0.0));
        view.block.right_and_faces_head = upright.x_axis.extend(0.0);
        view.block.down_and_brightness = upright.y_axis.extend(brightness);
        view.block.glass = glass(camera, brightness);
        view
    }

    fn stereo(camera: &Camera, rig: &Rig, brightness: f32) -> Self {
        let axes = orientation(rig.seat_angles(camera.angles, camera.seat_roll));
        let world_from_room = axes * Mat3::from_diagonal(FLIP);
        let shake = if rig.camera_shake { camera.shake } else { Vec3::ZERO };
        let lenses = rig.eyes.map(|Eye { pose, fov }| Lens {
            position: shake + world_from_room * pose.position,
            axes: world_from_room * Mat3::from_quat(pose.orientation),
            min: Vec2::new(fov.left.tan(), fov.down.tan()),
            max: Vec2::new(fov.right.tan(), fov.up.tan()),
        });
        let mut view = Self::through(camera, camera.position, axes, lenses, rig.near);
        view.anchor_from_seat.translation = shake.into();
        view.block.head_and_vignette.w = rig.vignette;
        view.block.right_and_faces_head = Vec4::W;
        view.block.down_and_brightness = Vec4::W * brightness;
        view.block.glass = glass(camera, brightness);
        view
    }

    fn through(camera: &Camera, anchor: Vec3, seat: Mat3, lenses: [Lens; 2], near: f32) -> Self {
        let head = lenses[0].position.midpoint(lenses[1].position);
        let eye_from_head = head.distance(lenses[0].position);
        let block = ViewBlock {
            eyes: [0, 1].map(|side| lenses[side].block(side, near, camera.far)),
            head_and_vignette: head.extend(0.0),
            far: camera.far,
            per_fade_length: (camera.far - camera.fade_start).max(1.0).recip(),
            ..ViewBlock::zeroed()
        };
        Self {
            anchor: anchor.into(),
            anchor_from_seat: Affine3A::from_mat3(seat),
            head: head.into(),
            fade_start: camera.fade_start - eye_from_head,
            far: camera.far + eye_from_head,
            block,
            frusta: lenses.map(|lens| lens.frustum()),
        }
    }

    /// Whether any of a sphere lies within the sides of either eye's view.
    #[inline]
    pub fn sees(&self, centre: Vec3A, radius: f32) -> bool {
        self.frusta[0].touches(centre, radius) || self.frusta[1].touches(centre, radius)
    }

    /// Whether all of a sphere lies within the sides of the left eye's view.
    #[inline]
    pub fn sees_all_of(&self, centre: Vec3A, radius: f32) -> bool {
        self.frusta[0].touches(centre, -radius)
    }

    /// The block to draw with, and a second one if the right eye has a pass of its own.
    pub fn blocks(&self, method: Option<Method>) -> (ViewBlock, Option<ViewBlock>) {
        let right = || ViewBlock { eyes: [self.block.eyes[1]; 2], ..self.block };
        (self.block, (method == Some(Method::TwoPass)).then(right))
    }

    /// Where an eye is in the world.
    pub fn eye_position(&self, side: usize) -> Vec3 {
        Vec3::from(self.anchor) + self.block.eyes[side].position_and_side.truncate()
    }
}

/// The light that a camera's glass adds, and the share that it lets through.
fn glass(camera: &Camera, brightness: f32) -> Vec4 {
    let colour = U8Vec4::from(camera.glass).as_vec4() / 255.0;
    (colour.truncate() * brightness * colour.w).extend(1.0 - colour.w)
}

/// One eye: `axes` are its right, up and backward, and `min` and `max` the tangents at the edges of its view.
#[derive(Clone, Copy)]
struct Lens {
    position: Vec3,
    axes: Mat3,
    min: Vec2,
    max: Vec2,
}

impl Lens {
    /// Depth is reversed: 1 at `near` and 0 at `far`.
    fn block(&self, side: usize, near: f32, far: f32) -> EyeBlock {
        let scale = 2.0 / (self.max - self.min);
        let shift = -(self.max + self.min) / (self.max - self.min);
        let projection = Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * scale.y,
            Vec4::new(-shift.x, -shift.y, near / (far - near), -1.0),
            Vec4::Z * (near * far / (far - near)),
        );
        EyeBlock {
            clip_from_offset: projection * Mat4::from_mat3(self.axes.transpose()),
            position_and_side: self.position.extend(side as f32),
            tangent_scale_and_shift: Vec4::new(scale.x, scale.y, shift.x, shift.y),
        }
    }

    fn frustum(&self) -> Frustum {
        let inward = [
            Vec3::new(1.0, 0.0, self.min.x),
            Vec3::new(-1.0, 0.0, -self.max.x),
            Vec3::new(0.0, 1.0, self.min.y),
            Vec3::new(0.0, -1.0, -self.max.y),
        ];
        let [a, b, c, d] = inward.map(|normal| {
            let normal = self.axes * normal.normalize();
            normal.extend(-normal.dot(self.position))
        });
        Frustum(Mat4::from_cols(a, b, c, d).transpose())
    }
}

/// Four planes, one to a row, so that one product tests them all.
#[derive(Clone, Copy)]
struct Frustum(Mat4);

impl Frustum {
    #[inline]
    fn touches(&self, centre: Vec3A, radius: f32) -> bool {
        let planes = &self.0;
        let heights = planes.x_axis * centre.x
            + planes.y_axis * centre.y
            + planes.z_axis * centre.z
            + planes.w_axis;
        heights.cmpge(Vec4::splat(-radius)).all()
    }
}

impl Request<'_> {
    /// Where the left and the right eye are in the world, under `camera`.
    pub fn eye_positions(self, camera: &Camera) -> [Vec3; 2] {
        let view = View::new(camera, Viewer::Player(self), 1.0);
        [0, 1].map(|side| view.eye_position(side))
    }
}
