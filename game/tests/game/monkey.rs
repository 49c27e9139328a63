//! Seeded random input across all screens.

use std::collections::BTreeSet;

use glam::UVec2;
use test_support::player::{PAD, Player};
use vr_commands::{CommandList, Mode};
use wipeout_game::{Button, Catalogue, Device, Input, Launch, PackEntry, Save, Start};
use wipeout_race::Random;

const DEVICES: [Device; 4] = [Device::Keyboard, PAD, Device::Gamepad(7), Device::Headset];
const FAVOURITES: [Button; 10] = [
    Button::A,
    Button::A,
    Button::A,
    Button::B,
    Button::START,
    Button::DPAD_UP,
    Button::DPAD_DOWN,
    Button::DPAD_DOWN,
    Button::DPAD_LEFT,
    Button::MOUSE_LEFT,
];

/// Plays for this long, not counting the races that it flies to their end, and gives the pages that it saw.
fn play(seed: u64, seconds: f64) -> BTreeSet<&'static str> {
    let launch = Launch {
        start: Start::Film,
        seed,
        disc_offer: Some("a.chd".into()),
        catalogue: Catalogue {
            packs: (0..30)
                .map(|number| PackEntry {
                    key: format!("packs/{number}"),
                    name: number.to_string(),
                    summary: if number % 2 == 0 {
                        Ok("Sound.".into())
                    } else {
                        Err("Faulty.".into())
                    },
                })
                .collect(),
            ..Catalogue::default()
        },
        ..Launch::default()
    };
    let mut player = Player::new(Save::default(), launch);
    let mut random = Random::Seeded(seed);
    let mut list = CommandList::new();
    let mut seen = BTreeSet::new();
    let buttons: Vec<Button> = Button::all().collect();
    let mut played = 0.0;
    let mut last_flight = f64::MIN;
    while played < seconds {
        let device = DEVICES[random.below(DEVICES.len())];
        match random.below(400) {
            0 => player.tell(Input::DeviceRemoved(device)),
            1 => player.set_focus(false),
            2..20 => player.set_focus(true),
            20 => {
                player.presentation.ui_size =
                    UVec2::new(random.below(4000) as u32, random.below(2200) as u32)
            }
            21 => {
                player.presentation.mode = [Mode::Flat, Mode::Mono, Mode::Stereo][random.below(3)]
            }
            22 => player.tell(Input::Notice(format!("Notice {played} é"))),
            23 => player.tell(Input::ImportEnded("Done.".into())),
            24 => player.presentation.pointer = None,
            25 if player.game.scene_name() == "race" => {
                player = Player { loads: Vec::new(), ..player.restart_program() }
            }
            26..40 => player.point(random.between(-250.0, 250.0), random.between(-190.0, 190.0)),
            40..80 => player.set_button(
                device,
                buttons[random.below(buttons.len())],
                random.between(-1.0, 1.5),
            ),
            80..100 => buttons.iter().for_each(|&button| player.set_button(device, button, 0.0)),
            100..260 => player.tap_on(device, FAVOURITES[random.below(FAVOURITES.len())]),
            _ if player.game.scene_name() == "race"
                && player.game.page().is_none()
                && played > last_flight + 60.0 =>
            {
                last_flight = played;
                DEVICES.into_iter().for_each(|device| player.tell(Input::DeviceRemoved(device)));
                player.plug_in(PAD);
                player.set_focus(true);
                player.tap(Button::START);
                // The bindings may be anything by now, so the ship may never get there.
                while player.game.page().is_none() && player.race().clock(1.0) < 300.0 {
                    player.fly();
                }
            }
            _ => {}
        }
        let step = f64::from(random.between(0.0, 0.05));
        player.step(step);
        played += step;
        player.game.record(&mut list);
        player.requests.clear();
        seen.insert(player.title());
    }
    assert_eq!(
        Save::from_toml(player.stored.as_bytes()).unwrap().0.options,
        player.game.save().options
    );
    seen
}

#[test]
fn ten_minutes_of_random_input_never_panic_or_hang() {
    let seen = play(1, 600.0);
    assert!(seen.len() >= 30, "only {seen:?}");
}

#[test]
#[ignore = "full: five hours of random input"]
fn random_input_with_many_seeds() {
    let seen: BTreeSet<_> = (2..32).flat_map(|seed| play(seed, 600.0)).collect();
    assert!(seen.len() >= 36, "only {seen:?}");
}
