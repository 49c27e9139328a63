//! The rules of stereo, each against plain geometry.

use assets_layout::Class;
use glam::{Quat, UVec2, Vec2, Vec3};
use test_support::{Picture, Studio};
use vr_commands::{Camera, Library, LibraryId, orientation};
use vr_stage::{Eye, Options};
use wipeout_draw::lens;
use wipeout_race::{PadState, View};

use crate::set::{
    HEAD, Set, UNITS_PER_METRE, billboard, eyes, middle, options, pixel_of, rig, show, show_plain,
    still_rig,
};

const WIDTH: u32 = 512;
const WHITE: [u8; 4] = [255; 4];
const FLIP: Vec3 = Vec3::new(1.0, -1.0, -1.0);

/// Far from the origin, and neither level nor facing along an axis.
fn camera() -> Camera {
    Camera {
        position: Vec3::new(91_000.0, -700.0, -64_000.0),
        angles: Vec3::new(0.2, 2.1, 0.0),
        ..lens()
    }
}

fn lit(picture: &Picture) -> Vec<Vec2> {
    picture.find(|pixel| pixel[0] > 128)
}

/// Where each eye shows a marker that is at `point` in the room.
fn marker_pixels(
    studio: &mut Studio,
    point: Vec3,
    eyes: [Eye; 2],
    options: Options,
    camera: Camera,
) -> [Vec2; 2] {
    let offset = (point - HEAD) * FLIP * UNITS_PER_METRE;
    let place = camera.position + orientation(camera.angles.with_z(0.0)) * offset;
    let marker = billboard(place, Vec2::splat(offset.length() * 0.06), WHITE);
    let list = show(studio, Library::new(LibraryId::Resident), vec![marker], camera);
    studio.eyes(&list, &rig(eyes, options), WIDTH).map(|eye| middle(&lit(&eye)))
}

#[test]
fn a_marker_lands_on_its_computed_pixel() {
    let mut studio = Studio::new();
    for (yaw, cant) in [0.0, 90.0, 180.0]
        .into_iter()
        .flat_map(|yaw| [0.0, 10.0, -10.0].map(|cant: f32| (yaw, cant)))
    {
        let mut eyes = eyes([yaw, 0.0, 0.0], Vec3::new(0.1, -0.05, 0.2));
        for (eye, outward) in eyes.iter_mut().zip([1.0, -1.0]) {
            eye.pose.orientation *= Quat::from_rotation_y(outward * cant.to_radians());
        }
        let point = HEAD + Quat::from_rotation_y(yaw.to_radians()) * Vec3::new(0.7, 0.4, -2.5);
        for (found, eye) in
            marker_pixels(&mut studio, point, eyes, options(), camera()).into_iter().zip(eyes)
        {
            let expected = pixel_of(point, eye, UVec2::splat(WIDTH));
            assert!(
                found.distance(expected) < 0.75,
                "yaw {yaw}, cant {cant}: {found} is not {expected}"
            );
        }
    }
}

#[test]
fn diag_yaw_turns_the_head_to_the_left() {
    let point = HEAD + Vec3::new(-3.0, 0.2, 0.5);
    let turned = Options { head_yaw: 90_f32.to_radians(), ..options() };
    let found =
        marker_pixels(&mut Studio::new(), point, eyes([0.0; 3], Vec3::ZERO), turned, camera());
    for (found, eye) in found.into_iter().zip(eyes([90.0, 0.0, 0.0], Vec3::ZERO)) {
        assert!(found.distance(pixel_of(point, eye, UVec2::splat(WIDTH))) < 0.75);
    }
}

/// In pixels, with that of a point at infinity taken off.
fn disparity(studio: &mut Studio, metres: f32, lean: Vec3, options: Options) -> f32 {
    let [near, far] = [metres, 400.0].map(|metres| {
        let point = HEAD + lean * options.head_translation + Vec3::NEG_Z * metres;
        let [left, right] = marker_pixels(studio, point, eyes([0.0; 3], lean), options, camera());
        left.x - right.x
    });
    near - far
}

#[test]
fn disparity_is_that_of_the_real_eyes_whatever_head_translation_is() {
    let mut studio = Studio::new();
    let pixels_per_tangent = WIDTH as f32 / (1.028_f32.tan() + 0.885_f32.tan());
    for (metres, head_translation) in [(0.5, 1.0), (2.0, 1.0), (0.5, 0.0), (0.5, 2.0)] {
        let found = disparity(
            &mut studio,
            metres,
            Vec3::X * 0.3,
            Options { head_translation, ..options() },
        );
        let expected = 0.063 / metres * pixels_per_tangent;
        assert!(
            (found - expected).abs() < 1.0,
            "{found} is not {expected} at {metres} m, translation {head_translation}"
        );
    }
}

