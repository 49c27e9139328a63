use glam::UVec2;
use test_support::player::{PAD, Player};
use vr_commands::{CommandList, Hand, Rect};
use vr_stage::Controllers;
use wipeout_draw::faces;
use wipeout_game::{Button, Device, Input, Launch, QuickRace, Save, Start};
use wipeout_settings::{Key, SettingsTable};

/// The height in pixels of the first glyph of the overlay, which is the small font's on the grid.
fn small_font_height(width: u32, height: u32, ui_scale: usize) -> i32 {
    let mut save = Save::default();
    save.options.set(Key::UiScale, ui_scale as f32);
    let mut player =
        Player::new(save, Launch { start: Start::Race(QuickRace::default()), ..Launch::default() });
    player.presentation.ui_size = UVec2::new(width, height);
    player.step(0.0);
    player.frame().overlay.quads[0].bounds().size().y
}

#[test]
fn the_scale_follows_the_height_and_the_option_and_always_fits() {
    for (width, height, option, scale) in [
        (426, 240, 0, 1),
        (1280, 720, 0, 2),
        (1920, 1080, 0, 3),
        (3840, 2160, 0, 6),
        (700, 1080, 0, 2),
        (1920, 1080, 1, 1),
        (1920, 1080, 4, 4),
        (1280, 720, 4, 3),
    ] {
        assert_eq!(
            small_font_height(width, height, option),
            8 * scale,
            "{width}x{height} with option {option}"
        );
    }
}

#[test]
fn the_cockpits_faces_replace_the_floating_hud() {
    let mut player = Player::racing();
    assert!(player.frame().instruments.quads.is_empty());
    player.put_on_headset();
    while player.race().first_seat().lap() < 3 || player.race().first_seat().weapon.is_none() {
        player.fly();
    }
    let CommandList { instruments, overlay, .. } = player.frame();
    assert!(overlay.quads.is_empty());
    let within = |face: Rect| {
        instruments.quads.iter().filter(|quad| quad.bounds().union(face) == face).count()
    };
    let counts = [faces::LEFT, faces::RIGHT, faces::WEAPON].map(within);
    assert!(counts[0] > 40 && counts[1] > 20 && counts[2] == 2, "{counts:?}");
    assert_eq!(counts.iter().sum::<usize>(), instruments.quads.len());

    player.settings.values.cockpit = false;
    player.step(0.0);
    assert!(player.frame().instruments.quads.is_empty() && player.frame().overlay.quads.len() > 40);
}

#[test]
fn hiding_the_hud_leaves_the_menus() {
    let mut player = Player::racing();
    player.put_on_headset();
    player.tap(Button::Y);
    assert!(!player.frame().overlay.quads.is_empty());
    player.settings.values.hud_visible = false;
    player.step(0.0);
    assert!(player.frame().overlay.quads.is_empty());
    player.tap(Button::START);
    assert!(!player.frame().overlay.quads.is_empty());
}

#[test]
fn tracked_hands_move_the_gloves_only_while_the_controllers_are_in_use() {
    let gloves = |device, hands| {
        let mut player = Player::racing();
        player.put_on_headset();
        player.presentation.hands = hands;
        player.tap_on(device, Button::B);
        format!("{:?}", player.frame().world)
    };
    let tracked = [Some(Hand::default()); 2];
    assert!(gloves(Device::Headset, tracked) != gloves(Device::Headset, [None; 2]));
    assert!(gloves(PAD, tracked) == gloves(PAD, [None; 2]));
}

#[test]
fn prompts_name_the_buttons_of_the_controller_in_use() {
    // On the title the only text is "PRESS" and the button.
    let letters = |device, controllers| {
        let mut player = Player::at(Start::Title);
        player.tell(Input::Controllers(controllers));
        player.tap_on(device, Button::Y);
        player.frame().overlay.quads.len() - "PRESS".len()
    };
    assert_eq!(letters(Device::Headset, Controllers::Frame), "A".len());
    assert_eq!(letters(Device::Headset, Controllers::Vive), "RPAD".len());
    assert_eq!(letters(Device::Headset, Controllers::Simple), "TRIGGER".len());
    assert_eq!(letters(PAD, Controllers::Frame), "START".len());
}
