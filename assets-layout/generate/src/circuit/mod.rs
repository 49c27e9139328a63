//! Builds one circuit in one class, from its plan and theme.

mod design;
mod light;
mod line;
mod props;
mod road;
mod route;
mod scenery;
mod signs;
mod sky;
mod slice;
mod structure;
mod terrain;
mod tiles;

pub use design::Design;
pub use route::START_LINE;

use crate::Files;
use crate::art::Canvas;
use crate::description::league::League;
use crate::maths::{plan, ramp};
use crate::mesh::render::Shot;
use crate::mesh::{Mesh, export};
use assets_layout::format::{archive, tiles as tile_files, track};
use assets_layout::{Class, Image};
use glam::{Mat3, Vec3};
use light::Lighting;
use road::Road;
use scenery::Scenery;
use slice::Edge;
use std::collections::BTreeMap;
use terrain::Terrain;

/// Scenery is stored in square lots of this size, which the game culls one by one.
const LOT_METRES: f32 = 150.0;
/// Keeps an object within the 65535 vertices of the format.
const LOT_FACETS: usize = 16_000;
/// The distances from the road over which haze builds up, and how much there is in the end.
const HAZE_METRES: [f32; 2] = [20.0, 640.0];
const THICKEST_HAZE: f32 = 0.8;

/// A finished circuit, lit.
pub struct Built {
    /// Where pictures of it are taken.
    pub viewpoint: Edge,
    road: Road,
    tiles: Vec<Image>,
    scenery: Mesh,
    named: Vec<(&'static str, Vec3, Mesh)>,
    signs: Vec<Image>,
    sky: (Mesh, Vec<Image>),
}

impl Built {
    pub fn new(league: &League, design: &Design, class: Class) -> Self {
        let (theme, (_, hour, route)) = (&design.theme, design.in_class(class));
        let terrain = Terrain::new(route, &theme.ground, theme.seed);
        let mut scenery =
            Scenery::new(route, &terrain, props::Kit::new(&theme.palette, theme.seed));
        scenery.start(&design.plan.name.0);
        route.dressing.iter().for_each(|(feature, numbers)| scenery.dress(feature, numbers));
        scenery.furniture();
        theme.scatter.iter().for_each(|scatter| scenery.scatter(scatter));
        let Scenery { mut mesh, mut named, kit, .. } = scenery;
        mesh.add(structure::build(route, &kit));
        mesh.add(terrain.mesh(&theme.ground));

        let mut road = Road::new(route);
        let lighting = Lighting::new(
            hour,
            &named.iter().map(|(.., mesh)| mesh).chain([&mesh, &road.mesh]).collect::<Vec<_>>(),
        );
        lighting.bake_flat(&mut road.mesh);
        named
            .iter_mut()
            .map(|(.., mesh)| mesh)
            .chain([&mut mesh])
            .for_each(|mesh| lighting.bake(mesh));
        // The viewer is always on the road, so distance from it can stand in for depth.
        for corner in mesh
            .facets
            .iter_mut()
            .filter(|facet| facet.image.is_none())
            .flat_map(|facet| &mut facet.corners)
        {
            let haze = THICKEST_HAZE
                * ramp(
                    terrain.distance_to_road(plan(corner.point)),
                    HAZE_METRES[0],
                    HAZE_METRES[1],
                );
            corner.colour = corner.colour.min(Vec3::ONE).lerp(hour.haze.0, haze);
        }
        let (tiles, signs) = (tiles::paint(theme, hour), signs::paint(league, theme, hour));
        Self {
            viewpoint: route.main[route.viewpoint].near,
            road,
            tiles,
            scenery: mesh,
            named,
            signs,
            sky: sky::build(theme, hour),
        }
    }

    /// Draws the circuit as a camera sees it.
    pub fn photograph(&self, canvas: Canvas, eye: Vec3, pose: Mat3, zoom: f32) -> Shot {
        let mut shot = Shot::new(canvas, eye, pose, zoom);
        shot.backdrop(&self.sky.0, &self.sky.1);
        self.named
            .iter()
            .map(|(.., mesh)| mesh)
            .chain([&self.scenery])
            .for_each(|mesh| shot.draw(mesh, &self.signs));
        shot.draw(&self.road.mesh, &self.tiles);
        shot
    }

    pub fn write(&self, folder: &str, files: &mut Files) {
        for (name, bytes) in track::FILES.into_iter().zip(track::write(&self.road.lit_track())) {
            files.add(format!("{folder}/{name}"), bytes);
        }
        let (table, pieces) = tile_files::write(&self.tiles);
        files.add(format!("{folder}/library.ttf"), table);
        files.add(format!("{folder}/library.cmp"), archive::write(&pieces));
        files.add_models(
            &format!("{folder}/sky"),
            &[export::object("sky", &self.sky.0, Vec3::ZERO, &self.sky.1)],
            &self.sky.1,
        );

        let mut lots: BTreeMap<[i32; 2], Vec<_>> = BTreeMap::new();
        for facet in &self.scenery.facets {
            lots.entry((plan(facet.centre()) / LOT_METRES).floor().as_ivec2().to_array())
                .or_default()
                .push(facet.clone());
        }
        let lot = |facets: &[_]| {
            export::coarse_object(
                "lot",
                Mesh { facets: facets.to_vec(), lamps: Vec::new() },
                &self.signs,
            )
        };
        let named = self
            .named
            .iter()
            .map(|(name, origin, mesh)| export::object(name, mesh, *origin, &self.signs));
        let objects: Vec<_> = named
            .chain(lots.values().flat_map(|facets| facets.chunks(LOT_FACETS)).map(lot))
            .collect();
        files.add_models(&format!("{folder}/scene"), &objects, &self.signs);
    }
}
