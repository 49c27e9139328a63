use test_support::player::{COMMON, DATA, Player};
use vr_commands::{Bitmap, FrameInfo, Mode, PictureId, Rect};
use wipeout_game::{
    Assets, Button, Game, ImportRequest, Input, Launch, QuickRace, Request, Requests, Save, Start,
};
use wipeout_race::{CameraMode, Driver};
use wipeout_settings::Settings;

fn with_disc(start: Start) -> Player {
    Player::new(
        Save::default(),
        Launch { start, disc_offer: Some("Wipeout (Europe).cue".into()), ..Launch::default() },
    )
}

fn answers(player: &Player) -> Vec<ImportRequest> {
    player
        .requests
        .iter()
        .filter_map(
            |request| if let Request::Import(answer) = request { Some(*answer) } else { None },
        )
        .collect()
}

fn seconds_until_the_scene_changes(player: &mut Player) -> f64 {
    let scene = player.game.scene_name();
    let frames = (1..2000).find(|_| {
        player.step(0.1);
        player.game.scene_name() != scene
    });
    (f64::from(frames.unwrap()) * 0.1).round()
}

#[test]
fn the_title_and_the_demo_take_turns_until_someone_confirms() {
    let mut player = Player::at(Start::Title);
    assert_eq!(seconds_until_the_scene_changes(&mut player), 10.0);
    assert_eq!(player.live().ship().driver, Driver::Demonstration);
    assert!(
        (31.0..=120.0).contains(&seconds_until_the_scene_changes(&mut player)),
        "the first has the credits"
    );
    assert_eq!(seconds_until_the_scene_changes(&mut player), 5.0);
    assert_eq!(seconds_until_the_scene_changes(&mut player), 30.0);
    player.wait(6.0);
    player.key(Button::ESCAPE);
    assert_eq!(player.game.scene_name(), "demo");
    player.key(Button::KEY_X);
    player.wait(60.0);
    assert_eq!(player.title(), "MAIN MENU");
    assert!(player.loads.iter().all(|&(circuit, _)| circuit < 6));
    assert!(!player.requests.iter().any(|request| matches!(request, Request::KeepReplay(_))));
}

#[test]
fn in_a_headset_only_races_are_stereo() {
    let mode = |mut player: Player, values: Settings| {
        player.settings.values = values;
        player.put_on_headset();
        player.wait(11.0);
        player.frame().staging.mode
    };
    let usual = Settings::default();
    assert_eq!(mode(Player::at(Start::MainMenu), usual), Mode::Mono);
    assert_eq!(mode(Player::at(Start::Title), usual), Mode::Mono);
    assert_eq!(mode(Player::racing(), usual), Mode::Stereo);
    assert_eq!(mode(Player::racing(), Settings { force_mono: true, ..usual }), Mode::Mono);
    assert_eq!(
        mode(Player::at(Start::Title), Settings { diag_attract_stereo: true, ..usual }),
        Mode::Stereo
    );
    assert_eq!(Player::racing().frame().staging.mode, Mode::Flat);
}

#[test]
fn the_diagnostic_demo_skips_film_and_prompt_and_stays_in_the_cockpit() {
    let mut player = with_disc(Start::Film);
    player.settings.values =
        Settings { diag_attract_stereo: true, diag_attract_cockpit: true, ..Settings::default() };
    player.put_on_headset();
    for seconds in [0.2, 100.0, 100.0, 100.0] {
        player.wait(seconds);
        assert_eq!(player.live().viewer().camera.mode(), CameraMode::Cockpit);
        assert!(!player.frame().instruments.quads.is_empty());
    }
}

#[test]
fn the_film_keeps_its_shape_and_can_be_skipped() {
    let mut player = Player::at(Start::Film);
    player
        .tell(Input::FilmPicture(Bitmap { width: 4, height: 2, texels: vec![[255; 4]; 8] }.into()));
    player.wait(20.0);
    let frame = player.frame();
    assert_eq!(
        (frame.backdrop.quads[0].picture, frame.backdrop.quads[0].bounds()),
        (PictureId::LIVE, Rect::new(0, 30, 960, 480))
    );
    assert_eq!(player.music.take(), None);
    player.tap(Button::A);
    assert_eq!(player.game.scene_name(), "title");
    assert_eq!(player.frame().backdrop.quads[0].bounds(), Rect::new(120, 0, 720, 540));
    assert_eq!(player.music.take(), Some(wipeout_sound::Music::Shuffle));
}

