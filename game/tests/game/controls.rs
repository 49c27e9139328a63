use std::time::Duration;

use test_support::player::{PAD, Player};
use vr_stage::Pulse;
use wipeout_game::{Button, Column, Device, FlightAction, Input, Request, Start};

const SECOND_PAD: Device = Device::Gamepad(1);

/// How far the ship has turned left after half a second, beyond what it does by itself.
fn turn(prepare: impl Fn(&mut Player), hold: &[(Device, Button, f32)]) -> f32 {
    let [held, idle] = [hold, &[]].map(|hold| {
        let mut player = Player::racing();
        prepare(&mut player);
        hold.iter().for_each(|&(device, button, value)| player.set_button(device, button, value));
        player.wait(0.5);
        player.race().first_seat().pose(1.0).angles.yaw
    });
    held - idle
}

fn rebind(player: &mut Player, action: &str, device: Device, button: Button) {
    player.tap(Button::START);
    player.choose(&["OPTIONS", "CONTROLS", action]);
    assert_eq!(player.title(), "AWAITING INPUT");
    player.tap_on(device, button);
    assert_eq!(player.title(), "CONTROLS");
    player.key(Button::ESCAPE);
    assert!(!player.game.is_paused());
}

#[test]
fn on_a_fresh_install_keys_dpad_and_stick_all_steer() {
    let by_key = turn(|_| {}, &[(Device::Keyboard, Button::ARROW_LEFT, 1.0)]);
    assert!(by_key > 0.1);
    for device in [PAD, Device::Headset] {
        assert_eq!(turn(|_| {}, &[(device, Button::LEFT_STICK_LEFT, 1.0)]), by_key);
        assert_eq!(turn(|_| {}, &[(device, Button::DPAD_LEFT, 1.0)]), by_key);
    }
    assert!(turn(|_| {}, &[(PAD, Button::LEFT_STICK_RIGHT, 1.0)]) < -0.1);
    assert!((0.01..by_key * 0.7).contains(&turn(|_| {}, &[(PAD, Button::LEFT_STICK_LEFT, 0.6)])));
}

#[test]
fn a_stuck_axis_on_an_idle_pad_does_not_steer() {
    let jitter = [1.0, 0.97, 1.0].map(|value| (SECOND_PAD, Button::LEFT_STICK_LEFT, value));
    assert_eq!(turn(|_| {}, &jitter), 0.0);
    let moved = [1.0, 0.0, 1.0].map(|value| (SECOND_PAD, Button::LEFT_STICK_LEFT, value));
    assert!(turn(|_| {}, &moved) > 0.1);
}

#[test]
fn a_stick_resting_off_centre_steers_only_with_a_smaller_dead_zone() {
    let resting = [1.0, 0.15].map(|value| (PAD, Button::LEFT_STICK_LEFT, value));
    assert_eq!(turn(|_| {}, &resting), 0.0);
    let no_dead_zone = |player: &mut Player| {
        player.tap(Button::START);
        player.choose(&["OPTIONS", "CONTROLS"]);
        player.go_to("DEAD ZONE");
        (0..4).for_each(|_| player.tap(Button::DPAD_LEFT));
        player.key(Button::ESCAPE);
    };
    assert!(turn(no_dead_zone, &resting) > 0.0);
}

#[test]
fn the_strongest_of_an_actions_buttons_counts() {
    let both_then_one = [
        (PAD, Button::DPAD_LEFT, 1.0),
        (Device::Keyboard, Button::ARROW_LEFT, 1.0),
        (PAD, Button::DPAD_LEFT, 0.0),
    ];
    assert!(turn(|_| {}, &both_then_one) > 0.1);
}

#[test]
fn a_new_binding_works_at_once_and_the_old_one_stops() {
    let key = Button::letter(b'Q');
    let prepare = |player: &mut Player| rebind(player, "LEFT", Device::Keyboard, key);
    assert!(turn(prepare, &[(Device::Keyboard, key, 1.0)]) > 0.1);
    assert_eq!(turn(prepare, &[(Device::Keyboard, Button::ARROW_LEFT, 1.0)]), 0.0);
    assert!(turn(prepare, &[(PAD, Button::LEFT_STICK_LEFT, 1.0)]) > 0.1);
}

