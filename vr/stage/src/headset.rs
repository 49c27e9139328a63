//! What the frame loop needs from a headset, real or simulated. Poses are in the runtime's LOCAL space.

use std::fmt;
use std::time::Duration;

use arrayvec::ArrayVec;
use glam::{UVec2, Vec2};

use crate::{Eye, Pose};

/// A headset's session. Every call returns with the caller's GL context current and no GL error pending.
pub trait Headset {
    fn eye_sizes(&self) -> EyeSizes;

    /// Handles the runtime's events, then waits for a frame and begins it. While the session is not running it
    /// sleeps briefly and gives none. Each frame given must be ended.
    fn begin_frame(&mut self, events: &mut Vec<Event>) -> Result<Option<Frame>, Lost>;

    /// Replaces the eyes' images. What is granted may lack the depth, or have a later [`EyeLayout`], than was wanted.
    fn configure_eyes(&mut self, wanted: EyeImages) -> Result<EyeImages, Lost>;

    /// Gives the swapchain's next image to `draw`, and says whether there was one in time. A swapchain that is not
    /// drawn into keeps its last picture, but a new image holds anything, so `draw` must cover all of it.
    fn draw_into(
        &mut self,
        swapchain: SwapchainId,
        draw: &mut dyn FnMut(Image),
    ) -> Result<bool, Lost>;

    /// Submits the frame that was begun.
    fn end_frame(&mut self, layers: &Layers) -> Result<(), Lost>;

    /// The triangles that an eye's lens never shows, as the tangents of their corners' angles (x right, y up).
    fn hidden_area(&mut self, eye: usize) -> Vec<Vec2>;

    /// Buzzes both hands.
    fn pulse(&mut self, pulse: Pulse);

    /// Called every frame with the player's present choices.
    fn prefer(&mut self, preferences: Preferences);
}

/// The session or its runtime is gone, and has to be made anew.
#[derive(Clone, Debug)]
pub struct Lost(pub String);

impl fmt::Display for Lost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Lost {}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeSizes {
    pub recommended_eye: UVec2,
    pub largest_eye: UVec2,
}

/// The player's choices that the session itself acts on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// In hertz.
    pub refresh_rate: f32,
    pub left_handed: bool,
}

/// A frame that has been begun: when it will be seen, and from where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub display_time_ns: i64,
    pub display_period_ns: i64,
    pub should_render: bool,
    /// The session has the focus and the headset is worn.
    pub attended: bool,
    /// A position or an orientation that `tracking` does not vouch for is the identity.
    pub eyes: [Eye; 2],
    pub tracking: Tracking,
    /// Left and right.
    pub hands: [Option<TrackedHand>; 2],
}

/// How much of the head's pose is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    Lost,
    OrientationOnly,
    Full,
}

/// A controller. Its trigger and squeeze run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackedHand {
    pub grip: Pose,
    pub aim: Pose,
    pub trigger: f32,
    pub squeeze: f32,
}

/// What a session reports between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A control's value changed; it lies in 0..=1.
    Pad(PadControl, f32),
    /// These controllers are now in use.
    Controllers(Controllers),
    /// A change of the reference space has taken effect, as when the player recentres in the runtime.
    Recentre,
    /// The player has put the headset on.
    PutOn,
    HiddenAreaChanged,
    /// The runtime wants the program to end.
    Exit,
}

/// The controllers, seen as one gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadControl {
    A,
    B,
    X,
    Y,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStickPress,
    RightStickPress,
    Dpad(Direction),
    LeftStick(Direction),
    RightStick(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// A make of controllers, which decides what their buttons are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controllers {
    Frame,
    Index,
    Touch,
    Vive,
    MixedReality,
    Simple,
    Generic,
    ReverbG2,
    Pico4,
}

/// A vibration, whose strength runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    pub strength: f32,
    pub length: Duration,
}

/// A series of images that a layer can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapchainId {
    /// Both eyes, or the left one when they are [`EyeLayout::Separate`].
    Eyes,
    /// Exists only when the eyes are separate.
    RightEye,
    Hud,
    Panel,
    Fade,
    /// The pointer's.
    Beam,
}

impl SwapchainId {
    /// Of the HUD and the panel, in pixels.
    pub const UI_SIZE: UVec2 = UVec2::new(1920, 1080);

    /// The swapchains that quads show, with their sizes.
    pub const QUADS: [(Self, UVec2); 4] = [
        (Self::Hud, Self::UI_SIZE),
        (Self::Panel, Self::UI_SIZE),
        (Self::Fade, UVec2::splat(16)),
        (Self::Beam, UVec2::splat(16)),
    ];
}

/// The kind of images that the eyes are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeImages {
    /// Of one eye.
    pub size: UVec2,
    pub layout: EyeLayout,
    /// Whether a 32-bit float depth image goes with the colour.
    pub depth: bool,
    /// As [`Image::linear`]. The runtime decides it.
    pub linear: bool,
}

impl EyeImages {
    /// The plainest kind: one double-wide sRGB image, without depth.
    pub fn side_by_side(size: UVec2) -> Self {
        Self { size, layout: EyeLayout::SideBySide, depth: false, linear: false }
    }

    /// The size of one whole texture, or of each of its layers.
    pub fn texture_size(&self) -> UVec2 {
        match self.layout {
            EyeLayout::SideBySide => self.size * UVec2::new(2, 1),
            EyeLayout::Layered | EyeLayout::Separate => self.size,
        }
    }
}

/// How the two eyes share their images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EyeLayout {
    /// One array texture of two layers.
    Layered,
    /// One double-wide texture.
    SideBySide,
    /// A texture for each eye.
    Separate,
}

/// A swapchain's image, while it may be drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub texture: u32,
    pub depth_texture: Option<u32>,
    /// Of the whole texture, or of each of its layers.
    pub size: UVec2,
    pub layered: bool,
    /// The compositor takes its values as linear light. Otherwise its format is `SRGB8_ALPHA8`.
    pub linear: bool,
}

/// What a frame shows, from the bottom up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layers {
    pub projection: Option<Projection>,
    pub quads: ArrayVec<QuadLayer, 3>,
}

/// The layer of the eyes, with the poses that they were drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub eyes: [Eye; 2],
    /// The distances in metres at depth 1 and at depth 0: depth is reversed.
    pub near: f32,
    pub far: f32,
}

/// A swapchain's picture hung in the room, facing its pose's +z. Every one but the panel has straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuadLayer {
    pub swapchain: SwapchainId,
    pub pose: Pose,
    /// The pose is relative to the head, so the quad stays in view however late the frame is.
    pub head_locked: bool,
    /// In metres.
    pub size: Vec2,
}
