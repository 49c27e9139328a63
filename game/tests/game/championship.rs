use assets_layout::Class;
use test_support::player::{Player, record_key};
use wipeout_game::save::Table;
use wipeout_game::{Button, Launch, Request, Save, Start};
use wipeout_race::Grid;

const TO_A_CHAMPIONSHIP: [&str; 5] =
    ["START GAME", "VENOM CLASS", "CHAMPIONSHIP RACE", "AG SYSTEMS", "JOHN DEKKA"];
const POINTS: [u32; 8] = [9, 7, 5, 3, 2, 1, 0, 0];

fn pilots_by_place(player: &Player) -> Vec<usize> {
    let race = player.race();
    race.standings().iter().map(|&id| race.ship(id).pilot).collect()
}

#[test]
fn a_pad_plays_from_the_title_to_an_unlock_and_finds_its_records_after_a_restart() {
    let mut player = Player::new(Save::default(), Launch { seed: 1, ..Launch::default() });
    player.tap(Button::START);
    player.choose(&TO_A_CHAMPIONSHIP);
    let mut table: Vec<(usize, u32)> = (0..8).map(|pilot| (pilot, 0)).collect();
    let mut record_times = Vec::new();
    for circuit in 0..6 {
        assert_eq!(player.loads.last(), Some(&(circuit, Class::VENOM)));
        let order = std::array::from_fn(|place| table[place].0);
        loop {
            assert_eq!(
                player.live().replay().solo().grid,
                if circuit == 0 { Grid::Shuffled } else { Grid::Table(order) }
            );
            player.finish();
            if player.title() == "CONGRATULATIONS" {
                break;
            }
            fail_and_retry(&mut player);
        }
        for (place, pilot) in pilots_by_place(&player).into_iter().enumerate() {
            table.iter_mut().find(|standing| standing.0 == pilot).unwrap().1 += POINTS[place];
        }
        table.sort_by_key(|standing| std::cmp::Reverse(standing.1));
        let seconds = player.race().first_seat().race_time().unwrap();

        for next in ["RACE POINTS", "CHAMPIONSHIP TABLE"] {
            player.tap(Button::A);
            assert_eq!(player.title(), next);
        }
        player.tap(Button::A);
        if player.title() == "HALL OF FAME" {
            record_times.push((circuit, seconds));
            player.sign();
        }
    }
    assert_eq!((player.title(), player.loads.len()), ("", 6), "the end text rolls");
    player.wait(5.0);
    assert!(player.frame().overlay.quads.len() > 40);
    player.wait(40.0);
    assert_eq!(player.title(), "MAIN MENU");

    let mut player = player.restart_program();
    assert!(!record_times.is_empty());
    for (circuit, seconds) in record_times {
        let records = &player.game.save().records[&record_key(circuit, Class::VENOM, Table::Race)];
        assert!(
            records
                .times()
                .iter()
                .any(|entry| (entry.time.seconds() - f64::from(seconds)).abs() < 1e-3)
        );
    }
    player.choose(&["START GAME", "RAPIER CLASS", "SINGLE RACE", "QIREX", "KEL SOLAAR"]);
    assert_eq!(player.entries().len(), 6, "the bonus circuit takes the Rapier championship");
}

fn fail_and_retry(player: &mut Player) {
    assert_eq!(player.title(), "FAILED TO QUALIFY");
    player.tap(Button::A);
    if player.title() == "HALL OF FAME" {
        player.sign();
    }
    assert_eq!((player.title(), &*player.entry()), ("CONTINUE QUALIFYING OR QUIT", "QUALIFY"));
    player.tap(Button::A);
    assert_eq!(player.title(), "no page", "a life was left");
}