#[test]
fn the_stick_gives_way_to_the_players_own_bindings() {
    let stick = [(PAD, Button::LEFT_STICK_LEFT, 1.0)];
    assert_eq!(turn(|player| rebind(player, "LEFT", PAD, Button::RIGHT_STICK_LEFT), &stick), 0.0);
    assert_eq!(turn(|player| rebind(player, "FIRE", PAD, Button::LEFT_STICK_LEFT), &stick), 0.0);
}

#[test]
fn a_button_in_use_is_swapped_and_a_reserved_one_refused() {
    let mut player = Player::racing();
    rebind(&mut player, "FIRE", PAD, Button::A);
    assert_eq!(player.game.notice(), Some("A was in use for THRUST, which now has X."));
    player.wait(10.0);
    rebind(&mut player, "FIRE", PAD, Button::SELECT);
    assert!(player.game.notice().unwrap().contains("Choose another"));
    let bindings = player.restart_program().game.save().bindings;
    let bound = [FlightAction::Fire, FlightAction::Thrust]
        .map(|action| bindings.get(action, Column::Joystick));
    assert_eq!(bound, [Some(Button::A), Some(Button::X)]);
}

#[test]
fn rebinding_is_cancelled_by_escape_or_by_three_seconds_and_can_be_undone() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&["OPTIONS", "CONTROLS", "THRUST"]);
    player.key(Button::ESCAPE);
    player.choose(&["THRUST"]);
    player.wait(2.9);
    assert_eq!(player.title(), "AWAITING INPUT");
    player.wait(0.15);
    assert_eq!((player.title(), player.game.save().bindings), ("CONTROLS", Default::default()));
    player.choose(&["THRUST"]);
    player.key(Button::MOUSE_LEFT);
    assert_eq!(
        player.game.save().bindings.get(FlightAction::Thrust, Column::Joystick),
        Some(Button::MOUSE_LEFT)
    );
    player.choose(&["RESET CONTROLS"]);
    assert_eq!(player.game.save().bindings, Default::default());
}

#[test]
fn unplugging_under_thrust_pauses_and_clears_and_the_pad_works_again() {
    let mut player = Player::racing();
    player.plug_in(SECOND_PAD);
    player.set_button(PAD, Button::RIGHT_TRIGGER, 1.0);
    player.wait(1.0);
    let thrust = player.race().first_seat().thrust();
    player.tell(Input::DeviceRemoved(SECOND_PAD));
    assert!(!player.game.is_paused(), "nobody was using that one");
    player.tell(Input::DeviceRemoved(PAD));
    assert!(player.game.is_paused());

    let again = Device::Gamepad(2);
    player.plug_in(again);
    player.tap_on(again, Button::START);
    player.wait(1.0);
    let coasting = player.race().first_seat().thrust();
    assert!(coasting < thrust);
    player.set_button(again, Button::RIGHT_TRIGGER, 1.0);
    player.wait(1.0);
    assert!(player.race().first_seat().thrust() > coasting);
}

#[test]
fn losing_the_focus_pauses_and_a_button_held_through_it_counts_for_nothing() {
    let mut player = Player::racing();
    player.set_focus(false);
    player.tap(Button::A);
    player.set_button(PAD, Button::A, 1.0);
    player.set_focus(true);
    player.set_button(PAD, Button::A, 1.0);
    player.wait(0.5);
    assert!(player.game.is_paused());
    player.set_button(PAD, Button::A, 0.0);
    player.tap(Button::A);
    assert!(!player.game.is_paused());
}

