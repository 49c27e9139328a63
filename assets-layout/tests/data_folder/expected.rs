//! Every figure of `expected.json`.

use crate::data_folder;
use assets_layout::format::picture::{self, Black};
use assets_layout::format::{archive, prm};
use assets_layout::{Class, Face, GameData, Image, Object, Source};
use glam::IVec3;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn expected(kind: &str) -> Value {
    let all: Value =
        serde_json::from_slice(&std::fs::read(data_folder().join("expected.json")).unwrap())
            .unwrap();
    all[kind].clone()
}

/// Each file that has figures of this kind, with them.
fn files(kind: &str, count: usize) -> Vec<(String, Vec<u8>, Value)> {
    let Value::Object(files) = expected(kind) else { panic!("there are no {kind}") };
    assert_eq!(files.len(), count);
    let read = |path: &str| std::fs::read(data_folder().join("wipeout").join(path)).unwrap();
    files.into_iter().map(|(path, figures)| (path.clone(), read(&path), figures)).collect()
}

fn data() -> GameData {
    GameData::open(Source::folder(&data_folder()).unwrap()).unwrap()
}

fn crc(bytes: impl IntoIterator<Item = u8>) -> String {
    format!("{:08x}", crc32fast::hash(&bytes.into_iter().collect::<Vec<_>>()))
}

fn image_figures(images: &[Image]) -> Value {
    images
        .iter()
        .map(|image| json!([image.width, image.height, crc(image.bytes().iter().copied())]))
        .collect()
}

fn triangle_figures(
    triangles: impl Iterator<Item = ([(IVec3, [i32; 2], [u8; 3]); 3], i32)>,
) -> Value {
    let mut numbers = Vec::new();
    for (corners, image) in triangles {
        for (point, uv, colour) in corners {
            numbers.extend(point.to_array().into_iter().chain(uv).chain(colour.map(i32::from)));
        }
        numbers.push(image);
    }
    json!([numbers.len() / 25, crc(numbers.iter().flat_map(|number| number.to_le_bytes()))])
}

#[test]
fn images() {
    for (path, bytes, figures) in files("images", 71) {
        let images = if path.ends_with(".tim") {
            vec![picture::read(&bytes, Black::Opaque)]
        } else {
            archive::read(&bytes).unwrap()
        };
        assert_eq!(
            image_figures(&images.into_iter().map(Result::unwrap).collect::<Vec<_>>()),
            figures,
            "{path}"
        );
    }
}

#[test]
fn shadows_and_the_reticle_are_keyed_on_black() {
    let pictures = data().common().unwrap().pictures;
    let figures = expected("images_black_keyed");
    for (image, name) in pictures
        .shadows
        .into_iter()
        .chain([pictures.reticle])
        .zip(["shad1", "shad2", "shad3", "shad4", "target2"])
    {
        assert_eq!(image_figures(&[image]), figures[format!("textures/{name}.tim")], "{name}");
    }
}

#[test]
fn models() {
    for (path, bytes, figures) in files("models", 42) {
        let objects = prm::read(&bytes, usize::MAX).unwrap();
        let counts = |object: &Object| {
            [object.vertices.len(), object.normals.len(), object.primitives.len()]
                .map(|count| count as i32)
        };
        let header = |object: &Object| {
            let numbers = counts(object).into_iter().chain(object.origin.to_array());
            object.name.bytes().chain(numbers.flat_map(i32::to_le_bytes)).collect::<Vec<_>>()
        };
        let mut kinds = BTreeMap::new();
        for primitive in objects.iter().flat_map(|object| &object.primitives) {
            *kinds.entry(primitive.kind().to_string()).or_insert(0) += 1;
        }
        let polygons = objects
            .iter()
            .flat_map(|object| object.polygons().map(move |polygon| (object, polygon)));
        let triangles = polygons.flat_map(|(object, polygon)| {
            let corner = |corner: usize| {
                let uv =
                    polygon.texture.map_or([0; 2], |texture| texture.uvs[corner].map(i32::from));
                (
                    object.vertices[usize::from(polygon.vertices[corner])].as_ivec3(),
                    uv,
                    polygon.colours[corner],
                )
            };
            let image = polygon.texture.map_or(-1, |texture| texture.image.into());
            polygon.triangles().iter().map(move |corners| (corners.map(corner), image))
        });
        let listed = objects.iter().take(16).map(|object| {
            let [vertices, normals, primitives] = counts(object);
            json!([object.name, vertices, normals, primitives, object.origin.to_array()])
        });
        let found = json!({
            "object_count": objects.len(),
            "objects_crc": crc(objects.iter().flat_map(header)),
            "primitive_types": kinds,
            "triangles": triangle_figures(triangles),
            "objects": listed.collect::<Value>(),
        });
        assert_eq!(found, figures, "{path}");
    }
}

