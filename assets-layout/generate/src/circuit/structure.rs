//! What holds the road up and finishes it off: its girder, tunnel shells and the marks on boost pads.

use super::props::PropContext;
use super::road::{TUNNEL_OUTLINE, WALL};
use super::route::Route;
use super::slice::{Cover, Edge, JumpPart, Pad, Slice};
use crate::art::chevron;
use crate::colour::{AMBER, CYAN, WHITE};
use crate::mesh::{Mesh, Paint, glowing, matt};
use glam::{Vec2, Vec3, vec2};

/// A line along the road: half-widths from the middle, metres further out, and height.
type Offset = (f32, f32, f32);

/// The girder's outline, from the top of the wall round to the keel.
const GIRDER: [Offset; 3] =
    [(1.0, WALL.0 + 0.15, WALL.1), (1.0, 2.4, -0.4), (0.4, 0.0, -GIRDER_DEPTH)];
/// From the deck down to the keel, in metres.
pub const GIRDER_DEPTH: f32 = 4.0;
const SHELL: [Offset; 3] = [GIRDER[1], (1.0, 3.0, 9.8), (0.58, 0.0, 16.4)];
/// How far marks lie above the deck.
const MARK_METRES: f32 = 0.14;

/// Everything that is fixed to the road, unlit.
pub fn build(route: &Route, context: &PropContext) -> Mesh {
    let mut mesh = Mesh::default();
    for slice in route.slices().filter(|slice| slice.jump != Some(JumpPart::Gap)) {
        let flank = if slice.number % 4 == 0 { context.accent } else { context.structure };
        let belly = matt(
            context.shadow.colour.lerp(context.structure.colour, [0.45, 0.6][slice.number % 2]),
        );
        cover_slice(&mut mesh, slice, &GIRDER, [flank, belly, belly]);
        if slice.cover == Cover::Tunnel {
            cover_slice(&mut mesh, slice, &SHELL, [flank, context.structure, context.shadow]);
        }
        if slice.cover != Cover::Open && slice.number % 2 == 0 {
            mesh.lamp(
                slice.centre() + Vec3::Y * 8.0,
                context.neon[slice.number / 2 % 2].colour * 0.8,
                28.0,
            );
        }
        match slice.jump {
            Some(JumpPart::TakeOff) => jump_edge(&mut mesh, &slice.far, context.shadow, context),
            Some(_) => jump_edge(&mut mesh, &slice.near, glowing(AMBER), context),
            None => {}
        }
        for (side, _) in
            [-1.0, 1.0].into_iter().zip(slice.pads).filter(|(_, pad)| *pad == Some(Pad::Boost))
        {
            boost_marks(&mut mesh, slice, side);
        }
    }
    for pair in route.main.windows(2).filter(|pair| pair[0].cover != pair[1].cover) {
        portal(&mut mesh, &pair[1].near, context);
    }
    for branch in &route.branches {
        let first = &branch[0];
        let last = &branch[branch.len() - 1];
        let main = |number: usize| &route.main[number];
        for [side, other, whole] in [
            [first.near, main(first.number).near, main(first.number - 1).far],
            [last.far, main(last.number).far, main(last.number + 1).near],
        ] {
            beacon(&mut mesh, side.centre.midpoint(other.centre), context);
            for edge in &[side, other, whole] {
                close_girder(&mut mesh, edge, context.shadow);
            }
        }
    }
    mesh
}

fn point(edge: &Edge, side: f32, (across, out, height): Offset) -> Vec3 {
    edge.point(side * across, out, height)
}

/// Covers a slice from one offset to the next on both sides, and then across the middle.
fn cover_slice(mesh: &mut Mesh, slice: &Slice, offsets: &[Offset; 3], paints: [Paint; 3]) {
    let inside = slice.centre() + slice.near.up() * 2.0;
    let strips = [-1.0, 1.0]
        .into_iter()
        .flat_map(|side| [0, 1].map(|strip| ([(side, strip), (side, strip + 1)], strip)));
    for ([from, to], paint) in strips.chain([([(-1.0, 2), (1.0, 2)], 2)]) {
        let corners =
            [(&slice.near, from), (&slice.near, to), (&slice.far, to), (&slice.far, from)];
        mesh.cap(
            &corners.map(|(edge, (side, offset))| point(edge, side, offsets[offset])),
            inside,
            paints[paint],
        );
    }
}

