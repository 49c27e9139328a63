//! The circuit from above, north up, in the coordinates of its file.

use super::marks;
use super::sheet::{Align, Area, Graph, SMALL, Sheet};
use crate::circuit::{Edge, Route, START_LINE, Slice};
use crate::colour::{Colour, INK, STEEL};
use crate::description::Within;
use crate::description::circuit::{Corners, Feature};
use assets_layout::Located;
use glam::{Vec2, Vec3, vec2};

/// Pixels kept clear round the corners, for their numbers.
const MARGIN: f32 = 70.0;
/// The road is drawn no narrower than twice this many pixels, so that its pads can be told apart.
const LEAST_HALF_WIDTH: f32 = 6.0;
/// A road that turns less than this, in radians a metre, counts as straight.
const STRAIGHT: f32 = 1e-4;

struct Plan {
    graph: Graph,
    /// How many times the class enlarges the file's coordinates.
    scale: f32,
}

/// Draws the corners, and the road through them if there is one.
pub fn draw(
    sheet: &mut Sheet,
    area: Area,
    corners: &Corners,
    scale: f32,
    route: Option<&Route>,
    features: &[Located<Feature>],
) {
    let points: Vec<Vec2> = corners.iter().map(|corner| corner.point()).collect();
    let low = points.iter().copied().reduce(Vec2::min).unwrap_or_default();
    let high = points.iter().copied().reduce(Vec2::max).unwrap_or_default();
    let metres_a_pixel = ((high - low) / (area.size() - 2.0 * MARGIN)).max_element().max(0.5);
    let reach = area.size() / 2.0 * metres_a_pixel;
    let middle = low.midpoint(high);
    let graph = Graph { area, values: Area { low: middle - reach, high: middle + reach } };
    sheet.grid(&graph, Vec2::splat(graph.steps().x));
    sheet.caption(&graph, "METRES EAST AND NORTH AS IN THE FILE");

    let pixels: Vec<Vec2> = points.iter().map(|&point| graph.pixel(point)).collect();
    let neighbour = |index: usize| pixels[index % pixels.len()];
    let plan = Plan { graph, scale };
    if let Some(route) = route {
        plan.ground(sheet, route);
    }
    for (index, &pixel) in pixels.iter().enumerate() {
        sheet.line(pixel, neighbour(index + 1), 1.0, marks::GUIDE);
    }
    if let Some(route) = route {
        plan.road(sheet, route);
        for feature in features {
            plan.feature(sheet, route, feature);
        }
        plan.places(sheet, route, corners.len());
        plan.pads_and_start(sheet, route);
    }
    for (index, &pixel) in pixels.iter().enumerate() {
        let away = |other: Vec2| (pixel - other).normalize_or_zero();
        let ahead = away(neighbour(index + 1));
        let outwards =
            (away(neighbour(index + pixels.len() - 1)) + ahead).normalize_or(ahead.perp());
        let label = pixel + outwards * 32.0;
        sheet.line(pixel, label, 1.0, INK);
        sheet.0.disc(pixel, 3.0, INK);
        marks::corner(sheet, label, index + 1);
    }
}

impl Plan {
    fn pixel(&self, point: Vec3) -> Vec2 {
        self.graph.pixel(vec2(point.x, -point.z) / self.scale)
    }

    /// The pixel that is `side` half-widths to the right of the middle of the road, and then `out` pixels further.
    fn beside(&self, edge: &Edge, side: f32, out: f32) -> Vec2 {
        let centre = self.pixel(edge.centre);
        let right = self.pixel(edge.point(1.0, 0.0, 0.0)) - centre;
        let half_width = right.length().max(LEAST_HALF_WIDTH);
        centre + right.normalize_or_zero() * (side * half_width + side.signum() * out)
    }

    /// Fills a slice, and `out` pixels on each side of it.
    fn band(&self, sheet: &mut Sheet, slice: &Slice, out: f32, colour: Colour) {
        let corners =
            [(&slice.near, -1.0), (&slice.near, 1.0), (&slice.far, 1.0), (&slice.far, -1.0)];
        sheet.0.fill(&corners.map(|(edge, side)| self.beside(edge, side, out)), colour);
    }

