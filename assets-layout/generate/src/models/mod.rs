//! The models of `common/`.

mod hulls;
pub mod menu;
pub mod ships;
mod weapons;

use crate::Files;
use crate::art::{Canvas, Dither};
use crate::colour::WHITE;
use crate::description::league::League;
use crate::maths::bearing;
use crate::mesh::{Finish, Mesh, export};
use assets_layout::format::{archive, prm};
use assets_layout::layout::{self, common_file};
use assets_layout::{Image, Object};
use glam::Vec3;
use menu::menu_model;

/// Every pilot's ship, in pilot order, and their images.
pub struct ShipModels {
    pub ships: Vec<Mesh>,
    pub images: Vec<Image>,
}

impl ShipModels {
    pub fn new(league: &League) -> Self {
        let ships = league
            .pilots()
            .enumerate()
            .map(|(index, (team, pilot))| ships::ship(index, team, pilot))
            .collect();
        Self { ships, images: ships::images(league.pilots()) }
    }
}

/// Light that suits a model from every side, since models turn and their light is baked.
pub fn bake_model_light(mesh: &mut Mesh) {
    for facet in mesh.facets.iter_mut().filter(|facet| facet.finish == Finish::Matt) {
        let normal = facet.normal();
        let key = normal.dot(bearing(215.0, 40.0)).max(0.0);
        let fill = normal.dot(bearing(20.0, 25.0)).max(0.0);
        let light = Vec3::new(0.6, 0.63, 0.72)
            + normal.y * 0.08
            + Vec3::new(0.5, 0.46, 0.36) * key
            + 0.3 * fill;
        for corner in &mut facet.corners {
            corner.colour *= light;
        }
    }
}

/// Adds every model file of `common/`.
pub fn write(league: &League, ship_models: &ShipModels, files: &mut Files) {
    let plain = [Canvas::filled(4, 4, WHITE).image(Dither::Off)];
    let objects = |name: &str, meshes: &[Mesh], images: &[Image]| -> Vec<Object> {
        meshes.iter().map(|mesh| export::object(name, mesh, Vec3::ZERO, images)).collect()
    };
    let ships = objects(
        "ship",
        &in_file_order(ship_models.ships.clone(), &layout::SHIP_OBJECTS),
        &ship_models.images,
    );
    files.add_models(&common_file("allsh"), &ships, &ship_models.images);

    let pilots = league
        .pilots()
        .map(|(_, pilot)| menu_model(10_000.0, |mesh| menu::helmet(mesh, pilot)))
        .collect();
    let options = [
        (400.0, menu::stopwatch as fn(&mut Mesh)),
        (400.0, menu::disc),
        (400.0, menu::disc),
        (300.0, menu::headphones),
        (400.0, menu::disc),
    ];
    let modes = [
        (400.0, menu::trophy as fn(&mut Mesh)),
        (700.0, menu::power_symbol),
        (400.0, menu::flag),
        (700.0, menu::gear),
    ];
    for (stem, meshes) in [
        ("alcol", vec![ships::collision_hull(); layout::PILOTS]),
        ("rescu", vec![weapons::droid()]),
        ("pilot", in_file_order(pilots, &layout::PILOT_LOGO_OBJECTS)),
        ("alopt", options.map(|(distance, build)| menu_model(distance, build)).into()),
        ("msdos", modes.map(|(distance, build)| menu_model(distance, build)).into()),
        ("pad1", vec![menu_model(6000.0, menu::controller)]),
        (
            "leeg",
            [1, 2].map(|arrows| menu_model(350.0, |mesh| menu::class_badge(mesh, arrows))).into(),
        ),
    ] {
        files.add_models(&common_file(stem), &objects(stem, &meshes, &plain), &plain);
    }

    let teams = league
        .teams
        .iter()
        .map(|team| menu_model(10_000.0, |mesh| menu::team_logo(mesh, team)))
        .collect();
    for (stem, meshes) in [
        ("teams", in_file_order(teams, &layout::TEAM_LOGO_OBJECTS)),
        ("rock", vec![weapons::rocket()]),
        ("mine", vec![weapons::mine()]),
        ("miss", vec![weapons::missile()]),
        ("shld", vec![weapons::shield()]),
        ("ebolt", vec![weapons::electro_bolt()]),
    ] {
        files.add(common_file(&format!("{stem}.prm")), prm::write(&objects(stem, &meshes, &plain)));
    }
    files.add(common_file("mine.cmp"), archive::write(&plain));
}

/// Puts meshes where a file keeps them.
fn in_file_order(meshes: Vec<Mesh>, places: &[usize]) -> Vec<Mesh> {
    let mut placed: Vec<_> = places.iter().zip(meshes).collect();
    placed.sort_by_key(|(place, _)| **place);
    placed.into_iter().map(|(_, mesh)| mesh).collect()
}