/// One side of a jump.
fn jump_edge(mesh: &mut Mesh, edge: &Edge, paint: Paint, context: &PropContext) {
    close_girder(mesh, edge, paint);
    for side in [-1.0, 1.0] {
        beacon(mesh, edge.point(side, 3.0, 0.0), context);
    }
}

/// Closes the end of a girder.
fn close_girder(mesh: &mut Mesh, edge: &Edge, paint: Paint) {
    let foot = (1.0, 0.3, -0.2);
    for side in [-1.0, 1.0] {
        mesh.two_sided_face(
            &[foot, GIRDER[0], GIRDER[1], GIRDER[2]].map(|offset| point(edge, side, offset)),
            paint,
        );
    }
    mesh.two_sided_face(
        &[(-1.0, foot), (-1.0, GIRDER[2]), (1.0, GIRDER[2]), (1.0, foot)]
            .map(|(side, offset)| point(edge, side, offset)),
        paint,
    );
}

/// A thick frame round the mouth of a tunnel.
fn portal(mesh: &mut Mesh, edge: &Edge, context: &PropContext) {
    let outline = |grown: f32, along: f32| -> Vec<Vec3> {
        let offsets = [
            (1.0, WALL.0 + grown, -5.0),
            (1.0, TUNNEL_OUTLINE[1].1 + grown, TUNNEL_OUTLINE[1].2 + grown * 0.4),
            (TUNNEL_OUTLINE[2].0, grown * 0.4, TUNNEL_OUTLINE[2].2 + grown),
        ];
        let right = offsets.into_iter().map(|offset| point(edge, 1.0, offset));
        right
            .chain(offsets.into_iter().rev().map(|offset| point(edge, -1.0, offset)))
            .map(|point| point + edge.forward * along)
            .collect()
    };
    let rings =
        [(4.5, -2.0), (4.5, 2.0), (1.0, 3.0), (0.1, 2.0), (0.1, -2.0), (1.0, -3.0), (4.5, -2.0)];
    let paints = [
        context.structure,
        context.accent,
        context.neon[0],
        context.shadow,
        context.neon[0],
        context.accent,
    ];
    mesh.skin(&rings.map(|(grown, along)| outline(grown, along)), |band, _| paints[band]);
}

/// A striped beacon, to be seen from afar at a fork or a jump.
fn beacon(mesh: &mut Mesh, foot: Vec3, context: &PropContext) {
    let profile =
        [(1.5, -3.0), (1.5, 3.5), (1.4, 7.0), (1.3, 10.5), (1.2, 14.0), (2.2, 17.0), (0.0, 21.0)];
    mesh.lathe(foot, 6, &profile, |band| {
        if band % 2 == 0 || band == 5 { glowing(AMBER) } else { context.shadow }
    });
}

/// The game shows a boost pad in plain blue, so its arrows are scenery.
fn boost_marks(mesh: &mut Mesh, slice: &Slice, side: f32) {
    for (tip, colour) in [(0.94, WHITE), (0.68, CYAN), (0.42, CYAN * 0.8)] {
        for half in chevron(vec2(0.5, tip), vec2(0.0, -0.2), vec2(0.34, 0.0), 0.14) {
            let place = |at: &Vec2| {
                let [near, far] =
                    [slice.near, slice.far].map(|edge| edge.point(side * at.x, 0.0, MARK_METRES));
                near.lerp(far, at.y)
            };
            mesh.cap(
                &half.iter().map(place).collect::<Vec<_>>(),
                slice.centre() - Vec3::Y * 50.0,
                glowing(colour),
            );
        }
    }
}
