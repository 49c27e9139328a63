//! What is submitted, and how it looks.

use glam::{Quat, Vec2, Vec3};
use mock_runtime::{Device, Layer, Link, Pose, Record, World, format, profile};

use crate::picture::{difference, direction, pixel, pixels};
use crate::play::{Play, frame_world};

fn plain_world(change: impl FnOnce(&mut Device)) -> World {
    let mut world = World { device: Device::plain(profile::INDEX), ..frame_world() };
    change(&mut world.device);
    world
}

#[test]
fn a_race_has_both_eyes_as_they_were_located_under_the_hud() {
    let mut play = Play::racing(frame_world(), &["--view", "chase"], "");
    play.world.head =
        Pose { position: Vec3::new(0.2, 0.1, 0.0), orientation: Quat::from_rotation_y(0.4) };
    let picture = play.picture();
    assert!(picture.has_world() && picture.layers.len() == 2);
    for (view, side) in picture.views().iter().zip([-1.0, 1.0]) {
        let Pose { position, orientation } = play.world.head;
        assert!(
            view.pose.position.abs_diff_eq(position + orientation * Vec3::X * side * 0.032, 1e-6)
        );
        assert!(
            view.pose.orientation == orientation
                && view.image.is_fresh
                && view.image.format == format::SRGB8_ALPHA8
        );
    }
    assert_eq!(picture.views()[0].fov, [-1.028, 0.885, 0.864, -1.048]);
    assert_eq!(picture.views()[1].fov, [-0.885, 1.028, 0.864, -1.048]);
    let hud = picture.sheet().unwrap();
    let alphas: Vec<_> = pixels(hud.image).pixels().map(|pixel| pixel[3]).collect();
    assert!(hud.has_straight_alpha && alphas.contains(&255) && alphas[alphas.len() / 2] == 0);
    assert!(play.log().contains("eye 160x160 (recommended 1728x1728, max 8192x8192)"));
}

#[test]
fn the_fade_follows_its_curve_at_the_start_and_at_a_switch() {
    let mut play = Play::start(frame_world(), &[], "");
    play.until_focused();
    let follow = |play: &mut Play| {
        for step in 0..14 {
            let expected = ((0.6 - 0.05 * step as f32) / 0.35).clamp(0.0, 1.0);
            let alpha = play.picture().fade_alpha();
            assert!((alpha - expected).abs() < 0.01, "{alpha} after {step} steps");
            play.pass(0.05);
        }
    };
    follow(&mut play);

    let mut play = Play::racing(frame_world(), &[], "");
    let before = play.state().recentres();
    play.edit("force_mono", "true");
    follow(&mut play);
    assert_eq!(play.state().recentres(), before);
}

/// The mock spoils each image that it lends.
#[test]
fn every_hud_image_is_painted_whole() {
    let mut play = Play::racing(frame_world(), &["--view", "chase", "--autopilot"], "");
    for _ in 0..8 {
        play.pass(0.3);
        let picture = play.picture();
        let hud = picture.sheet().unwrap().image;
        assert!(hud.is_fresh, "the HUD has not changed");
        let visible = pixels(hud).pixels().filter(|pixel| pixel[3] > 0).count();
        assert!((10_000..200_000).contains(&visible), "{visible} pixels");
    }
}

#[test]
fn off_the_frame_the_eyes_have_the_size_that_the_runtime_recommends() {
    for (device, recommended, expected) in [
        (Device::plain(profile::INDEX), [1200, 1300], [1200, 1300]),
        (Device::plain(profile::INDEX), [3200, 200], [3200, 200]),
        (Device::steam_frame(), [1728, 172], [2160, 215]),
    ] {
        let world =
            World { device: Device { recommended_size: recommended, ..device }, ..frame_world() };
        let folder = tempfile::tempdir().unwrap();
        let variables = [("XDG_DATA_HOME", folder.path().to_str().unwrap())];
        let mut play = Play::start_with(world, &["--race", "1"], "", &variables);
        play.until_stereo();
        assert_eq!(play.draw().views()[0].image.size, expected);
    }
}

#[test]
fn under_the_foveation_layer_each_eye_has_an_image_and_the_picture_is_the_same() {
    let [usual, foveated] = ["", "VK_LAYER_other:VK_LAYER_VALVE_fdm_injection"].map(|layers| {
        let variables = [("VK_INSTANCE_LAYERS", layers)];
        let mut play = Play::start_with(
            frame_world(),
            &["--race", "1", "--seed", "1"],
            "msaa = 4",
            &variables,
        );
        play.until_focused();
        let picture = play.picture();
        let [left, right] = [0, 1].map(|eye| picture.views()[eye].image.swapchain);
        (left == right, play.state().line("stereo_mode").to_owned(), picture.eye(1))
    });
    assert_eq!(
        (usual.0, &*usual.1, foveated.0, &*foveated.1),
        (true, "singlepass", false, "twopass")
    );
    assert!(difference(&usual.2, &foveated.2, 2) < 0.005);
}

