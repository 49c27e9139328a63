use std::sync::Arc;

use glam::UVec2;

use crate::{Bitmap, Camera, Canvas, Mode, Rect, World};

/// The size of the texture that [`CommandList::instruments`] draws into and [`Surface::Instruments`](crate::Surface::Instruments) shows.
pub const INSTRUMENTS_SIZE: UVec2 = UVec2::new(1024, 512);

/// One frame, independent of the eye or pass that draws it.
#[derive(Clone, Debug, Default)]
pub struct CommandList {
    pub staging: Staging,
    /// 2D behind the world, in pixels of the UI size. A stereo frame has none.
    pub backdrop: Canvas,
    pub world: World,
    /// 2D in front of the world, in pixels of the UI size.
    pub overlay: Canvas,
    /// 2D over black, in pixels of the instruments' texture.
    pub instruments: Canvas,
    pub inset: Option<Inset>,
    /// What [`PictureId::LIVE`](crate::PictureId::LIVE) shows.
    pub live_picture: Option<LivePicture>,
}

impl CommandList {
    /// An empty list with room for a busy frame, so that recording does not allocate.
    pub fn new() -> Self {
        Self {
            backdrop: Canvas::with_capacity(16),
            world: World::with_room(),
            overlay: Canvas::with_capacity(2048),
            instruments: Canvas::with_capacity(256),
            ..Self::default()
        }
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.staging = Staging::default();
        self.backdrop.clear();
        self.world.clear();
        self.overlay.clear();
        self.instruments.clear();
        self.inset = None;
        self.live_picture = None;
    }
}

/// How the frame wants to be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Staging {
    pub mode: Mode,
    pub overlay: Overlay,
    /// Darkens the whole world, from 0 to 1 for black.
    pub dimming: f32,
    /// How hard the view is being turned or shaken, from 0 to 1. The comfort vignette follows it.
    pub strain: f32,
    /// Changes whenever the camera cuts, which a headset hides under a fade.
    pub cuts: u32,
    /// Keeps a headset's view black, as while a level loads.
    pub blackout: bool,
}

/// What the overlay holds, which decides where a headset hangs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    Hud,
    Menu,
}

/// The world seen by a second camera, drawn into part of the instruments' texture.
#[derive(Clone, Copy, Debug)]
pub struct Inset {
    pub camera: Camera,
    pub area: Rect,
}

/// A picture that changes while the game runs, such as a film's frame.
#[derive(Clone, Debug)]
pub struct LivePicture {
    /// Differs whenever the bitmap does.
    pub serial: u64,
    pub bitmap: Arc<Bitmap>,
}
