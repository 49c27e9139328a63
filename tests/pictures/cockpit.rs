//! The view from the seat.

use assets_layout::Class;
use glam::{Quat, UVec2, Vec3};
use test_support::{Picture, test_data};
use vr_commands::{CommandList, Hand, Placement, Presentation, Rect, orientation};
use vr_render::{EyeSetup, Method, Request};
use vr_stage::EyeImages;
use wipeout_draw::{Props, faces};
use wipeout_race::{Angles, Control, Pose, Solo, View, Weapon};

use crate::set::{
    HEAD, Set, UNITS_PER_METRE, eyes, in_stereo, middle, options, pixel_of, rig, still_rig,
};

fn racing() -> Set {
    let mut set = Set::new(0, Class::VENOM, View::Cockpit);
    set.run_until(|set| set.race.clock(1.0) > 12.0);
    set
}

#[test]
fn the_reticle_is_on_its_target_in_both_eyes() {
    const WIDTH: u32 = 1080;
    let mut set = Set::on(
        &test_data(),
        0,
        Class::VENOM,
        Solo { control: Control::Player, ..Solo::default() },
    );
    set.run_until(|set| set.race.clock(1.0) > 7.0);
    set.race.give(set.race.first_seat().id, Some(Weapon::Missile));
    set.tick();
    let target = set.race.first_seat().target().expect("a ship is just ahead on the grid");
    let eyes = eyes([14.0, -6.0, 9.0], Vec3::new(0.15, 0.04, -0.1));
    for metres in [10.0, 300.0] {
        let camera = *set.record(&in_stereo()).world.cameras().next().unwrap();
        let offset = Vec3::new(0.1, -0.15, 1.0).normalize() * metres;
        let position =
            camera.position + orientation(camera.angles.with_z(0.0)) * offset * UNITS_PER_METRE;
        set.race.place(
            target,
            set.race.ship(target).section,
            0,
            Pose { position, angles: Angles::default() },
            Vec3::ZERO,
        );
        let mut list = set.record(&in_stereo());
        list.world.commands.retain(|command| !matches!(command, vr_commands::Command::Mesh(_)));
        for (picture, eye) in set.studio.eyes(&list, &rig(eyes, options()), WIDTH).iter().zip(eyes)
        {
            let points = picture.find(|pixel| pixel[..3] != [0; 3]);
            let expected =
                pixel_of(HEAD + offset * Vec3::new(1.0, -1.0, -1.0), eye, UVec2::splat(WIDTH));
            // One pixel here is two of a 2160-pixel eye.
            assert!(
                middle(&points).distance(expected) <= 1.0,
                "{} is not {expected} at {metres} m",
                middle(&points)
            );
            let width =
                2.0 * points.iter().map(|point| (point.x - expected.x).abs()).fold(0.0, f32::max);
            assert!((16.0..28.0).contains(&width), "{width} pixels, where 3 degrees are about 21");
        }
    }
}

#[test]
fn the_reticle_shows_through_scenery() {
    let mut set = racing();
    let mut list = set.record(&in_stereo());
    let before = set.studio.eyes(&list, &still_rig(), 512);
    let camera = *list.world.cameras().next().unwrap();
    let underground = camera.position + orientation(camera.angles) * Vec3::new(0.0, 3000.0, 5000.0);
    Props { meshes: &set.meshes, world: &mut list.world, clock: 0.0 }
        .reticle(underground, camera.position);
    assert!(set.studio.eyes(&list, &still_rig(), 512) != before);
}

#[test]
fn faces_are_drawn_once_for_both_eyes_and_only_when_they_change() {
    let mut set = racing();
    let mut list = set.record(&in_stereo());
    let images = EyeImages::side_by_side(UVec2::splat(256));
    let rig = still_rig();
    let gl = set.studio.renderer.gl().clone();
    let mut draws_before_the_eyes = |list: &CommandList| {
        let before = gl.counts();
        set.studio.begin(list, Request::Stereo { rig: &rig, method: Method::TwoPass });
        gl.counts().since(before).draw_calls
    };
    list.instruments.fill(faces::LEFT, [255, 0, 255, 255]);
    assert_eq!([draws_before_the_eyes(&list), draws_before_the_eyes(&list)], [1, 0]);
    list.instruments.fill(Rect::at(faces::RIGHT.min, faces::RIGHT.size()), [0, 255, 255, 255]);
    assert_eq!(draws_before_the_eyes(&list), 1);
    for eye in
        set.studio.eyes_by(&list, &rig, EyeSetup { images, method: Method::TwoPass, samples: 0 })
    {
        let left = middle(&eye.find(|[red, green, blue, _]| red > 240 && green < 20 && blue > 240));
        assert!(
            left.x + 50.0
                < middle(&eye.find(|[red, green, blue, _]| red < 20 && green > 240 && blue > 240))
                    .x
        );
    }
}

