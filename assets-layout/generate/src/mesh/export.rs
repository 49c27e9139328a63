//! Turns lit meshes into the objects of a model file.

use super::{Facet, Finish, Mesh, UNITS_PER_METRE};
use crate::colour;
use assets_layout::{Image, Object, Polygon, Primitive, Shading, Shape, Texturing};
use glam::{IVec3, Vec3, vec2, vec3};
use std::collections::HashMap;

/// A direction in the files' axes.
pub fn file_axes(vector: Vec3) -> Vec3 {
    vec3(vector.x, -vector.y, -vector.z)
}

/// A point in the files' axes and units.
pub fn file_point(point: Vec3) -> IVec3 {
    (file_axes(point) * UNITS_PER_METRE).round().as_ivec3()
}

/// An object whose vertices are counted from `origin`, which has to be within 327 m of all of them.
pub fn object(name: &str, mesh: &Mesh, origin: Vec3, images: &[Image]) -> Object {
    let mut object =
        Object { name: name.to_owned(), origin: file_point(origin), ..Object::default() };
    let mut numbers = HashMap::new();
    for facet in &mesh.facets {
        let number = |point: Vec3| {
            let vertex = (file_point(point) - object.origin)
                .clamp(IVec3::splat(-32767), IVec3::splat(32767));
            *numbers.entry((vertex, facet.finish == Finish::Flame)).or_insert_with(|| {
                object.vertices.push(vertex.as_i16vec3());
                (object.vertices.len() - 1) as u16
            })
        };
        let polygon = polygon(facet, images, number);
        object.primitives.push(Primitive::Polygon(polygon));
    }
    object
}

/// An object of scenery, rounded off in ways that do not show but make the pack a third smaller.
pub fn coarse_object(name: &str, mut mesh: Mesh, images: &[Image]) -> Object {
    const GRID_METRES: f32 = 0.2;
    const COLOUR_STEP: u8 = 4;
    // Rounding a little off the half keeps the two sides of a seam at a round height together.
    let snap = |point: Vec3| (point / GRID_METRES + 0.47).floor() * GRID_METRES;
    for facet in mesh.facets.iter_mut().filter(|facet| facet.image.is_none()) {
        // Lights lie close over other surfaces and stay where they are, but a glowing sea has to meet its shore.
        let movable = facet
            .corners
            .iter_mut()
            .filter(|corner| facet.finish == Finish::Matt || corner.point.y == 0.0);
        for corner in movable {
            corner.point = snap(corner.point);
        }
    }
    let (low, high) = mesh.bounds();
    let mut object = object(name, &mesh, snap((low + high) / 2.0), images);
    for primitive in &mut object.primitives {
        let Primitive::Polygon(polygon) = primitive else { continue };
        let colours = &mut polygon.colours[..polygon.shape as usize];
        for level in colours.as_flattened_mut() {
            *level = level.saturating_add(COLOUR_STEP / 2) / COLOUR_STEP * COLOUR_STEP;
        }
        let first = colours[0];
        if colours.iter().all(|colour| {
            (0..3).all(|channel| colour[channel].abs_diff(first[channel]) <= COLOUR_STEP)
        }) {
            colours.fill(first);
            polygon.shading = Shading::Flat;
        }
    }
    object
}

fn polygon(facet: &Facet, images: &[Image], mut number: impl FnMut(Vec3) -> u16) -> Polygon {
    // The file's corners run clockwise, and in zigzag on a quad.
    let (shape, order): (_, &[usize]) = if facet.corners.len() == 3 {
        (Shape::Triangle, &[2, 1, 0])
    } else {
        (Shape::Quad, &[3, 2, 0, 1])
    };
    let mut polygon = Polygon {
        shape,
        vertices: [0; 4],
        colours: [[0; 3]; 4],
        shading: Shading::Smooth,
        texture: facet.image.map(|image| Texturing { image, uvs: [[0; 2]; 4] }),
        flags: if facet.two_sided { 0 } else { Polygon::ONE_SIDED },
    };
    if facet.finish == Finish::Flame {
        polygon.flags |= Polygon::FLAME;
    }
    for (slot, corner) in order.iter().map(|&index| facet.corners[index]).enumerate() {
        polygon.vertices[slot] = number(corner.point);
        polygon.colours[slot] =
            colour::bytes(corner.colour, if facet.image.is_some() { 128.0 } else { 255.0 });
        if let Some(texture) = &mut polygon.texture {
            let image = &images[usize::from(texture.image)];
            let texel = corner.uv * vec2(image.width as f32, image.height as f32) + 0.5;
            texture.uvs[slot] = [texel.x as u8, texel.y as u8];
        }
    }
    polygon
}
