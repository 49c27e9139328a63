use glam::{Quat, UVec2, Vec2, Vec3};

/// How the frame being recorded will reach the player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presentation {
    /// The most that the display can show: flat for a window, and stereo for a headset, which can also show mono.
    pub mode: Mode,
    /// The size in pixels of the backdrop and the overlay.
    pub ui_size: UVec2,
    /// The point between the eyes. It is the identity in a window, and a mono frame may ignore it.
    pub head: Placement,
    /// The left and right hand, where tracked.
    pub hands: [Option<Hand>; 2],
    /// Where the laser pointer or the mouse is, in pixels of the UI size.
    pub pointer: Option<Vec2>,
}

/// How a list is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Once, into a window.
    #[default]
    Flat,
    /// Once, onto a panel in a headset.
    Mono,
    /// The world for each eye, and the overlay onto a quad.
    Stereo,
}

/// A pose relative to the seat ([`Space::Seat`](crate::Space::Seat)), in the game's axes and units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub rotation: Quat,
    pub position: Vec3,
}

/// A tracked controller.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hand {
    /// The middle of the fist; +z runs up the handle, from the little finger to the thumb.
    pub grip: Placement,
    /// These two run from 0 to 1.
    pub trigger: f32,
    pub squeeze: f32,
}
