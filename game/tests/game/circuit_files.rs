//! The player's own circuits, as the game hears of them.

use assets_layout::{CircuitInfo, Class, Origin};
use test_support::player::{PACK, Player};
use wipeout_game::{Button, CircuitEntry, Input, Start};

const TO_THE_CIRCUITS: [&str; 5] =
    ["START GAME", "VENOM CLASS", "TIME TRIAL", "QIREX", "KEL SOLAAR"];
const FAULT: &str = "bad.toml, line 43: 7 is not from 20 to 80";

fn ready(name: &str, revision: u64) -> CircuitEntry {
    let info = CircuitInfo { name: name.into(), origin: Origin::File, ..PACK.circuits[1].clone() };
    CircuitEntry { file_name: format!("{name}.toml"), revision, circuit: Some(Ok(info.into())) }
}

fn faulty(revision: u64) -> CircuitEntry {
    CircuitEntry { file_name: "bad.toml".into(), revision, circuit: Some(Err(FAULT.into())) }
}

fn gone() -> CircuitEntry {
    CircuitEntry { circuit: None, ..ready("GONE", 9) }
}

#[test]
fn files_are_listed_as_they_come_and_go_and_a_faulty_one_cannot_be_raced() {
    let mut player = Player::at(Start::MainMenu);
    player.choose(&TO_THE_CIRCUITS);
    player.tell(Input::CircuitFiles([gone()].into()));
    assert_eq!(player.entries().len(), 6);
    player.tell(Input::CircuitFiles([gone(), faulty(1), ready("MINE", 1)].into()));
    player.choose(&["YOUR CIRCUITS"]);
    assert_eq!(player.entries(), ["bad.toml", "MINE"]);
    let with_fault = player.frame().overlay.quads.len();
    player.choose(&["bad.toml"]);
    player.go_to("MINE");
    assert!(with_fault > player.frame().overlay.quads.len() + 10, "the fault is shown");
    player.tap(Button::A);
    assert_eq!(player.loads, [(PACK.circuits.len() + 2, Class::VENOM)]);
}

#[test]
fn saving_the_file_reloads_its_race_unless_it_is_faulty_or_gone() {
    let mut player = Player::at(Start::MainMenu);
    player.tell(Input::CircuitFiles([ready("MINE", 1), ready("OTHER", 1)].into()));
    player.choose(&TO_THE_CIRCUITS);
    player.choose(&["YOUR CIRCUITS", "MINE"]);
    for (mine, loads) in [
        (ready("MINE", 1), 1),
        (ready("MINE", 2), 2),
        (faulty(3), 2),
        (gone(), 2),
        (ready("MINE", 4), 3),
    ] {
        let is_faulty = mine == faulty(3);
        player.tell(Input::CircuitFiles([mine, ready("OTHER", 2)].into()));
        player.wait(0.2);
        assert_eq!((player.loads.len(), player.game.scene_name()), (loads, "race"));
        assert!(!is_faulty || player.game.notice() == Some(FAULT));
    }
}
