//! Draws the top page.

use std::fmt::Display;

use assets_layout::{Class, Pack};
use glam::IVec2;
use vr_commands::{CommandList, Overlay, Rect, Rgba};
use wipeout_settings::{Group, Key, Preset};

use super::layout::{HALF_WIDTH, Layout, ROW_HEIGHT, Spot};
use super::rows::{Action, Row};
use super::{Menu, Page, Place, reports, showcase};
use crate::championship::{POINTS, Standing};
use crate::context::{Context, Devices, Profile};
use crate::input::{Button, Column};
use crate::ui::{ACCENT, Anchor, DIMMING, MUTED, PAGE_SIZE, PLAIN, Painter, Style, short_text};

const KEYBOARD_COLUMN_X: i32 = 60;
const HELP_Y: i32 = 56;
const PROMPT_HEIGHT: i32 = 10;
const PROMPT_BACKING: Rgba = [0, 0, 0, 216];
const PROMPT_MARGIN: i32 = 6;
/// Keeps so much small text readable over a busy scene.
const SETTINGS_BACKING: Rect = Rect::new(-176, -110, 352, 214);
const PROGRESS_BAR: Rect = Rect::new(-120, 4, 240, 10);
/// The laser's dot: diamonds of these radii in pixels, so that it shows on any ground.
const CURSOR: [(i32, Rgba); 2] = [(13, [0, 0, 0, 255]), (9, [255; 4])];

impl Menu {
    pub fn record(&self, context: &Context, list: &mut CommandList) {
        let rows = self.rows(context);
        let layout = self.layout();
        let window = self.window(rows.len());
        let chosen = rows.get(self.top.cursor);
        let chosen = chosen.as_ref();
        list.staging.overlay = Overlay::Menu;
        if self.place == Place::Showroom {
            let background = context.screen().around(PAGE_SIZE);
            context.painter(&mut list.backdrop).stretched(
                context.assets.art.menu_background,
                background,
                PLAIN,
            );
            if let Some(row) = chosen {
                showcase::record(&self.top.page, row, context, list);
            }
        }

        let painter = &mut context.painter(&mut list.overlay);
        if self.place == Place::Race && matches!(layout, Layout::Settings { .. }) {
            painter.fill(SETTINGS_BACKING, DIMMING);
        }
        if let Page::Replay(panel) = &self.top.page {
            panel.paint_backing(painter);
        }
        let title = layout.title(window.shown().len());
        for (row, line) in (0..).zip(self.top.page.title().lines()) {
            painter.at(title.anchor).text(line, title.x, title.y + ROW_HEIGHT * row, title.style);
        }
        for (place, row) in window.shown().filter_map(|place| Some((place, rows.get(place)?))) {
            paint_row(
                painter,
                &row,
                row.fitted(window.spot(place), &context.assets.art),
                place == self.top.cursor,
                &context.profile,
                &context.devices,
            );
        }
        window.paint_bar(painter);
        self.paint_contents(painter.at(Anchor::Centre), context);
        if let Some(row) = chosen {
            paint_help(painter.at(Anchor::Centre), row, context);
        }
        self.paint_prompts(painter, chosen, context);
        if let Some(pointer) =
            context.devices.presentation.pointer.filter(|_| context.devices.in_headset())
        {
            for (radius, colour) in CURSOR {
                let corners = [IVec2::NEG_Y, IVec2::X, IVec2::NEG_X, IVec2::Y]
                    .map(|way| pointer.as_ivec2() + way * radius);
                list.overlay.shaded(corners, [colour; 4]);
            }
        }
    }

    /// Whether the page spreads so wide that a HUD behind it would make it hard to read.
    pub fn is_wide(&self) -> bool {
        matches!(self.layout(), Layout::Settings { .. } | Layout::Tall)
    }

