//! Text that rises from the bottom of the screen.

use arrayvec::ArrayString;
use assets_layout::{ClassInfo, Pack};

use super::texts;
use crate::championship::Ending;
use crate::ui::{ACCENT, Anchor, Painter, Screen, Style};

const UNITS_PER_SECOND: f32 = 32.0;
const SPACE_BEFORE_HEADING: i32 = 48;
const HEADING_HEIGHT: i32 = 32;
const LINE_HEIGHT: i32 = 12;

/// A text that rolls up the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scroll {
    /// A line that starts with `#` is a heading.
    text: &'static str,
    class_name: ArrayString<{ ClassInfo::LONGEST_NAME }>,
    risen_units: f32,
}

impl Scroll {
    pub fn credits() -> Self {
        Self { text: texts::CREDITS, class_name: ArrayString::new(), risen_units: 0.0 }
    }

    pub fn ending(ending: Ending, pack: &Pack) -> Self {
        let mut class_name = ArrayString::new();
        if let Ending::NewClass(class) = ending {
            class_name.push_str(&pack.class(class).name);
        }
        Self { text: texts::ending(ending), class_name, risen_units: 0.0 }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.risen_units += UNITS_PER_SECOND * seconds;
    }

    /// Whether the last line has left the top.
    pub fn has_passed(&self, screen: Screen) -> bool {
        self.lines().all(|(_, y, _)| y + HEADING_HEIGHT < -screen.size_in_units().y)
    }

    pub fn paint(&self, painter: &mut Painter) {
        let visible = -painter.screen.size_in_units().y - HEADING_HEIGHT..=0;
        // Moving by pixels, not by units, keeps the rise smooth.
        painter.at(Anchor::Bottom).nudge_up(self.risen_units.fract());
        for (line, y, style) in self.lines().filter(|(_, y, _)| visible.contains(y)) {
            painter.text(line, 0, y, style.centred());
        }
    }

    /// Each line, with its y from the bottom edge.
    fn lines(&self) -> impl Iterator<Item = (&str, i32, Style)> {
        self.text.lines().scan(-self.risen_units as i32, |y, line| {
            let (line, before, height, style) = match line.strip_prefix('#') {
                Some(heading) => {
                    let heading =
                        if line == texts::CLASS_NAME { &self.class_name } else { heading };
                    (heading, SPACE_BEFORE_HEADING, HEADING_HEIGHT, Style::LARGE.tinted(ACCENT))
                }
                None => (line, 0, LINE_HEIGHT, Style::SMALL),
            };
            *y += before + height;
            Some((line, *y - height, style))
        })
    }
}

#[cfg(test)]
mod tests {
    use assets_layout::Class;
    use assets_layout::font::{FontSize, SPACE_WIDTH};

    use super::*;
    use crate::ui::PAGE_SIZE;

    #[test]
    fn every_line_fits_a_page_and_has_only_the_games_own_letters() {
        let endings = [
            Ending::NewClass(Class::RAPIER),
            Ending::NewCircuit,
            Ending::FasterClassWaits,
            Ending::Champion,
        ];
        for scroll in endings
            .map(|ending| Scroll::ending(ending, Pack::disc()))
            .into_iter()
            .chain([Scroll::credits()])
        {
            for (line, _, style) in scroll.lines() {
                let font = FontSize::ALL[style.font as usize];
                let width = |letter| {
                    if letter == ' ' { SPACE_WIDTH } else { font.cell(letter).unwrap().width }
                };
                assert!(line.chars().map(width).sum::<u32>() as i32 <= PAGE_SIZE.x, "{line}");
            }
        }
    }
}
