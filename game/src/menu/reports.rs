//! The pages that show figures: results, points and best times.

use assets_layout::Class;
use glam::IVec2;
use vr_commands::Rect;
use wipeout_race::Walls;

use super::layout::{HALF_WIDTH, ROW_HEIGHT};
use crate::championship::Standing;
use crate::context::{Assets, Context, Feedback};
use crate::input::MenuAction;
use crate::plan::Outcome;
use crate::save::{RecordKey, Table};
use crate::ui::{ACCENT, DIMMING, MUTED, PLAIN, Painter, Style, short_text};

const LEFT: i32 = -140;
/// It ends above the page's rows.
const PORTRAIT_ROOM: Rect = Rect::new(40, -68, 100, 120);
const CLASS_Y: i32 = -70;
const CIRCUIT_Y: i32 = -54;

/// Which table of best times is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownTable {
    pub table: Table,
    pub class: Class,
    pub circuit: usize,
}

pub fn paint_results(painter: &mut Painter, outcome: &Outcome) {
    if let Some(place) = outcome.place() {
        let label_width = painter.text("RACE POSITION", LEFT, -68, Style::LABEL);
        painter.text(short_text(place), LEFT + label_width + 8, -68, Style::SMALL);
        let portrait = painter.art.portraits[outcome.plan.pilot][usize::from(outcome.qualified())];
        let area = Rect::at(PORTRAIT_ROOM.min, portrait.size_within(PORTRAIT_ROOM.size()));
        painter.fill(area, DIMMING);
        painter.picture_in(portrait, area, PLAIN);
    }
    painter.text("RACE STATISTICS", LEFT, -36, Style::LABEL);
    for (lap, time) in (0..).zip(outcome.laps) {
        let y = -20 + ROW_HEIGHT * lap;
        painter.text("LAP", -132, y, Style::LABEL);
        painter.text(short_text(lap + 1), -90, y, Style::LABEL);
        painter.text(time.text(), -68, y, Style::SMALL);
    }
    for (label, time, y) in [("RACE TIME", outcome.total, 48), ("BEST LAP", outcome.best_lap(), 72)]
    {
        painter.text(label, LEFT, y, Style::LABEL);
        painter.text(time.text(), -132, y + ROW_HEIGHT, Style::SMALL);
    }
}

pub fn paint_points(
    painter: &mut Painter,
    table: impl IntoIterator<Item = Standing>,
    player: usize,
    assets: &Assets,
) {
    painter.text("PILOT NAME", LEFT, -68, Style::LABEL);
    painter.text("POINTS", 82, -68, Style::LABEL);
    for (row, standing) in (0..).zip(table) {
        let y = -44 + ROW_HEIGHT * row;
        let style = Style::SMALL.accent_if(standing.pilot == player);
        painter.text(&assets.pack.pilots[standing.pilot], LEFT, y, style);
        painter.text(short_text(standing.points), -LEFT, y, style.right());
    }
}

pub fn paint_record_table(painter: &mut Painter, shown: ShownTable, context: &Context) {
    let Some(circuit) = context.circuit(shown.circuit) else { return };
    let walls = context.profile.walls();
    let heading = Style::MEDIUM.tinted(ACCENT);
    painter.text(
        short_text(format_args!("{} CLASS", context.assets.pack.class(shown.class).name)),
        0,
        CLASS_Y,
        Style::MEDIUM.centred(),
    );
    painter.text(&circuit.name, 0, CIRCUIT_Y, heading.centred());
    if walls == Walls::Glancing {
        painter.text("with glancing walls", 0, 85, Style::PROSE.tinted(MUTED).centred());
    }
    if context.devices.presentation.pointer.is_some() {
        painter.text("<", -HALF_WIDTH, CIRCUIT_Y, heading);
        painter.text(">", HALF_WIDTH, CIRCUIT_Y, heading.right());
    }
    let track = circuit.tuning(shown.class);
    let Some(road) = track.road else { return };
    let records =
        context.profile.records(&track.times, RecordKey { road, table: shown.table, walls });
    for (row, entry) in (0..).zip(records.times()) {
        painter.text(entry.name.as_str(), -110, -30 + 24 * row, Style::LARGE);
        painter.text(entry.time.text(), 0, -30 + 24 * row, Style::LARGE);
    }
    if let Some(lap) = records.lap {
        painter.text("LAP RECORD", -150, 98, heading);
        painter.text(lap.text(), 30, 94, Style::LARGE);
    }
}

/// Up and down step through the classes, and left and right through the circuits.
pub fn browse(shown: &mut ShownTable, action: MenuAction, context: &mut Context) {
    let ShownTable { class, circuit, .. } = *shown;
    let classes = context.assets.pack.classes.len();
    let circuits = context.circuits().map(|(circuit, _)| circuit);
    match action {
        MenuAction::Up => shown.class = Class((class.0 + classes - 1) % classes),
        MenuAction::Down => shown.class = Class((class.0 + 1) % classes),
        MenuAction::Right => {
            let next = circuits.clone().find(|&next| next > circuit);
            shown.circuit = next.or(circuits.clone().min()).unwrap_or(circuit);
        }
        MenuAction::Left => {
            let next = circuits.clone().filter(|&next| next < circuit).max();
            shown.circuit = next.or(circuits.clone().max()).unwrap_or(circuit);
        }
        _ => return,
    }
    drop(circuits);
    context.outbox.feedback(Feedback::Move);
}

/// The press that a click there stands for.
pub fn click_on_record_table(place: IVec2) -> MenuAction {
    match place {
        IVec2 { y, .. } if y < CIRCUIT_Y - 2 => MenuAction::Down,
        IVec2 { x: ..0, .. } => MenuAction::Left,
        _ => MenuAction::Right,
    }
}
