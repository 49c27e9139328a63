//! What the in-game page can do.

use wipeout_settings::{
    CockpitBank, Group, HudMode, InEffect, Key, Mirror, Preset, Settings, SettingsTable, Step,
};

use crate::read;

#[test]
fn every_notch_of_every_key_is_saved_exactly_and_reads_differently() {
    let mut text = Vec::new();
    let mut page = InEffect::default();
    for key in Group::ON_VR_PAGE.iter().flat_map(|group| group.keys()) {
        assert!(key.help().is_ascii() && key.help().len() <= 80, "{key:?}");
        for step in [Step::Down; 3].into_iter().chain([Step::Up; 8]) {
            let before = page;
            page.step(key, step);
            assert_eq!(
                page == before,
                page.text(key).to_string() == before.text(key).to_string(),
                "{key:?}"
            );
        }
        let old = read(&text);
        let changes = page.values.changes_since(&old.values);
        text = old.with_changes(&changes);
        let file = read(&text);
        assert_eq!((file.values, file.notes), (page.values, vec![]));
    }
}

#[test]
fn numbers_move_by_notches_and_stop_while_choices_wrap() {
    let mut page = InEffect::default();
    page.values.panel_width = 2.43;
    let mut after = |key, step, times| {
        (0..times).for_each(|_| page.step(key, step));
        page.text(key).to_string()
    };
    assert_eq!(after(Key::PanelWidth, Step::Down, 1), "2.4 m");
    assert_eq!(after(Key::PanelWidth, Step::Up, 30), "5.4 m");
    assert_eq!(after(Key::HudScale, Step::Up, 30), "200%");
    assert_eq!(after(Key::HeightOffset, Step::Down, 1), "-0.05 m");
    assert_eq!(after(Key::HeightOffset, Step::Up, 1), "0.00 m");
    assert_eq!(after(Key::RefreshRate, Step::Down, 1), "90 Hz");
    assert_eq!(after(Key::EyeSize, Step::Down, 9), "auto");
    assert_eq!(after(Key::HudMode, Step::Down, 1), "leash");
    assert_eq!(after(Key::Cockpit, Step::Up, 1), "off");
    assert_eq!(after(Key::MusicVolume, Step::Up, 6), "0");
    assert_eq!(after(Key::DeadZone, Step::Down, 5), "50");
}

#[test]
fn presets_replace_each_other_and_leave_the_rest() {
    let mut page = InEffect::default();
    page.values.haptics = 0.1;
    let standard = page.values;
    assert_eq!(Preset::of(&page.values), Some(Preset::Standard));
    page.change(&Preset::Gentle.changes());
    assert_eq!(
        page.values,
        Settings { vignette: true, pitch_smoothing: 0.7, hud_mode: HudMode::Leash, ..standard }
    );
    page.change(&Preset::Intense.changes());
    assert_eq!(
        page.values,
        Settings { cockpit_bank: CockpitBank::Follow, follow_vehicle_rotation: true, ..standard }
    );
    assert_eq!(Preset::of(&page.values), Some(Preset::Intense));
    page.step(Key::Vignette, Step::Up);
    assert_eq!(Preset::of(&page.values), None);
}

#[test]
fn reset_restores_this_devices_defaults_but_not_other_keys_or_overrides() {
    let defaults = Settings { mirror: Mirror::Off, ..Settings::default() };
    let mut page = InEffect::new(defaults);
    page.change(&read("timing = on\nmirror = both\nhaptics = 1").given());
    page.override_from([("WIPEOUT_VR_HUD_SCALE".into(), "50".into())]);
    page.reset(Group::ON_VR_PAGE.iter().flat_map(|group| group.keys()).collect());
    page.step(Key::HudScale, Step::Up);
    assert_eq!(page.values, Settings { timing: true, hud_scale: 50.0, ..defaults });
}
