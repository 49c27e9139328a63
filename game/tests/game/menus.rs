use assets_layout::Class;
use test_support::player::{COMMON, DATA, Player};
use vr_commands::{Mode, Overlay};
use wipeout_game::{Assets, Button, Game, Launch, QuickRace, Request, Start, Video};
use wipeout_race::RaceKind;
use wipeout_settings::{CockpitBank, Group, InEffect, Key, Settings};

#[test]
fn the_cursor_wraps_and_is_kept_on_the_page_below() {
    let mut player = Player::at(Start::MainMenu);
    player.key(Button::ARROW_UP);
    assert_eq!(player.entry(), "QUIT");
    player.key(Button::ENTER);
    assert_eq!((player.title(), &*player.entry()), ("ARE YOU SURE YOU\nWANT TO QUIT", "NO"));
    player.key(Button::ESCAPE);
    player.key(Button::ESCAPE);
    assert_eq!((player.title(), &*player.entry()), ("MAIN MENU", "QUIT"));
    assert!(!player.requests.iter().any(|request| matches!(request, Request::Quit)));
    player.choose(&["QUIT", "YES"]);
    assert!(player.requests.iter().any(|request| matches!(request, Request::Quit)));
}

#[test]
fn a_new_save_has_the_rapier_class_and_the_bonus_circuit_locked() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&["START GAME", "RAPIER CLASS"]);
    assert_eq!(player.title(), "SELECT RACING CLASS");
    player.choose(&["VENOM CLASS", "SINGLE RACE", "FEISAR", "PAUL JACKSON"]);
    assert_eq!(
        player.entries(),
        ["ALTIMA VII", "KARBONIS V", "TERRAMAX", "KORODERA", "ARRIDOS IV", "SILVERSTREAM"]
    );
}

#[test]
fn the_choices_reach_the_race() {
    let mut player = Player::veteran();
    player.choose(&[
        "START GAME",
        "RAPIER CLASS",
        "TIME TRIAL",
        "QIREX",
        "ARIAN TETSUO",
        "FIRESTAR",
    ]);
    assert_eq!(player.loads, [(6, Class::RAPIER)]);
    assert_eq!((player.live().ship().pilot, player.race().rules().kind), (5, RaceKind::TimeTrial));
}

#[test]
fn options_wrap_apply_at_once_and_outlast_a_restart() {
    let mut player = Player::at(Start::MainMenu);
    assert_eq!(player.game.video(), Video { full_screen: false, lines: None, crt: false });
    player.choose(&["OPTIONS", "VIDEO", "FULLSCREEN", "POST PROCESSING"]);
    player.go_to("SCREEN RESOLUTION");
    player.tap(Button::DPAD_LEFT);
    player.tap(Button::B);
    player.choose(&["AUDIO"]);
    (0..6).for_each(|_| player.tap(Button::DPAD_RIGHT));
    assert_eq!(player.settings_file, Settings::default());
    let player = player.restart_program();
    assert_eq!(player.game.video(), Video { full_screen: true, lines: Some(480), crt: true });
    assert_eq!(player.game.save().options.music_volume.share(), 0.0);
}

#[test]
fn pause_holds_the_race_and_escape_resumes_from_any_depth() {
    let mut player = Player::racing();
    player.key(Button::ESCAPE);
    let paused = player.race().clone();
    player.choose(&["OPTIONS", "AUDIO"]);
    player.wait(2.0);
    assert!(*player.race() == paused);
    player.key(Button::ESCAPE);
    assert_eq!(player.title(), "no page");
    assert!(player.race().clock(1.0) > paused.clock(1.0));
}

#[test]
fn the_music_page_offers_only_the_tunes_that_exist() {
    let paused_with = |titles: &[&str]| {
        let mut player = Player::at(Start::Race(QuickRace::default()));
        player.tell(wipeout_game::Input::Tunes(titles.iter().map(|&title| title.into()).collect()));
        player.tap(Button::START);
        player
    };
    assert_eq!(paused_with(&[]).entries(), ["CONTINUE", "RESTART", "QUIT", "OPTIONS"]);
    let mut player = paused_with(&["CARDINAL DANCER", "WIPEOUT"]);
    player.choose(&["MUSIC"]);
    assert_eq!(player.entries(), ["CARDINAL DANCER", "WIPEOUT", "RANDOM"]);
    player.choose(&["WIPEOUT"]);
    assert_eq!(player.title(), "MUSIC");
    assert_eq!(player.music.take(), Some(wipeout_sound::Music::Repeat(1)));
}

