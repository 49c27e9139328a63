//! The HUD quad against its definition: the overlay drawn over black, and over white.

use assets_layout::Class;
use test_support::Picture;
use vr_commands::{CommandList, Rect};
use vr_render::{Method, Request, SimulatedImage};
use vr_stage::SwapchainId;
use wipeout_game::Readings;
use wipeout_game::save::Time;
use wipeout_race::{View, Weapon};

use crate::set::{Set, still_rig};

fn overlay(set: &Set, frame: u8) -> CommandList {
    let mut list = CommandList::new();
    let readings = Readings {
        lap: 1 + frame / 4,
        lap_time: Some(Time::from_seconds(f64::from(frame) * 0.07)),
        place: Some(8 - frame),
        speed: 4000.0 * f32::from(frame),
        thrust: 790.0,
        weapon: (frame % 3 == 1).then_some(Weapon::Missile),
        wrong_way: frame == 2,
        reticle: Some(glam::Vec2::new(900.0 + f32::from(frame), 500.0)),
        ..Readings::default()
    };
    readings.record(&set.art, SwapchainId::UI_SIZE, &mut list.overlay);
    list.overlay.fill(Rect::new(0, 0, 400, 1080), [40, 200, 90, 70]);
    list
}

fn solve(set: &mut Set, list: &CommandList, image: &SimulatedImage) -> Picture {
    set.studio.begin(list, Request::Stereo { rig: &still_rig(), method: Method::TwoPass });
    set.studio.renderer.solve_hud(image.image());
    image.read().wait().into()
}

#[test]
fn it_is_within_one_level_of_the_black_and_white_solve() {
    let mut set = Set::new(0, Class::VENOM, View::Chase);
    let mut list = overlay(&set, 4);
    let image = SimulatedImage::for_quad(set.studio.renderer.gl(), SwapchainId::UI_SIZE);
    let ours = solve(&mut set, &list, &image);
    let black = set.studio.flat(&list, SwapchainId::UI_SIZE);
    list.backdrop.fill(Rect::new(0, 0, 1920, 1080), [255; 4]);
    let white = set.studio.flat(&list, SwapchainId::UI_SIZE);
    let mut partly_clear = 0;
    for ((ours, black), white) in ours.0.pixels().zip(black.0.pixels()).zip(white.0.pixels()) {
        let level = |pixel: &image::Rgba<u8>, channel: usize| f32::from(pixel[channel]);
        let alpha = 255.0
            - (0..3).map(|channel| level(white, channel) - level(black, channel)).sum::<f32>()
                / 3.0;
        assert!((level(ours, 3) - alpha).abs() <= 1.0, "{ours:?} from {black:?} and {white:?}");
        assert!((0..3).all(|channel| {
            (level(ours, channel) * level(ours, 3) / 255.0 - level(black, channel)).abs() <= 1.0
        }));
        partly_clear += usize::from((1..255).contains(&ours[3]));
    }
    assert!(partly_clear > 400 * 800);
}

#[test]
fn clear_texels_beside_text_take_its_colour() {
    let mut set = Set::new(0, Class::VENOM, View::Chase);
    let mut list = CommandList::new();
    let image = SimulatedImage::for_quad(set.studio.renderer.gl(), SwapchainId::UI_SIZE);
    list.overlay.fill(Rect::new(100, 100, 10, 10), [250, 200, 20, 255]);
    let hud = solve(&mut set, &list, &image);
    let [red, green, blue, _] = hud.0[(100, 100)].0;
    assert_eq!([hud.0[(99, 99)].0, hud.0[(110, 105)].0], [[red, green, blue, 0]; 2]);
}

#[test]
fn repainting_only_what_changed_gives_what_repainting_all_does() {
    let mut set = Set::new(0, Class::VENOM, View::Chase);
    let images =
        [(); 3].map(|()| SimulatedImage::for_quad(set.studio.renderer.gl(), SwapchainId::UI_SIZE));
    let lists: Vec<CommandList> = (0..8).map(|frame| overlay(&set, frame)).collect();
    let piecemeal: Vec<Picture> = lists
        .iter()
        .zip(images.iter().cycle())
        .map(|(list, image)| solve(&mut set, list, image))
        .collect();
    for (frame, list) in lists.iter().enumerate() {
        set.studio.planner.start_afresh();
        assert!(solve(&mut set, list, &images[0]) == piecemeal[frame], "frame {frame}");
    }
    set.studio.begin(&lists[7], Request::Stereo { rig: &still_rig(), method: Method::TwoPass });
    assert!(!set.studio.renderer.hud_is_stale(), "an unchanged overlay needs no new image");
}
