//! A tree of bounding spheres, so that culling costs little more for a large level than for a small one.

use std::ops::Range;

use glam::{Vec3, Vec3A};
use vr_commands::{Animation, Triangle};

/// Smaller leaves cull more closely; larger ones cost the CPU less.
const LEAF_TRIANGLES: usize = 96;
/// A compact mesh this small is in view or out of it as a whole.
const UNDIVIDED_TRIANGLES: usize = 2000;
/// How far a vertex may be moved by animation, as a share of its leaf's radius.
const ANIMATION_REACH: f32 = 4.0;

/// A sphere round some triangles, in their mesh's space.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub centre: Vec3A,
    pub radius: f32,
    pub content: NodeContent,
}

#[derive(Clone, Copy, Debug)]
pub enum NodeContent {
    Branch {
        children: [u32; 2],
        /// The first of the catalogue's leaves that are under it, and the one after the last.
        leaves: [u32; 2],
    },
    /// An index into the catalogue's leaves.
    Leaf(u32),
}

impl Node {
    /// The catalogue's leaves that are under it. They were stored one after the other.
    #[inline]
    pub fn leaves(&self) -> Range<u32> {
        match self.content {
            NodeContent::Branch { leaves: [first, end], .. } => first..end,
            NodeContent::Leaf(leaf) => leaf..leaf + 1,
        }
    }
}

type StoreLeaf<'a> = dyn FnMut(&[&Triangle]) -> NodeContent + 'a;

/// A triangle's middle, and its place in the mesh.
type Item = (Vec3, usize);

/// Adds a tree over `triangles`, and returns its root. Within a leaf they keep their order.
pub fn add(nodes: &mut Vec<Node>, triangles: &[&Triangle], store: &mut StoreLeaf) -> u32 {
    let middle = |triangle: &&Triangle| {
        triangle.corners.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0
    };
    let mut items: Vec<Item> = triangles.iter().map(middle).zip(0..).collect();
    if triangles.len() <= UNDIVIDED_TRIANGLES && is_compact(triangles, &items) {
        return add_leaf(nodes, triangles, store);
    }
    divide(nodes, triangles, &mut items, store)
}

/// Adds one node for all the triangles, and returns its index.
pub fn add_leaf(nodes: &mut Vec<Node>, triangles: &[&Triangle], store: &mut StoreLeaf) -> u32 {
    let corners = || triangles.iter().flat_map(|triangle| &triangle.corners);
    let (min, max) = bounding_box(corners().map(|corner| corner.position));
    let centre = min.midpoint(max);
    let mut radius = corners()
        .map(|corner| corner.position.distance(centre) + corner.billboard.length())
        .fold(0.0, f32::max);
    if corners().any(|corner| matches!(corner.animation, Animation::Offset { .. })) {
        radius *= 1.0 + ANIMATION_REACH;
    }
    nodes.push(Node { centre: centre.into(), radius, content: store(triangles) });
    nodes.len() as u32 - 1
}

fn divide(
    nodes: &mut Vec<Node>,
    triangles: &[&Triangle],
    items: &mut [Item],
    store: &mut StoreLeaf,
) -> u32 {
    if items.len() <= LEAF_TRIANGLES {
        items.sort_unstable_by_key(|&(_, place)| place);
        return add_leaf(
            nodes,
            &items.iter().map(|&(_, place)| triangles[place]).collect::<Vec<_>>(),
            store,
        );
    }
    let (min, max) = bounding_box(items.iter().map(|&(middle, _)| middle));
    let axis = (max - min).max_position();
    let half = items.len() / 2;
    let first_below = nodes.len();
    items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = items.split_at_mut(half);
    let children = [divide(nodes, triangles, low, store), divide(nodes, triangles, high, store)];
    let centre = Vec3A::from(min.midpoint(max));
    let below =
        nodes[first_below..].iter().filter(|node| matches!(node.content, NodeContent::Leaf(_)));
    let radius = below.map(|leaf| leaf.centre.distance(centre) + leaf.radius).fold(0.0, f32::max);
    let [low, high] = children.map(|child| nodes[child as usize].leaves());
    let leaves = [low.start, high.end];
    nodes.push(Node { centre, radius, content: NodeContent::Branch { children, leaves } });
    nodes.len() as u32 - 1
}

/// Whether the triangles are all close together, compared with their own size: a model rather than a level.
fn is_compact(triangles: &[&Triangle], items: &[Item]) -> bool {
    const SPANS_PER_LONGEST_EDGE: f32 = 8.0;
    let (min, max) = bounding_box(items.iter().map(|&(middle, _)| middle));
    let edges = triangles
        .iter()
        .map(|triangle| triangle.corners[0].position.distance(triangle.corners[1].position));
    min.distance(max) <= SPANS_PER_LONGEST_EDGE * edges.fold(0.0, f32::max)
}

fn bounding_box(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    let (min, max) = points
        .map(Vec3A::from)
        .fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), point| {
            (min.min(point), max.max(point))
        });
    (min.into(), max.into())
}
