//! Rewrites a model file so that it compresses better: vertices and indices become small differences.
//!
//! Without this the executable is a megabyte larger. A compressor's own delta filter has one stride, which
//! does not suit a file that mixes records of many sizes.

use assets_layout::format::prm;
use assets_layout::{Object, Primitive};
use glam::I16Vec3;

/// Which way to rewrite.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the build script encodes and the library decodes")]
pub enum Direction {
    Encode,
    Decode,
}

/// The result is a model file too, of the same size.
pub fn rewrite(file: &[u8], direction: Direction) -> Vec<u8> {
    let mut objects = prm::read(file, usize::MAX).expect("the generator wrote it");
    for object in &mut objects {
        rewrite_vertices(object, direction);
        rewrite_indices(object, direction);
    }
    prm::write(&objects)
}

/// An encoded vertex is counted from the one before it.
fn rewrite_vertices(object: &mut Object, direction: Direction) {
    let mut previous = I16Vec3::ZERO;
    for vertex in &mut object.vertices {
        match direction {
            Direction::Encode => {
                let position = *vertex;
                *vertex = position.wrapping_sub(previous);
                previous = position;
            }
            Direction::Decode => {
                *vertex = vertex.wrapping_add(previous);
                previous = *vertex;
            }
        }
    }
}

/// Vertices are numbered in order of first use, so an encoded index counts back from the next new one.
fn rewrite_indices(object: &mut Object, direction: Direction) {
    let count = object.vertices.len();
    let mut next_new = 0;
    for primitive in &mut object.primitives {
        let Primitive::Polygon(polygon) = primitive else { continue };
        for index in &mut polygon.vertices[..polygon.shape as usize] {
            let given = usize::from(*index);
            let rewritten = (next_new + count - given) % count;
            let decoded = match direction {
                Direction::Encode => given,
                Direction::Decode => rewritten,
            };
            next_new = next_new.max(decoded + 1);
            *index = rewritten as u16;
        }
    }
}
