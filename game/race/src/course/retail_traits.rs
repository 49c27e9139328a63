//! Traits of retail tracks that the test data lacks, on a small track that is written for them.
#![allow(clippy::disallowed_types, reason = "the tests read data")]

use std::f32::consts::TAU;
use std::sync::Arc;

use assets_layout::format::{prm, track};
use assets_layout::{
    self as files, GameData, ModelSet, Object, Polygon, Primitive, Shading, Shape, Source,
};
use glam::{I16Vec3, Vec3};

use crate::geometry::up;
use crate::{Class, Course};

const RING: usize = 128;
const RADIUS: f32 = 40_000.0;
const HALF_WIDTH: f32 = 1500.0;
/// The branch cuts across the ring in 30 sections fewer.
pub const FORK: usize = 40;
pub const MERGE: usize = 110;
pub const BRANCH: std::ops::Range<usize> = RING..RING + MERGE - FORK - 31;
/// Both have a fifth face: a roof, and a kerb under the open sky.
const ROOFED: usize = 10;
const KERBED: usize = 14;
/// Scenery makes a low gantry over this one.
const UNDER_GANTRY: usize = 20;
const GANTRY_HEIGHT: i16 = 1200;

fn centre(section: usize) -> Vec3 {
    if BRANCH.contains(&section) {
        let share = (section + 1 - BRANCH.start) as f32 / (BRANCH.len() + 1) as f32;
        return centre(FORK).lerp(centre(MERGE), share);
    }
    let (sin, cos) = libm::sincosf(TAU * section as f32 / RING as f32);
    Vec3::new(cos, 0.0, sin) * RADIUS
}

fn add_section(track: &mut files::Track, index: usize) {
    let (previous, next) = match index {
        ..RING => ((index + RING - 1) % RING, (index + 1) % RING),
        _ if index == BRANCH.start => (FORK, index + 1),
        _ if index + 1 == BRANCH.end => (index - 1, MERGE),
        _ => (index - 1, index + 1),
    };
    let here = centre(index);
    let along = centre(next) - centre(index);
    let right = Vec3::Y.cross(along).normalize() * HALF_WIDTH;
    let first_face = track.faces.len();
    let mut add_face = |left_edge: Vec3, right_edge: Vec3, flags| {
        let first = track.vertices.len() as u16;
        let corners = [
            right_edge + along / 2.0,
            left_edge + along / 2.0,
            left_edge - along / 2.0,
            right_edge - along / 2.0,
        ];
        track.vertices.extend(corners.map(|corner| (here + corner).as_ivec3()));
        let vertices = [0, 1, 2, 3].map(|corner| first + corner);
        track.faces.push(files::Face {
            vertices,
            normal: I16Vec3::NEG_Y * 4096,
            tile: 0,
            flags,
            colour: [128; 3],
        });
    };
    add_face(-right + up(500.0), -right, 0);
    add_face(-right, Vec3::ZERO, files::Face::DECK);
    add_face(Vec3::ZERO, right, files::Face::DECK);
    add_face(right, right + up(500.0), 0);
    match index {
        ROOFED => add_face(-right + up(2500.0), right + up(2500.0), 0),
        KERBED => add_face(right + up(500.0), right * 2.0 + up(500.0), 0),
        _ => {}
    }
    let (junction, flags) = match index {
        FORK => (Some(BRANCH.start), 0),
        MERGE => (Some(BRANCH.end - 1), 0),
        _ if index == BRANCH.start => (None, files::Section::BRANCH | files::Section::FORK),
        _ if index + 1 == BRANCH.end => (None, files::Section::BRANCH | files::Section::MERGE),
        RING.. => (None, files::Section::BRANCH),
        _ => (None, 0),
    };
    let faces = first_face..track.faces.len();
    track.sections.push(files::Section {
        centre: here.as_ivec3(),
        previous,
        next,
        junction,
        faces,
        flags,
        ..Default::default()
    });
}

/// Its far edge is over the next section, so it hides the road from any high viewpoint there.
fn gantry() -> ModelSet {
    let corners = [(-2400, -2400), (2400, -2400), (-2400, 2400), (2400, 2400)];
    let roof = Polygon {
        shape: Shape::Quad,
        vertices: [0, 1, 2, 3],
        colours: [[128; 3]; 4],
        shading: Shading::Flat,
        texture: None,
        flags: Polygon::ONE_SIDED,
    };
    let object = Object {
        name: "gantry".into(),
        origin: centre(UNDER_GANTRY).as_ivec3(),
        vertices: corners.map(|(x, z)| I16Vec3::new(x, -GANTRY_HEIGHT, z)).into(),
        normals: Vec::new(),
        primitives: vec![Primitive::Polygon(roof)],
    };
    ModelSet { objects: prm::read(&prm::write(&[object]), 1).unwrap(), ..ModelSet::default() }
}

/// Its start line is after section 27.
pub fn course() -> Arc<Course> {
    let mut track = files::Track {
        vertices: Vec::new(),
        faces: Vec::new(),
        sections: Vec::new(),
        lap_numbers: 0,
    };
    for index in 0..BRANCH.end {
        add_section(&mut track, index);
    }
    let [vertices, faces, sections] = track::write(&track);
    let hulls = include_bytes!("../../../../tests/data/wipeout/common/alcol.prm").to_vec();
    let files = [
        ("wipeout/track02/track.trv", vertices),
        ("wipeout/track02/track.trf", faces),
        ("wipeout/track02/track.trs", sections),
        ("wipeout/common/alcol.prm", hulls),
    ];
    let data = GameData::open(Source::memory("the small track", files)).unwrap();
    Course::new(&data.road(0, Class::VENOM).unwrap(), &gantry())
}

#[test]
fn a_tunnel_is_whatever_has_something_overhead() {
    let course = course();
    let is_tunnel = [ROOFED - 1, ROOFED, KERBED, UNDER_GANTRY, UNDER_GANTRY + 4]
        .map(|section| course.is_tunnel(section));
    assert_eq!(is_tunnel, [false, true, false, true, false]);
}

#[test]
fn a_rescue_is_watched_from_under_a_gantry_and_from_high_up_elsewhere() {
    let course = course();
    let height = |landing: usize| -course.sections[landing].rescue_viewpoint.y;
    assert_eq!([height(KERBED - 1), height(UNDER_GANTRY + 8)], [2200.0; 2]);
    assert!(
        (400.0..f32::from(GANTRY_HEIGHT)).contains(&height(UNDER_GANTRY)),
        "{}",
        height(UNDER_GANTRY)
    );
}

#[test]
fn the_distance_round_the_lap_does_not_leap_along_a_short_branch() {
    let course = course();
    let route: Vec<usize> = (FORK - 2..=FORK).chain(BRANCH).chain(MERGE..MERGE + 3).collect();
    for pair in route.windows(2) {
        // A ship changes its section about half-way between two centres.
        let border = centre(pair[0]).midpoint(centre(pair[1]));
        let [here, leaving, entering] =
            [(centre(pair[0]), pair[0]), (border, pair[0]), (border, pair[1])]
                .map(|(position, section)| course.lap_distance(position, section));
        // The main route's sections point along the ring, and the branch meets them at a right angle.
        let slack = if BRANCH.contains(&pair[0]) == BRANCH.contains(&pair[1]) { 0.01 } else { 0.6 };
        assert!(
            (entering - leaving).abs() < slack && (0.0..2.0).contains(&(entering - here)),
            "{pair:?}: {here}, {leaving}, {entering}"
        );
    }
}
