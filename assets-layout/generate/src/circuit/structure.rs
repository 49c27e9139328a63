//! What holds the road up and finishes it off: its girder, tunnel shells and the marks on boost pads.

use super::props::Kit;
use super::road::{VAULT, WALL};
use super::route::Route;
use super::slice::{Cover, Edge, Lip, Pad, Slice};
use crate::art::chevron;
use crate::colour::{AMBER, CYAN, WHITE};
use crate::mesh::{Mesh, Paint, glowing, matt};
use glam::{Vec2, Vec3, vec2};

/// A line along the road: half-widths from the middle, metres further out, and height.
type Rail = (f32, f32, f32);

/// The girder's outline, from the top of the wall round to the keel.
const GIRDER: [Rail; 3] =
    [(1.0, WALL.0 + 0.15, WALL.1), (1.0, 2.4, -0.4), (0.4, 0.0, -GIRDER_DEPTH)];
pub const GIRDER_DEPTH: f32 = 4.0;
const SHELL: [Rail; 3] = [GIRDER[1], (1.0, 3.0, 9.8), (0.58, 0.0, 16.4)];
/// How far marks lie above the deck.
const MARK_METRES: f32 = 0.14;

pub fn build(route: &Route, kit: &Kit) -> Mesh {
    let mut mesh = Mesh::default();
    for slice in route.slices().filter(|slice| slice.lip != Some(Lip::Gap)) {
        let flank = if slice.number % 4 == 0 { kit.accent } else { kit.structure };
        let belly =
            matt(kit.shadow.colour.lerp(kit.structure.colour, [0.45, 0.6][slice.number % 2]));
        wrap(&mut mesh, slice, &GIRDER, [flank, belly, belly]);
        if slice.cover == Cover::Tunnel {
            wrap(&mut mesh, slice, &SHELL, [flank, kit.structure, kit.shadow]);
        }
        if slice.cover != Cover::Open && slice.number % 2 == 0 {
            mesh.lamp(
                slice.centre() + Vec3::Y * 8.0,
                kit.neon[slice.number / 2 % 2].colour * 0.8,
                28.0,
            );
        }
        match slice.lip {
            Some(Lip::TakeOff) => lip(&mut mesh, &slice.far, kit.shadow, kit),
            Some(_) => lip(&mut mesh, &slice.near, glowing(AMBER), kit),
            None => {}
        }
        for (side, _) in
            [-1.0, 1.0].into_iter().zip(slice.pads).filter(|(_, pad)| *pad == Some(Pad::Boost))
        {
            boost_marks(&mut mesh, slice, side);
        }
    }
    for pair in route.main.windows(2).filter(|pair| pair[0].cover != pair[1].cover) {
        portal(&mut mesh, &pair[1].near, kit);
    }
    for branch in &route.branches {
        let (first, last) = (&branch[0], &branch[branch.len() - 1]);
        let main = |number: usize| &route.main[number];
        for [side, other, whole] in [
            [first.near, main(first.number).near, main(first.number - 1).far],
            [last.far, main(last.number).far, main(last.number + 1).near],
        ] {
            beacon(&mut mesh, side.centre.midpoint(other.centre), kit);
            [side, other, whole].iter().for_each(|edge| seal(&mut mesh, edge, kit.shadow));
        }
    }
    mesh
}

fn point(edge: &Edge, side: f32, (across, out, height): Rail) -> Vec3 {
    edge.point(side * across, out, height)
}

/// Covers a slice from rail to rail on both sides, and then across the middle.
fn wrap(mesh: &mut Mesh, slice: &Slice, rails: &[Rail; 3], paints: [Paint; 3]) {
    let inside = slice.centre() + slice.near.up() * 2.0;
    let strips = [-1.0, 1.0]
        .into_iter()
        .flat_map(|side| [0, 1].map(|strip| ([(side, strip), (side, strip + 1)], strip)));
    for ([from, to], paint) in strips.chain([([(-1.0, 2), (1.0, 2)], 2)]) {
        let corners =
            [(&slice.near, from), (&slice.near, to), (&slice.far, to), (&slice.far, from)];
        mesh.cap(
            &corners.map(|(edge, (side, rail))| point(edge, side, rails[rail])),
            inside,
            paints[paint],
        );
    }
}

/// One side of a jump.
fn lip(mesh: &mut Mesh, edge: &Edge, paint: Paint, kit: &Kit) {
    seal(mesh, edge, paint);
    [-1.0, 1.0].into_iter().for_each(|side| beacon(mesh, edge.point(side, 3.0, 0.0), kit));
}

/// Closes the end of a girder.
fn seal(mesh: &mut Mesh, edge: &Edge, paint: Paint) {
    let foot = (1.0, 0.3, -0.2);
    for side in [-1.0, 1.0] {
        mesh.sheet(
            &[foot, GIRDER[0], GIRDER[1], GIRDER[2]].map(|rail| point(edge, side, rail)),
            paint,
        );
    }
    mesh.sheet(
        &[(-1.0, foot), (-1.0, GIRDER[2]), (1.0, GIRDER[2]), (1.0, foot)]
            .map(|(side, rail)| point(edge, side, rail)),
        paint,
    );
}

/// A thick frame round the mouth of a tunnel.
fn portal(mesh: &mut Mesh, edge: &Edge, kit: &Kit) {
    let outline = |grown: f32, along: f32| -> Vec<Vec3> {
        let rails = [
            (1.0, WALL.0 + grown, -5.0),
            (1.0, VAULT[1].1 + grown, VAULT[1].2 + grown * 0.4),
            (VAULT[2].0, grown * 0.4, VAULT[2].2 + grown),
        ];
        let right = rails.into_iter().map(|rail| point(edge, 1.0, rail));
        right
            .chain(rails.into_iter().rev().map(|rail| point(edge, -1.0, rail)))
            .map(|point| point + edge.forward * along)
            .collect()
    };
    let rings =
        [(4.5, -2.0), (4.5, 2.0), (1.0, 3.0), (0.1, 2.0), (0.1, -2.0), (1.0, -3.0), (4.5, -2.0)];
    let paints = [kit.structure, kit.accent, kit.neon[0], kit.shadow, kit.neon[0], kit.accent];
    mesh.skin(&rings.map(|(grown, along)| outline(grown, along)), |band, _| paints[band]);
}

/// A striped beacon, to be seen from afar at a fork or a jump.
fn beacon(mesh: &mut Mesh, foot: Vec3, kit: &Kit) {
    let profile =
        [(1.5, -3.0), (1.5, 3.5), (1.4, 7.0), (1.3, 10.5), (1.2, 14.0), (2.2, 17.0), (0.0, 21.0)];
    mesh.lathe(foot, 6, &profile, |band| {
        if band % 2 == 0 || band == 5 { glowing(AMBER) } else { kit.shadow }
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
