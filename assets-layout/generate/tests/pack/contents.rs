//! The pack is whole, keeps its scenery off the road, and stays within what the games can hold.

use crate::{PACK, every_track};
use assets_layout::font::{FontSize, GLYPHS};
use assets_layout::{Circuit, Class, Image, Object, Polygon, Section, Survey};
use glam::{Vec3, vec3};
use std::collections::BTreeSet;

const VIEW_UNITS: f32 = 64_000.0;

fn triangles(object: &Object) -> impl Iterator<Item = [Vec3; 3]> {
    let point = |polygon: &Polygon, corner: usize| {
        (object.vertices[usize::from(polygon.vertices[corner])].as_ivec3() + object.origin)
            .as_vec3()
    };
    object.polygons().flat_map(move |polygon| {
        polygon.triangles().iter().map(move |corners| corners.map(|corner| point(polygon, corner)))
    })
}

/// Whether the straight way between two points passes through a triangle.
fn crosses(from: Vec3, to: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let side = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| {
        (q - p).as_dvec3().cross((r - p).as_dvec3()).dot((s - p).as_dvec3())
    };
    let turns = [side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)];
    side(a, b, c, from) * side(a, b, c, to) < 0.0
        && (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
}

fn kinds(object: &Object) -> Vec<u16> {
    object.primitives.iter().map(|primitive| primitive.kind()).collect()
}

#[test]
fn everything_loads_without_a_warning() {
    assert_eq!(PACK.survey(), Survey::default());
    assert_eq!(PACK.pack().id, "overglide");
}

#[test]
fn no_scenery_reaches_into_the_road() {
    for (circuit, class, name) in every_track() {
        let Circuit { track, scenery, .. } = PACK.circuit(circuit, class).unwrap();
        let scenery: Vec<[Vec3; 3]> = scenery.objects.iter().flat_map(triangles).collect();
        for (index, section) in track.sections.iter().enumerate() {
            let centre = section.centre.as_vec3();
            let is_near = |[a, b, c]: &&[Vec3; 3]| {
                centre.clamp(a.min(*b).min(*c), a.max(*b).max(*c)).distance(centre) < 4000.0
            };
            let near: Vec<_> = scenery.iter().filter(is_near).collect();
            for deck in [section.left_deck, section.right_deck].map(|deck| &track.faces[deck]) {
                let [far_right, far_left, near_left, near_right] = track.corners(deck);
                for (across, height) in [0.05, 0.35, 0.65, 0.95]
                    .into_iter()
                    .flat_map(|across| [60.0, 300.0, 800.0].map(|up| (across, up)))
                {
                    let lift = deck.direction() * height;
                    let (from, to) = (
                        near_left.lerp(near_right, across) + lift,
                        far_left.lerp(far_right, across) + lift,
                    );
                    assert!(
                        !near.iter().any(|&&triangle| crosses(from, to, triangle)),
                        "{name}, section {index}, at {from}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_view_holds_thousands_of_triangles_but_never_too_many() {
    for (circuit, class, name) in every_track() {
        let Circuit { track, scenery, tiles, .. } = PACK.circuit(circuit, class).unwrap();
        let road = track.faces.iter().flat_map(|face| [track.corners(face)[0]; 2]);
        let places: Vec<Vec3> = scenery
            .objects
            .iter()
            .flat_map(triangles)
            .map(|triangle| triangle[0])
            .chain(road)
            .collect();
        let in_view = |section: &Section| {
            places
                .iter()
                .filter(|place| place.distance(section.centre.as_vec3()) < VIEW_UNITS)
                .count()
        };
        let counts: BTreeSet<usize> = track.sections.iter().step_by(5).map(in_view).collect();
        assert!(counts.iter().all(|count| (5000..20_000).contains(count)), "{name}: {counts:?}");
        assert!(
            tiles.iter().chain(&*scenery.images).all(|image| image.width.max(image.height) <= 128),
            "{name}"
        );
    }
}

#[test]
fn every_sky_is_closed() {
    for (circuit, class, name) in every_track() {
        let sky: Vec<_> = triangles(&PACK.circuit(circuit, class).unwrap().sky.object).collect();
        for step in 0..9 * 9 * 9 {
            let direction = vec3(
                (step % 9) as f32 - 4.1,
                (step / 9 % 9) as f32 - 3.97,
                (step / 81) as f32 - 4.03,
            )
            .normalize();
            assert!(
                sky.iter().any(|&triangle| crosses(Vec3::ZERO, direction * 40_000.0, triangle)),
                "{name}: {direction}"
            );
        }
    }
}

#[test]
fn the_original_game_finds_the_lamps_and_flames_that_it_expects() {
    let common = PACK.common().unwrap();
    assert!(kinds(&common.droid.object)[..11].iter().all(|kind| [6, 8].contains(kind)));
    assert_eq!(kinds(&common.weapons.mine.object)[..8], [6; 8]);
    assert!(kinds(&common.weapons.shield.object).iter().all(|kind| [5, 7].contains(kind)));
    assert!(common.hulls.iter().all(|hull| (hull.vertices.len(), hull.triangles.len()) == (4, 4)));
    for ship in &common.ships {
        let flames: Vec<_> =
            ship.object.polygons().filter(|polygon| polygon.flags & Polygon::FLAME != 0).collect();
        let uses: Vec<u16> = flames.iter().flat_map(|flame| flame.corners()).copied().collect();
        let tips: BTreeSet<_> = uses
            .iter()
            .filter(|vertex| uses.iter().filter(|other| other == vertex).count() > 3)
            .collect();
        assert!(
            flames.len() <= 21 && uses.len() == flames.len() * 3 && (1..=3).contains(&tips.len())
        );
    }
    let sky = PACK.circuit(5, Class::RAPIER).unwrap().sky.object;
    let is_aurora = |polygon: &&Polygon| {
        polygon.corners().len() == 4 && sky.vertices[usize::from(polygon.vertices[0])].y < -6000
    };
    assert!(
        kinds(&sky).iter().all(|kind| [6, 8].contains(kind))
            && sky.polygons().filter(is_aurora).count() == 80
    );
}

#[test]
fn the_original_games_limits_are_kept() {
    for (circuit, class, name) in every_track() {
        let objects = PACK.circuit(circuit, class).unwrap().scenery.objects;
        let named = |prefix: &'static str| {
            objects.iter().filter(move |object| object.name.starts_with(prefix))
        };
        assert!(
            (1..=4).contains(&named("start").count()) && (1..=20).contains(&named("stad_").count()),
            "{name}"
        );
        assert!(named("start").all(|lights| kinds(lights)[..3] == [8; 3]), "{name}");
    }
}

#[test]
fn no_two_glyphs_or_liveries_are_alike() {
    let common = PACK.common().unwrap();
    for (size, font) in FontSize::ALL.into_iter().zip(&common.pictures.fonts) {
        let glyph = |character| {
            let cell = size.cell(character).unwrap();
            Image::from_fn(cell.width, size.height(), |x, y| font.pixel(cell.x + x, cell.y + y))
                .pixels
        };
        assert_eq!(
            GLYPHS
                .chars()
                .map(glyph)
                .filter(|pixels| pixels.contains(&[248, 248, 248, 255]))
                .collect::<BTreeSet<_>>()
                .len(),
            GLYPHS.len()
        );
    }
    let paint =
        |object: &Object| object.polygons().map(|polygon| polygon.colours).collect::<Vec<_>>();
    assert_eq!(
        common.ships.iter().map(|ship| paint(&ship.object)).collect::<BTreeSet<_>>().len(),
        8
    );
}
