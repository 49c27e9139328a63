//! What a game hands to the renderer: a command list for each frame, and the libraries that it names.
//!
//! Space is right-handed, with x right, y down and z forward. Colours are display values: a tint of 128 leaves a texel
//! unchanged, and an untextured surface shows its colour as it is.

mod camera;
mod canvas;
mod frame;
mod library;
mod list;
mod presentation;
mod world;

pub use camera::{Camera, orientation};
pub use canvas::{Canvas, PictureId, Quad, Rect};
pub use frame::{FrameCost, FrameInfo};
pub use library::{
    Animation, Bitmap, Library, LibraryId, Mesh, MeshId, Sides, Surface, TextureId, Triangle,
    Vertex,
};
pub use list::{CommandList, INSTRUMENTS_SIZE, Inset, LivePicture, Overlay, Staging};
pub use presentation::{Hand, Mode, Placement, Presentation};
pub use world::{Command, Draw, Space, Sprite, SpriteStyle, World};

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// The tint that leaves a texture unchanged.
pub const NEUTRAL: Rgba = [128, 128, 128, 255];
