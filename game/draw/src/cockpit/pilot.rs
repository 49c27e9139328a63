//! The pilot's gloves, arms and body, and the stick and throttle that idle hands rest on.

use std::array::from_fn;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use vr_commands::{Draw, Hand, Library, MeshId, Placement, Space, World};
use wipeout_race::Controls;

use super::cabin::{CONSOLE_TOP, METAL, RUBBER};
use super::indoors;
use super::shapes::{Paint, Plane, Shapes, UNITS_PER_METRE, in_units, on};

const SIDES: [f32; 2] = [-1.0, 1.0];
const SUIT: Paint = Paint::Matt(Vec3::new(58.0, 66.0, 88.0));
const STRIPE: Paint = Paint::Matt(Vec3::new(205.0, 210.0, 220.0));
const GLOVE: Paint = Paint::Matt(Vec3::new(196.0, 200.0, 208.0));
const GLOVE_TIP: Paint = Paint::Matt(Vec3::new(52.0, 54.0, 62.0));
const BUTTON: Paint = Paint::Glow(Vec3::new(235.0, 50.0, 40.0));
const CURL_STEPS: usize = 8;
/// Radians at each joint of a finger, open and closed.
const CURL: [f32; 2] = [0.25, 1.15];
const UPPER_ARM: f32 = 0.31;
const FOREARM: f32 = 0.28;
/// The right one's, from the eye.
const SHOULDER: Vec3 = Vec3::new(0.2, -0.27, -0.17);
/// The right one's, from the middle of the fist. The handle runs forward, and the arm leaves upwards.
const WRIST: Vec3 = Vec3::new(0.028, 0.075, -0.008);
const LEVER_FOOT: Vec3 = Vec3::new(0.285, CONSOLE_TOP, 0.25);
const LEVER_HEIGHT: f32 = 0.075;
const STICK_LEAN: f32 = 0.3;
const THROTTLE_TRAVEL: f32 = 0.06;

/// The meshes of the player's own body, and of the levers that it holds.
pub struct Pilot {
    /// Left and right.
    gloves: [Glove; 2],
    upper_arm: MeshId,
    forearm: MeshId,
    body: MeshId,
    lever: MeshId,
}

/// Each finger's mesh comes in steps of curl.
struct Glove {
    palm: MeshId,
    trigger_finger: [MeshId; CURL_STEPS],
    other_fingers: [MeshId; CURL_STEPS],
}

/// Where one arm is. Its frame is the cockpit's for a resting hand, and the seat's for a tracked one.
struct Reach {
    space: Space,
    frame: Affine3A,
    shoulder: Vec3,
    hand: Hand,
}

impl Pilot {
    pub fn new(library: &mut Library) -> Self {
        let mut add = |build: &dyn Fn(&mut Shapes)| {
            let mut shapes = Shapes::default();
            build(&mut shapes);
            library.add_mesh(shapes.mesh)
        };
        let limb = |length: f32, radii: [f32; 5]| {
            let shares = [-0.08, 0.05, 0.74, 0.84, 1.05];
            move |shapes: &mut Shapes| {
                let joints: [_; 5] =
                    from_fn(|joint| (Vec3::Z * length * shares[joint], radii[joint]));
                shapes.rod(&joints, |band| if band == 2 { STRIPE } else { SUIT });
            }
        };
        Self {
            gloves: SIDES.map(|side| Glove {
                palm: add(&|shapes| palm(shapes, side)),
                trigger_finger: from_fn(|step| add(&|shapes| finger(shapes, side, 0, step))),
                other_fingers: from_fn(|step| {
                    add(&|shapes| (1..4).for_each(|number| finger(shapes, side, number, step)))
                }),
            }),
            upper_arm: add(&limb(UPPER_ARM, [0.03, 0.05, 0.048, 0.047, 0.04])),
            forearm: add(&limb(FOREARM, [0.032, 0.046, 0.036, 0.034, 0.028])),
            body: add(&body),
            lever: add(&lever),
        }
    }

