//! Where each glyph is in the three font images.

use crate::Fault;

/// One of the three fonts, in the order of their images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontSize {
    Large,
    Medium,
    Small,
}

/// A glyph's rectangle in its font's image, in texels. The glyph advances by its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
    pub width: u32,
}

/// Every character that has a glyph, in the order of the cells.
pub const GLYPHS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:.";
/// The advance of a space in every font.
pub const SPACE_WIDTH: u32 = 8;

/// The longest name that the menus have room for.
pub const LONGEST_NAME: usize = 24;

/// A name in the capitals that the fonts have, or why it cannot be shown.
pub fn displayable(name: &str, longest: usize) -> Result<String, Fault> {
    let capitals = name.trim().to_ascii_uppercase();
    if (1..=longest).contains(&capitals.len())
        && capitals.chars().all(|c| c == ' ' || GLYPHS.contains(c))
    {
        return Ok(capitals);
    }
    Err(Fault(format!(
        "the name {name:?} must be 1 to {longest} letters A to Z, digits, spaces, colons or full stops"
    )))
}

impl FontSize {
    /// The fonts in the order of their images.
    pub const ALL: [Self; 3] = [Self::Large, Self::Medium, Self::Small];

    /// The height of every cell.
    pub const fn height(self) -> u32 {
        [16, 12, 8][self as usize]
    }

    /// The cell of a character of [`GLYPHS`].
    pub fn cell(self, character: char) -> Option<Cell> {
        let mut index = GLYPHS.find(character)?;
        for (row, widths) in (0..).zip(self.rows()) {
            if let Some(&width) = widths.get(index) {
                return Some(Cell {
                    x: widths[..index].iter().sum(),
                    y: row * self.height(),
                    width,
                });
            }
            index -= widths.len();
        }
        None
    }

    fn rows(self) -> &'static [&'static [u32]] {
        match self {
            Self::Large => &[
                &[25, 24, 17, 24, 24, 17, 25, 18, 7, 17],
                &[17, 17, 28, 17, 24, 24, 26, 24, 18, 17],
                &[17, 17, 29, 24, 17, 18, 24, 10, 18, 17, 18],
                &[18, 18, 18, 22, 25, 7, 7],
            ],
            Self::Medium => &[
                &[19, 19, 14, 19, 19, 13, 19, 14, 6, 13, 14, 14],
                &[22, 14, 19, 18, 20, 19, 15, 14, 13, 13, 22],
                &[19, 13, 14, 19, 8, 15, 13, 14, 15, 14, 15, 18, 19, 5, 5],
            ],
            Self::Small => &[
                &[13, 13, 10, 13, 13, 9, 13, 10, 4, 9, 10, 10, 16, 10, 13, 13, 14],
                &[13, 10, 9, 9, 9, 16, 14, 9, 10, 13, 6, 11, 10, 10, 11, 10, 10, 12, 14, 4, 4],
            ],
        }
    }
}