    fn paint_contents(&self, painter: &mut Painter, context: &Context) {
        match &self.top.page {
            Page::Controls => {
                painter.text("KEYBOARD", KEYBOARD_COLUMN_X, -70, Style::SMALL.right());
                painter.text("JOYSTICK", HALF_WIDTH, -70, Style::SMALL.right());
            }
            Page::Rebind { seconds_left, .. } => {
                painter.text(short_text(seconds_left.ceil()), 0, 24, Style::LARGE.centred());
            }
            Page::RecordTable(shown) => reports::paint_record_table(painter, *shown, context),
            Page::Results(outcome) => reports::paint_results(painter, outcome),
            Page::RacePoints(outcome) => {
                let table = outcome.finishing_order.into_iter().zip(POINTS);
                let table = table.map(|(pilot, points)| Standing { pilot, points });
                reports::paint_points(painter, table, outcome.plan.pilot, &context.assets);
            }
            Page::Standings(championship) => {
                reports::paint_points(
                    painter,
                    championship.table,
                    championship.pilot,
                    &context.assets,
                );
            }
            Page::HallOfFame(entry) => entry.paint(painter, &context.devices),
            Page::Replay(panel) => panel.paint(painter, self.top.cursor, &context.assets),
            Page::Ending(scroll) => scroll.paint(painter),
            Page::DiscOffer => {
                painter.paragraph(&context.disc.name, -44, 2 * HALF_WIDTH, ACCENT);
                let offer = "Import it into the game? What you put there is left as it is.";
                painter.paragraph(offer, -8, 2 * HALF_WIDTH - 40, PLAIN);
            }
            Page::Importing => {
                painter.paragraph(&context.disc.name, -44, 2 * HALF_WIDTH, PLAIN);
                let done = (PROGRESS_BAR.size().x as f32
                    * context.disc.share_imported.clamp(0.0, 1.0))
                    as i32;
                painter.fill(PROGRESS_BAR, [0, 0, 0, 160]);
                painter.fill(
                    Rect::at(PROGRESS_BAR.min, PROGRESS_BAR.size().with_x(done)),
                    [246, 196, 24, 255],
                );
            }
            _ => {}
        }
    }

    fn paint_prompts(&self, painter: &mut Painter, chosen: Option<&Row>, context: &Context) {
        let controller = context.devices.controller();
        if let Page::Replay(panel) = &self.top.page {
            return panel.paint_prompts(painter, controller);
        }
        let is_naming = matches!(self.top.page, Page::HallOfFame(_));
        if self.can_go_back() {
            let prompt = format_args!("{}: back", controller.back_name(self.is_pause()));
            paint_prompt(painter, Anchor::BottomLeft, prompt, self.points_at_back(context));
        } else if is_naming {
            paint_prompt(painter, Anchor::BottomLeft, "Up, down: letter", false);
        }
        let verb = match chosen {
            Some(row) if row.label.is_empty() => "continue",
            Some(row) if row.action.is_choice() => "change",
            Some(row) if row.action.can_be_chosen() => "select",
            None if is_naming => "enter",
            _ => return,
        };
        paint_prompt(
            painter,
            Anchor::BottomRight,
            format_args!("{}: {verb}", controller.confirm_name()),
            false,
        );
    }
}

/// On a dark tab in a bottom corner, since a pack's background can be any colour there.
fn paint_prompt(painter: &mut Painter, corner: Anchor, prompt: impl Display, pointed_at: bool) {
    let prompt = short_text(prompt);
    let style = Style::PROSE.tinted(MUTED).accent_if(pointed_at);
    let width = painter.art.width(style.font, &prompt) + 2 * PROMPT_MARGIN;
    let left = if corner == Anchor::BottomLeft { 0 } else { -width };
    painter.at(corner).fill(Rect::new(left, -PROMPT_HEIGHT, width, PROMPT_HEIGHT), PROMPT_BACKING);
    painter.text(prompt, left + PROMPT_MARGIN, 1 - PROMPT_HEIGHT, style);
}