#[test]
fn a_stick_moves_the_cursor_once_and_only_when_pushed_firmly() {
    let mut player = Player::at(Start::MainMenu);
    for (value, entry) in [
        (0.4, "START GAME"),
        (0.6, "OPTIONS"),
        (0.45, "OPTIONS"),
        (0.6, "OPTIONS"),
        (0.1, "OPTIONS"),
        (1.0, "QUIT"),
    ] {
        player.set_button(PAD, Button::LEFT_STICK_DOWN, value);
        player.wait(1.0);
        assert_eq!(player.entry(), entry, "at {value}");
    }
}

#[test]
fn one_press_seen_on_two_devices_counts_once() {
    let mut player = Player::at(Start::MainMenu);
    [PAD, Device::Headset]
        .into_iter()
        .for_each(|device| player.set_button(device, Button::DPAD_DOWN, 1.0));
    player.wait(0.1);
    assert_eq!(player.entry(), "OPTIONS");
}

#[test]
fn select_goes_back_when_tapped_and_recentres_when_held() {
    let mut player = Player::at(Start::MainMenu);
    player.put_on_headset();
    player.choose(&["OPTIONS"]);
    player.set_button(Device::Headset, Button::SELECT, 1.0);
    for (seconds, recentres) in [(0.9, 0), (0.2, 1), (1.8, 1), (0.2, 2), (9.0, 2)] {
        player.wait(seconds);
        assert_eq!(
            player.requests.iter().filter(|request| matches!(request, Request::Recentre)).count(),
            recentres
        );
    }
    assert_eq!(pulses(&mut player).last(), Some(&(0.6 * 0.6, 80)));
    player.set_button(Device::Headset, Button::SELECT, 0.0);
    player.wait(0.1);
    assert_eq!(player.title(), "OPTIONS");
    player.tap_on(Device::Headset, Button::SELECT);
    assert_eq!(player.title(), "MAIN MENU");
}

#[test]
fn pressing_the_left_stick_pauses_in_a_headset_only() {
    let mut player = Player::racing();
    player.tap(Button::LEFT_STICK_PRESS);
    assert!(!player.game.is_paused());
    player.tap_on(Device::Headset, Button::LEFT_STICK_PRESS);
    assert!(player.game.is_paused());
}

fn pulses(player: &mut Player) -> Vec<(f32, u128)> {
    let pulse = |request| if let Request::Pulse(pulse) = request { Some(pulse) } else { None };
    let figures = |Pulse { strength, length }| (strength, Duration::as_millis(&length));
    player.requests.drain(..).filter_map(pulse).map(figures).collect()
}

#[test]
fn menus_buzz_by_the_setting_and_pulses_in_one_frame_merge() {
    let mut player = Player::at(Start::MainMenu);
    player.settings.values.haptics = 0.5;
    player.tap(Button::DPAD_DOWN);
    player.set_button(PAD, Button::A, 1.0);
    player.tap(Button::DPAD_DOWN);
    assert_eq!(pulses(&mut player), [(0.1, 10), (0.25, 30)]);
    player.settings.values.haptics = 0.0;
    player.tap(Button::DPAD_DOWN);
    assert_eq!(pulses(&mut player), []);
}

#[test]
fn walls_boosts_and_firing_buzz() {
    let mut player = Player::racing();
    player.settings.values.haptics = 1.0;
    player.set_button(PAD, Button::A, 1.0);
    player.wait(2.0);
    player.set_button(PAD, Button::DPAD_LEFT, 1.0);
    player.wait(3.0);
    let impacts = pulses(&mut player);
    assert!(!impacts.is_empty());
    assert!(impacts.iter().all(|(strength, length)| (0.35..=1.0).contains(strength) && (30..=80).contains(length)));

    let mut player = Player::racing();
    player.settings.values.haptics = 1.0;
    let seat = player.live().ship().id;
    while !player
        .live()
        .events()
        .iter()
        .any(|&(id, event)| id == seat && matches!(event, wipeout_race::Event::Fired(_)))
    {
        player.requests.clear();
        player.fly();
    }
    assert_eq!(pulses(&mut player), [(0.4, 60)]);
}
