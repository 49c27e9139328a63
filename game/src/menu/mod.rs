//! A stack of pages, worked by pad or by pointer.

mod actions;
mod draw;
mod layout;
mod list;
mod name_entry;
mod page;
mod pointer;
mod race_rows;
mod replay_panel;
mod reports;
mod rows;
mod scroll;
mod showcase;
mod texts;
mod window;

pub use name_entry::NameEntry;
pub use page::Page;
pub use replay_panel::{Dial, ReplayPanel};
pub use rows::{Decision, Report};
pub use scroll::Scroll;

use self::layout::Layout;
use self::list::List;
use self::pointer::Hover;
use self::rows::Action;
use self::window::Window;
use crate::context::{Context, Feedback, Outbox};
use crate::input::{Button, MenuAction, Press};
use crate::ui::{Anchor, ShortText, short_text};

/// Flight keys double as menu keys, so a page that opens unasked ignores presses for this long.
const DEAF_SECONDS: f32 = 1.0;

/// The open pages, each with its cursor.
pub struct Menu {
    /// The pages under the top one, from the bottom.
    below: Vec<Open>,
    top: Open,
    place: Place,
    deaf_seconds: f32,
    hover: Hover,
}

/// What is behind the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Showroom,
    Race,
}

#[derive(Clone, Copy)]
struct Open {
    page: Page,
    cursor: usize,
    /// The first row that is shown.
    first: usize,
}

impl Open {
    fn new(page: Page) -> Self {
        Self { page, cursor: page.first_cursor(), first: 0 }
    }
}

impl Menu {
    pub fn new(page: Page, place: Place) -> Self {
        Self {
            below: Vec::new(),
            top: Open::new(page),
            place,
            deaf_seconds: 0.0,
            hover: Hover::default(),
        }
    }

    /// A page over a race that the player did not ask for.
    pub fn unasked(page: Page) -> Self {
        Self { deaf_seconds: DEAF_SECONDS, ..Self::new(page, Place::Race) }
    }

    pub fn page(&self) -> &Page {
        &self.top.page
    }

    /// The label under the cursor.
    pub fn entry(&self, context: &Context) -> ShortText {
        self.rows(context).get(self.top.cursor).map_or(short_text(""), |row| short_text(row.label))
    }

    /// Brings what the top page shows up to date. The cursor stays.
    pub fn refresh(&mut self, page: Page) {
        self.top.page = page;
    }

    pub fn open(&mut self, page: Page) {
        self.below.push(std::mem::replace(&mut self.top, Open::new(page)));
    }

    /// Takes presses until one of them asks something of the scene.
    pub fn update(&mut self, seconds: f32, context: &mut Context) -> Option<Decision> {
        let deaf = self.deaf_seconds > 0.0;
        self.deaf_seconds -= seconds;
        // Rows come and go, as when the headset is lost.
        let rows = self.rows(context).len();
        self.top.cursor = self.top.cursor.min(rows.saturating_sub(1));
        self.top.first = self.window(rows).first;
        self.follow_pointer(context);
        while let Some(press) = context.devices.buttons.take_press() {
            if let Some(decision) = (!deaf).then(|| self.press(press, context)).flatten() {
                return Some(decision);
            }
        }
        if let Some(press) =
            context.devices.held.repeat.filter(|&press| !deaf && self.repeats(press, context))
            && let Some(decision) = self.press(press, context)
        {
            return Some(decision);
        }
        self.pass_time(seconds, context)
    }

