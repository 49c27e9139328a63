//! The laser pointer and the mouse.

use glam::{IVec2, Vec2};
use vr_commands::Rect;

use super::layout::contains;
use super::{Menu, Page, reports};
use crate::context::{Context, Devices};
use crate::input::MenuAction;
use crate::ui::{Anchor, short_text};

/// A hand is never still, so after the pad is used the pointer must move this many units to lead again.
const RECLAIM_UNITS: f32 = 14.0;
/// Around the prompt for going back, from the bottom left.
const BACK_AREA: Rect = Rect::new(0, -20, 90, 20);

/// Whether the pointer or the pad decides where the cursor is.
#[derive(Clone, Copy, Default)]
pub enum Hover {
    /// The pointer has not been seen on these pages.
    #[default]
    Unseen,
    /// The pad leads, while the pointer stays near this pixel.
    Parked(Vec2),
    Leading,
}

impl Hover {
    /// Lets the pad lead until the pointer moves well away.
    pub fn yield_to_pad(&mut self, devices: &Devices) {
        *self = devices.presentation.pointer.map_or(Self::Unseen, Self::Parked);
    }
}

impl Menu {
    pub(super) fn follow_pointer(&mut self, context: &mut Context) {
        let Some(pixel) = context.devices.presentation.pointer else { return };
        let reach = RECLAIM_UNITS * context.screen().scale as f32;
        self.hover = match self.hover {
            Hover::Unseen => Hover::Parked(pixel),
            Hover::Parked(parked) if parked.distance(pixel) < reach => self.hover,
            _ => Hover::Leading,
        };
        if matches!(self.hover, Hover::Leading) {
            self.point(context);
        }
    }

    /// What a click means where the pointer is.
    pub(super) fn click(&mut self, context: &mut Context) -> Option<MenuAction> {
        let unlabelled = self.rows(context).get(0).is_some_and(|row| row.label.is_empty());
        let window = self.window(self.rows(context).len());
        let Some(place) = pointer(context, Anchor::Centre) else {
            return unlabelled.then_some(MenuAction::Select);
        };
        self.hover = Hover::Leading;
        if self.points_at_back(context) {
            return Some(MenuAction::Back);
        }
        if matches!(self.top.page, Page::RecordTable(_)) {
            return Some(reports::click_on_record_table(place));
        }
        if let Some(row) =
            pointer(context, window.anchor()).and_then(|place| window.row_on_bar(place))
        {
            self.move_cursor(row, &mut context.outbox);
            return None;
        }
        if !self.point(context) && !unlabelled {
            return None;
        }
        let lowers = place.x < 0 && self.chosen(context).is_some_and(|action| action.is_choice());
        Some(if lowers { MenuAction::Left } else { MenuAction::Select })
    }

    pub(super) fn can_go_back(&self) -> bool {
        !self.below.is_empty()
            && !matches!(self.top.page, Page::HallOfFame(_) | Page::Rebind { .. })
    }

    pub(super) fn points_at_back(&self, context: &Context) -> bool {
        self.can_go_back()
            && pointer(context, Anchor::BottomLeft).is_some_and(|place| contains(BACK_AREA, place))
    }

    /// Moves the cursor to what the pointer is on, and tells whether it is on anything.
    fn point(&mut self, context: &mut Context) -> bool {
        if let Page::HallOfFame(entry) = &mut self.top.page {
            return pointer(context, Anchor::Centre).is_some_and(|place| entry.point(place));
        }
        let Some(row) = self.row_under_pointer(context) else { return false };
        self.move_cursor(row, &mut context.outbox);
        true
    }

    fn row_under_pointer(&self, context: &Context) -> Option<usize> {
        let layout = self.layout();
        let rows = self.rows(context);
        let window = self.window(rows.len());
        // Where reaches overlap, as in a dialog, the later row is the harmless one.
        window.shown().rfind(|&place| {
            let Some(row) = rows.get(place) else { return false };
            let spot = row.fitted(window.spot(place), &context.assets.art);
            let area = layout
                .row_area(spot, context.assets.art.width(spot.style.font, short_text(row.label)));
            pointer(context, spot.anchor).is_some_and(|place| contains(area, place))
        })
    }
}

/// Where the pointer is, in units from `anchor`.
pub fn pointer(context: &Context, anchor: Anchor) -> Option<IVec2> {
    context.devices.presentation.pointer.map(|pixel| context.screen().units(anchor, pixel))
}
