use assets_layout::Class;
use test_support::player::{DATA, PAD, Player, record_key};
use wipeout_game::save::{Entry, Name, RecordKey, Records, Table, Time};
use wipeout_game::{Button, Device, Input, Request};
use wipeout_race::Walls;

#[derive(Clone, Copy, Debug)]
struct Event {
    class: Class,
    circuit: usize,
    table: Table,
    walls: Walls,
}

const KARBONIS_TRIAL: Event =
    Event { class: Class::VENOM, circuit: 1, table: Table::TimeTrial, walls: Walls::Original };

fn start(player: &mut Player, key: Event) {
    let class = ["VENOM CLASS", "RAPIER CLASS"][key.class.0];
    let race_type = if key.table == Table::Race { "SINGLE RACE" } else { "TIME TRIAL" };
    player.choose(&[
        "START GAME",
        class,
        race_type,
        "AURICOM",
        "ARIAL TETSUO",
        &DATA.pack().circuits[key.circuit].name,
    ]);
}

fn own_records(player: &Player, key: Event) -> Records {
    let key = RecordKey { walls: key.walls, ..record_key(key.circuit, key.class, key.table) };
    player.game.save().records.get(&key).cloned().unwrap_or_default()
}

fn in_hall_of_fame() -> Player {
    let mut player = Player::veteran();
    start(&mut player, KARBONIS_TRIAL);
    player.finish();
    player.tap(Button::A);
    assert_eq!(player.title(), "HALL OF FAME");
    player
}

fn set_records_and_restart(keys: Vec<Event>) {
    let mut player = Player::veteran();
    let mut times = Vec::new();
    for &key in &keys {
        start(&mut player, key);
        player.finish();
        times.push(Time::from_seconds(player.race().first_seat().race_time().unwrap().into()));
        player.tap(Button::A);
        player.sign();
        player.choose(&["QUIT"]);
    }
    let player = player.restart_program();
    for (key, time) in keys.into_iter().zip(times) {
        assert_eq!(
            own_records(&player, key).times(),
            [Entry { name: Name::new("A"), time }],
            "{key:?}"
        );
    }
}

fn keys(circuits: std::ops::Range<usize>) -> Vec<Event> {
    let tables = [Class::VENOM, Class::RAPIER]
        .into_iter()
        .flat_map(|class| [(class, Table::Race), (class, Table::TimeTrial)]);
    let keys = |(class, table)| {
        circuits.clone().map(move |circuit| Event { class, circuit, table, ..KARBONIS_TRIAL })
    };
    tables.flat_map(keys).collect()
}

#[test]
fn a_record_in_each_class_and_mode_is_there_after_a_restart() {
    set_records_and_restart(keys(0..1));
}

#[test]
#[ignore = "full: 28 races"]
fn a_record_in_each_class_circuit_and_mode_is_there_after_a_restart() {
    set_records_and_restart(keys(0..7));
}

#[test]
fn names_of_up_to_three_letters_can_be_typed_and_deleted() {
    const UP: Button = Button::DPAD_UP;
    const DOWN: Button = Button::DPAD_DOWN;
    const ENTER: Button = Button::A;
    let mut player = in_hall_of_fame();
    let type_in = |player: &mut Player, buttons: &[Button]| {
        buttons.iter().for_each(|&button| player.tap(button))
    };
    // An empty name has no END, deleting from it does nothing, and back does not leave.
    type_in(&mut player, &[DOWN, ENTER, ENTER, Button::B]);
    assert_eq!(player.title(), "HALL OF FAME");
    // "9", "A", "B": the selector jumps to END, and has only DEL besides.
    type_in(&mut player, &[DOWN, ENTER, UP, UP, UP, ENTER, UP, ENTER, UP, UP, UP, ENTER]);
    type_in(&mut player, &[UP, UP, UP, UP, ENTER, ENTER]);
    assert_eq!(player.title(), "\nRESTART RACE");
    assert_eq!(player.game.save().name.as_str(), "9AC");
    assert_eq!(own_records(&player, KARBONIS_TRIAL).times()[0].name.as_str(), "9AC");
}

#[test]
fn the_laser_types_a_name_on_its_keyboard() {
    let mut player = in_hall_of_fame();
    player.put_on_headset();
    for (x, y) in [(-136.0, 80.0), (-152.0, 96.0), (144.0, 80.0), (120.0, 96.0), (144.0, 96.0)] {
        player.point(x, y);
        player.tap_on(Device::Headset, Button::RIGHT_TRIGGER);
    }
    assert_eq!(player.game.save().name.as_str(), "B9");
}

#[test]
fn quitting_before_a_record_has_its_name_keeps_the_record() {
    let mut player = in_hall_of_fame();
    player.tap(Button::A);
    let records = own_records(&player.restart_program(), KARBONIS_TRIAL);
    assert_eq!(records.times().iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>(), ["A"]);
    assert!(records.lap.is_some());
}