    fn pass_time(&mut self, seconds: f32, context: &Context) -> Option<Decision> {
        match &mut self.top.page {
            Page::Rebind { seconds_left, .. } => {
                *seconds_left -= seconds;
                if *seconds_left <= 0.0 {
                    self.close();
                }
                None
            }
            Page::Ending(scroll) => {
                scroll.advance(seconds);
                scroll.has_passed(context.screen()).then_some(Decision::Leave)
            }
            _ => None,
        }
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Option<Decision> {
        if let Page::Rebind { action, .. } = self.top.page {
            if press.button != Button::ESCAPE {
                actions::rebind(action, press.button, context);
            }
            self.close();
            return None;
        }
        let action = MenuAction::of(press)?;
        if let (MenuAction::Click, Page::Replay(panel)) = (action, &self.top.page) {
            context.outbox.feedback(Feedback::Move);
            return Some(panel.click(pointer::pointer(context, Anchor::Bottom)));
        }
        let action = match action {
            MenuAction::Click => self.click(context)?,
            MenuAction::Escape if self.is_pause() => return Some(Decision::Resume),
            action => {
                self.hover.yield_to_pad(&context.devices);
                action
            }
        };
        match &mut self.top.page {
            Page::HallOfFame(entry) => return entry.press(action, context),
            Page::Replay(_) if action.goes_back() => return Some(Decision::Leave),
            _ if action.goes_back() => self.go_back(&mut context.outbox),
            Page::RecordTable(shown) => reports::browse(shown, action, context),
            _ => return self.press_on_rows(action, context),
        }
        None
    }

    fn press_on_rows(&mut self, action: MenuAction, context: &mut Context) -> Option<Decision> {
        let count = self.rows(context).len();
        let chosen = self.chosen(context)?;
        let sideways = self.layout() == Layout::Dialog;
        let cursor = self.top.cursor;
        let window = self.window(count);
        let page = window.shown().len();
        let row = match (action, sideways) {
            (MenuAction::Up, false) | (MenuAction::Left, true) => (cursor + count - 1) % count,
            (MenuAction::Down, false) | (MenuAction::Right, true) => (cursor + 1) % count,
            (MenuAction::Left, _) if window.scrolls() && !chosen.is_choice() => {
                cursor.saturating_sub(page)
            }
            (MenuAction::Right, _) if window.scrolls() && !chosen.is_choice() => {
                (cursor + page).min(count - 1)
            }
            _ => return self.act(chosen, action, context),
        };
        self.move_cursor(row, &mut context.outbox);
        None
    }

    fn move_cursor(&mut self, row: usize, outbox: &mut Outbox) {
        if self.top.cursor != row {
            self.top.cursor = row;
            outbox.feedback(Feedback::Move);
        }
    }

    /// Only long runs of values repeat while a direction is held.
    fn repeats(&self, press: Press, context: &Context) -> bool {
        let scrolls = self.window(self.rows(context).len()).scrolls();
        match (MenuAction::of(press), self.chosen(context)) {
            (Some(MenuAction::Up | MenuAction::Down), _) => {
                scrolls || matches!(self.top.page, Page::HallOfFame(_))
            }
            (Some(MenuAction::Left | MenuAction::Right), Some(Action::Setting(key))) => {
                key.kind().has_ends()
            }
            (Some(MenuAction::Left | MenuAction::Right), Some(Action::Dial(dial))) => {
                dial.repeats()
            }
            (Some(MenuAction::Left | MenuAction::Right), _) => scrolls,
            _ => false,
        }
    }

    fn go_back(&mut self, outbox: &mut Outbox) {
        if !self.below.is_empty() {
            outbox.feedback(Feedback::Select);
            self.close();
        }
    }

    fn close(&mut self) {
        self.top = self.below.pop().unwrap_or(self.top);
    }

    /// Whether these pages hold the race still.
    pub fn is_pause(&self) -> bool {
        matches!(self.below.first().unwrap_or(&self.top).page, Page::Pause)
    }

    fn chosen(&self, context: &Context) -> Option<Action> {
        self.rows(context).get(self.top.cursor).map(|row| row.action)
    }

    fn rows<'a>(&self, context: &'a Context) -> List<'a> {
        List::of(&self.top.page, context, self.place == Place::Race)
    }

    fn window(&self, rows: usize) -> Window {
        Window::new(self.layout(), rows, self.top.first, self.top.cursor)
    }

    fn layout(&self) -> Layout {
        match self.top.page.layout() {
            Layout::Showcase { .. } if self.place == Place::Race => Layout::List,
            layout => layout,
        }
    }
}