    /// The throttle and the stick, and where a fist holds each.
    pub fn record_levers(
        &self,
        cockpit: Affine3A,
        controls: &Controls,
        world: &mut World,
    ) -> [Placement; 2] {
        let throttle = (Quat::IDENTITY, Vec3::Z * THROTTLE_TRAVEL * (controls.throttle - 0.5));
        let stick = (
            Quat::from_rotation_z(-STICK_LEAN * controls.steer)
                * Quat::from_rotation_x(STICK_LEAN * controls.pitch),
            Vec3::ZERO,
        );
        [(-1.0, throttle), (1.0, stick)].map(|(side, (lean, slide))| {
            let foot = in_units(LEVER_FOOT * Vec3::new(side, 1.0, 1.0) + slide);
            world.draw(indoors(
                self.lever,
                cockpit * Affine3A::from_rotation_translation(lean, foot),
            ));
            let rotation = lean * Quat::from_rotation_x(FRAC_PI_2 - 0.3);
            Placement { rotation, position: foot + lean * in_units(Vec3::Y * LEVER_HEIGHT) }
        })
    }

    pub fn record_body(&self, cockpit: Affine3A, world: &mut World) {
        world.draw(indoors(self.body, cockpit));
    }

    pub fn record_resting_arm(
        &self,
        side: usize,
        grip: Placement,
        cockpit: Affine3A,
        world: &mut World,
    ) {
        let shoulder = in_units(SHOULDER * Vec3::new(SIDES[side], 1.0, 1.0));
        let hand = Hand { grip, trigger: 0.8, squeeze: 1.0 };
        self.record_arm(side, Reach { space: Space::World, frame: cockpit, shoulder, hand }, world);
    }

    /// A real arm keeps its real size, whatever `world_scale` makes of the ship.
    pub fn record_tracked_arm(
        &self,
        side: usize,
        hand: Hand,
        head: Placement,
        world_scale: f32,
        world: &mut World,
    ) {
        let scale = world_scale / UNITS_PER_METRE;
        let shoulder =
            head.position / scale + in_units(SHOULDER * Vec3::new(SIDES[side], 1.0, 1.0));
        let hand =
            Hand { grip: Placement { position: hand.grip.position / scale, ..hand.grip }, ..hand };
        self.record_arm(
            side,
            Reach {
                space: Space::Seat,
                frame: Affine3A::from_scale(Vec3::splat(scale)),
                shoulder,
                hand,
            },
            world,
        );
    }

    fn record_arm(
        &self,
        side: usize,
        Reach { space, frame, shoulder, hand }: Reach,
        world: &mut World,
    ) {
        let mut draw =
            |mesh, transform: Affine3A| world.draw(Draw { space, ..indoors(mesh, transform) });
        let glove = &self.gloves[side];
        let fist = Affine3A::from_rotation_translation(hand.grip.rotation, hand.grip.position);
        let step = |curl: f32| (curl.clamp(0.0, 1.0) * (CURL_STEPS - 1) as f32 + 0.5) as usize;
        let placed = frame * fist;
        for mesh in [
            glove.palm,
            glove.trigger_finger[step(hand.trigger)],
            glove.other_fingers[step(hand.squeeze)],
        ] {
            draw(mesh, placed);
        }
        let wrist = fist.transform_point3(in_units(WRIST * Vec3::new(SIDES[side], 1.0, 1.0)));
        let elbow = elbow(shoulder, wrist, Vec3::new(SIDES[side] * 0.35, 1.0, -0.4));
        draw(self.forearm, frame * bone(elbow, wrist, FOREARM));
        draw(self.upper_arm, frame * bone(shoulder, elbow, UPPER_ARM));
    }
}

/// Two-bone inverse kinematics, bending towards `pole`. An arm that cannot reach is straight, and stretches.
fn elbow(shoulder: Vec3, wrist: Vec3, pole: Vec3) -> Vec3 {
    let [upper, lower] = [UPPER_ARM, FOREARM].map(|length| length * UNITS_PER_METRE);
    let along = (wrist - shoulder).normalize_or(Vec3::Z);
    let reach = shoulder.distance(wrist).max(upper - lower);
    let advance = (upper * upper - lower * lower + reach * reach) / (2.0 * reach);
    shoulder
        + along * advance
        + pole.reject_from_normalized(along).normalize_or_zero()
            * (upper * upper - advance * advance).max(0.0).sqrt()
}

/// Lays a limb that was built along +z between two joints, with its lit side up.
fn bone(from: Vec3, to: Vec3, metres: f32) -> Affine3A {
    let along = (to - from).normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(along).normalize_or(Vec3::X);
    Affine3A::from_mat3_translation(
        Mat3::from_cols(right, along.cross(right), (to - from) / (metres * UNITS_PER_METRE)),
        from,
    )
}

