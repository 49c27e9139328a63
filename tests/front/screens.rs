//! Menus and the HUD against the reference's pictures, pixel for pixel but for the named differences.

use glam::{IVec2, UVec2, Vec2};
use test_support::player::{COMMON, Player};
use test_support::{Picture, Studio};
use vr_commands::{Canvas, CommandList, Rect};
use wipeout_game::save::Time;
use wipeout_game::{Art, Button, Readings, Start};
use wipeout_race::Weapon;

const SIZE: UVec2 = UVec2::new(960, 540);
const SCREEN: Rect = Rect::new(0, 0, 960, 540);
/// The reference names no buttons.
const PROMPTS: [Rect; 2] = [Rect::new(0, 520, 250, 20), Rect::new(740, 520, 220, 20)];
/// The reference calls the root page "OPTIONS" and misspells "circuit".
const TITLE: Rect = Rect::new(0, 60, 960, 24);

pub fn studio_for(player: &Player) -> Studio {
    let mut studio = Studio::new();
    studio.set_library(&player.graphics.library);
    studio.renderer.set_pictures(&player.graphics.pictures);
    studio
}

/// How many pixels outside `ignored` are `unlike` the reference's.
fn count_unlike(
    ours: &Picture,
    name: &str,
    ignored: &[Rect],
    unlike: impl Fn(IVec2, [u8; 4], [u8; 4]) -> bool,
) -> usize {
    ours.keep(name);
    let reference = Picture::reference(name);
    let counts = |place: IVec2| {
        !ignored.iter().any(|area| place.cmpge(area.min).all() && place.cmplt(area.max).all())
    };
    let pixels = ours
        .0
        .enumerate_pixels()
        .map(|(x, y, pixel)| (UVec2::new(x, y).as_ivec2(), pixel.0, reference.0[(x, y)].0));
    pixels.filter(|&(place, ours, theirs)| counts(place) && unlike(place, ours, theirs)).count()
}

fn differ(ours: [u8; 4], theirs: [u8; 4]) -> bool {
    (0..3).any(|channel| ours[channel].abs_diff(theirs[channel]) > 2)
}

fn menu_difference(studio: &mut Studio, player: &Player, name: &str, ignored: &[Rect]) -> usize {
    let mut list = player.frame();
    // The reference stretches its background, and ours keeps its shape.
    let background = list.backdrop.quads.pop().unwrap();
    let texels =
        Rect { min: background.texels[0].as_ivec2(), max: background.texels[1].as_ivec2() };
    list.backdrop.picture(background.picture, texels, SCREEN, background.colours[0]);
    let ours = studio.flat(&list, SIZE);
    list.world.clear();
    let without_models = studio.flat(&list, SIZE);
    let unlike = |place: IVec2, ours, theirs| {
        // The stretch puts every ninth row of pixels exactly between two rows of texels, where rounding decides.
        let is_tied = place.y % 9 == 4;
        // Our textures are filtered differently, so of a model only the outline counts.
        let behind = without_models.0[place.as_uvec2().into()].0;
        !is_tied && differ(ours, theirs) && !(differ(ours, behind) && differ(theirs, behind))
    };
    count_unlike(&ours, name, &[ignored, &PROMPTS].concat(), unlike)
}

/// Lets the menu's clock reach this many 120ths of a second, after `presses` presses.
fn run_clock_to(player: &mut Player, ticks: u32, presses: u32) {
    (2 * presses..ticks).for_each(|_| player.step(1.0 / 120.0));
}

#[test]
fn menus_agree_with_the_reference() {
    let title = Player::at(Start::Title);
    let studio = &mut studio_for(&title);
    let mut differences = vec![menu_difference(studio, &title, "title", &[])];

    let mut player = Player::veteran();
    run_clock_to(&mut player, 265, 0);
    differences.push(menu_difference(studio, &player, "menu-main", &[TITLE]));
    player.choose(&["START GAME", "VENOM CLASS", "SINGLE RACE"]);
    run_clock_to(&mut player, 305 - 265, 4);
    differences.push(menu_difference(studio, &player, "menu-team", &[]));
    player.choose(&["AG SYSTEMS", "JOHN DEKKA"]);
    differences.push(menu_difference(studio, &player, "menu-circuit", &[TITLE]));

    let mut player = Player::veteran();
    player.choose(&["OPTIONS", "CONTROLS"]);
    let dead_zone_and_reset = Rect::new(160, 410, 640, 40);
    differences.push(menu_difference(studio, &player, "menu-controls", &[dead_zone_and_reset]));
    player.tap(Button::B);
    player.choose(&["BEST TIMES", "TIME TRIAL TIMES"]);
    differences.push(menu_difference(studio, &player, "menu-best-times", &[]));
    assert_eq!(differences, [0; 6]);
}

