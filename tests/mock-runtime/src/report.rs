//! What the runtime tells the test.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Pose;

/// The game is blocked, and this is what it did since the last turn.
#[derive(Debug, Deserialize, Serialize)]
pub struct Turn {
    pub waiting: Waiting,
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Waiting {
    ToConnect,
    /// For an event, while no session runs.
    Idle,
    ForFrame,
    /// It has destroyed its instance.
    Gone,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Record {
    Call(String),
    /// A call that the OpenXR specification forbids.
    Violation(String),
    /// The session's new state, such as `FOCUSED`.
    State(String),
    Frame(Frame),
    Pulse(Pulse),
    PulseStopped {
        hand: usize,
    },
    RefreshRequest(f32),
    /// The window was presented, with this swap interval. Seen only where [`Link::library`](crate::Link::library) is preloaded.
    Swap {
        interval: i32,
    },
    /// Bindings were accepted for this profile.
    Suggested(String),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Frame {
    pub display_time: i64,
    pub should_render: bool,
    /// Bottom to top.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Layer {
    Projection(Vec<View>),
    Quad {
        pose: Pose,
        size: [f32; 2],
        is_head_locked: bool,
        blends: bool,
        is_unpremultiplied: bool,
        image: Image,
    },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct View {
    pub pose: Pose,
    pub fov: [f32; 4],
    pub image: Image,
    /// With the distances, in metres, at depths 0 and 1.
    pub depth: Option<(Image, [f32; 2])>,
}

/// The part of a swapchain's image that a layer shows.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Image {
    pub swapchain: u64,
    pub format: u32,
    pub array_index: u32,
    pub offset: [u32; 2],
    pub size: [u32; 2],
    /// Whether it was released in this frame.
    pub is_fresh: bool,
    /// A file of RGBA bytes as stored, or of `f32` depths, bottom row first, when the world `captures`.
    pub pixels: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Pulse {
    pub hand: usize,
    pub amplitude: f32,
    pub duration_ns: i64,
    pub frequency: f32,
}