#[test]
fn every_key_of_the_vr_page_changes_its_setting_and_reset_undoes_them_all() {
    let mut player = Player::at(Start::MainMenu);
    player.put_on_headset();
    player.choose(&["VR SETTINGS"]);
    for group in Group::ON_VR_PAGE {
        player.choose(&[group.title()]);
        for key in group.keys() {
            player.choose(&[key.label()]);
            assert_ne!(
                player.settings.text(key).to_string(),
                InEffect::default().text(key).to_string()
            );
        }
        player.tap(Button::B);
    }
    player.choose(&["RESET", "NO"]);
    assert_ne!(player.settings.values, Settings::default());
    assert_eq!(player.settings_file, player.settings.values);
    assert_eq!(player.game.save().options, Settings::default());
    player.choose(&["RESET", "YES"]);
    assert_eq!((player.title(), player.settings.values), ("VR SETTINGS", Settings::default()));
}

#[test]
fn presets_are_chosen_over_the_frozen_race() {
    let mut player = Player::racing();
    player.put_on_headset();
    player.tap(Button::START);
    player.choose(&["VR SETTINGS", "COMFORT PRESET"]);
    assert_eq!(player.settings.values.cockpit_bank, CockpitBank::Follow);
    player.tap(Button::DPAD_RIGHT);
    assert!(player.settings.values.vignette);
    let frame = player.frame();
    assert_eq!((frame.staging.mode, frame.staging.overlay), (Mode::Stereo, Overlay::Menu));
    assert!(
        frame.staging.dimming > 0.0 && !frame.world.commands.is_empty() && player.game.is_paused()
    );
}

#[test]
fn holding_a_direction_runs_a_number_to_its_end_but_flips_a_switch_once() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&["OPTIONS", "VR SETTINGS", Group::Comfort.title()]);
    for key in [Key::Vignette, Key::HeightOffset] {
        player.go_to(key.label());
        player.requests.clear();
        player.set_button(test_support::player::PAD, Button::DPAD_RIGHT, 1.0);
        player.wait(4.0);
        player.set_button(test_support::player::PAD, Button::DPAD_RIGHT, 0.0);
        assert_eq!(player.requests.len() == 1, key == Key::Vignette, "one buzz a step");
    }
    assert_eq!(
        player.settings.values,
        Settings { vignette: true, height_offset: 1.0, ..Settings::default() }
    );
}

#[test]
fn the_sequels_circuits_have_a_page_when_they_are_installed() {
    let with_installed = |installed: &[usize]| {
        let mut pack = DATA.pack().clone();
        let mut player = Player::veteran();
        installed.iter().for_each(|&circuit| pack.circuits[circuit].installed = true);
        let launch = Launch { start: Start::MainMenu, ..Launch::default() };
        let (assets, _) = Assets::new(pack, COMMON.clone());
        player.game = Game::new(assets, player.game.save().clone(), launch, &mut player.outgoing);
        player.choose(&[
            "START GAME",
            "VENOM CLASS",
            "SINGLE RACE",
            "FEISAR",
            "PAUL JACKSON",
            "ADDITIONAL CIRCUITS",
        ]);
        player.entries()
    };
    assert_eq!(with_installed(&[8, 22]), ["SAGARMATHA", "VELOCITAR"]);
    assert_eq!(with_installed(&Vec::from_iter(7..23)).len(), 16);
}

#[test]
fn best_times_wrap_through_both_classes_and_all_seven_circuits() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&["OPTIONS", "BEST TIMES", "RACE TIMES"]);
    let first = player.frame().overlay;
    for (button, count) in [(Button::DPAD_LEFT, 7), (Button::DPAD_RIGHT, 7), (Button::DPAD_UP, 2)] {
        let presses = (1..30).find(|_| {
            player.tap(button);
            player.frame().overlay == first
        });
        assert_eq!(presses, Some(count));
    }
}
