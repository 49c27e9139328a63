//! `save.dat`, the C game's memory image. Its size tells which of eight layouts it has.

use assets_layout::{Class, Pack};
use wipeout_race::Walls;
use wipeout_settings::{Key, SettingsTable};

use super::records::TABLE_LENGTH;
use super::{Entry, MenuPlace, Name, Records, Save, SaveError, Table, Time};
use crate::input::{Bindings, Button};

const SIGNATURE: &[u8] = b"wosd";
const EFFECTS_VOLUME_OFFSET: usize = 8;
const MUSIC_VOLUME_OFFSET: usize = 12;
const NAME_BYTES: usize = 4;
const ENTRY_BYTES: usize = 8;
const TABLE_BYTES: usize = 44;
/// The time that fills the tables of circuits that nobody has raced.
const PLACEHOLDER_SECONDS: f32 = 3599.99;

/// Byte offsets of the fields that move.
struct Layout {
    size: usize,
    view_roll: Option<usize>,
    ui_scale: usize,
    /// A number in new layouts and a switch in old ones; the first byte serves for both.
    statistics: usize,
    full_screen: usize,
    /// The post effect follows it.
    resolution: Option<usize>,
    screen_shake: Option<usize>,
    /// The Rapier class, then the bonus circuit.
    unlocks: usize,
    buttons: Option<usize>,
    analog_response: Option<usize>,
    /// The tables of best times follow it.
    name: usize,
}

const JUNE_2026: Layout = Layout {
    size: 4128,
    view_roll: Some(16),
    ui_scale: 20,
    statistics: 24,
    full_screen: 28,
    resolution: Some(32),
    screen_shake: Some(40),
    unlocks: 44,
    buttons: Some(52),
    analog_response: Some(72),
    name: 76,
};
const APRIL_2025: Layout = Layout {
    size: 1304,
    statistics: 21,
    full_screen: 22,
    resolution: Some(24),
    screen_shake: Some(32),
    unlocks: 36,
    buttons: Some(44),
    analog_response: Some(64),
    name: 68,
    ..JUNE_2026
};
const NOVEMBER_2023: Layout = Layout {
    size: 1296,
    screen_shake: None,
    unlocks: 32,
    buttons: Some(40),
    analog_response: None,
    name: 58,
    ..APRIL_2025
};
const AUGUST_2023: Layout = Layout {
    size: 1292,
    view_roll: None,
    ui_scale: 16,
    statistics: 17,
    full_screen: 18,
    resolution: Some(20),
    unlocks: 28,
    buttons: Some(36),
    name: 54,
    ..NOVEMBER_2023
};
const LAYOUTS: [Layout; 8] = [
    JUNE_2026,
    Layout { size: 1312, ..JUNE_2026 },
    APRIL_2025,
    Layout { size: 1300, analog_response: None, name: 62, ..APRIL_2025 },
    NOVEMBER_2023,
    AUGUST_2023,
    Layout { size: 1272, buttons: None, name: 36, ..AUGUST_2023 },
    Layout { size: 1264, resolution: None, unlocks: 20, buttons: None, name: 28, ..AUGUST_2023 },
];

impl Save {
    /// Adds the records and unlocks of `theirs`, which came from [`Save::from_save_dat`]. Its options and controls count
    /// only while the player has changed none here. Says whether it was new.
    pub fn take_over(&mut self, mut theirs: Self) -> bool {
        if self.taken_over == theirs.taken_over {
            return false;
        }
        let untouched = Self::default();
        if self.options != untouched.options || self.bindings != untouched.bindings {
            theirs = Self { packs: theirs.packs, taken_over: theirs.taken_over, ..Self::default() };
        }
        self.apply_change(&untouched, &theirs);
        true
    }

