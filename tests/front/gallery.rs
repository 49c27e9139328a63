//! Every page, at the smallest size and on a headset's panel. The pictures are kept, to be looked at.

use glam::UVec2;
use test_support::Studio;
use test_support::player::{PACK, Player};
use vr_commands::{CommandList, INSTRUMENTS_SIZE, Mode, Rect};
use wipeout_game::{Button, Catalogue, CircuitEntry, Input, Launch, PackEntry, Save, Start};
use wipeout_settings::Group;

struct Tour {
    player: Player,
    studio: Studio,
    pages: usize,
}

impl Tour {
    /// Checks that nothing is cut off at 320 by 240.
    fn look(&mut self, name: &str) {
        let before = self.player.presentation;
        for (mode, size) in
            [(Mode::Flat, UVec2::new(320, 240)), (Mode::Mono, UVec2::new(1920, 1080))]
        {
            self.player.presentation.mode = mode;
            self.player.presentation.ui_size = size;
            self.player.presentation.pointer = (mode == Mode::Mono).then_some(size.as_vec2() * 0.8);
            self.player.step(0.0);
            let mut list = self.player.frame();
            let screen = Rect::new(0, 0, size.x as i32, size.y as i32);
            let rolls = name.contains("text");
            for quad in &list.overlay.quads {
                let cut = quad.bounds().union(screen);
                assert!(
                    (cut.min.x, cut.max.x) == (0, screen.max.x) && (rolls || cut == screen),
                    "{name} is cut off at {size}"
                );
            }
            if self.player.game.live_race().is_some() {
                list.world.clear();
            }
            self.studio
                .flat(&list, size)
                .keep(&format!("page-{}/{:02}-{name}", size.y, self.pages));
        }
        self.player.presentation = before;
        self.pages += 1;
    }

    fn visit(&mut self, entries: &[&str]) {
        for entry in entries {
            self.player.choose(&[entry]);
            self.look(&entry.to_lowercase().replace(' ', "-"));
        }
    }

    fn peek(&mut self, entries: &[&str]) {
        for entry in entries {
            self.visit(&[entry]);
            self.player.tap(Button::B);
        }
    }
}

/// Long lists, with the widest names and a fault in each.
fn catalogue() -> Catalogue {
    let name = |number| if number == 3 { "W".repeat(24) } else { format!("NUMBER {number}") };
    let fault = "broken.toml cannot be built (line 43: 7 is not from 20 to 80); correct it and save it again";
    let pack = |number: usize| PackEntry {
        key: format!("packs/{number}"),
        name: name(number),
        summary: if number == 1 {
            Err(fault.into())
        } else {
            Ok("In packs/mine. Circuits: 7. Classes: 2.".into())
        },
    };
    let file = |number: usize| {
        let info = assets_layout::CircuitInfo { name: name(number), ..PACK.circuits[0].clone() };
        let circuit = if number == 0 { Err(fault.into()) } else { Ok(info.into()) };
        CircuitEntry { file_name: "broken.toml".into(), revision: 0, circuit: Some(circuit) }
    };
    Catalogue {
        packs: (0..50).map(pack).collect(),
        pack_in_use: Some("packs/3".into()),
        circuit_files: (0..500).map(file).collect(),
    }
}

#[test]
fn every_page_fits() {
    let launch = Launch {
        start: Start::Title,
        seed: 1,
        disc_offer: Some("Wipeout (Europe) (Rev 1).cue".into()),
        catalogue: catalogue(),
        ..Launch::default()
    };
    let player = Player::new(Save::default(), launch);
    let mut tour = Tour { studio: crate::screens::studio_for(&player), player, pages: 0 };
    tour.look("offer");
    tour.player.tell(Input::ImportProgress(0.4));
    tour.visit(&["IMPORT"]);
    tour.player.tell(Input::ImportEnded("/home/zoe/.local/share/WipEoutVR/Wipeout.cue names a track that is missing; copy it again.".into()));
    tour.look("notice");
    tour.player.wait(12.0);
    tour.look("credits-text");
    tour.player.tap(Button::A);
    tour.peek(&["QUIT"]);
    tour.visit(&["OPTIONS"]);
    tour.peek(&["CONTROLS", "VIDEO", "AUDIO", "RACING", "PACKS"]);
    tour.visit(&["VR SETTINGS"]);
    tour.peek(
        &Group::ON_VR_PAGE.iter().map(|group| group.title()).chain(["RESET"]).collect::<Vec<_>>(),
    );
    tour.player.tap(Button::B);
    tour.visit(&["BEST TIMES", "TIME TRIAL TIMES"]);
    (0..3).for_each(|_| tour.player.tap(Button::B));

    tour.player.choose(&["START GAME", "VENOM CLASS", "SINGLE RACE", "QIREX"]);
    tour.visit(&["KEL SOLAAR", "YOUR CIRCUITS"]);
    (0..6).for_each(|_| tour.player.tap(Button::B));

    tour.visit(&[
        "START GAME",
        "RAPIER CLASS",
        "VENOM CLASS",
        "CHAMPIONSHIP RACE",
        "AURICOM",
        "ANASTASIA CHEROVOSKI",
    ]);
    let title = |number: usize| {
        format!("{:.32}", format!("TUNE {number} WITH {}", "A LONG NAME ".repeat(number % 3)))
    };
    tour.player.tell(Input::Tunes((0..2000).map(title).collect()));
    tour.player.tap(Button::START);
    tour.look("pause");
    tour.peek(&["MUSIC", "OPTIONS"]);
    tour.player.choose(&["CONTINUE"]);
    while tour.player.race().first_seat().lap() < 3
        || tour.player.race().first_seat().shield_seconds() == 0.0
            && tour.player.race().first_seat().weapon.is_none()
    {
        tour.player.fly();
    }
    tour.player.put_on_headset();
    let faces = CommandList { overlay: tour.player.frame().instruments, ..CommandList::default() };
    tour.studio.flat(&faces, INSTRUMENTS_SIZE).keep("faces");
    tour.player.finish();
    for name in ["results", "points", "table", "hall-of-fame"] {
        tour.look(name);
        tour.player.tap(Button::A);
    }
    assert_eq!(tour.player.title(), "HALL OF FAME");
    tour.player = tour.player.restart_program();
    tour.player.choose(&["START GAME", "VENOM CLASS"]);
    tour.visit(&["CHAMPIONSHIP RACE"]);
    assert_eq!(tour.player.entry(), "CONTINUE AT ROUND 2");
}
