//! Builds one circuit in one class, from its description and theme.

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
pub use route::{Route, START_LINE};
pub use slice::{Cover, Edge, JumpPart, Landscape, Pad, Slice};

use crate::Files;
use crate::art::Canvas;
use crate::colour::Colour;
use crate::description::class::DiscClass;
use crate::description::league::League;
use crate::maths::{on_map, smoothstep};
use crate::mesh::render::Renderer;
use crate::mesh::{Mesh, export};
use assets_layout::format::{archive, tiles as tile_files, track};
use assets_layout::{Fault, Image, Track};
use glam::{Mat3, Vec3};
use light::Lighting;
use road::Road;
use scenery::{NamedObject, Scenery};
use std::collections::BTreeMap;
use terrain::Terrain;

/// Scenery is stored in square cells of this size, which the game culls one by one.
const CELL_METRES: f32 = 150.0;
/// Keeps an object within the 65535 vertices of the format.
const MAX_OBJECT_FACETS: usize = 16_000;
/// The distances from the road over which haze builds up, and how much there is in the end.
const HAZE_METRES: [f32; 2] = [20.0, 640.0];
const THICKEST_HAZE: f32 = 0.8;

/// A finished circuit, lit.
pub struct BuiltCircuit {
    /// Where pictures of it are taken.
    pub viewpoint: Edge,
    road: Road,
    tiles: Vec<Image>,
    scenery: Mesh,
    named: Vec<NamedObject>,
    signs: Vec<Image>,
    sky: Mesh,
    sky_images: Vec<Image>,
}

impl BuiltCircuit {
    /// Builds all that lies round `route`, which is one of the design's.
    pub fn new(league: &League, design: &Design, route: &Route, time_of_day: DiscClass) -> Self {
        let theme = &design.theme;
        let time_of_day = theme.time_of_day(time_of_day);
        let terrain = Terrain::new(route, &theme.ground, theme.seed);
        let scenery = Scenery::place(design, route, &terrain);
        for omission in scenery.omissions() {
            log::warn!("{}: {omission}", design.path.display());
        }
        let Scenery { mut mesh, mut named, context, .. } = scenery;
        mesh.add(structure::build(route, &context));
        mesh.add(terrain.mesh(&theme.ground));

        let mut road = Road::new(route);
        let named_meshes = named.iter().map(|object| &object.mesh);
        let all_meshes: Vec<_> = named_meshes.chain([&mesh, &road.mesh]).collect();
        let lighting = Lighting::new(time_of_day, &all_meshes);
        lighting.bake_flat(&mut road.mesh);
        for object in &mut named {
            lighting.bake(&mut object.mesh);
        }
        lighting.bake(&mut mesh);
        add_haze(&mut mesh, &terrain, time_of_day.haze.0);
        let (sky, sky_images) = sky::build(theme, time_of_day);
        let tiles = tiles::paint(theme, time_of_day);
        let signs = signs::paint(league, theme, time_of_day);
        Self {
            viewpoint: route.main[route.viewpoint].near,
            road,
            tiles,
            scenery: mesh,
            named,
            signs,
            sky,
            sky_images,
        }
    }

    /// Draws the circuit as a camera sees it.
    pub fn render(&self, canvas: Canvas, eye: Vec3, pose: Mat3, zoom: f32) -> Renderer {
        let mut renderer = Renderer::new(canvas, eye, pose, zoom);
        renderer.draw_sky(&self.sky, &self.sky_images);
        for object in &self.named {
            renderer.draw(&object.mesh, &self.signs);
        }
        renderer.draw(&self.scenery, &self.signs);
        renderer.draw(&self.road.mesh, &self.tiles);
        renderer
    }

    /// Adds the circuit's track, tiles, sky and scenery, as files in `folder`.
    pub fn write(&self, folder: &str, files: &mut Files) {
        for (name, bytes) in track::FILES.into_iter().zip(track::write(&self.road.lit_track())) {
            files.add(format!("{folder}/{name}"), bytes);
        }
        let (table, pieces) = tile_files::write(&self.tiles);
        files.add(format!("{folder}/library.ttf"), table);
        files.add(format!("{folder}/library.cmp"), archive::write(&pieces));
        files.add_models(
            &format!("{folder}/sky"),
            &[export::object("sky", &self.sky, Vec3::ZERO, &self.sky_images)],
            &self.sky_images,
        );

        let mut cells: BTreeMap<[i32; 2], Vec<_>> = BTreeMap::new();
        for facet in &self.scenery.facets {
            let cell = (on_map(facet.centre()) / CELL_METRES).floor().as_ivec2().to_array();
            cells.entry(cell).or_default().push(facet.clone());
        }
        let cell_object = |facets: &[_]| {
            export::coarse_object(
                "lot",
                Mesh { facets: facets.to_vec(), lamps: Vec::new() },
                &self.signs,
            )
        };
        let named = self
            .named
            .iter()
            .map(|object| export::object(object.name, &object.mesh, object.origin, &self.signs));
        let objects: Vec<_> = named
            .chain(
                cells.values().flat_map(|facets| facets.chunks(MAX_OBJECT_FACETS)).map(cell_object),
            )
            .collect();
        files.add_models(&format!("{folder}/scene"), &objects, &self.signs);
    }
}

/// The track as the game reads it from its files, but unlit. It needs no scenery, so it is quick.
pub fn bare_track(route: &Route) -> Result<Track, Fault> {
    let files = track::write(&Road::new(route).lit_track());
    track::read(files.each_ref().map(Vec::as_slice)).map_err(|(_, fault)| fault)
}

/// What the design asks for beside `route` and does not get, a clause each.
pub fn omissions(design: &Design, route: &Route) -> Vec<Fault> {
    let terrain = Terrain::new(route, &design.theme.ground, design.theme.seed);
    Scenery::place(design, route, &terrain).omissions()
}

/// The viewer is always on the road, so distance from it can stand in for depth.
fn add_haze(mesh: &mut Mesh, terrain: &Terrain, colour: Colour) {
    let plain_facets = mesh.facets.iter_mut().filter(|facet| facet.image.is_none());
    for corner in plain_facets.flat_map(|facet| &mut facet.corners) {
        let distance = terrain.distance_to_road(on_map(corner.point));
        let haze = THICKEST_HAZE * smoothstep(distance, HAZE_METRES[0], HAZE_METRES[1]);
        corner.colour = corner.colour.min(Vec3::ONE).lerp(colour, haze);
    }
}
