//! All of a page's rows, by their place.

use wipeout_sound::Music;

use super::Page;
use super::rows::{Action, Row, Rows};
use crate::context::Context;

/// Tunes can run to many thousands, so their rows are made only when asked for. They come before the page's others.
pub struct List<'a> {
    tunes: &'a [String],
    others: Rows<'a>,
}

impl<'a> List<'a> {
    /// `in_race` leaves out what would end the race unasked.
    pub fn of(page: &Page, context: &'a Context, in_race: bool) -> Self {
        let tunes = if *page == Page::Music { &context.tunes[..] } else { &[] };
        Self { tunes, others: page.rows(context, in_race) }
    }

    pub fn len(&self) -> usize {
        self.tunes.len() + self.others.len()
    }

    pub fn get(&self, place: usize) -> Option<Row<'a>> {
        match self.tunes.get(place) {
            Some(title) => Some(Row::new(title, Action::Play(Music::Repeat(place)))),
            None => self.others.get(place - self.tunes.len()).copied(),
        }
    }
}
