//! The spinning model, or the picture, that illustrates the entry under the cursor.

use std::f64::consts::{PI, TAU};

use assets_layout::layout::{PILOTS, TEAMS};
use glam::Vec3;
use vr_commands::{CommandList, Rect};
use wipeout_draw::{Showcase, record_showcase};

use super::rows::{Action, Row};
use super::{Decision, Page};
use crate::context::Context;
use crate::ui::PLAIN;

pub const PILOTS_IN_A_TEAM: usize = PILOTS / TEAMS;
const CIRCUIT_PICTURE: Rect = Rect::new(-64, -62, 128, 74);
/// Where a team's two ships are, and how many radians a second they turn.
const TEAM_SHIPS: [(Vec3, f64); PILOTS_IN_A_TEAM] =
    [(Vec3::new(-700.0, 800.0, 1300.0), 1.1), (Vec3::new(700.0, 800.0, 1300.0), 1.2)];
const TEAM_SHIP_LIFT: f32 = 0.3;

pub fn record(page: &Page, row: &Row, context: &Context, list: &mut CommandList) {
    if let (Page::Circuit(_), Action::Decision(Decision::Race(plan))) = (page, row.action)
        && let Some(&picture) = context.assets.art.circuits.get(plan.circuit)
    {
        context.painter(&mut list.overlay).picture_in(picture, CIRCUIT_PICTURE, PLAIN);
    }
    let Some(model) = row.model else { return };
    let mut spin = |model, position, radians_a_second: f64, lift| {
        let yaw = (PI - radians_a_second * context.clock) % TAU;
        record_showcase(&context.assets.meshes, model, position, yaw as f32, lift, list);
    };
    let lift = if matches!(model, Showcase::Ship(_) | Showcase::Controller) { 0.1 } else { 0.2 };
    spin(model, Vec3::Z * context.assets.meshes.distance(model), 1.0, lift);
    if let Showcase::TeamLogo(team) = model {
        for (pilot, (position, rate)) in (team * PILOTS_IN_A_TEAM..).zip(TEAM_SHIPS) {
            spin(Showcase::Ship(pilot), position, rate, TEAM_SHIP_LIFT);
        }
    }
}
