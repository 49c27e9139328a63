//! A tree of bounding spheres, so that culling costs little more for a large level than for a small one.

use glam::{Vec3, Vec3A};
use vr_commands::{Animation, Triangle};

/// Smaller leaves cull more closely; larger ones make fewer commands.
const LEAF_TRIANGLES: usize = 96;
/// A mesh this small is in view or out of it as a whole.
const UNDIVIDED_TRIANGLES: usize = 2000;
/// How far a vertex may be moved by animation, as a share of its leaf's radius.
const ANIMATION_REACH: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub centre: Vec3A,
    pub radius: f32,
    pub content: NodeContent,
}

#[derive(Clone, Copy, Debug)]
pub enum NodeContent {
    Branch([u32; 2]),
    Leaf { first_index: u32, indices: u32, triangles: u32 },
}

type StoreLeaf<'a> = dyn FnMut(&[&Triangle]) -> NodeContent + 'a;

/// Adds a tree over `triangles`, and returns its root.
pub fn add(nodes: &mut Vec<Node>, triangles: &mut [&Triangle], store: &mut StoreLeaf) -> u32 {
    if triangles.len() <= UNDIVIDED_TRIANGLES && is_compact(triangles) {
        return add_leaf(nodes, triangles, store);
    }
    divide(nodes, triangles, store)
}

/// Adds a leaf that keeps its triangles' order.
pub fn add_leaf(nodes: &mut Vec<Node>, triangles: &[&Triangle], store: &mut StoreLeaf) -> u32 {
    push(nodes, triangles, store(triangles))
}

fn divide(nodes: &mut Vec<Node>, triangles: &mut [&Triangle], store: &mut StoreLeaf) -> u32 {
    if triangles.len() <= LEAF_TRIANGLES {
        return add_leaf(nodes, triangles, store);
    }
    let (min, max) = bounding_box(triangles.iter().map(|triangle| middle(triangle)));
    let axis = (max - min).max_position();
    triangles.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (low, high) = triangles.split_at_mut(triangles.len() / 2);
    let children = [divide(nodes, low, store), divide(nodes, high, store)];
    push(nodes, triangles, NodeContent::Branch(children))
}

/// Whether the triangles are all close together, compared with their own size: a model rather than a level.
fn is_compact(triangles: &[&Triangle]) -> bool {
    const SPANS_PER_LONGEST_EDGE: f32 = 8.0;
    let (min, max) = bounding_box(triangles.iter().map(|triangle| middle(triangle)));
    let edges = triangles
        .iter()
        .map(|triangle| triangle.corners[0].position.distance(triangle.corners[1].position));
    min.distance(max) <= SPANS_PER_LONGEST_EDGE * edges.fold(0.0, f32::max)
}

fn push(nodes: &mut Vec<Node>, triangles: &[&Triangle], content: NodeContent) -> u32 {
    let corners = || triangles.iter().flat_map(|triangle| &triangle.corners);
    let (min, max) = bounding_box(corners().map(|corner| corner.position));
    let centre = min.midpoint(max);
    let mut radius = corners()
        .map(|corner| corner.position.distance(centre) + corner.billboard.length())
        .fold(0.0, f32::max);
    if corners().any(|corner| matches!(corner.animation, Animation::Offset { .. })) {
        radius *= 1.0 + ANIMATION_REACH;
    }
    nodes.push(Node { centre: centre.into(), radius, content });
    nodes.len() as u32 - 1
}

fn middle(triangle: &Triangle) -> Vec3 {
    triangle.corners.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0
}

fn bounding_box(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| {
        (min.min(point), max.max(point))
    })
}