fn palm(shapes: &mut Shapes, side: f32) {
    shapes.block(on(side, 0.046, 0.012, 0.0), Vec3::new(0.012, 0.04, 0.06), 0.004, GLOVE_TIP);
    shapes.block(on(side, 0.03, 0.022, 0.0), Vec3::new(0.032, 0.098, 0.088), 0.011, GLOVE);
    let thumb = [
        (0.024, 0.052, 0.026, 0.017),
        (0.004, 0.034, 0.05, 0.014),
        (-0.014, 0.012, 0.056, 0.012),
        (-0.021, -0.014, 0.052, 0.009),
    ];
    shapes.rod(
        &thumb.map(|(right, up, forward, radius)| (on(side, right, up, forward), radius)),
        |band| if band == 2 { GLOVE_TIP } else { GLOVE },
    );
    let wrist = WRIST * Vec3::new(side, 1.0, 1.0);
    shapes.rod(&[(wrist - Vec3::Y * 0.015, 0.029), (wrist + Vec3::Y * 0.02, 0.033)], |_| GLOVE_TIP);
}

/// Fingers count from the index finger.
fn finger(shapes: &mut Shapes, side: f32, number: usize, step: usize) {
    let bend =
        Vec2::from_angle(-CURL[0] - (CURL[1] - CURL[0]) * step as f32 / (CURL_STEPS - 1) as f32);
    let mut joint = Vec2::new(0.03, -0.02);
    let mut heading = Vec2::NEG_Y;
    let forward = 0.032 - 0.0215 * number as f32;
    let mut joints = vec![(on(side, joint.x, joint.y + 0.008, forward), 0.011)];
    for (length, radius) in [(0.038, 0.0105), (0.026, 0.01), (0.022, 0.008)] {
        heading = bend.rotate(heading);
        joint += heading * length * [0.95, 1.0, 0.95, 0.8][number];
        joints.push((on(side, joint.x, joint.y, forward), radius));
    }
    shapes.rod(&joints, |band| if band == 2 { GLOVE_TIP } else { GLOVE });
}

fn body(shapes: &mut Shapes) {
    // Up, forward, width and depth, from the collar down to the hips.
    let trunk = [
        (-0.235, -0.2, 0.16, 0.12),
        (-0.275, -0.19, 0.38, 0.17),
        (-0.4, -0.17, 0.34, 0.22),
        (-0.58, -0.15, 0.3, 0.2),
        (-0.63, -0.14, 0.31, 0.21),
        (-0.78, -0.12, 0.33, 0.22),
    ];
    let ring = |(up, forward, width, depth): (f32, f32, f32, f32)| {
        Plane { centre: Vec3::new(0.0, up, forward), across: Vec3::X, up: Vec3::Z, out: Vec3::Y }
            .ring(Vec2::new(width, depth), 0.045, 0.0)
    };
    for side in SIDES {
        let strap = |&(up, forward, _, depth): &(f32, f32, f32, f32)| {
            [0.05, 0.09].map(|right| on(side, right, up + 0.003, forward + depth / 2.0 + 0.003))
        };
        shapes.skin(&trunk[..5].iter().map(strap).collect::<Vec<_>>(), |_| STRIPE);
    }
    shapes.loft(&trunk.map(ring), |band| if band == 3 { GLOVE_TIP } else { SUIT });
    for side in SIDES {
        let leg = [
            (0.085, -0.73, -0.2, 0.06),
            (0.09, -0.72, -0.1, 0.085),
            (0.105, -0.66, 0.2, 0.068),
            (0.107, -0.65, 0.24, 0.066),
            (0.11, -0.645, 0.32, 0.06),
            (0.1, -0.82, 0.53, 0.045),
        ];
        shapes.rod(
            &leg.map(|(right, up, forward, radius)| (on(side, right, up, forward), radius)),
            |band| if band == 2 { STRIPE } else { SUIT },
        );
    }
}

fn lever(shapes: &mut Shapes) {
    let joints = [
        (0.0, 0.032),
        (0.018, 0.012),
        (0.03, 0.01),
        (0.036, 0.017),
        (0.12, 0.019),
        (0.14, 0.021),
        (0.146, 0.01),
        (0.15, 0.008),
    ];
    let paints = [RUBBER, METAL, METAL, RUBBER, RUBBER, METAL, BUTTON];
    shapes.rod(
        &joints
            .map(|(up, radius)| (Vec3::new(0.0, up, (up - LEVER_HEIGHT).max(-0.04) * 0.3), radius)),
        |band| paints[band],
    );
}
