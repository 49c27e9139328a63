//! What is written reads back.

use crate::seeded;
use assets_layout::format::picture::{self, Black};
use assets_layout::format::sound_bank::BLOCK_SAMPLES;
use assets_layout::format::{archive, prm, sound_bank, tiles, track};
use assets_layout::{
    Face, Image, Object, Polygon, Primitive, Section, Shading, Shape, Sprite, SpriteAnchor,
    Texturing, Track,
};
use glam::{I16Vec3, IVec3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Images of few or many colours, in runs that give the compressor matches to find.
fn image(size: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = Image> {
    let colour = any::<[u8; 3]>()
        .prop_map(|[red, green, blue]| [red & 0xf8, green & 0xf8, blue & 0xf8, 255]);
    let palette = select(vec![3, 16, 200, 900]).prop_flat_map(move |count| {
        vec(prop_oneof![1 => Just([0; 4]), 1 => Just([0, 0, 0, 255]), 9 => colour.clone()], count)
    });
    (size, palette, vec(any::<u16>(), 1..1000)).prop_map(|((width, height), palette, picks)| {
        Image::from_fn(width, height, |x, y| {
            palette[usize::from(picks[(y * width + x) as usize % picks.len()]) % palette.len()]
        })
    })
}

fn primitive(vertices: u16) -> impl Strategy<Value = Primitive> {
    let corners = [0..vertices, 0..vertices, 0..vertices, 0..vertices];
    let polygon = (corners, any::<([[u8; 3]; 4], Option<(u16, [[u8; 2]; 4])>, bool, bool, u16)>())
        .prop_map(|(mut vertices, (mut colours, mut texture, quad, smooth, flags))| {
            if !smooth {
                colours = [colours[0]; 4];
            }
            if !quad {
                vertices[3] = 0;
                colours[3] = [0; 3];
                texture.iter_mut().for_each(|(_, uvs)| uvs[3] = [0; 2]);
            }
            let shape = if quad { Shape::Quad } else { Shape::Triangle };
            let shading = if smooth { Shading::Smooth } else { Shading::Flat };
            Primitive::Polygon(Polygon {
                shape,
                vertices,
                colours,
                shading,
                texture: texture.map(|(image, uvs)| Texturing { image, uvs }),
                flags,
            })
        });
    let sprite = (
        select(vec![SpriteAnchor::Top, SpriteAnchor::Bottom]),
        0..vertices,
        any::<(i16, i16, u16, [u8; 3], u16)>(),
    )
        .prop_map(|(anchor, vertex, (width, height, image, colour, flags))| {
            Primitive::Sprite(Sprite { anchor, vertex, width, height, image, colour, flags })
        });
    prop_oneof![4 => polygon, 1 => sprite, 1 => prop_oneof![1..=8u16, 10..=23u16].prop_map(|kind| Primitive::Undrawn { kind })]
}

fn object() -> impl Strategy<Value = Object> {
    let vectors = |count| vec(any::<[i16; 3]>().prop_map(I16Vec3::from), count);
    (1..30usize).prop_flat_map(move |count| {
        (
            "[!-\u{ff}]{0,16}",
            any::<[i32; 3]>(),
            vectors(count..count + 1),
            vectors(0..5),
            vec(primitive(count as u16), 0..20),
        )
            .prop_map(|(name, origin, vertices, normals, primitives)| Object {
                name,
                origin: origin.into(),
                vertices,
                normals,
                primitives,
            })
    })
}

/// A ring of sections with anything in the fields that no link depends on.
fn ring() -> impl Strategy<Value = Track> {
    const VERTICES: u16 = 40;
    let corners = [0..VERTICES, 0..VERTICES, 0..VERTICES, 0..VERTICES];
    let face = (corners, any::<([i16; 3], u8, u8, [u8; 3])>()).prop_map(
        |(vertices, (normal, tile, flags, colour))| Face {
            vertices,
            normal: normal.into(),
            tile,
            flags: flags & !Face::DECK,
            colour,
        },
    );
    let slices = vec((any::<([i32; 3], u16)>(), vec(face, 4..8)), 1..20);
    (vec(any::<[i32; 3]>().prop_map(IVec3::from), usize::from(VERTICES)), slices).prop_map(
        |(vertices, slices)| {
            let count = slices.len();
            let mut track = Track {
                vertices,
                faces: Vec::new(),
                sections: Vec::new(),
                lap_numbers: count as i32,
            };
            for (index, ((centre, flags), mut faces)) in slices.into_iter().enumerate() {
                let first = track.faces.len();
                faces[1..3].iter_mut().for_each(|face| face.flags |= Face::DECK);
                track.faces.extend(faces);
                track.sections.push(Section {
                    centre: centre.into(),
                    previous: (index + count - 1) % count,
                    next: (index + 1) % count,
                    junction: None,
                    faces: first..track.faces.len(),
                    flags,
                    number: index as i32,
                    left_wall: first,
                    left_deck: first + 1,
                    right_deck: first + 2,
                    right_wall: first + 3,
                });
            }
            track
        },
    )
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn pictures(image in image((0..40u32, 0..40u32))) {
        prop_assert_eq!(picture::read(&picture::write(&image), Black::Opaque), Ok(image));
    }

    #[test]
    fn archives(images in vec(image((0..100u32, 0..100u32)), 0..5)) {
        prop_assert_eq!(archive::read(&archive::write(&images)), Ok(images.into_iter().map(Ok).collect()));
    }

    #[test]
    fn models(objects in vec(object(), 0..5)) {
        prop_assert_eq!(prm::read(&prm::write(&objects), usize::MAX), Ok(objects));
    }

    #[test]
    fn tracks(ring in ring()) {
        prop_assert_eq!(track::read(track::write(&ring).each_ref().map(Vec::as_slice)), Ok(ring));
    }

    #[test]
    fn tile_libraries(images in vec(image(Just((128, 128))), 0..3)) {
        let (table, pieces) = tiles::write(&images);
        prop_assert_eq!(tiles::read(&table).iter().map(|recipe| tiles::assemble(recipe, &pieces)).collect::<Vec<_>>(), images);
    }

    /// The format is lossy, so tones have to come back with their noise 30 dB down.
    #[test]
    fn sound_banks(tones in vec((100..900usize, 0.01..0.5f64, 500.0..32_000.0f64), 0..4)) {
        let tone = |&(length, step, level): &(usize, f64, f64)| (0..length).map(|at| ((at as f64 * step).sin() * level * (1.0 - at as f64 / length as f64)) as i16).collect();
        let sounds: Vec<Vec<i16>> = tones.iter().map(tone).collect();
        let decoded = sound_bank::read(&sound_bank::write(&sounds));
        prop_assert_eq!(decoded.len(), sounds.len());
        for (sound, decoded) in sounds.iter().zip(decoded) {
            prop_assert_eq!(decoded.len(), sound.len().next_multiple_of(BLOCK_SAMPLES));
            let noise: i64 = sound.iter().zip(decoded).map(|(&was, is)| (i64::from(was) - i64::from(is)).pow(2)).sum();
            prop_assert!(noise * 1000 < sound.iter().map(|&sample| i64::from(sample).pow(2)).sum());
        }
    }
}

#[test]
fn junctions_read_back() {
    let original =
        crate::open(&crate::tidy_files()).track(5, assets_layout::Class::RAPIER).unwrap();
    assert_eq!(original.sections.iter().filter_map(|section| section.junction).count(), 4);
    assert_eq!(track::read(track::write(&original).each_ref().map(Vec::as_slice)), Ok(original));
}
