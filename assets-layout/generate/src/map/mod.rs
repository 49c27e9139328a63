//! A picture of a circuit for its author: the map, the height profile and a legend.

mod marks;
mod plan;
mod profile;
mod sheet;

use crate::circuit::{Design, Route};
use crate::colour::{INK, RED};
use assets_layout::{ClassInfo, Image};
use glam::{Vec2, vec2};
use sheet::{Align, Area, Sheet};

const SIZE: Vec2 = vec2(1280.0, 1180.0);
const PLAN: Area = Area { low: vec2(70.0, 64.0), high: vec2(1030.0, 864.0) };
const LEGEND: Vec2 = vec2(1070.0, 80.0);
const PROFILE: Area = Area { low: vec2(70.0, 940.0), high: vec2(1250.0, 1125.0) };

/// Draws the design in a class. A faulty one is drawn without its features, or as its corners alone.
pub fn draw(design: &Design, class: &ClassInfo) -> Image {
    let circuit = &design.description;
    let table = design.in_class(class);
    let whole = Route::new(circuit, &table).ok();
    let is_sound = whole.is_some();
    let route = whole.or_else(|| Route::plain(circuit, &table, &[]).ok());
    let features =
        if is_sound { [&*circuit.features, &*table.features].concat() } else { Vec::new() };

    let mut sheet = Sheet::new(SIZE);
    let mut title = format!("{}: {} CLASS", circuit.name.0, class.name);
    if let Some(route) = &route {
        title += &format!(": {:.0} M", route.length());
        profile::draw(&mut sheet, PROFILE, route, circuit.corners.len());
    }
    sheet.text(&title, vec2(PLAN.low.x, 32.0), 20.0, Align::Left, INK);
    if !is_sound {
        let place = vec2(PROFILE.high.x, 32.0);
        sheet.text("FAULTY: NO FEATURES ARE SHOWN", place, 14.0, Align::Right, RED);
    }
    plan::draw(&mut sheet, PLAN, &circuit.corners, table.scale(), route.as_ref(), &features);
    marks::legend(&mut sheet, LEGEND);
    sheet.image()
}
