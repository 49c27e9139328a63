//! The hall of fame, where a record gets its name.

use glam::IVec2;
use vr_commands::Rect;

use super::layout::contains;
use super::{Decision, Report};
use crate::context::{Context, Devices, Feedback, Profile};
use crate::input::MenuAction;
use crate::save::{Entry, Name, RecordKey, Records, TABLE_LENGTH};
use crate::ui::{ACCENT, Font, MUTED, PLAIN, Painter, Style};

const CHARACTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ICON_WIDTH: i32 = 32;
const DELETE: usize = CHARACTERS.len();
const END: usize = DELETE + 1;
const SYMBOLS: usize = END + 1;
/// The pointer's keyboard has two rows of characters, each ending in a wide key.
const KEYS_IN_A_ROW: usize = CHARACTERS.len() / 2;
const KEYBOARD_CORNER: IVec2 = IVec2::new(-160, 72);
const KEY_SIZE: IVec2 = IVec2::new(16, 16);

/// A new record, and the name that is being given to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameEntry {
    key: RecordKey,
    /// The table, with the new record as it is stored.
    rows: [Option<Entry>; TABLE_LENGTH],
    own_row: usize,
    name: Name,
    /// The selector: a character, `DELETE` or `END`.
    symbol: usize,
}

impl NameEntry {
    /// `None` if the entry is too slow for these `records`.
    pub fn new(key: RecordKey, entry: Entry, records: &Records) -> Option<Self> {
        let own_row = records.row_for(entry.time)?;
        let (faster, slower) = records.times().split_at(own_row);
        let mut table = faster.iter().chain([&entry]).chain(slower).copied();
        let rows = std::array::from_fn(|_| table.next());
        let symbol = if entry.name.is_full() { END } else { 0 };
        Some(Self { key, rows, own_row, name: entry.name, symbol })
    }

    /// Gives the stored record the name as it now stands.
    fn store(&mut self, profile: &mut Profile) {
        let Some(stored) = &mut self.rows[self.own_row] else { return };
        profile.change_save(|save| {
            save.name = self.name;
            let records = save.records_mut(self.key);
            records.remove(*stored);
            stored.name = self.name;
            records.enter(*stored);
        });
    }

    pub(super) fn press(&mut self, action: MenuAction, context: &mut Context) -> Option<Decision> {
        match action {
            MenuAction::Up => self.turn(1),
            MenuAction::Down => self.turn(SYMBOLS - 1),
            _ if action.confirms() => {
                context.outbox.feedback(Feedback::Select);
                match self.symbol {
                    END => return Some(Decision::ContinueFrom(Report::HallOfFame)),
                    DELETE => self.name.pop(),
                    character => {
                        self.name.push(CHARACTERS[character].into());
                        self.symbol = if self.name.is_full() { END } else { character };
                    }
                }
                self.store(&mut context.profile);
            }
            _ => {}
        }
        None
    }

    /// Puts the selector on the key at `place`, and tells whether there is one.
    pub(super) fn point(&mut self, place: IVec2) -> bool {
        let symbol =
            (0..SYMBOLS).find(|&symbol| self.allows(symbol) && contains(key_area(symbol), place));
        self.symbol = symbol.unwrap_or(self.symbol);
        symbol.is_some()
    }

    fn turn(&mut self, step: usize) {
        let mut onwards = (1..=SYMBOLS).map(|steps| (self.symbol + steps * step) % SYMBOLS);
        self.symbol = onwards.find(|&symbol| self.allows(symbol)).unwrap_or(DELETE);
    }

    fn allows(&self, symbol: usize) -> bool {
        match symbol {
            END => !self.name.as_str().is_empty(),
            DELETE => true,
            _ => !self.name.is_full(),
        }
    }

    pub(super) fn paint(&self, painter: &mut Painter, devices: &Devices) {
        for (row, entry) in self.rows.iter().flatten().enumerate() {
            let y = -52 + 24 * row as i32;
            let end = -120
                + painter.text(
                    entry.name.as_str(),
                    -120,
                    y,
                    Style::LARGE.accent_if(row == self.own_row),
                );
            painter.text(entry.time.text(), 0, y, Style::LARGE);
            let icon_room = Rect::new(end, y, ICON_WIDTH, Font::Large.height());
            match self.symbol {
                _ if row != self.own_row => {}
                DELETE => painter.picture(painter.art.delete_icon, icon_room, ACCENT),
                END => painter.picture(painter.art.end_icon, icon_room, ACCENT),
                character => {
                    _ = painter.text([CHARACTERS[character]], end, y, Style::LARGE.tinted(ACCENT))
                }
            }
        }
        if devices.presentation.pointer.is_some() {
            self.paint_keyboard(painter);
        }
    }

    fn paint_keyboard(&self, painter: &mut Painter) {
        for symbol in 0..SYMBOLS {
            let area = key_area(symbol);
            let label = match symbol {
                DELETE => b"DEL",
                END => b"END",
                character => &CHARACTERS[character..=character],
            };
            let style =
                Style::PROSE.centred().tinted(if self.allows(symbol) { PLAIN } else { MUTED });
            painter.fill(Rect { min: area.min, max: area.max - 1 }, [0, 0, 0, 160]);
            painter.text(
                label,
                (area.min.x + area.max.x) / 2,
                area.min.y + 4,
                style.accent_if(symbol == self.symbol),
            );
        }
    }
}

fn key_area(symbol: usize) -> Rect {
    let (column, row, width) = match symbol {
        DELETE | END => (KEYS_IN_A_ROW, symbol - DELETE, 2),
        character => (character % KEYS_IN_A_ROW, character / KEYS_IN_A_ROW, 1),
    };
    Rect::at(
        KEYBOARD_CORNER + KEY_SIZE * IVec2::new(column as i32, row as i32),
        KEY_SIZE * IVec2::new(width, 1),
    )
}
