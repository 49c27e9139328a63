//! Every route to the eyes and the panel gives the same picture.

use assets_layout::Class;
use glam::{UVec2, Vec2, Vec3};
use image::{RgbaImage, imageops};
use test_support::{Picture, Studio, test_data};
use vr_commands::{CommandList, Presentation};
use vr_render::{Capabilities, EyeSetup, Method, Request, SimulatedImage};
use vr_stage::{EyeImages, EyeLayout, Rig, SwapchainId};
use wipeout_race::{Control, Solo, View};

use crate::set::{Set, eyes, in_stereo, options, rig};

const EYE: UVec2 = UVec2::new(480, 520);

/// A moment in the pack, from the cockpit, with particles about.
fn busy_frame() -> (Set, CommandList, Rig) {
    busy_frame_with(|_| {})
}

fn busy_frame_with(adjust: impl FnOnce(&mut Capabilities)) -> (Set, CommandList, Rig) {
    let setup =
        Solo { view: View::Cockpit, control: Control::Autopilot, seed: 1, ..Solo::default() };
    let mut set = Set::in_studio(Studio::with(adjust), &test_data(), 0, Class::VENOM, setup);
    set.settings.cockpit_rear_view = true;
    set.run_until(|set| set.particles_within(3000.0) > 0);
    let list = set.record(&in_stereo());
    (set, list, Rig { vignette: 0.3, ..rig(eyes([12.0, -8.0, 5.0], Vec3::X * 0.05), options()) })
}

fn setup(method: Method, layout: EyeLayout, samples: u32) -> EyeSetup {
    EyeSetup { images: EyeImages { layout, ..EyeImages::side_by_side(EYE) }, method, samples }
}

/// Both eyes by two passes, resolved by a plain blit. That averages display values, as every route does but one:
/// Zink's resolve on the tile into an sRGB image, which averages light.
fn by_a_plain_resolve(samples: u32) -> [Picture; 2] {
    let draw = move || {
        let (mut set, list, rig) = busy_frame_with(|capabilities| capabilities.tiled = false);
        set.studio.eyes_by(&list, &rig, setup(Method::TwoPass, EyeLayout::SideBySide, samples))
    };
    // It needs a GL context, and so a thread, of its own.
    std::thread::spawn(draw).join().unwrap()
}

#[test]
fn a_single_pass_equals_two_pixel_for_pixel() {
    let (mut set, list, rig) = busy_frame();
    for samples in [0, 4] {
        let [two, single] = [Method::TwoPass, Method::SinglePass].map(|method| {
            set.studio.eyes_by(&list, &rig, setup(method, EyeLayout::SideBySide, samples))
        });
        let agreement = [0, 1].map(|side| two[side].agreement(&single[side], 0));
        assert_eq!(agreement, [1.0; 2], "with {samples} samples");
        assert!(two[0].agreement(&two[1], 2) < 0.7, "the eyes see different pictures");
    }
}

#[test]
fn a_single_pass_equals_two_with_the_one_view_shaders() {
    let (mut set, list, rig) = busy_frame_with(|capabilities| capabilities.one_view_shaders = true);
    for samples in [0, 4] {
        let [two, single] = [Method::TwoPass, Method::SinglePass].map(|method| {
            set.studio.eyes_by(&list, &rig, setup(method, EyeLayout::SideBySide, samples))
        });
        // Mesa's software rasteriser rounds a position differently once a shader picks the viewport.
        let agreement = [0, 1].map(|side| two[side].agreement(&single[side], 0));
        assert!(
            agreement.iter().all(|&share| share > 0.9999),
            "{agreement:?} with {samples} samples"
        );
    }
}

#[test]
fn a_tiled_gpus_passes_give_the_same_picture_as_anothers() {
    let [tiled, other] = [true, false].map(|tiled| {
        let draw = move || {
            let (mut set, list, rig) = busy_frame_with(|capabilities| capabilities.tiled = tiled);
            set.studio.eyes_by(&list, &rig, setup(Method::SinglePass, EyeLayout::SideBySide, 0))
        };
        // Each needs a GL context, and so a thread, of its own.
        std::thread::spawn(draw).join().unwrap()
    });
    assert!(tiled == other);
}

#[test]
fn the_default_resolve_at_most_lightens_edges() {
    let (mut set, list, rig) = busy_frame();
    let [actual, _] =
        set.studio.eyes_by(&list, &rig, setup(Method::SinglePass, EyeLayout::SideBySide, 4));
    let [plain, _] = by_a_plain_resolve(4);
    let [jagged, _] = by_a_plain_resolve(0);
    let is_no_darker = |(actual, plain): (&u8, &u8)| actual.saturating_add(2) >= *plain;
    assert!(actual.0.iter().zip(plain.0.iter()).all(is_no_darker));
    let share_not_on_edges = jagged.agreement(&plain, 2);
    assert!(actual.agreement(&plain, 2) > share_not_on_edges);
}