#[test]
fn head_translation_scales_a_lean() {
    let point = HEAD + Vec3::NEG_Z * 2.0;
    let lean = Vec3::X * 0.4;
    let found = marker_pixels(
        &mut Studio::new(),
        point,
        eyes([0.0; 3], lean),
        Options { head_translation: 0.5, ..options() },
        camera(),
    );
    assert!(
        found[0].distance(pixel_of(point, eyes([0.0; 3], lean / 2.0)[0], UVec2::splat(WIDTH)))
            < 0.75
    );
}

#[test]
fn the_sky_does_not_move_with_a_lean_but_the_land_does() {
    let mut set = Set::new(5, Class::RAPIER, View::Chase);
    let mut list = vr_commands::CommandList::new();
    list.world.camera(Camera { position: Vec3::new(32263.0, -1006.0, -62800.0), ..lens() });
    set.scene.record_sky(0.0, &mut list.world);
    let leans = [Vec3::ZERO, Vec3::X].map(|lean| rig(eyes([0.0, 20.0, 0.0], lean), options()));
    assert!(set.studio.eyes(&list, &leans[0], WIDTH) == set.studio.eyes(&list, &leans[1], WIDTH));
    set.scene.record_land(0.0, None, |_| PadState::Armed, &mut list.world);
    assert!(set.studio.eyes(&list, &leans[0], WIDTH) != set.studio.eyes(&list, &leans[1], WIDTH));
}

#[test]
fn sprites_stay_upright_when_the_head_rolls() {
    let mut studio = Studio::new();
    let list =
        show_plain(&mut studio, vec![billboard(Vec3::Z * 1000.0, Vec2::new(30.0, 600.0), WHITE)]);
    for (roll, is_tall) in [(0.0, true), (90.0, false)] {
        let points =
            lit(&studio.eyes(&list, &rig(eyes([0.0, 0.0, roll], Vec3::ZERO), options()), WIDTH)[0]);
        let centre = middle(&points);
        let reach =
            points.iter().fold(Vec2::ZERO, |reach, point| reach.max((*point - centre).abs()));
        assert!(
            if is_tall { reach.y > 10.0 * reach.x } else { reach.x > 10.0 * reach.y },
            "{reach} at a roll of {roll}"
        );
    }
}

#[test]
fn a_sprite_beside_the_seat_faces_the_head() {
    let mut studio = Studio::new();
    let list =
        show_plain(&mut studio, vec![billboard(Vec3::NEG_X * 1000.0, Vec2::splat(200.0), WHITE)]);
    let area =
        lit(&studio.eyes(&list, &rig(eyes([90.0, 0.0, 0.0], Vec3::ZERO), options()), WIDTH)[0])
            .len();
    assert!(
        (1150..1400).contains(&area),
        "{area} pixels, where a square of 0.2 radians has about 1250"
    );
}

#[test]
fn the_distance_fade_is_measured_from_the_eye() {
    let mut studio = Studio::new();
    let list =
        show_plain(&mut studio, vec![billboard(Vec3::Z * 56_000.0, Vec2::splat(2000.0), WHITE)]);
    // At this scale a lean of 4 m covers a quarter of the fade.
    let giant = Options { world_scale: 1000.0, ..options() };
    for (lean, share) in [(0.0, 0.5_f32), (-4.0, 0.75), (4.0, 0.25)] {
        let [left, _] = studio.eyes(&list, &rig(eyes([0.0; 3], Vec3::Z * lean), giant), WIDTH);
        let brightest = left.0.pixels().map(|pixel| pixel[0]).max().unwrap();
        let expected = 255.0 * share * share * (3.0 - 2.0 * share);
        assert!((f32::from(brightest) - expected).abs() <= 2.0, "{brightest} is not {expected}");
    }
}

#[test]
fn shake_and_roll_move_the_picture_only_when_asked_to() {
    let mut studio = Studio::new();
    let point = HEAD + Vec3::new(0.5, 0.0, -1.0);
    let eyes = eyes([0.0; 3], Vec3::ZERO);
    let calm = marker_pixels(&mut studio, point, eyes, options(), camera());
    let shaken = Camera { screen_offset: Vec2::splat(0.1), shake: Vec3::Y * 3.0, ..camera() };
    let rolled = Camera { angles: camera().angles.with_z(0.3), ..camera() };
    for (camera, asked) in [
        (shaken, Options { camera_shake: true, ..options() }),
        (rolled, Options { follow_roll: true, ..options() }),
    ] {
        assert_eq!(marker_pixels(&mut studio, point, eyes, options(), camera), calm);
        assert!(marker_pixels(&mut studio, point, eyes, asked, camera)[0].distance(calm[0]) > 3.0);
    }
}

#[test]
fn nothing_clips_beyond_five_centimetres() {
    let mut studio = Studio::new();
    let list = show_plain(
        &mut studio,
        vec![billboard(Vec3::Z * 0.05 * UNITS_PER_METRE, Vec2::splat(2.0), WHITE)],
    );
    assert!(studio.eyes(&list, &still_rig(), 64).iter().all(|eye| !lit(eye).is_empty()));
}