#[test]
fn the_glass_lies_over_the_world_but_not_the_cabin() {
    let mut set = racing();
    let [clear, glazed] = [false, true].map(|cockpit_glass| {
        set.settings.cockpit_glass = cockpit_glass;
        let list = set.record(&in_stereo());
        set.studio.eyes(&list, &still_rig(), 256)[0].clone()
    });
    let sky = (150, 30);
    let dash = (150, 190);
    for (channel, glass) in [170.0, 215.0, 255.0].into_iter().enumerate() {
        let behind = f32::from(clear.0[sky][channel]);
        assert!(
            (f32::from(glazed.0[sky][channel]) - (behind + (glass - behind) * 11.0 / 255.0)).abs()
                <= 1.0
        );
    }
    assert_eq!(glazed.0[dash], clear.0[dash]);
}

fn raised_hand(side: f32, curl: f32) -> Option<Hand> {
    let grip = Placement {
        rotation: Quat::from_rotation_x(1.2),
        position: Vec3::new(side * 0.16, 0.1, 0.36) * UNITS_PER_METRE,
    };
    Some(Hand { grip, trigger: curl, squeeze: curl })
}

fn changed(before: &Picture, after: &Picture) -> Vec<glam::Vec2> {
    let mut difference = after.clone();
    difference
        .0
        .iter_mut()
        .zip(before.0.iter())
        .for_each(|(level, other)| *level = level.abs_diff(*other));
    difference.find(|pixel| pixel[..3].iter().any(|&level| level > 8))
}

#[test]
fn gloves_follow_tracked_hands_and_curl() {
    let mut set = racing();
    let [resting, open, closed] =
        [None, raised_hand(1.0, 0.0), raised_hand(1.0, 1.0)].map(|hand| {
            let list = set.record(&Presentation { hands: [None, hand], ..in_stereo() });
            set.studio.eyes(&list, &still_rig(), 512)[0].clone()
        });
    let fist = pixel_of(
        HEAD + Vec3::new(0.16, -0.1, -0.36),
        eyes([0.0; 3], Vec3::ZERO)[0],
        UVec2::splat(512),
    );
    assert!(changed(&resting, &closed).iter().any(|point| point.distance(fist) < 5.0));
    let fingers = changed(&open, &closed);
    assert!(fingers.len() > 100 && middle(&fingers).distance(fist) < 30.0);
}

#[test]
fn the_rear_view_shows_a_ship_behind_on_its_own_side() {
    let mut set = racing();
    set.settings.cockpit_rear_view = true;
    let [far, left, right] = [-90_000.0, -900.0, 900.0].map(|across| {
        let player = set.race.first_seat().pose(1.0);
        set.race.place(
            set.race.ship_of(1).unwrap().id,
            0,
            0,
            Pose { position: player.point(Vec3::new(across, -100.0, -3000.0)), ..player },
            Vec3::ZERO,
        );
        let list = set.record(&in_stereo());
        set.studio.eyes(&list, &still_rig(), 1024)[0].clone()
    });
    assert!(middle(&changed(&far, &left)).x + 20.0 < middle(&changed(&far, &right)).x);
}

/// Writes pictures to look at, and checks only that they are not blank.
#[test]
#[ignore = "full: a gallery of the cockpit"]
fn gallery() {
    let data = wipeout_vr::data::builtin().unwrap();
    let mut set = Set::on(
        &data,
        0,
        Class::VENOM,
        Solo { control: Control::Autopilot, pilot: 2, seed: 1, ..Solo::default() },
    );
    set.settings.cockpit_rear_view = true;
    let images = EyeImages::side_by_side(UVec2::splat(900));
    let look = |set: &mut Set, name: &str, turn: [f32; 3], hands| {
        let mut list = set.record(&Presentation { hands, ..in_stereo() });
        let ship = set.race.first_seat();
        let readings = wipeout_game::Readings {
            lap: 1,
            place: Some(ship.place as u8),
            speed: 7.0 * ship.speed(),
            thrust: 700.0,
            weapon: Some(Weapon::Missile),
            ..Default::default()
        };
        readings.paint_instruments(&set.art, &mut list.instruments);
        let [left, _] = set.studio.eyes_by(
            &list,
            &rig(eyes(turn, Vec3::ZERO), options()),
            EyeSetup { images, method: Method::SinglePass, samples: 4 },
        );
        println!("{}", left.keep(&format!("cockpit-{name}")).display());
        assert!(left.find(|pixel| pixel[..3] == [0; 3]).len() < 900 * 900 / 10);
    };
    set.run_until(|set| set.race.clock(1.0) > 9.0);
    for (name, turn) in [
        ("ahead", [0.0; 3]),
        ("left", [80.0, -15.0, 0.0]),
        ("right", [-80.0, -15.0, 0.0]),
        ("down", [0.0, -55.0, 0.0]),
        ("behind", [170.0, -10.0, 0.0]),
    ] {
        look(&mut set, name, turn, [None; 2]);
    }
    look(&mut set, "hands", [0.0, -10.0, 0.0], [raised_hand(-1.0, 0.0), raised_hand(1.0, 1.0)]);
    let sections = set.circuit.track.sections.clone();
    set.run_until(|set| sections[sections[set.race.first_seat().section].previous].faces.len() > 4);
    look(&mut set, "tunnel", [0.0; 3], [None; 2]);
    set.run_until(|set| set.particles_within(2500.0) > 20);
    look(&mut set, "fight", [0.0; 3], [None; 2]);
}
