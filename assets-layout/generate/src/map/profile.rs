//! The road's height along a lap, from the start line.

use super::marks;
use super::sheet::{Area, Graph, Sheet};
use crate::circuit::{Route, START_LINE, Slice};
use crate::description::Within;
use glam::{Vec2, vec2};

/// Draws the profile of a route with this many corners.
pub fn draw(sheet: &mut Sheet, area: Area, route: &Route, corners: usize) {
    let [lowest, highest] = route.heights();
    let low = vec2(0.0, (lowest - 5.0).min(0.0));
    let high = vec2(route.length(), (highest * 1.2).max(40.0));
    let graph = Graph { area, values: Area { low, high } };
    let count = route.main.len();
    let ends = |slice: &Slice| {
        let first = (slice.number + count - START_LINE - 1) % count;
        let metres = |number: usize| number as f32 / count as f32 * route.length();
        [(first, slice.near), (first + 1, slice.far)]
            .map(|(number, edge)| graph.pixel(vec2(metres(number), edge.centre.y)))
    };

    for slice in &route.main {
        if let Some(colour) = marks::ground(slice) {
            let [from, to] = ends(slice);
            sheet.0.fill(&[from, to, to.with_y(area.high.y), from.with_y(area.high.y)], colour);
        }
    }
    sheet.grid(&graph, graph.steps());
    sheet.caption(&graph, "METRES FROM THE START AND ABOVE THE SEA");
    for corner in 1..=corners {
        let Ok(number) = route.number_at(Within(corner as f32)) else { continue };
        let [apex, _] = ends(&route.main[number]);
        let label = apex.with_y(area.low.y - 10.0);
        sheet.line(apex, label, 1.0, marks::GUIDE);
        marks::corner(sheet, label, corner);
    }
    let branches = route.branches.iter().flatten().map(|slice| (slice, Some(marks::BRANCH), 9.0));
    for (slice, plain, width) in branches.chain(route.main.iter().map(|slice| (slice, None, 5.0))) {
        let [from, to] = ends(slice);
        sheet.stroke(from, to, width, marks::deck(slice, plain.or(Some(marks::GUIDE))));
    }
    for slice in route.slices() {
        for pad in slice.pads.into_iter().flatten() {
            marks::pad(sheet, ends(slice)[0] - 11.0 * Vec2::Y, pad);
        }
    }
}
