//! PRM: objects one after another, each a header, vertices, normals and primitives.

use super::fields::{COLOUR_SIZE, Field, append, take};
use crate::{Fault, Object, Polygon, Primitive, Shading, Shape, Sprite, SpriteAnchor, Texturing};
use std::array::from_fn;

const HEADER_SIZE: usize = 144;
const NAME_SIZE: usize = 16;
const VERTEX_SIZE: usize = 8;
/// Where the header counts vertices, normals and primitives.
const COUNTS_AT: [usize; 3] = [16, 24, 32];
const EXTENT_AT: usize = 52;
/// Where the header has a rotation and a position: relative to a parent, then in the world.
const PLACES_AT: [(usize, usize); 2] = [(64, 84), (96, 116)];
const IDENTITY: [i16; 9] = [4096, 0, 0, 0, 4096, 0, 0, 0, 4096];
/// The size of each type of primitive; 0 where it is not known.
const PRIMITIVE_SIZES: [usize; 24] =
    [0, 16, 28, 16, 32, 24, 36, 28, 44, 0, 16, 16, 16, 28, 20, 32, 28, 40, 36, 50, 56, 16, 28, 40];
/// The last type that is drawn.
pub(crate) const LAST_DRAWN_KIND: u16 = 11;

/// Decodes the first `limit` objects, or as many as there are. Image numbers are not checked.
pub fn read(mut bytes: &[u8], limit: usize) -> Result<Vec<Object>, Fault> {
    let mut objects = Vec::new();
    while bytes.len() >= HEADER_SIZE && objects.len() < limit {
        let object = read_object(&mut bytes)
            .map_err(|fault| Fault(format!("object {}: {fault}", objects.len())));
        objects.push(object?);
    }
    Ok(objects)
}

/// Encodes objects, each of at most 65535 vertices, normals and primitives.
pub fn write(objects: &[Object]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for object in objects {
        let header = append(&mut bytes, HEADER_SIZE);
        for (byte, character) in header[..NAME_SIZE].iter_mut().zip(object.name.chars()) {
            *byte = character as u8;
        }
        let counts = [object.vertices.len(), object.normals.len(), object.primitives.len()];
        for (count, at) in counts.into_iter().zip(COUNTS_AT) {
            (count as u16).put(header, at);
        }
        (object.radius() as i32).put(header, EXTENT_AT);
        for (rotation_at, position_at) in PLACES_AT {
            IDENTITY.put(header, rotation_at);
            object.origin.put(header, position_at);
        }
        for vector in object.vertices.iter().chain(&object.normals) {
            vector.put(append(&mut bytes, VERTEX_SIZE), 0);
        }
        for primitive in &object.primitives {
            write_primitive(
                primitive,
                append(&mut bytes, PRIMITIVE_SIZES[usize::from(primitive.kind())]),
            );
        }
    }
    bytes
}

fn read_object(bytes: &mut &[u8]) -> Result<Object, Fault> {
    let header = take(bytes, HEADER_SIZE)?;
    let [vertices, normals, primitives] = COUNTS_AT.map(|at| usize::from(u16::get(header, at)));
    let mut vectors = |count: usize| {
        let records = take(bytes, count * VERTEX_SIZE)?.chunks(VERTEX_SIZE);
        Ok::<Vec<_>, Fault>(records.map(|record| Field::get(record, 0)).collect())
    };
    Ok(Object {
        name: header[..NAME_SIZE]
            .iter()
            .take_while(|&&byte| byte != 0)
            .map(|&byte| char::from(byte))
            .collect(),
        origin: Field::get(header, PLACES_AT[0].1),
        vertices: vectors(vertices)?,
        normals: vectors(normals)?,
        primitives: (0..primitives)
            .map(|_| read_primitive(bytes, vertices))
            .collect::<Result<_, _>>()?,
    })
}