/// Over a dimmed race only the page is brighter than mid grey, whatever the race looks like.
fn page_difference(studio: &mut Studio, player: &Player, name: &str, ignored: &[Rect]) -> usize {
    let list = CommandList { overlay: player.frame().overlay, ..CommandList::default() };
    let is_bright = |pixel: [u8; 4]| pixel[..3].iter().any(|&channel| channel > 130);
    let unlike = |_, ours, theirs| (is_bright(ours) || is_bright(theirs)) && differ(ours, theirs);
    count_unlike(&studio.flat(&list, SIZE), name, &[ignored, &PROMPTS].concat(), unlike)
}

#[test]
fn pages_over_a_race_agree_with_the_reference() {
    let launch = wipeout_game::Launch { start: Start::MainMenu, ..Default::default() };
    let mut player = Player::new(Default::default(), launch);
    player.tell(wipeout_game::Input::Tunes([].into()));
    let studio = &mut studio_for(&player);
    player.choose(&["START GAME", "VENOM CLASS", "CHAMPIONSHIP RACE", "AG SYSTEMS", "JOHN DEKKA"]);
    player.tap(Button::START);
    let options_in_place_of_music = Rect::new(400, 314, 160, 16);
    let mut differences =
        vec![page_difference(studio, &player, "pause", &[options_in_place_of_music])];

    player.tap(Button::START);
    player.wait(120.0);
    player.finish();
    let place = Rect::new(480, 134, 40, 16);
    let laps = Rect::new(344, 230, 200, 64);
    let total = Rect::new(216, 390, 200, 16);
    let best_lap = Rect::new(216, 438, 200, 16);
    let replay_entries = Rect::new(480, 390, 320, 64);
    differences.push(page_difference(
        studio,
        &player,
        "results",
        &[place, laps, total, best_lap, replay_entries],
    ));

    let mut player = Player::veteran();
    player.choose(&[
        "START GAME",
        "VENOM CLASS",
        "TIME TRIAL",
        "AG SYSTEMS",
        "JOHN DEKKA",
        "KARBONIS V",
    ]);
    player.finish();
    [Button::A, Button::A, Button::DPAD_UP, Button::DPAD_UP]
        .into_iter()
        .for_each(|button| player.tap(button));
    let own_time = Rect::new(480, 166, 320, 32);
    differences.push(page_difference(studio, &player, "hall-of-fame", &[own_time]));
    assert_eq!(differences, [0; 3]);
}

#[test]
fn the_hud_agrees_with_the_reference() {
    let (art, pictures) = Art::new(&COMMON.pictures);
    let mut studio = Studio::new();
    studio.renderer.set_pictures(&pictures);
    let time = |seconds| Some(Time::from_seconds(seconds));
    let last = Readings { place: Some(8), ..Readings::default() };
    let first_lap = Readings { lap: 1, thrust: 1200.0, ..last };
    let launched = Readings { thrust: 790.0, ..last };
    for (name, readings) in [
        ("race-grid", Readings { thrust: 16.0, lives: 3, lap_record: time(85.83), ..last }),
        (
            "race-tunnel",
            Readings {
                lap_time: time(6.258),
                speed: 34934.0,
                weapon: Some(Weapon::Rocket),
                lap_record: time(76.75),
                ..first_lap
            },
        ),
        (
            "race-internal",
            Readings {
                speed: 12271.0,
                weapon: Some(Weapon::Missile),
                lap_record: time(57.5),
                reticle: Some(Vec2::ZERO),
                ..launched
            },
        ),
        ("race-weapons", Readings { speed: 15404.0, lap_record: time(80.17), ..launched }),
        (
            "race-aurora",
            Readings { lap_time: time(6.65), speed: 37189.0, lap_record: time(59.23), ..first_lap },
        ),
    ] {
        let [over_black, over_white] = [0, 255].map(|level| {
            let mut overlay = Canvas::default();
            overlay.fill(SCREEN, [level, level, level, 255]);
            readings.record(&art, SIZE, &mut overlay);
            studio.flat(&CommandList { overlay, ..CommandList::default() }, SIZE)
        });
        let is_opaque = |place: IVec2, ours| !differ(ours, over_white.0[place.as_uvec2().into()].0);
        let amber = over_black.0
            [over_black.find(|pixel| pixel[0] > 200 && pixel[2] < 40)[0].as_uvec2().into()]
        .0;
        let unlike = |place, ours, theirs| {
            (is_opaque(place, ours) || theirs == amber) && differ(ours, theirs)
        };
        assert!(
            count_unlike(&over_black, name, &[], |place, ours, _| is_opaque(place, ours)) > 4000,
            "{name}"
        );
        assert_eq!(count_unlike(&over_black, name, &[], unlike), 0, "{name}");
    }
}
