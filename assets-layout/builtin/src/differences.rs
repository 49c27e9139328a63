//! Rewrites a model file so that it compresses a fifth better: vertices and indices become small differences.

use assets_layout::Primitive;
use assets_layout::format::prm;
use glam::I16Vec3;

/// Which way to rewrite.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "the build script takes differences and the library restores them")]
pub enum Direction {
    Take,
    Restore,
}

pub fn rewrite(file: &[u8], direction: Direction) -> Vec<u8> {
    let mut objects = prm::read(file, usize::MAX).expect("the generator wrote it");
    for object in &mut objects {
        let mut last = I16Vec3::ZERO;
        for vertex in &mut object.vertices {
            (*vertex, last) = match direction {
                Direction::Take => (vertex.wrapping_sub(last), *vertex),
                Direction::Restore => (vertex.wrapping_add(last), vertex.wrapping_add(last)),
            };
        }
        // Vertices are numbered in order of first use, so an index counts back from the next new one.
        let (count, mut next_new) = (object.vertices.len(), 0);
        for primitive in &mut object.primitives {
            let Primitive::Polygon(polygon) = primitive else { continue };
            for index in &mut polygon.vertices[..polygon.shape as usize] {
                let (given, other) =
                    (usize::from(*index), (next_new + count - usize::from(*index)) % count);
                next_new =
                    next_new.max(1 + if direction == Direction::Take { given } else { other });
                *index = other as u16;
            }
        }
    }
    prm::write(&objects)
}
