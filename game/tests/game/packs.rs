//! Packs of other shapes than the disc's, and the lists that they fill.
#![expect(
    clippy::disallowed_types,
    reason = "these tests stand in for the program that loads a pack"
)]

use assets_layout::format::track;
use assets_layout::{CircuitInfo, Class, ClassInfo, GameData, Pack, RailPace, Source, Tuning};
use test_support::player::{PACK, Player, record_key};
use test_support::rough::{Files, read_folder};
use wipeout_game::save::Table;
use wipeout_game::{
    Button, Catalogue, Device, Input, Launch, PackEntry, QuickRace, Request, Save, Start,
};
use wipeout_sound::Music;

/// The shortest track of the test data.
const SHORT: usize = 1;

fn test_files() -> Files {
    read_folder(&test_support::path("data"))
}

fn with_description(mut files: Files, pack: &Pack) -> GameData {
    files.insert("wipeout/pack.toml".into(), pack.to_toml().into_bytes());
    GameData::open(Source::memory("the pack", files)).unwrap()
}

/// Each class opens the next, and the opponents are slow enough to be beaten every time.
fn pack_of(circuits: usize, classes: usize) -> GameData {
    let disc = Pack::disc();
    let class = |number: usize| ClassInfo {
        id: format!("c{number}"),
        name: format!("C{number}"),
        needs: (number > 1).then(|| format!("won-{}", number - 1)),
        handling: disc.classes[0].handling.map(|team| assets_layout::Handling {
            full_thrust: 700.0 + 100.0 * number as f32,
            ..team
        }),
        rail: RailPace { cruise: [1000.0; 7], gain: [20.0; 7] },
    };
    let classes: Vec<ClassInfo> = (1..=classes).map(class).collect();
    let track = |class: &ClassInfo| Tuning {
        class: class.id.clone(),
        ..disc.circuits[SHORT].tracks[0].clone()
    };
    let circuit = |number| CircuitInfo {
        id: format!("r{number}"),
        name: format!("RING {number}"),
        tracks: classes.iter().map(track).collect(),
        ..disc.circuits[SHORT].clone()
    };
    let circuits = (1..=circuits).map(circuit).collect();
    with_description(
        test_files(),
        &Pack { id: "rings".into(), circuits, classes, series: Vec::new(), ..disc.clone() },
    )
}

fn in_main_menu(data: &GameData) -> Player {
    Player::on(data, Save::default(), Launch { start: Start::MainMenu, ..Launch::default() })
}

/// The game is killed after every race but the last of a series.
fn play_through(circuits: usize, classes: usize) {
    let mut player = in_main_menu(&pack_of(circuits, classes));
    for class in 0..classes {
        if class + 1 < classes {
            player.choose(&["START GAME", &format!("C{} CLASS", class + 2)]);
            assert_eq!(player.title(), "SELECT RACING CLASS", "it is locked");
            player.tap(Button::B);
        }
        for round in 0..circuits {
            player = player.restart_after_a_kill();
            player.choose(&["START GAME", &format!("C{} CLASS", class + 1), "CHAMPIONSHIP RACE"]);
            match round {
                0 => player.choose(&["FEISAR", "PAUL JACKSON"]),
                _ => player.choose(&[&format!("CONTINUE AT ROUND {}", round + 1)]),
            }
            assert_eq!(player.loads, [(round, Class(class))]);
            assert_eq!(player.live().ship().handling.full_thrust, 800.0 + 100.0 * class as f32);
            player.finish();
            assert_eq!(player.title(), "CONGRATULATIONS");
        }
        (0..3).for_each(|_| player.tap(Button::A));
        if player.title() == "HALL OF FAME" {
            player.sign();
        }
        assert_eq!(player.title(), "", "the end text rolls");
        player.wait(40.0);
        assert_eq!(player.title(), "MAIN MENU");
        assert!(player.game.save().packs.values().all(|pack| pack.championships.is_empty()));
    }
}

#[test]
fn a_pack_of_one_circuit_and_one_class_can_be_played_through() {
    play_through(1, 1);
}

#[test]
fn a_pack_of_three_classes_can_be_played_through() {
    play_through(2, 3);
}

#[test]
#[ignore = "full: 120 races"]
fn a_pack_of_forty_circuits_and_three_classes_can_be_played_through() {
    play_through(40, 3);
}

fn on_a_long_list() -> Player {
    let mut player = in_main_menu(&pack_of(40, 1));
    player.choose(&["START GAME", "C1 CLASS", "TIME TRIAL", "FEISAR", "PAUL JACKSON"]);
    player
}

#[test]
fn a_long_list_scrolls_by_rows_and_pages_and_stays_on_the_screen() {
    let mut player = on_a_long_list();
    let size = player.presentation.ui_size.as_i16vec2();
    for number in (1..=40).chain([1]) {
        assert_eq!(player.entry(), format!("RING {number}"));
        let quads = player.frame().overlay.quads;
        assert!(quads.iter().flat_map(|quad| quad.corners).all(|corner| corner.cmple(size).all()));
        player.tap(Button::DPAD_DOWN);
    }
    player.tap(Button::DPAD_RIGHT);
    assert_eq!(player.entry(), "RING 10");
    player.set_button(test_support::player::PAD, Button::DPAD_RIGHT, 1.0);
    player.wait(2.0);
    assert_eq!(player.entry(), "RING 40");
}