fn paint_row(
    painter: &mut Painter,
    row: &Row,
    spot: Spot,
    under_cursor: bool,
    profile: &Profile,
    devices: &Devices,
) {
    let overridden =
        matches!(row.action, Action::Setting(key) if profile.settings.is_overridden(key));
    let style = spot
        .style
        .tinted(if overridden || row.action == Action::Unavailable { MUTED } else { PLAIN })
        .accent_if(under_cursor);
    painter.at(spot.anchor).text(short_text(row.label), spot.x, spot.y, style);
    let mut value = |text: &dyn AsRef<[u8]>, x| _ = painter.text(text, x, spot.y, style.right());
    match row.action {
        Action::Rebind(action) => {
            let bound = |column| profile.save.bindings.get(action, column);
            value(&bound(Column::Keyboard).map_or("", Button::name), KEYBOARD_COLUMN_X);
            value(
                &bound(Column::Joystick).map_or("", |button| devices.controller().name(button)),
                HALF_WIDTH,
            );
        }
        Action::Setting(key) => {
            let mark = if overridden { "*" } else { "" };
            value(&short_text(format_args!("{mark}{}", profile.settings.text(key))), HALF_WIDTH);
        }
        Action::Preset => value(
            &Preset::of(&profile.settings.values).map_or("CUSTOM", |preset| preset.label()),
            HALF_WIDTH,
        ),
        _ => {}
    }
    if under_cursor
        && row.action.is_choice()
        && !overridden
        && devices.presentation.pointer.is_some()
    {
        painter.text("<", -HALF_WIDTH - 4, spot.y, style.right());
        painter.text(">", HALF_WIDTH + 4, spot.y, style);
    }
}

fn paint_help(painter: &mut Painter, row: &Row, context: &Context) {
    let Context { profile, devices, .. } = context;
    let action = row.action;
    let help = match action {
        _ if !row.note.is_empty() => {
            let width = 2 * (HALF_WIDTH - PROMPT_MARGIN);
            let height = painter.paragraph_height(row.note, width) + PROMPT_MARGIN;
            painter
                .fill(Rect::new(-HALF_WIDTH, HELP_Y - 4, 2 * HALF_WIDTH, height), PROMPT_BACKING);
            return painter.paragraph(row.note, HELP_Y, width, PLAIN);
        }
        Action::Locked(class) => {
            painter.at(Anchor::Bottom).text(
                "NOT AVAILABLE",
                0,
                -78,
                Style::MEDIUM.tinted(ACCENT).centred(),
            );
            painter.paragraph(
                &how_to_open(class, &context.assets.pack),
                -60,
                2 * HALF_WIDTH,
                MUTED,
            );
            return;
        }
        Action::Setting(key) if profile.settings.is_overridden(key) => {
            "* Held for this launch by the environment or by vr.once.toml."
        }
        Action::Setting(Key::Resolution | Key::PostEffect | Key::UiScale)
            if devices.in_headset() =>
        {
            "This applies to play on a monitor only."
        }
        // The original's options go without help, as they always did.
        Action::Setting(key)
            if matches!(key.group(), Group::Video | Group::Audio | Group::Steering) =>
        {
            return;
        }
        Action::Setting(key) => key.help(),
        Action::Preset => "Gentle is the calmest ride. Intense rolls you with the ship.",
        _ => return,
    };
    painter.paragraph(help, HELP_Y, 2 * HALF_WIDTH, PLAIN);
    if let (Action::Setting(Key::RefreshRate), Some(rate)) = (action, devices.display_rate) {
        let in_effect = short_text(format_args!("In effect: {rate:.0} Hz"));
        painter.text(in_effect, 0, HELP_Y + 30, Style::PROSE.tinted(ACCENT).centred());
    }
}

fn how_to_open(class: Class, pack: &Pack) -> String {
    let series = pack.series.iter().find(|series| series.unlocks == pack.class(class).needs);
    let earlier = series.and_then(|series| pack.class_with_id(&series.class)).unwrap_or_default();
    format!("Complete the {} championship to open it.", pack.class(earlier).name_in_prose())
}