#[test]
fn separate_images_and_submitted_depth_change_nothing() {
    let (mut set, list, rig) = busy_frame();
    for samples in [0, 4] {
        let plain = setup(Method::TwoPass, EyeLayout::SideBySide, samples);
        let expected = set.studio.eyes_by(&list, &rig, plain);
        for images in [
            EyeImages { depth: true, ..plain.images },
            EyeImages { layout: EyeLayout::Separate, ..plain.images },
        ] {
            let actual = set.studio.eyes_by(&list, &rig, EyeSetup { images, ..plain });
            assert!(
                (0..2).all(|side| actual[side].agreement(&expected[side], 2) >= 0.995),
                "{images:?}"
            );
        }
    }
}

#[test]
#[ignore = "rig: needs a driver with multiview, as tools/test.sh provides"]
fn multiview_agrees_with_two_passes() {
    let (mut set, list, rig) = busy_frame();
    assert_eq!(set.studio.renderer.gl().capabilities().obstacle(Method::Multiview, 0), None);
    let has_tile_resolve = set.studio.renderer.gl().renderer().contains("zink");
    for samples in if has_tile_resolve { vec![0, 4] } else { vec![0] } {
        let expected = by_a_plain_resolve(samples);
        for layout in [EyeLayout::Layered, EyeLayout::SideBySide] {
            let actual = set.studio.eyes_by(&list, &rig, setup(Method::Multiview, layout, samples));
            let agreement = [0, 1].map(|side| actual[side].agreement(&expected[side], 2));
            println!(
                "{}, {layout:?}, {samples} samples: {agreement:?}",
                set.studio.renderer.gl().renderer()
            );
            assert!(agreement.iter().all(|&share| share >= 0.995));
        }
    }
}

#[test]
fn the_mono_panel_equals_the_flat_picture() {
    let (mut set, ..) = busy_frame();
    let mut list = set.record(&Presentation::default());
    wipeout_game::Readings { lap: 2, speed: 20_000.0, ..Default::default() }.record(
        &set.art,
        SwapchainId::UI_SIZE,
        &mut list.overlay,
    );
    let flat = set.studio.flat(&list, SwapchainId::UI_SIZE);
    let panel = SimulatedImage::for_quad(set.studio.renderer.gl(), SwapchainId::UI_SIZE);
    set.studio.renderer.show_on_panel(panel.image());
    let panel = Picture::from(panel.read().wait());
    assert!(panel == flat && panel.0.pixels().all(|pixel| pixel[3] == 255));
}

#[test]
fn a_linear_image_gets_the_same_light() {
    let (mut set, list, rig) = busy_frame();
    for samples in [0, 4] {
        let mut setup = setup(Method::SinglePass, EyeLayout::SideBySide, samples);
        setup.images.linear = true;
        let studio = &mut set.studio;
        let simulated = SimulatedImage::for_eyes(studio.renderer.gl(), setup.images);
        studio.renderer.configure_eyes(setup).unwrap();
        studio.begin(&list, Request::Stereo { rig: &rig, method: setup.method });
        studio.renderer.draw_eyes(&studio.planner, SwapchainId::Eyes, simulated.image(), None);
        let light = Picture::from(simulated.read().wait());
        let decoded = |level: u8| {
            let share = f32::from(level) / 255.0;
            255.0
                * if share > 0.04045 { ((share + 0.055) / 1.055).powf(2.4) } else { share / 12.92 }
        };
        let mut expected = Picture(RgbaImage::new(2 * EYE.x, EYE.y));
        for (shown, left) in by_a_plain_resolve(samples).iter().zip([0, EYE.x]) {
            imageops::replace(&mut expected.0, &shown.0, left.into(), 0);
        }
        expected.0.iter_mut().for_each(|level| *level = decoded(*level).round() as u8);
        assert!(light.agreement(&expected, 2) > 0.999, "with {samples} samples");
    }
}

#[test]
fn the_mask_blackens_what_it_hides_in_its_own_eye_only() {
    let (mut set, list, rig) = busy_frame();
    let rig = Rig { vignette: 0.0, ..rig };
    let open = set.studio.eyes(&list, &rig, 256);
    let upper_left = [Vec2::ZERO, Vec2::new(-9.0, 0.0), Vec2::new(0.0, 9.0)];
    set.studio.renderer.set_hidden_area([&[], &upper_left]);
    let masked = set.studio.eyes(&list, &rig, 256);
    assert!(masked[0] == open[0]);
    assert_eq!(masked[1].0[(20, 20)].0[..3], [0; 3]);
    assert_ne!(open[1].0[(20, 20)].0[..3], [0; 3]);
    assert_eq!(masked[1].0[(200, 20)], open[1].0[(200, 20)]);
}
