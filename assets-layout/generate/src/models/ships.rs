//! Each pilot's ship, with its decals, collision hull and shadow.

use super::bake_model_light;
use super::hulls::HullBuilder;
use crate::art::lettering::{emblem, headline};
use crate::art::{Canvas, Dither};
use crate::colour::WHITE;
use crate::description::league::{HullShape, Pilot, Team};
use crate::maths::smoothstep;
use crate::mesh::{Finish, Mesh, matt};
use assets_layout::Image;
use glam::{Vec2, Vec3, vec2, vec3};

/// The first image of the ships' archive is shared panelling; each pilot's number and emblem follow.
pub(super) const PANEL_IMAGE: u16 = 0;

/// The ship of the pilot with this index, lit.
pub fn ship(index: usize, team: &Team, pilot: &Pilot) -> Mesh {
    let [body, stripe, trim] = [pilot.livery.body, pilot.livery.stripe, pilot.livery.trim]
        .map(|colour| matt(colour.0).with_image(PANEL_IMAGE));
    let [number, emblem] = [1, 2].map(|offset| matt(WHITE).with_image(index as u16 * 2 + offset));
    let mut hull = HullBuilder { mesh: Mesh::default(), body, stripe, trim, number, emblem };
    match team.hull {
        HullShape::Dart => hull.dart(),
        HullShape::Fork => hull.fork(),
        HullShape::Hammer => hull.hammer(),
        HullShape::Manta => hull.manta(),
    }
    bake_model_light(&mut hull.mesh);
    hull.mesh
}

/// The ships' archive.
pub fn images<'a>(pilots: impl Iterator<Item = (&'a Team, &'a Pilot)>) -> Vec<Image> {
    let mut panel = Canvas::filled(64, 64, WHITE * 0.78);
    panel.rectangle(1.0, 1.0, 63.0, 63.0, WHITE);
    panel.shade(|place, colour| colour * (1.0 - 0.06 * smoothstep(place.y, 20.0, 64.0)));
    let decal = |outlines: Vec<Vec<Vec2>>, pilot: &Pilot| {
        let mut canvas = Canvas::new(64, 64, 2);
        canvas.fill_all(&outlines, pilot.livery.stripe.0);
        canvas
    };
    let centre = Vec2::splat(32.0);
    let decals = pilots.flat_map(|(team, pilot)| {
        [
            headline(&pilot.number.to_string(), centre, 44.0, 60.0),
            emblem(&team.emblem.0, centre, 60.0),
        ]
        .map(|outlines| decal(outlines, pilot))
    });
    [panel].into_iter().chain(decals).map(|canvas| canvas.image(Dither::Off)).collect()
}

/// The tetrahedron that every ship collides with.
pub fn collision_hull() -> Mesh {
    let points =
        [vec3(0.0, -0.2, -4.9), vec3(-2.6, -0.5, 3.7), vec3(2.6, -0.5, 3.7), vec3(0.0, 1.4, 3.4)];
    let mut mesh = Mesh::default();
    for corners in [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]] {
        mesh.cap(&corners.map(|corner| points[corner]), Vec3::Z, matt(WHITE));
    }
    mesh
}

/// A ship's outline from above, within the triangle that the game draws as its shadow.
pub fn shadow(ship: &Mesh) -> Image {
    let mut canvas = Canvas::new(128, 256, 1);
    for facet in ship.facets.iter().filter(|facet| facet.finish != Finish::Flame) {
        let outline: Vec<Vec2> = facet
            .corners
            .iter()
            .map(|corner| vec2(64.0 + corner.point.x * 21.0, 146.0 + corner.point.z * 28.0))
            .collect();
        canvas.fill(&outline, WHITE * 0.1);
    }
    canvas.image(Dither::Off)
}
