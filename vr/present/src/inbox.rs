//! What has happened since the last update.

use std::sync::Arc;

use crate::{Event, Signals};

/// More than any steady frame has.
pub const USUAL_EVENTS: usize = 64;

/// Filled by the display, and emptied by the frame loop.
pub struct Inbox {
    /// For the application.
    pub events: Vec<Event>,
    pub wants_dump: bool,
    has_quit: bool,
    /// A benchmark leaves signals alone.
    signals: Option<Arc<Signals>>,
}

impl Inbox {
    pub fn new(signals: Option<Arc<Signals>>) -> Self {
        let events = Vec::with_capacity(USUAL_EVENTS);
        Self { events, wants_dump: false, has_quit: false, signals }
    }

    pub fn poll_signals(&mut self) {
        let Some(signals) = &self.signals else { return };
        self.wants_dump |= signals.take_dump_request();
        self.has_quit |= signals.ask_to_quit();
        if signals.take_continuation() {
            self.events.push(Event::Interrupted);
        }
    }

    /// Ends the loop after this frame, or the process soon if the frame or the runtime hangs.
    pub fn quit(&mut self) {
        self.has_quit = true;
        if let Some(signals) = &self.signals {
            signals.start_watchdog();
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}