#[test]
fn a_wait_that_times_out_submits_neither_eye_and_is_taken_up_again() {
    // No double-wide image fits, so each eye has a wait of its own.
    let mut world = frame_world();
    world.device.max_size = 1920;
    let mut play = Play::racing(world, &["--view", "chase"], "submit_depth = true");
    play.edit("eye_size", "968");
    let views = play.picture().views().to_vec();
    assert_ne!(views[0].image.swapchain, views[1].image.swapchain);
    assert!(play.log().contains("cannot make a double-wide image"));

    play.world.wants_frames = true;
    let mut frames_without_eyes = 0;
    for wait in 0..5 {
        play.world.waits_that_time_out = vec![wait];
        match play.frame().layers.first() {
            Some(Layer::Projection(views)) => assert!(views.iter().all(|view| view.image.is_fresh)),
            _ => frames_without_eyes += 1,
        }
        play.world.waits_that_time_out.clear();
        assert!(play.picture().has_world());
    }
    assert_eq!(frames_without_eyes, 4, "colour and depth, for each eye");
}

#[test]
fn mid_grey_stays_mid_grey_in_every_list_of_formats() {
    let shoot = |formats: &[u32], broken: &[u32]| {
        let world = plain_world(|device| {
            device.formats = formats.into();
            device.broken_formats = broken.into();
        });
        let mut play = Play::racing(world, &["--view", "chase"], "");
        let picture = play.picture();
        (picture.views()[0].image.format, [picture.eye(0), pixels(picture.sheet().unwrap().image)])
    };
    let (format, encoded) = shoot(&[format::RGBA16, format::RGBA8, format::SRGB8_ALPHA8], &[]);
    assert_eq!(format, format::SRGB8_ALPHA8);
    assert!(encoded[0].pixels().filter(|pixel| (96..160).contains(&pixel[1])).count() > 100);
    let expected = encoded.map(|mut image| {
        let linear = |level: u8| {
            (255.0 * ((f32::from(level) / 255.0 + 0.055) / 1.055).powf(2.4)).round() as u8
        };
        for pixel in image.pixels_mut() {
            for level in &mut pixel.0[..3] {
                *level = linear(*level);
            }
        }
        image
    });
    for (formats, broken, chosen) in [
        (&[format::RGBA8][..], &[][..], format::RGBA8),
        (
            &[format::SRGB8_ALPHA8, format::RGBA8, format::RGBA16F],
            &[format::SRGB8_ALPHA8],
            format::RGBA16F,
        ),
    ] {
        let (format, images) = shoot(formats, broken);
        assert_eq!(format, chosen);
        for (image, expected) in images.iter().zip(&expected) {
            assert!(
                difference(image, expected, 2) < 0.001,
                "{chosen:#x}: {}",
                difference(image, expected, 2)
            );
        }
    }
}

#[test]
fn canted_eyes_see_everything_in_the_same_direction() {
    let mut play = Play::racing(plain_world(|_| {}), &["--view", "chase"], "");
    play.edit("eye_size", "400");
    let straight = play.picture();
    for degrees in [10_f32, -10.0] {
        play.world.device.cant = degrees.to_radians();
        let canted = play.picture();
        assert!(
            canted
                .sheet()
                .unwrap()
                .pose
                .position
                .abs_diff_eq(straight.sheet().unwrap().pose.position, 1e-4)
        );
        for eye in 0..2 {
            let seen = canted.eye(eye);
            let reference = straight.eye(eye);
            let middle = |image| image::imageops::crop_imm(image, 100, 100, 200, 200).to_image();
            let expected = image::RgbaImage::from_fn(200, 200, |x, y| {
                let ray = direction(&canted.views()[eye], Vec2::new(x as f32, y as f32) + 100.5);
                let at = pixel(&straight.views()[eye], ray);
                reference[(at.x as u32, at.y as u32)]
            });
            let right = difference(&middle(&seen), &expected, 24);
            let unturned = difference(&middle(&seen), &middle(&reference), 24);
            assert!(
                right < 0.1 && right < unturned / 3.0,
                "{degrees} degrees, eye {eye}: {right} against {unturned}"
            );
        }
    }
}

#[test]
fn a_head_that_starts_far_from_the_origin_has_the_same_seat() {
    let far = Pose { position: Vec3::new(3.0, 1.7, -5.0), orientation: Quat::from_rotation_y(2.0) };
    let [near, far] = [Pose::default(), far]
        .map(|head| Play::racing(World { head, ..frame_world() }, &[], "").picture().eye(0));
    assert!(difference(&near, &far, 8) < 0.01, "{}", difference(&near, &far, 8));
}

#[test]
fn the_mirror_never_waits_for_the_monitor_and_a_hidden_one_costs_nothing() {
    let library = Link::library();
    let preload = [("LD_PRELOAD", library.to_str().unwrap())];
    let mut play = Play::start_with(frame_world(), &["--race", "1"], "mirror = left", &preload);
    play.until_focused();
    let swaps_in_twelve_frames = |play: &mut Play| {
        play.records.clear();
        play.world.step_ns = Some(8_333_333);
        play.frames(12);
        let interval = |record: &Record| {
            if let Record::Swap { interval } = record { Some(*interval) } else { None }
        };
        play.records.iter().filter_map(interval).collect::<Vec<_>>()
    };
    let intervals = swaps_in_twelve_frames(&mut play);
    assert!(
        !intervals.is_empty() && intervals.iter().all(|interval| *interval == 0),
        "{intervals:?}"
    );
    play.edit("mirror", "off");
    assert_eq!(swaps_in_twelve_frames(&mut play), [0; 0]);
}