fn read_primitive(bytes: &mut &[u8], vertex_count: usize) -> Result<Primitive, Fault> {
    // The type is part of the record, so it is read from a copy of the position.
    let mut ahead = *bytes;
    let kind = u16::get(take(&mut ahead, 2)?, 0);
    let size = PRIMITIVE_SIZES.get(usize::from(kind)).filter(|&&size| size > 0);
    let record =
        take(bytes, *size.ok_or_else(|| Fault(format!("primitive type {kind} is unknown")))?)?;
    let exists = |vertex: &u16| usize::from(*vertex) < vertex_count;
    let drawn = match kind {
        1..=8 => Some(read_polygon(kind, record))
            .filter(|polygon| polygon.corners().iter().all(exists))
            .map(Primitive::Polygon),
        10 | 11 => Some(read_sprite(kind, record))
            .filter(|sprite| exists(&sprite.vertex))
            .map(Primitive::Sprite),
        _ => None,
    };
    Ok(drawn.unwrap_or(Primitive::Undrawn { kind }))
}

/// Where a polygon's record has its image, its texel coordinates and its colours.
fn polygon_offsets(shape: Shape, shading: Shading, size: usize) -> (usize, usize, usize) {
    let image = 4 + 2 * shape as usize;
    let colours = if shading == Shading::Flat { 1 } else { shape as usize };
    (image, image + 6, size - colours * COLOUR_SIZE)
}

fn read_polygon(kind: u16, record: &[u8]) -> Polygon {
    fn per_corner<T: Field + Default>(
        record: &[u8],
        shape: Shape,
        at: usize,
        stride: usize,
    ) -> [T; 4] {
        from_fn(|corner| {
            if corner < shape as usize {
                T::get(record, at + corner * stride)
            } else {
                T::default()
            }
        })
    }
    let features = kind - 1;
    let shape = if features & 2 == 0 { Shape::Triangle } else { Shape::Quad };
    let shading = if features & 4 == 0 { Shading::Flat } else { Shading::Smooth };
    let colour_stride = if shading == Shading::Flat { 0 } else { COLOUR_SIZE };
    let (image_at, uvs_at, colours_at) = polygon_offsets(shape, shading, record.len());
    let texture = || Texturing {
        image: Field::get(record, image_at),
        uvs: per_corner(record, shape, uvs_at, 2),
    };
    Polygon {
        shape,
        vertices: per_corner(record, shape, 4, 2),
        colours: per_corner(record, shape, colours_at, colour_stride),
        shading,
        texture: (features & 1 != 0).then(texture),
        flags: Field::get(record, 2),
    }
}

fn read_sprite(kind: u16, record: &[u8]) -> Sprite {
    let [flags, vertex, width, height, image]: [u16; 5] = Field::get(record, 2);
    let anchor = if kind == 10 { SpriteAnchor::Top } else { SpriteAnchor::Bottom };
    Sprite {
        anchor,
        vertex,
        width: width as i16,
        height: height as i16,
        image,
        colour: Field::get(record, 12),
        flags,
    }
}

fn write_primitive(primitive: &Primitive, record: &mut [u8]) {
    primitive.kind().put(record, 0);
    match primitive {
        Primitive::Polygon(polygon) => {
            let (image_at, uvs_at, colours_at) =
                polygon_offsets(polygon.shape, polygon.shading, record.len());
            polygon.flags.put(record, 2);
            for (corner, vertex) in polygon.corners().iter().enumerate() {
                vertex.put(record, 4 + corner * 2);
                if corner == 0 || polygon.shading == Shading::Smooth {
                    polygon.colours[corner].put(record, colours_at + corner * COLOUR_SIZE);
                }
                if let Some(texture) = polygon.texture {
                    texture.image.put(record, image_at);
                    texture.uvs[corner].put(record, uvs_at + corner * 2);
                }
            }
        }
        Primitive::Sprite(sprite) => {
            [sprite.flags, sprite.vertex, sprite.width as u16, sprite.height as u16, sprite.image]
                .put(record, 2);
            sprite.colour.put(record, 12);
        }
        // A vertex that cannot exist keeps a dropped polygon dropped.
        Primitive::Undrawn { kind: ..=LAST_DRAWN_KIND } => u16::MAX.put(record, 4),
        Primitive::Undrawn { .. } => {}
    }
}