    /// Reads the C game's save. Values that make no sense become the defaults.
    pub fn from_save_dat(bytes: &[u8]) -> Result<Self, SaveError> {
        let layout = LAYOUTS
            .iter()
            .find(|layout| layout.size == bytes.len() && bytes.starts_with(SIGNATURE));
        let layout = layout.ok_or(SaveError::UnknownLayout)?;
        let taken_over = Some(crc32fast::hash(bytes));
        let mut save = Self { name: name_at(bytes, layout.name), taken_over, ..Self::default() };
        save.take_options(bytes, layout);
        if let Some(buttons) = layout.buttons {
            save.bindings = Bindings::from_stored(|action, column| {
                Button::from_code(bytes[buttons + 2 * action as usize + column as usize])
            });
        }

        let progress = save.progress_mut(Pack::RETAIL_ID);
        for (offset, unlock) in [(0, "rapier_class"), (4, "bonus_circuit")] {
            if word_at(bytes, layout.unlocks + offset) != 0 {
                progress.unlocks.insert(unlock.to_owned());
            }
        }
        let tables =
            bytes[(layout.name + NAME_BYTES).next_multiple_of(4)..].chunks_exact(TABLE_BYTES);
        let circuits = tables.len() / 4;
        for (number, table) in tables.enumerate() {
            let place = MenuPlace {
                class: Class(number / 2 / circuits),
                circuit: number / 2 % circuits,
                table: [Table::TimeTrial, Table::Race][number % 2],
                walls: Walls::Original,
            };
            let records = records_in(table);
            if records != Records::default() {
                progress.unplaced.insert(place, records);
            }
        }
        Ok(save)
    }

    fn take_options(&mut self, bytes: &[u8], layout: &Layout) {
        // Each is stored as a share of the value given here.
        let shares = [
            (Key::EffectsVolume, Some(EFFECTS_VOLUME_OFFSET), 100.0),
            (Key::MusicVolume, Some(MUSIC_VOLUME_OFFSET), 100.0),
            (Key::ViewRoll, layout.view_roll, 100.0),
            (Key::ScreenShake, layout.screen_shake, 2.0),
        ];
        for (key, offset, whole) in shares {
            if let Some(offset) = offset {
                self.options.set_nearest(key, float_at(bytes, offset) * whole);
            }
        }
        let choices = [
            (Key::UiScale, Some(layout.ui_scale)),
            (Key::Statistics, Some(layout.statistics)),
            (Key::FullScreen, Some(layout.full_screen)),
            (Key::Resolution, layout.resolution),
            (Key::PostEffect, layout.resolution.map(|offset| offset + 4)),
        ];
        for (key, offset) in choices {
            if let Some(index) = offset.map(|offset| f32::from(bytes[offset]))
                && key.kind().nearest(index) == index
            {
                self.options.set(key, index);
            }
        }
        if let Some(offset) = layout.analog_response {
            let exponent_from_1_to_3 = float_at(bytes, offset);
            self.options.set_nearest(Key::AnalogResponse, exponent_from_1_to_3 - 1.0);
        }
    }
}

fn records_in(table: &[u8]) -> Records {
    let time_at = |offset| {
        let seconds =
            Some(float_at(table, offset)).filter(|&seconds| seconds != PLACEHOLDER_SECONDS)?;
        Time::plausible(seconds.into())
    };
    let mut records = Records::default();
    records.lap = time_at(TABLE_LENGTH * ENTRY_BYTES);
    for offset in (0..TABLE_LENGTH).map(|row| row * ENTRY_BYTES) {
        if let Some(time) = time_at(offset + NAME_BYTES) {
            records.enter(Entry { name: name_at(table, offset), time });
        }
    }
    records
}

fn name_at(bytes: &[u8], offset: usize) -> Name {
    let mut name = Name::default();
    bytes[offset..][..NAME_BYTES]
        .iter()
        .take_while(|&&byte| byte != 0)
        .for_each(|&byte| name.push(byte.into()));
    name
}

fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| bytes[offset + byte]))
}

fn float_at(bytes: &[u8], offset: usize) -> f32 {
    f32::from_bits(word_at(bytes, offset))
}
