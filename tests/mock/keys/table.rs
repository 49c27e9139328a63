//! The check of each key. The match makes a new key fail to compile until it has one.

use glam::{Quat, Vec3};
use mock_runtime::{Goal, Layer, Pose, Record, Tracking, World};
use wipeout_settings::Key;

use super::Check::{self, Alone, InChase, InCockpit, Paused};
use super::{
    after, brightness, changes_the_eyes, hud_pixels, in_a_turn, seat_moves, sheet_is,
    unattended_world, view,
};
use crate::picture::{difference, pixels};
use crate::play::{Play, frame_world};

pub(super) fn check(key: Key) -> Check {
    match key {
        Key::Vignette => InCockpit(|play| {
            play.edit("vignette", "true");
            let (closed, open) = in_a_turn(play, "vignette", "false");
            assert!(brightness(&closed) < brightness(&open));
        }),
        Key::VignetteStrength => InCockpit(|play| {
            play.edit("vignette", "true");
            let (weak, strong) = in_a_turn(play, "vignette_strength", "1");
            assert!(brightness(&strong) < brightness(&weak));
        }),
        Key::HorizonLock => InCockpit(view::the_horizon_lock_levels_the_seat),
        Key::PitchSmoothing => InCockpit(view::smoothed_pitch_lags_behind_the_ships),
        Key::FollowVehicleRotation => InCockpit(view::the_seat_rolls_only_when_it_follows),
        Key::CameraShake => Alone(|| {
            let mut play = Play::racing(frame_world(), &["--autopilot"], "");
            // Not every impact shakes, but being shot does.
            let has_shaken = (0..2000).any(|_| {
                play.pulses(|play| play.pass(0.1))
                    .iter()
                    .any(|(_, milliseconds)| *milliseconds != 60)
                    && {
                        let steady = after(&mut play, "camera_shake", "false").eye(0);
                        difference(&steady, &after(&mut play, "camera_shake", "true").eye(0), 8)
                            > 0.005
                    }
            });
            assert!(has_shaken);
        }),
        Key::WorldScale => InChase(|play| {
            play.edit("world_scale", "250");
            let state = play.state();
            assert!((state.eye(0).distance(state.eye(1)) - 0.064 * 250.0).abs() < 0.1);
        }),
        Key::HeadTranslation => InChase(|play| {
            play.edit("head_translation", "0.5");
            let upright = play.state().eye(0);
            play.world.head.position.x += 0.5;
            assert!((play.state().eye(0).distance(upright) - 22.0).abs() < 0.1);
        }),
        Key::HeightOffset => InChase(|play| {
            let seated = play.state().eye(0);
            play.edit("height_offset", "0.5");
            let lift = play.state().eye(0) - seated;
            assert!((lift.length() - 44.0).abs() < 0.1 && lift.y < -35.0, "{lift}");
        }),
        Key::Reclining => Alone(crate::seat::reclining_can_be_turned_off),
        Key::ForceMono => InChase(|play| {
            let panel = after(play, "force_mono", "true");
            assert!(matches!(panel.layers[0], Layer::Quad { blends: false, .. }));
            assert!(pixels(panel.sheet().unwrap().image).pixels().all(|pixel| pixel[3] == 255));
        }),

        Key::Cockpit => InCockpit(|play| {
            changes_the_eyes(play, "cockpit", "false");
            assert!(hud_pixels(&after(play, "cockpit", "false")) > 1000);
        }),
        Key::CockpitBank => InCockpit(view::banking_rolls_the_cabin_and_perhaps_the_seat),
        Key::CockpitGlass => InCockpit(view::the_glass_tints_only_the_outside),
        Key::CockpitHands => InCockpit(view::a_hand_is_drawn_where_it_is_held),
        Key::CockpitRearView => Alone(view::the_rear_view_shows_what_is_behind),
        Key::CockpitEyeForwardCm => {
            InCockpit(|play| assert!(seat_moves(play, "cockpit_eye_forward_cm").y.abs() < 10.0))
        }
        Key::CockpitEyeUpCm => {
            InCockpit(|play| assert!(seat_moves(play, "cockpit_eye_up_cm").y < -18.0))
        }

        Key::HudVisible => InChase(|play| {
            assert!(hud_pixels(&play.picture()) > 1000);
            assert_eq!(hud_pixels(&after(play, "hud_visible", "false")), 0);
            play.press("right/input/menu/click");
            assert!(hud_pixels(&play.picture()) > 1000, "the pause menu is hidden too");
            play.press("right/input/a/click");
        }),
        Key::HudMode => InChase(|play| {
            play.world.head.orientation = Quat::from_rotation_y(0.3) * Quat::from_rotation_z(0.2);
            let ahead = Quat::from_rotation_y(0.3) * Vec3::NEG_Z;
            for (mode, place) in
                [("far", ahead * 15.0), ("leash", Vec3::NEG_Z * 2.0), ("near", ahead * 2.0)]
            {
                let hud = after(play, "hud_mode", mode).sheet().unwrap().pose;
                assert!(
                    hud.position.abs_diff_eq(place, 1e-3)
                        && (hud.orientation * Vec3::X).y.abs() < 1e-4,
                    "{mode}: {hud:?}"
                );
            }
        }),
        Key::HudDistance => InChase(|play| {
            sheet_is(&after(play, "hud_distance", "5"), 5.0, 10.0 * 20_f32.to_radians().tan())
        }),
        Key::HudScale => InChase(|play| {
            sheet_is(&after(play, "hud_scale", "50"), 2.0, 2.0 * 20_f32.to_radians().tan())
        }),
        Key::PanelDistance => InChase(|play| {
            play.edit("force_mono", "true");
            sheet_is(&after(play, "panel_distance", "4"), 4.0, 2.4);
        }),
        Key::PanelWidth => InChase(|play| {
            play.edit("force_mono", "true");
            sheet_is(&after(play, "panel_width", "5"), 2.0, 5.0);
        }),

        Key::Haptics => InChase(|play| {
            play.edit("haptics", "0");
            assert_eq!(play.pulses(|play| play.press("right/input/menu/click")), []);
            play.edit("haptics", "1");
            assert_eq!(play.pulses(|play| play.press("right/input/a/click")), [(0.5, 30)]);
        }),
        Key::DominantHand => InChase(|play| {
            play.edit("dominant_hand", "left");
            assert_eq!(play.pad_changes("left/input/trigger/value", 0.25), ["RightTrigger = 0.25"]);
            assert_eq!(
                play.pad_changes("right/input/thumbstick/x", 0.25),
                ["LeftStick(Right) = 0.25"]
            );
            play.world.hands = [-0.2, 0.2]
                .map(|x| Some(Pose { position: Vec3::new(x, -0.3, 0.0), ..Pose::default() }));
            play.press("right/input/menu/click");
            assert!(play.picture().beam().unwrap().pose.position.x < 0.0);
            play.press("right/input/a/click");
        }),

        Key::RefreshRate => Alone(|| {
            let mut world = frame_world();
            world.device.grants_refresh_requests = true;
            let mut play = Play::title(world, "refresh_rate = 105");
            play.edit("refresh_rate", "140");
            let asked = |record: &Record| {
                if let Record::RefreshRequest(rate) = record { Some(*rate) } else { None }
            };
            assert_eq!(play.records.iter().filter_map(asked).collect::<Vec<_>>(), [90.0, 144.0]);
        }),
        Key::EyeSize => Alone(|| {
            let mut world = frame_world();
            world.device.recommended_size = [240, 300];
            world.device.max_size = 1920;
            let mut play = Play::racing(world, &[], "");
            for (size, expected) in [("0", [240, 300]), ("80", [80, 100])] {
                let picture = after(&mut play, "eye_size", size);
                assert!(picture.has_world() && picture.views()[1].image.size == expected, "{size}");
            }
        }),
        Key::ResolutionScale => {
            InChase(|play| assert_eq!(after(play, "resolution_scale", "1.5").eye(0).width(), 240))
        }
        Key::Msaa => InChase(view::msaa_softens_edges),
        Key::StereoMode => Paused(|play| {
            let [(two, two_calls), (single, single_calls)] = ["twopass", "singlepass"]
                .map(|mode| (after(play, "stereo_mode", mode).eye(1), play.state().draw_calls()));
            assert!(
                two == single && single_calls < two_calls,
                "{single_calls} and {two_calls} draw calls"
            );
            // The Frame has no layered images, so the eyes are copied out, if the driver has multiview at all.
            assert!(difference(&after(play, "stereo_mode", "multiview").eye(1), &two, 2) < 0.005);
            let causes = ["cannot make an image of two layers", "falling back from multiview"];
            assert!(causes.iter().any(|cause| play.log().contains(cause)));
        }),
        Key::VisibilityMask => Paused(|play| {
            let (masked, whole) = changes_the_eyes(play, "visibility_mask", "false");
            let outside_the_corners = |image: &image::RgbaImage| {
                image::imageops::crop_imm(image, 34, 0, 92, 160).to_image()
            };
            assert!(outside_the_corners(&masked) == outside_the_corners(&whole));
            assert_eq!(masked[(2, 2)].0[..3], [0; 3]);
        }),
        Key::SubmitDepth => InChase(|play| {
            assert!(play.picture().views()[0].depth.is_none());
            let picture = after(play, "submit_depth", "true");
            let (image, [far, near]) = picture.views()[1].depth.as_ref().unwrap();
            assert!(*near <= 0.05 && (far - 64000.0 / 88.0).abs() < 0.1);
            let bytes = std::fs::read(image.pixels.as_ref().unwrap()).unwrap();
            let depth = f32::from_le_bytes(bytes.as_chunks().0[160 * 10 + 80]);
            let metres = near * far / (near + depth * (far - near));
            assert!((0.5..30.0).contains(&metres), "the road below is {metres} m away");
        }),
        Key::Mirror => Alone(|| {
            let mut play = Play::racing(frame_world(), &[], "");
            assert!(
                play.settings_text().contains("mirror = \"off\""),
                "that is the Frame's default"
            );
            play.world.wants_frames = true;
            let shots = ["off", "left", "right", "both"].map(|mirror| {
                play.edit("mirror", mirror);
                play.pass(0.06);
                play.pass(0.06);
                let shot = std::process::Command::new("import")
                    .args(["-display", &play.screen.name, "-window", "root", "png:-"])
                    .output();
                image::load_from_memory(&shot.expect("this test needs ImageMagick").stdout)
                    .unwrap()
                    .to_rgba8()
            });
            assert_eq!(brightness(&shots[0]), 0);
            assert!((0..4).all(|shot| shots[..shot].iter().all(|other| difference(
                &shots[shot],
                other,
                8
            ) > 0.05)));
        }),
        Key::SafeMode => Paused(|play| {
            play.edit("stereo_mode", "twopass");
            let plain = after(play, "visibility_mask", "false").eye(0);
            for (key, value) in [
                ("stereo_mode", "singlepass"),
                ("visibility_mask", "true"),
                ("msaa", "4"),
                ("submit_depth", "true"),
            ] {
                play.edit(key, value);
            }
            let safe = after(play, "safe_mode", "true");
            assert!(safe.views()[0].depth.is_none());
            assert_eq!(difference(&safe.eye(0), &plain, 0), 0.0);
            assert_eq!(play.state().line("stereo_mode"), "twopass");
        }),

        Key::ForceRender => Alone(|| {
            let world = World {
                goal: Goal::Synchronized,
                is_worn: false,
                tracking: Tracking::Lost,
                ..unattended_world()
            };
            let mut play = Play::start(world, &[], "force_render = 1\ndiag_race = 1");
            play.until_stereo();
            play.pass(1.0);
            let state = play.state();
            let picture = play.picture();
            assert!(picture.has_world() && (picture.head().position.y - 1.6).abs() < 1e-4);
            assert!(!state.is_paused() && !play.frame().should_render);
        }),
        Key::DiagYaw => InChase(|play| {
            let turned = after(play, "diag_yaw", "90");
            play.edit("diag_yaw", "0");
            play.world.head.orientation = Quat::from_rotation_y(90_f32.to_radians());
            let really_turned = play.picture();
            assert!(turned.head().orientation.abs_diff_eq(really_turned.head().orientation, 1e-5));
            assert!(difference(&turned.eye(0), &really_turned.eye(0), 8) < 0.01);
        }),
        Key::DiagAttractStereo => Alone(|| {
            let mut play = Play::start(frame_world(), &[], "diag_attract_stereo = 1");
            play.until_stereo();
            assert!(play.picture().has_world());
            assert!(matches!(
                after(&mut play, "diag_attract_stereo", "0").layers[0],
                Layer::Quad { .. }
            ));
        }),
        Key::DiagAttractCockpit => {
            Alone(crate::diagnostics::an_unattended_run_dumps_a_cockpit_frame)
        }
        Key::DumpFrame => InChase(|play| {
            let state = play.game.file("vr-dumps/vr-state.txt");
            let _ = std::fs::remove_file(&state);
            play.edit("dump_frame", "1");
            play.draw();
            play.idle_until(|_| state.exists());
        }),
        Key::ProbeSeconds => Alone(crate::diagnostics::the_probe_is_red_and_blue),
        Key::Timing => Alone(crate::diagnostics::timing_lines_count_frames_and_misses),
        Key::TimingGpu => Alone(crate::diagnostics::gpu_timing_adds_its_line),
        Key::DiagRace => Alone(|| {
            let [first, again, other] = ["1", "1", "2"].map(|circuit| {
                let mut play = Play::start(frame_world(), &[], &format!("diag_race = {circuit}"));
                play.until_stereo();
                play.pass(10.0);
                assert!(
                    play.state().number("game", "speed") > 1000.0,
                    "the autopilot does not fly"
                );
                play.picture().eye(0)
            });
            assert!(difference(&first, &again, 8) < 0.01 && difference(&first, &other, 8) > 0.1);
        }),
        Key::QuitAfterSeconds => Alone(|| {
            let mut play = Play::start(unattended_world(), &[], "quit_after_seconds = 2");
            assert!(play.finish().success() && play.calls("xrEndFrame") > 0);
        }),
        key => panic!("{key:?} is in vr.toml and has no check"),
    }
}
