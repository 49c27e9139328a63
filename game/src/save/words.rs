//! The words that stand for a rule of walls, in the save and in files' names. They never change.

use wipeout_race::Walls;

pub(super) const ALL_WALLS: [Walls; 2] = [Walls::Original, Walls::Glancing];

/// The same word as the `walls` setting has.
pub fn walls_word(walls: Walls) -> &'static str {
    let setting = match walls {
        Walls::Original => wipeout_settings::Walls::Original,
        Walls::Glancing => wipeout_settings::Walls::Glancing,
    };
    setting.name()
}
