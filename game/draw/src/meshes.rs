use std::array::from_fn;

use assets_layout::layout::{PILOTS, TEAMS};
use assets_layout::{Common, Model};
use vr_commands::{Library, LibraryId, MeshId, TextureId};

use crate::cockpit::Cockpits;
use crate::meshing::MeshBuilder;
use crate::showcase::Exhibits;
use crate::{craft, tabletop};

/// The meshes that do not depend on the circuit.
pub struct CommonMeshes {
    pub(crate) ships: [MeshId; PILOTS],
    pub(crate) shadows: [MeshId; TEAMS],
    /// From outside and from inside.
    pub(crate) shields: [MeshId; 2],
    pub(crate) droid: MeshId,
    pub(crate) mine: MeshId,
    pub(crate) rocket: MeshId,
    pub(crate) missile: MeshId,
    pub(crate) electro_bolt: MeshId,
    pub(crate) particles: [TextureId; 6],
    pub(crate) reticle: TextureId,
    pub(crate) table: MeshId,
    pub(crate) pin: MeshId,
    pub(crate) exhibits: Exhibits,
    pub(crate) cockpits: Cockpits,
}

impl CommonMeshes {
    pub fn new(common: &Common) -> (Self, Library) {
        let mut builder = MeshBuilder::new(LibraryId::Resident);
        let weapons = &common.weapons;
        let pictures = &common.pictures;
        let hulls = from_fn(|pilot| craft::ship(&mut builder, &common.ships[pilot]));
        let shadows = from_fn(|team| craft::shadow(&mut builder, &pictures.shadows[team]));
        let shields = craft::shields(&mut builder, &weapons.shield);
        let droid = craft::droid(&mut builder, &common.droid);
        let mine = craft::mine(&mut builder, &weapons.mine);
        let shots: [&Model; 3] = [&weapons.rocket, &weapons.missile, &weapons.electro_bolt];
        let shots = shots.map(|model| builder.plain(&model.object, &model.images));
        let particles = from_fn(|kind| builder.texture(&pictures.particles[kind]));
        let reticle = builder.texture(&pictures.reticle);
        let exhibits = Exhibits::new(&mut builder, &common.menu);
        let mut library = builder.library;
        let cockpits = Cockpits::new(&mut library, &hulls);
        let mut add = |mesh| library.add_mesh(mesh);
        let [rocket, missile, electro_bolt] = shots.map(&mut add);
        let meshes = Self {
            ships: hulls.map(&mut add),
            shadows: shadows.map(&mut add),
            shields: shields.map(&mut add),
            droid: add(droid),
            mine: add(mine),
            table: add(tabletop::table()),
            pin: add(tabletop::pin()),
            rocket,
            missile,
            electro_bolt,
            particles,
            reticle,
            exhibits,
            cockpits,
        };
        (meshes, library)
    }

    /// How many of the ships a cockpit could be fitted to.
    pub fn cockpits_fitted(&self) -> usize {
        self.cockpits.count()
    }
}