#[test]
fn tracks() {
    let data = data();
    let all = expected("tracks");
    for (circuit, class) in
        (0..7).flat_map(|circuit| [Class::VENOM, Class::RAPIER].map(|class| (circuit, class)))
    {
        let folder = &assets_layout::Pack::disc().circuits[circuit].tuning(class).folder;
        let figures = &all[folder.trim_start_matches("wipeout/")];
        let circuit = data.circuit(circuit, class).unwrap();
        let track = &circuit.track;
        let corners = |face: &Face| face.vertices.map(|vertex| track.vertices[usize::from(vertex)]);
        let triangles = track.faces.iter().flat_map(|face| {
            let corner = |corner: usize| {
                (
                    corners(face)[corner],
                    face.uvs()[corner].map(|share| share as i32 * 128),
                    face.colour,
                )
            };
            Face::TRIANGLES.map(|corners| (corners.map(corner), face.tile.into()))
        });
        let sampled = |kind: &str| {
            figures[kind]
                .as_array()
                .unwrap()
                .iter()
                .map(|sample| sample["index"].as_u64().unwrap() as usize)
        };
        let sections = sampled("sections").map(|index| {
            let section = &track.sections[index];
            json!({
                "index": index, "junction": section.junction.map_or(-1, |link| link as i64), "previous": section.previous,
                "next": section.next, "centre": section.centre.to_array(), "first_face": section.faces.start,
                "faces": section.faces.len(), "flags": section.flags, "number": section.number,
            })
        });
        let faces = sampled("faces").map(|index| {
            let face = &track.faces[index];
            json!({
                "index": index, "corners": corners(face).map(|corner| corner.to_array()), "normal_x4096": face.normal.to_array(),
                "tile": face.tile, "flags": face.flags, "rgb": face.colour,
            })
        });
        let decks =
            track.sections.iter().flat_map(|section| [section.left_deck, section.right_deck]);
        let found = json!({
            "total_vertices": track.vertices.len(),
            "total_faces": track.faces.len(),
            "total_sections": track.sections.len(),
            "lap_numbers": track.lap_numbers,
            "pickup_pads": decks.filter(|&deck| track.faces[deck].has(Face::PICKUP_LEFT | Face::PICKUP_RIGHT)).count(),
            "tiles": image_figures(&circuit.tiles),
            "triangles": triangle_figures(triangles),
            "numbers_crc": crc(track.sections.iter().flat_map(|section| section.number.to_le_bytes())),
            "sections": sections.collect::<Value>(),
            "faces": faces.collect::<Value>(),
        });
        assert_eq!(&found, figures, "{folder}");
    }
}

#[test]
fn walls_are_found_after_a_tunnels_leading_roof_faces() {
    let track = data().track(4, Class::RAPIER).unwrap();
    let offsets = |index: usize| {
        let section = &track.sections[index];
        [section.left_wall, section.left_deck, section.right_deck, section.right_wall]
            .map(|face| face - section.faces.start)
    };
    assert_eq!([offsets(0), offsets(60)], [[0, 1, 2, 3], [1, 2, 3, 4]]);
}

#[test]
fn sounds() {
    let figures = |sound: &Vec<i16>| {
        json!([sound.len(), crc(sound.iter().flat_map(|sample| sample.to_le_bytes()))])
    };
    assert_eq!(
        data().common().unwrap().sounds.iter().map(figures).collect::<Value>(),
        expected("sounds")
    );
}

#[test]
fn ships_come_in_pilot_order() {
    let common = data().common().unwrap();
    assert_eq!(
        common.ships.map(|ship| ship.object.name),
        [0, 1, 2, 3, 4, 5, 6, 7].map(|pilot| format!("ship{pilot}"))
    );
}
