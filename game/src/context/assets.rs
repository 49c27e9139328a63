//! The data that every scene draws on. It never changes while a game runs.

use assets_layout::{Common, Pack};
use vr_commands::{Bitmap, Library};
use wipeout_draw::CommonMeshes;
use wipeout_race::SHIPS;

use crate::ui::Art;

/// A pack, made ready for [`Game::new`](crate::Game::new).
pub struct Assets {
    pub pack: Pack,
    pub common: Common,
    pub(crate) art: Art,
    pub(crate) meshes: CommonMeshes,
}

/// What the renderer must hold before it can draw a game's lists.
pub struct Graphics {
    pub library: Library,
    pub pictures: Vec<Bitmap>,
}

impl Assets {
    /// Builds meshes and pictures, which takes too long for a frame. The pack must know its roads.
    pub fn new(pack: Pack, common: Common) -> (Self, Graphics) {
        let (meshes, library) = CommonMeshes::new(&common);
        log::info!("cockpits: fitted to {} of {SHIPS} hulls", meshes.cockpits_fitted());
        let (art, pictures) = Art::new(&common.pictures);
        (Self { pack, common, art, meshes }, Graphics { library, pictures })
    }
}