#[test]
fn a_disc_is_offered_once_and_its_import_shows_progress() {
    let mut player = with_disc(Start::Film);
    player.tell(Input::FilmEnded);
    player.choose(&["IMPORT"]);
    let bar_width = |player: &mut Player, share| {
        player.tell(Input::ImportProgress(share));
        let mut fills =
            player.frame().overlay.quads.into_iter().filter(|quad| quad.picture == PictureId::NONE);
        fills.nth(1).unwrap().bounds().size().x
    };
    assert_eq!([0.25, 1.0].map(|share| bar_width(&mut player, share)), [120, 480]);
    player.tell(Input::ImportEnded("The disk is full.".into()));
    assert_eq!(
        (player.game.scene_name(), player.game.notice()),
        ("title", Some("The disk is full."))
    );
    assert_eq!(answers(&player), [ImportRequest::Accept]);

    let mut player = with_disc(Start::Title);
    player.choose(&["NO THANKS"]);
    assert_eq!(
        (player.game.scene_name(), answers(&player)),
        ("title", vec![ImportRequest::Decline])
    );
    let mut player = with_disc(Start::Title);
    player.choose(&["IMPORT", "CANCEL"]);
    assert_eq!(answers(&player), [ImportRequest::Accept, ImportRequest::Cancel]);
}

#[test]
fn a_circuit_that_fails_to_load_leads_to_the_menu_with_the_reason() {
    let launch = Launch { start: Start::Race(QuickRace::default()), ..Launch::default() };
    let (assets, _) = Assets::new(DATA.pack().clone(), COMMON.clone());
    let mut requests = Requests::default();
    let mut game = Game::new(assets, Save::default(), launch, &mut requests);
    assert!(matches!(requests.list[..], [Request::LoadCircuit { circuit: 0, .. }]));
    let failure = Input::Circuit(Err("track.trs is missing.".into()));
    game.update(&[failure], &FrameInfo::default(), &mut requests);
    assert_eq!((game.scene_name(), game.notice()), ("menu", Some("track.trs is missing.")));
}

#[test]
fn notices_wrap_inside_the_screen_and_take_turns() {
    let mut player = Player::at(Start::Title);
    let long = format!("/home/zoë/{}/save.toml cannot be written.", "folder".repeat(30));
    [long.clone(), "Second.".into()].into_iter().for_each(|text| player.tell(Input::Notice(text)));
    let screen = Rect::new(0, 0, 960, 540);
    let quads = player.frame().overlay.quads;
    assert!(quads.len() > 200 && quads.iter().all(|quad| quad.bounds().union(screen) == screen));
    player.wait(9.0);
    assert_eq!(player.game.notice(), Some(&*long));
    player.wait(6.0);
    assert_eq!(player.game.notice(), Some("Second."));
    player.wait(3.0);
    assert_eq!(player.game.notice(), None);
}

#[test]
fn a_discs_tall_portrait_keeps_its_shape_and_clear_of_the_rows() {
    use assets_layout::format::archive;
    let file = archive::write(&[assets_layout::Image::from_fn(128, 140, |_, _| [200, 8, 8, 255])]);
    let portrait = archive::read(&file).unwrap().remove(0).unwrap();
    let mut common = test_support::player::COMMON.clone();
    common.pictures.portraits[0].failed = portrait.clone();
    common.pictures.portraits[0].qualified = portrait;
    let launch =
        wipeout_game::Launch { start: Start::Race(Default::default()), ..Default::default() };
    let mut player = Player::with_common(common, Default::default(), launch);
    player.finish();
    let quads = player.frame().overlay.quads;
    let is_portrait = |quad: &&vr_commands::Quad| quad.texels[1] == glam::I16Vec2::new(128, 140);
    let area = quads.iter().find(is_portrait).unwrap().bounds();
    assert!((area.size().x as f32 / area.size().y as f32 - 128.0 / 140.0).abs() < 0.01);
    let is_text = |quad: &&vr_commands::Quad| {
        quad.picture != vr_commands::PictureId::NONE && !is_portrait(quad)
    };
    assert!(quads.iter().filter(is_text).all(|glyph| glyph.bounds().intersection(area).is_empty()));
}