#[test]
fn the_laser_works_the_scroll_bar_and_picks_what_is_shown() {
    let mut player = on_a_long_list();
    player.put_on_headset();
    // A headset's page is 360 units high, and the rows start 100 above its foot.
    for (x, y) in [(156.0, 171.0), (0.0, 84.0)] {
        player.point(x, y);
        player.tap_on(Device::Headset, Button::RIGHT_TRIGGER);
    }
    assert_eq!(player.loads, [(32, Class(0))]);
}

#[test]
fn a_road_keeps_its_id_through_names_and_colours_but_not_through_shape_pads_or_handling() {
    let folder = &PACK.circuits[SHORT].tracks[0].folder;
    let road = |edit_track: fn(&mut assets_layout::Track), edit_pack: fn(&mut Pack)| {
        let mut files = test_files();
        let mut track = test_support::test_data().track(SHORT, Class::VENOM).unwrap();
        edit_track(&mut track);
        files.extend(
            track::FILES
                .map(|file| format!("{folder}/{file}"))
                .into_iter()
                .zip(track::write(&track)),
        );
        let mut pack = Pack::retail();
        edit_pack(&mut pack);
        let data = with_description(files, &pack);
        assert_eq!(
            data.pack_with_roads().circuits[SHORT].tracks[0].road,
            Some(data.road(SHORT, Class::VENOM).unwrap().id)
        );
        data.road(SHORT, Class::VENOM).unwrap().id
            == record_key(SHORT, Class::VENOM, Table::Race).road
    };
    let recolour = |track: &mut assets_layout::Track| {
        for face in &mut track.faces {
            face.colour = [1, 2, 3];
            face.tile = 0;
        }
    };
    assert!(road(recolour, |pack| pack.id = "other".into()));
    assert!(road(|_| {}, |pack| pack.circuits[SHORT].name = "OTHER".into()));
    assert!(!road(|track| track.vertices[9].x += 1, |_| {}));
    assert!(!road(|track| track.faces[9].flags ^= assets_layout::Face::BOOST, |_| {}));
    assert!(!road(|_| {}, |pack| pack.classes[0].handling[2].slip += 1.0));
    assert!(!road(|_| {}, |pack| pack.circuits[SHORT].tracks[0].start_line += 1));
}

#[test]
fn packs_are_offered_when_there_are_several_and_not_in_a_race() {
    let entry =
        |key: &str, summary| PackEntry { key: key.into(), name: key.to_uppercase(), summary };
    let packs = [
        entry("one", Ok("A.".into())),
        entry("bad", Err("B.".into())),
        entry("two", Ok("C.".into())),
    ];
    let options = |start, count: usize| {
        let catalogue = Catalogue { pack_in_use: Some("one".into()), ..Catalogue::default() };
        let mut player =
            Player::new(Save::default(), Launch { start, catalogue, ..Launch::default() });
        player.tell(Input::Packs(packs[..count].into()));
        if player.game.page().is_none() {
            player.tap(Button::START);
        }
        player.choose(&["OPTIONS"]);
        player
    };
    assert_eq!(options(Start::MainMenu, 1).entries().len(), 6);
    assert_eq!(options(Start::Race(QuickRace::default()), 3).entries().len(), 6);
    let mut player = options(Start::MainMenu, 3);
    player.choose(&["PACKS"]);
    assert_eq!(player.entries(), ["ONE: IN USE", "BAD", "TWO"]);
    player.choose(&["BAD", "TWO"]);
    let switches = player.requests.iter().filter_map(|request| match request {
        Request::SwitchPack(key) => Some(key),
        _ => None,
    });
    assert_eq!(Vec::from_iter(switches), ["two"]);
}

#[test]
fn a_race_starts_a_new_tune_only_if_the_option_says_so() {
    for wanted in [false, true] {
        let mut player = Player::at(Start::MainMenu);
        if wanted {
            player.choose(&["OPTIONS", "AUDIO", "NEW TUNE AT EACH RACE"]);
            (0..2).for_each(|_| player.tap(Button::B));
        }
        player.music = None;
        player.choose(&[
            "START GAME",
            "VENOM CLASS",
            "TIME TRIAL",
            "QIREX",
            "KEL SOLAAR",
            "TERRAMAX",
        ]);
        assert_eq!(player.music, wanted.then_some(Music::Shuffle));
    }
}

#[test]
fn any_of_twenty_thousand_tunes_can_be_chosen_and_their_page_allocates_nothing() {
    let mut player = Player::racing();
    player.tell(Input::Tunes((0..20_000).map(|number| format!("TUNE {number}")).collect()));
    player.tap(Button::START);
    player.choose(&["MUSIC"]);
    let mut list = player.frame();
    let allocations = allocation_counter::measure(|| {
        player.step(0.01);
        player.game.record(&mut list);
    });
    assert_eq!(allocations.count_total, 0);
    for button in [Button::DPAD_UP, Button::DPAD_LEFT, Button::A] {
        player.tap(button);
    }
    assert_eq!((&*player.entry(), player.music), ("TUNE 19986", Some(Music::Repeat(19_986))));
}
