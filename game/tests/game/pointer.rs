use test_support::player::Player;
use wipeout_game::{Button, Device, Start};
use wipeout_settings::Group;

/// The y of the main menu's first row on the panel, in units from the centre.
const PANEL_FIRST_ROW: f32 = 180.0 - 110.0 + 4.0;

fn pull_trigger(player: &mut Player) {
    player.tap_on(Device::Headset, Button::RIGHT_TRIGGER);
}

#[test]
fn the_laser_opens_pages_changes_a_setting_both_ways_and_goes_back() {
    let mut player = Player::at(Start::MainMenu);
    player.put_on_headset();
    player.point(0.0, 0.0);
    pull_trigger(&mut player);
    assert_eq!(player.title(), "MAIN MENU", "nothing is there");
    player.point(0.0, PANEL_FIRST_ROW + 24.0);
    assert_eq!(player.entry(), "VR SETTINGS");
    pull_trigger(&mut player);
    player.point(-100.0, -76.0 + 12.0);
    pull_trigger(&mut player);
    assert_eq!(player.title(), Group::Comfort.title());

    for (x, strength) in [(150.0, 0.7), (150.0, 0.8), (-150.0, 0.7)] {
        player.point(x, -76.0 + 12.0);
        pull_trigger(&mut player);
        assert_eq!(player.settings.values.vignette_strength, strength);
    }
    player.point(-300.0, 172.0);
    pull_trigger(&mut player);
    assert_eq!(player.title(), "VR SETTINGS");
}

#[test]
fn a_trembling_laser_does_not_fight_the_pad() {
    let mut player = Player::at(Start::MainMenu);
    player.put_on_headset();
    player.point(0.0, 0.0);
    player.point(0.0, PANEL_FIRST_ROW);
    player.tap(Button::DPAD_DOWN);
    player.point(2.0, PANEL_FIRST_ROW + 1.0);
    assert_eq!(player.entry(), "OPTIONS");
    player.point(30.0, PANEL_FIRST_ROW);
    assert_eq!(player.entry(), "START GAME");
}

#[test]
fn the_mouse_alone_gets_from_the_title_to_an_option_and_through_a_dialog() {
    let mut player = Player::at(Start::Title);
    let click = |player: &mut Player, x, y| {
        player.point(x, y);
        player.key(Button::MOUSE_LEFT);
    };
    let showcase_row = |row: f32| 135.0 - 110.0 + 4.0 + 12.0 * row;
    for (x, y) in [(0.0, 0.0), (0.0, showcase_row(1.0)), (0.0, showcase_row(2.0)), (150.0, -76.0)] {
        click(&mut player, x, y);
    }
    assert_eq!(player.game.save().options.music_volume.share(), 0.6);
    (0..2).for_each(|_| player.key(Button::MOUSE_RIGHT));
    click(&mut player, 0.0, showcase_row(2.0));
    player.point(-50.0, 16.0);
    assert_eq!(player.entry(), "YES");
    click(&mut player, 60.0, 16.0);
    assert_eq!(player.title(), "MAIN MENU");
}
