use assets_layout::Class;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wipeout_game::save::{MenuPlace, Table, Time};
use wipeout_game::{Bindings, Button, Column, FlightAction, Save, SaveError};
use wipeout_race::Walls;
use wipeout_settings::{Key, SettingsTable};

const SIZES: [usize; 8] = [4128, 1312, 1304, 1300, 1296, 1292, 1272, 1264];
/// A field's offset in each layout; 0 where there is none.
type Offsets = [usize; 8];
const VIEW_ROLL: Offsets = [16, 16, 16, 16, 16, 0, 0, 0];
const UI_SCALE: Offsets = [20, 20, 20, 20, 20, 16, 16, 16];
const STATISTICS: Offsets = [24, 24, 0, 0, 0, 0, 0, 0];
const SHOW_FRAME_RATE: Offsets = [0, 0, 21, 21, 21, 17, 17, 17];
const FULL_SCREEN: Offsets = [28, 28, 22, 22, 22, 18, 18, 18];
const RESOLUTION: Offsets = [32, 32, 24, 24, 24, 20, 20, 0];
const POST_EFFECT: Offsets = [36, 36, 28, 28, 28, 24, 24, 0];
const SCREEN_SHAKE: Offsets = [40, 40, 32, 32, 0, 0, 0, 0];
const RAPIER: Offsets = [44, 44, 36, 36, 32, 28, 28, 20];
const BONUS: Offsets = [48, 48, 40, 40, 36, 32, 32, 24];
const BUTTONS: Offsets = [52, 52, 44, 44, 40, 36, 0, 0];
const STEERING: Offsets = [72, 72, 64, 0, 0, 0, 0, 0];
const NAME: Offsets = [76, 76, 68, 62, 58, 54, 36, 28];
const TIMES: Offsets = [80, 80, 72, 68, 64, 60, 40, 32];

/// A save in which nothing is at its default, with rubbish for padding. Table `n` has a lap of `n + 1` seconds.
fn save_dat(layout: usize) -> Vec<u8> {
    let mut bytes = vec![0xcd; SIZES[layout]];
    bytes[..4].copy_from_slice(b"wosd");
    let mut put = |offsets: Offsets, field: &[u8]| {
        if offsets[layout] != 0 {
            bytes[offsets[layout]..][..field.len()].copy_from_slice(field);
        }
    };
    put([8; 8], &0.899_999_9_f32.to_le_bytes());
    put([12; 8], &0.200_000_1_f32.to_le_bytes());
    put(VIEW_ROLL, &0.3_f32.to_le_bytes());
    put(UI_SCALE, &[3]);
    put(STATISTICS, &[2, 0, 0, 0]);
    put(SHOW_FRAME_RATE, &[1]);
    put(FULL_SCREEN, &[1]);
    put(RESOLUTION, &[2, 0, 0, 0]);
    put(POST_EFFECT, &[1, 0, 0, 0]);
    put(SCREEN_SHAKE, &1_f32.to_le_bytes());
    put(RAPIER, &[0, 1, 0, 0]);
    put(BONUS, &[0; 4]);
    put(BUTTONS, &[26, 125, 22, 126, 80, 122, 79, 123, 6, 114, 25, 133, 44, 134, 29, 111, 0, 109]);
    put(STEERING, &3_f32.to_le_bytes());
    put(NAME, b"Z9\0Q");
    for (number, table) in bytes[TIMES[layout]..].chunks_exact_mut(44).enumerate() {
        for (row, entry) in table.chunks_exact_mut(8).enumerate() {
            entry[..4].copy_from_slice(if row == 0 { b"TOP\0" } else { b"NUL\0" });
            entry[4..].copy_from_slice(
                &if row == 0 { 100.25 + number as f32 } else { 3599.99 }.to_le_bytes(),
            );
        }
        table[40..].copy_from_slice(&(number as f32 + 1.0).to_le_bytes());
    }
    bytes
}

#[test]
fn all_eight_layouts_give_their_options_bindings_unlocks_and_records() {
    for layout in 0..SIZES.len() {
        let save = Save::from_save_dat(&save_dat(layout)).unwrap();
        let where_present =
            |offsets: Offsets, value, default| if offsets[layout] == 0 { default } else { value };
        for (key, value) in [
            (Key::EffectsVolume, 90),
            (Key::MusicVolume, 20),
            (Key::ViewRoll, where_present(VIEW_ROLL, 30, 60)),
            (Key::UiScale, 3),
            (Key::Statistics, where_present(STATISTICS, 2, 1)),
            (Key::FullScreen, 1),
            (Key::Resolution, where_present(RESOLUTION, 2, 0)),
            (Key::PostEffect, where_present(POST_EFFECT, 1, 0)),
            (Key::ScreenShake, where_present(SCREEN_SHAKE, 2, 1)),
            (Key::AnalogResponse, where_present(STEERING, 2, 1)),
        ] {
            assert_eq!(save.options.get(key), value as f32, "{key:?} of {}", SIZES[layout]);
        }
        if BUTTONS[layout] == 0 {
            assert_eq!(save.bindings, Bindings::default());
        } else {
            let names = |action| {
                Column::ALL
                    .map(|column| save.bindings.get(action, column).map_or("-", Button::name))
                    .join(" ")
            };
            let expected = [
                "W LSTKUP",
                "S LSTKDOWN",
                "LEFT DPLEFT",
                "RIGHT DPRIGHT",
                "C LTRIG",
                "V -",
                "SPACE MLEFT",
                "Z X",
                "- Y",
            ];
            assert_eq!(FlightAction::ALL.map(names), expected);
        }
        assert_eq!((save.name.as_str(), save.packs.len()), ("Z9", 1));

        let retail = &save.packs["retail"];
        assert_eq!(retail.unlocks, ["rapier_class".to_owned()].into());
        let circuits = if layout == 0 { 23 } else { 7 };
        for (class, circuit, table, number) in [
            (Class::VENOM, 0, Table::TimeTrial, 0),
            (Class::VENOM, 3, Table::Race, 7),
            (Class::RAPIER, 0, Table::TimeTrial, 2 * circuits),
            (Class::RAPIER, circuits - 1, Table::Race, 4 * circuits - 1),
        ] {
            let records =
                &retail.unplaced[&MenuPlace { class, circuit, table, walls: Walls::Original }];
            let times: Vec<_> = records
                .times()
                .iter()
                .map(|entry| (entry.name.as_str(), entry.time.seconds()))
                .collect();
            assert_eq!(times, [("TOP", 100.25 + number as f64)]);
            assert_eq!(records.lap, Some(Time::from_seconds(number as f64 + 1.0)));
        }
    }
}

#[test]
fn other_sizes_and_signatures_are_declined() {
    let good = save_dat(1);
    for bytes in
        [&good[..1311], &[], &[&good[..], &[0; 4]].concat(), &[b"WOSD", &good[4..]].concat()]
    {
        assert_eq!(Save::from_save_dat(bytes), Err(SaveError::UnknownLayout));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn any_contents_give_a_save_that_can_be_stored(layout in 0..SIZES.len(), mut bytes in prop::collection::vec(any::<u8>(), 4128)) {
        bytes[..4].copy_from_slice(b"wosd");
        let mut save = Save::from_save_dat(&bytes[..SIZES[layout]]).unwrap();
        save.packs.retain(|_, progress| *progress != Default::default());
        prop_assert_eq!(Save::from_toml(save.to_toml().as_bytes()), Ok((save, Vec::new())));
    }
}