#[test]
fn thrust_pressed_just_after_the_line_leaves_the_results_open() {
    let mut player = Player::veteran();
    start(&mut player, KARBONIS_TRIAL);
    player.fly_to_the_line();
    player.wait(0.3);
    player.tap(Button::A);
    player.set_button(PAD, Button::A, 1.0);
    player.wait(2.0);
    assert_eq!(player.entry(), "CONTINUE");

    player.set_button(PAD, Button::A, 0.0);
    player.choose(&["SAVE REPLAY"]);
    let replays = |wanted: fn(&Request) -> bool| {
        player.requests.iter().filter(|request| wanted(request)).count()
    };
    assert_eq!(replays(|request| matches!(request, Request::KeepReplay(_))), 1);
    assert_eq!(replays(|request| matches!(request, Request::SaveReplay(..))), 1);
}

#[test]
fn glancing_walls_have_their_own_records() {
    let mut player = Player::veteran();
    player.choose(&["OPTIONS", "RACING", "WALLS"]);
    (0..2).for_each(|_| player.tap(Button::B));
    start(&mut player, KARBONIS_TRIAL);
    assert_eq!(player.race().rules().walls, Walls::Glancing);
    player.finish();
    let player = player.restart_program();
    assert_eq!(
        own_records(&player, Event { walls: Walls::Glancing, ..KARBONIS_TRIAL }).times().len(),
        1
    );
    assert_eq!(own_records(&player, KARBONIS_TRIAL), Records::default());
}

#[test]
fn the_ghost_and_its_gap_are_there_after_a_restart_unless_turned_off() {
    let mut player = in_hall_of_fame().restart_program();
    start(&mut player, KARBONIS_TRIAL);
    while player.race().first_seat().lap() == 0 {
        player.fly();
    }
    player.plug_in(PAD);
    player.wait(3.0);
    assert!(player.game.live_race().unwrap().ghost_gap().unwrap() > 0.0);
    let with_ghost = player.frame();
    player.tap(Button::START);
    player.choose(&["OPTIONS", "RACING", "TIME TRIAL GHOST"]);
    player.key(Button::ESCAPE);
    let without = player.frame();
    assert_eq!(with_ghost.overlay.quads.len() - without.overlay.quads.len(), "+0.00".len());
    assert!(with_ghost.world.commands.len() > without.world.commands.len());
}

#[test]
fn a_time_enters_a_table_only_below_one_of_its_five() {
    let entry = |name, seconds| Entry { name: Name::new(name), time: Time::from_seconds(seconds) };
    let mut records = Records::default();
    [10.0, 20.0, 30.0, 40.0, 50.0]
        .into_iter()
        .for_each(|seconds| records.enter(entry("OLD", seconds)));
    assert_eq!(
        [50.0, 49.999].map(|seconds| records.row_for(Time::from_seconds(seconds))),
        [None, Some(4)]
    );
    records.enter(entry("NEW", 20.0));
    assert_eq!(
        records.times()[1..],
        [entry("OLD", 20.0), entry("NEW", 20.0), entry("OLD", 30.0), entry("OLD", 40.0)]
    );
}

#[test]
fn times_show_as_minutes_seconds_and_tenths() {
    let shown = [0.0, 85.83, 59.999, 3599.99, 6061.0]
        .map(|seconds| Time::from_seconds(seconds).to_string());
    assert_eq!(shown, ["00:00.0", "01:25.8", "00:59.9", "59:59.9", "01:01.0"]);
}

#[test]
fn a_record_lap_is_stored_as_it_is_flown_and_so_is_the_replay() {
    let mut player = Player::veteran();
    start(&mut player, KARBONIS_TRIAL);
    while player.live().ship().lap_times().is_empty() {
        player.fly();
    }
    let lap = Time::from_seconds(player.live().ship().lap_times()[0].into());
    let kept = player.requests.iter().filter(|request| matches!(request, Request::KeepRaceSoFar));
    assert!(kept.count() as f64 >= (lap.seconds() / 3.0).floor());
    assert_eq!(own_records(&player.restart_after_a_kill(), KARBONIS_TRIAL).lap, Some(lap));
}

#[test]
fn a_record_is_stored_once_under_each_spelling_of_its_name() {
    let mut player = in_hall_of_fame();
    for (button, name) in [(Button::DPAD_UP, ""), (Button::A, "B"), (Button::A, "BB")] {
        player.tap(button);
        let stored = wipeout_game::Save::from_toml(player.stored.as_bytes()).unwrap().0;
        let entries = stored.records.values().flat_map(Records::times);
        assert_eq!(Vec::from_iter(entries.map(|entry| entry.name.as_str())), [name]);
    }
}

#[test]
fn a_record_that_is_deleted_from_the_save_leaves_the_game_too() {
    let mut player = in_hall_of_fame().restart_program();
    let before = player.game.save().clone();
    let mut after = before.clone();
    after.records.clear();
    after.options.music_volume = wipeout_settings::Percent(10);
    player.tell(Input::SaveEdited(Box::new([before, after])));
    assert_eq!(own_records(&player, KARBONIS_TRIAL), Records::default());
    assert_eq!(player.game.settings().values.music_volume.0, 10);
}
