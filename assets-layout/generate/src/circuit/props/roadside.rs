//! What a race brings with it: stands, hoardings, signs and the start.

use super::PropContext;
use crate::art::lettering::headline;
use crate::circuit::signs::{ARROW, BANNERS, CROWD, HOARDINGS, PLAIN};
use crate::colour::{INK, WHITE};
use crate::maths::rotation;
use crate::mesh::{Mesh, glowing, matt};
use glam::{Vec2, Vec3, vec2, vec3};

/// The height of the underside of the start's beam.
const START_BEAM_METRES: f32 = 19.0;

/// A picture in a dark frame, on both sides.
pub(super) fn framed(mesh: &mut Mesh, context: &PropContext, centre: Vec3, size: Vec2, image: u16) {
    mesh.block(centre - Vec3::Y * (size.y / 2.0 + 0.4), (size + 0.8).extend(1.0), context.shadow);
    for turns in [0.0, 0.5] {
        mesh.part(rotation(Vec3::Y, turns), centre, |mesh| {
            mesh.panel(Vec3::Z * 0.7, size.x, size.y, glowing(WHITE).with_image(image))
        });
    }
}

pub fn billboard(mesh: &mut Mesh, context: &mut PropContext) {
    let image = context.any_image(HOARDINGS);
    framed(mesh, context, Vec3::Y * 12.0, vec2(32.0, 8.0), image);
    mesh.mirrored(|mesh| {
        mesh.beam(
            vec3(9.0, context.foot_height(), 0.0),
            vec3(9.0, 8.0, 0.0),
            1.0,
            context.structure,
        )
    });
}

pub fn banner(mesh: &mut Mesh, context: &mut PropContext) {
    let cloth = glowing(WHITE * 0.92).with_image(context.any_image(BANNERS));
    mesh.lathe(Vec3::ZERO, 3, &[(0.6, context.foot_height()), (0.3, 23.0)], |_| context.structure);
    for turns in [0.25, 0.75] {
        mesh.part(rotation(Vec3::Y, turns), vec3(0.0, 14.0, -2.3), |mesh| {
            mesh.panel(Vec3::ZERO, 4.0, 16.0, cloth)
        });
    }
}

/// A board whose arrows point left if `turn` is positive.
pub fn arrow_board(mesh: &mut Mesh, context: &PropContext, turn: f32) {
    mesh.beam(vec3(0.0, 0.0, -0.5), vec3(0.0, 6.0, -0.5), 0.7, context.shadow);
    let corners = [(-1.0, 3.6), (1.0, 3.6), (1.0, 8.0), (-1.0, 8.0)];
    mesh.two_sided_face(
        &corners.map(|(x, y)| vec3(x * 4.4 * turn.signum(), y, 0.0)),
        glowing(WHITE).with_image(ARROW),
    );
}

/// A grandstand with its crowd.
pub fn stand(mesh: &mut Mesh, context: &mut PropContext) {
    const HALF_LENGTH: f32 = 27.0;
    let end = |x: f32| {
        [(context.foot_height(), 9.0), (4.0, 9.0), (17.0, -11.0), (context.foot_height(), -11.0)]
            .map(|(y, z)| vec3(x, y, z))
            .into()
    };
    mesh.slab([end(-HALF_LENGTH), end(HALF_LENGTH)], context.structure, context.shadow);
    for left in [-HALF_LENGTH, 0.0] {
        let seats = [(0.0, 4.4, 9.0), (1.0, 4.4, 9.0), (1.0, 17.4, -11.0), (0.0, 17.4, -11.0)];
        mesh.face(
            &seats.map(|(x, y, z)| vec3(left + x * HALF_LENGTH, y, z)),
            glowing(WHITE * 0.9).with_image(CROWD),
        );
        let hoarding = glowing(WHITE).with_image(context.any_image(HOARDINGS));
        mesh.panel(vec3(left + HALF_LENGTH / 2.0, 30.0, 12.4), HALF_LENGTH - 3.0, 6.0, hoarding);
    }
    let roof = |x: f32| {
        [(23.0, -12.0), (27.0, 12.0), (28.0, 12.0), (25.0, -12.0)]
            .map(|(y, z)| vec3(x, y, z))
            .into()
    };
    mesh.slab(
        [roof(-HALF_LENGTH - 1.0), roof(HALF_LENGTH + 1.0)],
        context.accent,
        context.structure,
    );
    for x in [-HALF_LENGTH + 1.0, 0.0, HALF_LENGTH - 1.0] {
        mesh.beam(vec3(x, 16.0, -10.0), vec3(x, 24.5, -6.0), 1.2, context.accent);
    }
    mesh.lamp(vec3(0.0, 20.0, 16.0), WHITE * 0.5, 60.0);
}

/// The bridge over the start line, with the circuit's name.
pub fn start_gantry(mesh: &mut Mesh, context: &mut PropContext, name: &str) {
    let reach = context.half_width + 4.0;
    let low = START_BEAM_METRES;
    mesh.mirrored(|mesh| {
        let leg = [
            vec2(reach, context.foot_height()),
            vec2(reach + 4.0, context.foot_height()),
            vec2(reach + 9.0, low + 17.0),
            vec2(reach, low + 9.0),
        ];
        mesh.prism(&leg, [-3.0, 3.0], context.accent, context.structure);
        mesh.panel(vec3(reach + 1.0, low / 2.0 + 4.0, 3.2), 0.8, low + 6.0, context.neon[0]);
    });
    mesh.block(Vec3::Y * low, vec3(reach * 2.0, 9.0, 4.0), matt(INK));
    for height in [low + 0.3, low + 8.7] {
        mesh.panel(vec3(0.0, height, 2.2), reach * 2.0, 0.6, context.neon[0]);
    }
    for outline in headline(name, Vec2::ZERO, 5.0, reach * 1.8) {
        let points: Vec<Vec3> =
            outline.iter().map(|point| vec3(point.x, low + 4.5 - point.y, 2.3)).collect();
        mesh.cap(&points, Vec3::NEG_Z, glowing(WHITE));
    }
    mesh.lamp(vec3(0.0, 12.0, 10.0), WHITE * 0.6, 60.0);
}

/// A light gantry over the grid. The first three facets are the red, amber and green lamps.
pub fn start_lights(mesh: &mut Mesh, context: &mut PropContext) {
    const HEIGHT: f32 = 12.5;
    for x in [-5.0, 0.0, 5.0] {
        mesh.panel(vec3(x, HEIGHT + 2.0, 1.0), 4.2, 3.0, glowing(WHITE * 0.25).with_image(PLAIN));
    }
    mesh.block(Vec3::Y * HEIGHT, vec3(15.6, 4.0, 1.6), matt(INK));
    let reach = context.half_width + 3.0;
    mesh.mirrored(|mesh| {
        let path = [
            vec3(reach, context.foot_height(), 0.0),
            vec3(reach, HEIGHT - 2.0, 0.0),
            vec3(reach - 4.0, HEIGHT + 2.0, 0.0),
            vec3(7.0, HEIGHT + 2.0, 0.0),
        ];
        mesh.tube(
            &path,
            4,
            |_| 1.1,
            |segment, _| [context.shadow, context.accent, context.accent][segment],
        );
    });
}