    fn ground(&self, sheet: &mut Sheet, route: &Route) {
        for slice in &route.main {
            if let Some(colour) = marks::ground(slice) {
                self.band(sheet, slice, 12.0, colour);
            }
        }
    }

    fn road(&self, sheet: &mut Sheet, route: &Route) {
        let main = route.main.iter().map(|slice| (slice, None));
        let branches = route.branches.iter().flatten().map(|slice| (slice, Some(marks::BRANCH)));
        let mut slices: Vec<_> = main.chain(branches).collect();
        // Where the road crosses itself, the higher part covers the lower.
        slices.sort_by(|(a, _), (b, _)| a.centre().y.total_cmp(&b.centre().y));
        for (slice, plain) in slices {
            self.band(sheet, slice, 1.0, INK);
            self.band(sheet, slice, 0.0, marks::deck(slice, plain));
        }
    }

    /// Marks a feature that the road's slices do not show.
    fn feature(&self, sheet: &mut Sheet, route: &Route, feature: &Feature) {
        let slices = |over, every| {
            route.numbers(over, every).into_iter().flatten().map(|number| &route.main[number])
        };
        let mut edge_line = |over, side, colour| {
            for slice in slices(over, 0.0) {
                let [from, to] = [&slice.near, &slice.far].map(|edge| self.beside(edge, side, 3.5));
                sheet.stroke(from, to, 3.0, colour);
            }
        };
        match *feature {
            Feature::Bank { over, .. } => edge_line(over, -1.0, marks::BANK),
            Feature::Width { over, .. } => edge_line(over, 1.0, marks::WIDTH),
            Feature::Spans { over, every, .. } => {
                for slice in slices(over, every.0) {
                    let [left, right] = [-1.0, 1.0].map(|side| self.beside(&slice.near, side, 4.0));
                    sheet.line(left, right, 2.0, marks::SPAN);
                }
            }
            Feature::Row { over, every, side, offset, .. } => {
                let pixels_a_metre = self.pixel(Vec3::X).distance(self.pixel(Vec3::ZERO));
                let out = (offset.0 * pixels_a_metre).max(4.5);
                for slice in slices(over, every.0) {
                    for &side in side.signs() {
                        sheet.0.disc(self.beside(&slice.near, side, out), 2.5, marks::PROP);
                    }
                }
            }
            _ => {}
        }
    }

    /// A tick at each tenth of a place, and a label halfway between corners.
    fn places(&self, sheet: &mut Sheet, route: &Route, corners: usize) {
        for tenths in 10..(corners + 1) * 10 {
            let place = tenths as f32 / 10.0;
            let Ok(number) = route.number_at(Within(place)) else { continue };
            let slice = &route.main[number];
            // The outside of a bend has its corner's number.
            let side = if slice.curvature > STRAIGHT { -1.0 } else { 1.0 };
            let beside = |out| {
                self.beside(&slice.near, side, out).midpoint(self.beside(&slice.far, side, out))
            };
            let length = if tenths % 5 == 0 { 13.0 } else { 7.0 };
            sheet.line(beside(1.0), beside(length), 1.5, STEEL);
            if tenths % 10 == 5 {
                sheet.text(&format!("{place:.1}"), beside(28.0), SMALL, Align::Centre, INK);
            }
        }
    }

    fn pads_and_start(&self, sheet: &mut Sheet, route: &Route) {
        for slice in route.slices() {
            for (side, pad) in [-0.75, 0.75].into_iter().zip(slice.pads) {
                if let Some(pad) = pad {
                    marks::pad(sheet, self.beside(&slice.near, side, 0.0), pad);
                }
            }
        }
        let line = &route.main[START_LINE].far;
        let centre = self.pixel(line.centre);
        let forward = (self.pixel(line.centre + line.forward) - centre).normalize_or_zero();
        marks::start(sheet, centre, forward, centre.distance(self.beside(line, 1.0, 7.0)));
    }
}