#[test]
fn a_failed_attempt_scores_nothing_and_its_record_can_still_be_entered() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&TO_A_CHAMPIONSHIP);
    // The lap clock starts at the line, so a late start loses the race and not the time.
    player.wait(120.0);
    player.finish();
    assert_eq!(player.title(), "FAILED TO QUALIFY");
    player.tap(Button::A);
    player.sign();
    player.tap(Button::B);
    assert_eq!(
        player.title(),
        "CONTINUE QUALIFYING OR QUIT",
        "back does not pass the hall of fame"
    );
    player.tap(Button::A);

    player.finish();
    let order = pilots_by_place(&player);
    assert_eq!(player.title(), "CONGRATULATIONS");
    (0..3).for_each(|_| player.tap(Button::A));
    player.sign();
    let Grid::Table(table) = player.live().replay().solo().grid else {
        panic!("the second round is seeded")
    };
    assert_eq!(table[..6], order[..6]);
}

#[test]
fn the_third_restart_is_game_over() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&TO_A_CHAMPIONSHIP);
    let mut quads = Vec::new();
    for _ in 0..3 {
        assert_eq!(player.title(), "no page");
        quads.push(player.frame().overlay.quads.len());
        player.tap(Button::START);
        player.choose(&["RESTART", "YES"]);
    }
    assert_eq!([quads[0] - quads[1], quads[1] - quads[2]], [1, 1], "a star goes each time");
    assert_eq!(player.title(), "GAME OVER");
    player.wait(1.1);
    assert!(!player.race().first_seat().is_competing());
    player.tap(Button::A);
    assert_eq!(player.title(), "MAIN MENU");
    assert_eq!(
        player.requests.iter().filter(|request| matches!(request, Request::KeepReplay(_))).count(),
        3
    );
}

const TO_THE_SERIES: [&str; 3] = ["START GAME", "VENOM CLASS", "CHAMPIONSHIP RACE"];

fn after_round_1() -> Player {
    let mut player = Player::new(
        Save::default(),
        Launch { seed: 1, start: Start::MainMenu, ..Launch::default() },
    );
    player.choose(&TO_THE_SERIES);
    player.choose(&["AURICOM", "ARIAL TETSUO"]);
    loop {
        player.fly_to_the_line();
        if player.title() == "CONGRATULATIONS" {
            return player;
        }
        player.wait(1.1);
        fail_and_retry(&mut player);
    }
}

#[test]
fn a_kill_in_the_frame_of_the_finish_loses_neither_the_round_nor_its_record() {
    let player = after_round_1();
    let order = pilots_by_place(&player);
    let mut player = player.restart_after_a_kill();
    let records = &player.game.save().records[&record_key(0, Class::VENOM, Table::Race)];
    assert!(records.lap.is_some() && records.times().len() == 1);

    player.choose(&TO_THE_SERIES);
    assert_eq!(player.entries(), ["CONTINUE AT ROUND 2", "START AGAIN"]);
    player.tap(Button::A);
    assert_eq!((&player.loads[..], player.live().ship().pilot), (&[(1, Class::VENOM)][..], 2));
    let Grid::Table(table) = player.live().replay().solo().grid else { panic!("it has no points") };
    assert_eq!(table[..6], order[..6]);
}

#[test]
fn lives_are_stored_as_they_go_and_only_game_over_or_a_newer_score_ends_a_championship() {
    let lives = |player: &Player| {
        let championships = &player.game.save().packs.get("retail")?.championships;
        Some(championships.get("venom")?.lives)
    };
    let restart = |player: &mut Player| {
        player.tap(Button::START);
        player.choose(&["RESTART", "YES"]);
    };
    let mut player = after_round_1().restart_after_a_kill();
    let mut left = lives(&player).unwrap();
    player.choose(&TO_THE_SERIES);
    player.choose(&["START AGAIN", "QIREX", "KEL SOLAAR"]);
    (0..3).for_each(|_| restart(&mut player));
    assert_eq!(player.title(), "GAME OVER");

    while left > 0 {
        player = player.restart_after_a_kill();
        assert_eq!(lives(&player), Some(left));
        player.choose(&TO_THE_SERIES);
        player.choose(&["CONTINUE AT ROUND 2"]);
        restart(&mut player);
        left -= 1;
    }
    assert_eq!(player.title(), "GAME OVER");
    assert_eq!(lives(&player.restart_after_a_kill()), None);
}
