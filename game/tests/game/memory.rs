use allocation_counter::measure;
use test_support::player::Player;
use vr_commands::CommandList;
use wipeout_game::{Button, Input, Launch, Save, Start};
use wipeout_settings::Statistics;

fn on_the_first_circuit(race_type: &str) -> Player {
    let mut save = Save::default();
    save.options.statistics = Statistics::Debug;
    let mut player = Player::new(save, Launch { start: Start::MainMenu, ..Launch::default() });
    player.choose(&["START GAME", "VENOM CLASS", race_type, "AG SYSTEMS", "JOHN DEKKA"]);
    if player.game.page().is_some() {
        player.tap(Button::A);
    }
    player
}

#[test]
fn a_steady_race_frame_allocates_nothing() {
    for (race_type, in_headset) in
        [("SINGLE RACE", false), ("SINGLE RACE", true), ("TIME TRIAL", true)]
    {
        let mut player = on_the_first_circuit(race_type);
        let mut list = CommandList::new();
        if in_headset {
            player.put_on_headset();
        }
        player.tell(Input::Notice("A notice is showing.".into()));
        while player.race().first_seat().lap() < 2 {
            player.fly();
        }
        let mut so_far = player.live().replay();
        player.live().copy_replay_into(&mut so_far);
        let allocations = measure(|| {
            for _ in 0..2400 {
                player.requests.clear();
                player.fly();
                player.game.record(&mut list);
            }
            player.live().copy_replay_into(&mut so_far);
        });
        assert_eq!(
            (player.race().first_seat().lap(), allocations.count_total),
            (2, 0),
            "{race_type}"
        );
    }
}

#[test]
fn a_hundred_restarts_with_weapons_in_flight_leave_no_memory_behind() {
    let mut player = on_the_first_circuit("CHAMPIONSHIP RACE");
    let mut restart_with_weapons_in_flight = || {
        while player.race().weapons(1.0).next().is_none() {
            player.fly();
        }
        player.plug_in(test_support::player::PAD);
        player.tap(Button::START);
        player.choose(&["RESTART", "YES"]);
        if player.title() == "GAME OVER" {
            player.wait(1.1);
            player.tap(Button::A);
            player.choose(&[
                "START GAME",
                "VENOM CLASS",
                "CHAMPIONSHIP RACE",
                "AG SYSTEMS",
                "JOHN DEKKA",
            ]);
        }
        assert_eq!(player.race().weapons(1.0).count(), 0);
        player.requests = Vec::new();
        player.loads = Vec::new();
    };
    restart_with_weapons_in_flight();
    assert_eq!(
        measure(|| (0..100).for_each(|_| restart_with_weapons_in_flight())).bytes_current,
        0
    );
}
