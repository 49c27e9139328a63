//! The road as a chain of slices, with its banking, jumps, splits, tunnels and pads.

use super::line::{Line, STEP, ease, sample};
use crate::description::circuit::{CircuitPlan, ClassPlan, Feature, Place, Side, Stretch};
use crate::maths::{circle, facing, mix, plan, ramp};
use assets_layout::Fault;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The last slice before the start line; the grid takes up those before it.
pub const START_LINE: usize = 16;
const SLICE_METRES: f32 = 20.0;
/// Slices that a jump or a split keeps clear before and after it.
const MARGIN: usize = 4;
/// Each route of a split, and the gap between the two where they part.
const LANE_METRES: f32 = 29.0;
const DIVIDER_METRES: f32 = 2.4;
/// How far the line leans towards the main route before a fork. Any more and opponents never take the branch.
const LEAD_IN_METRES: f32 = 7.0;
/// Banking in degrees is this over the radius, up to the steepest.
const BANK_METRES: f32 = 1500.0;
const STEEPEST_BANK: f32 = 16.0;
/// The lengths of a jump's take-off ramp and of its run-out.
const RAMP_METRES: [f32; 2] = [160.0, 260.0];
/// The least height between a road and one that crosses it.
const CROSSING_METRES: f32 = 22.0;

/// A line across the road.
#[derive(Clone, Copy)]
pub struct Edge {
    pub centre: Vec3,
    pub forward: Vec3,
    /// Along the deck, so tilted by the banking.
    pub right: Vec3,
    pub half_width: f32,
    /// How far to the right of the middle the line runs that ships follow.
    pub line_offset: f32,
}

/// The road between two edges: one section of the track.
#[derive(Clone, Copy)]
pub struct Slice {
    pub near: Edge,
    pub far: Edge,
    /// Counts from the first slice of the lap; a branch repeats the numbers beside it.
    pub number: usize,
    /// Radians a metre, to the left.
    pub curvature: f32,
    pub cover: Cover,
    pub setting: Setting,
    pub lip: Option<Lip>,
    /// Left and right.
    pub pads: [Option<Pad>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Open,
    Tunnel,
    Gallery,
}

/// What the ground does beside a slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Plain,
    Gorge,
    Viaduct,
}

/// A slice's part in a jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lip {
    TakeOff,
    /// There is no road here.
    Gap,
    Landing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    Boost,
    Pickup,
}

pub struct Route {
    pub main: Vec<Slice>,
    pub branches: Vec<Vec<Slice>>,
    /// Spans and rows of props, with the numbers of their slices.
    pub dressing: Vec<(Feature, Vec<usize>)>,
    /// The slice from which pictures are taken.
    pub viewpoint: usize,
    line: Line,
    /// The distance along the line of the first slice.
    origin: f32,
}

impl Edge {
    pub fn up(&self) -> Vec3 {
        self.right.cross(self.forward)
    }

    /// A point `side` half-widths and then `out` metres further from the centre, and `height` over the deck.
    pub fn point(&self, side: f32, out: f32, height: f32) -> Vec3 {
        self.centre
            + self.right * (side * self.half_width + side.signum() * out)
            + self.up() * height
    }
}

impl Slice {
    pub fn centre(&self) -> Vec3 {
        (self.near.centre + self.far.centre) / 2.0
    }
}

impl Route {
    pub fn new(circuit: &CircuitPlan, class: &ClassPlan) -> Result<Self, Fault> {
        let features = &[&*circuit.features, &*class.features].concat();
        let line = Line::through(&circuit.corners, class.scale.0)?;
        let mut route = Self {
            main: Vec::new(),
            branches: Vec::new(),
            dressing: Vec::new(),
            viewpoint: 0,
            origin: 0.0,
            line,
        };
        route.origin =
            route.line.distance(circuit.start)? - (START_LINE + 1) as f32 * route.pitch();
        route.main = route.lay(circuit.width.0, features)?;
        let mut taken = vec![0..START_LINE + 2];
        for feature in features {
            route.shape(feature, &mut taken)?;
        }
        for feature in features {
            route.furnish(feature)?;
        }
        route.check_crossings()?;
        route.viewpoint = route.number_at(circuit.picture.unwrap_or(circuit.start))?;
        Ok(route)
    }

    pub fn length(&self) -> f32 {
        self.line.length()
    }

    /// The slices of the lap and then of the branches, with the gaps of jumps.
    pub fn slices(&self) -> impl Iterator<Item = &Slice> + Clone {
        self.main.iter().chain(self.branches.iter().flatten())
    }

    /// The slice nearest to a place on the map, and how far away its centre is.
    pub fn nearest(&self, place: Vec2) -> (&Slice, f32) {
        let distances =
            self.slices().map(|slice| (slice, plan(slice.centre()).distance_squared(place)));
        let (slice, squared) =
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a lap has slices");
        (slice, squared.sqrt())
    }

    fn number_at(&self, place: Place) -> Result<usize, Fault> {
        Ok(((self.line.distance(place)? - self.origin).rem_euclid(self.length()) / self.pitch())
            as usize
            % self.count())
    }

    /// The numbers of the slices along a stretch, about `every` metres apart.
    fn numbers(&self, stretch: Stretch, every: f32) -> Result<Vec<usize>, Fault> {
        let (first, length) = (self.number_at(stretch[0])?, self.line.extent(stretch)?.1);
        let steps = (0..=(length / self.pitch()) as usize)
            .step_by((every / SLICE_METRES).round().max(1.0) as usize);
        Ok(steps.map(|step| (first + step) % self.count()).collect())
    }

    fn count(&self) -> usize {
        (self.length() / SLICE_METRES).round() as usize
    }

    fn pitch(&self) -> f32 {
        self.length() / self.count() as f32
    }

    /// The plain road, widened and banked for its corners.
    fn lay(&self, width: f32, features: &[Feature]) -> Result<Vec<Slice>, Fault> {
        let curvatures = self.line.curvatures();
        let mut widths: Vec<f32> = curvatures
            .iter()
            .map(|bend| width + 10.0 * ramp(bend.abs(), 1.0 / 220.0, 1.0 / 90.0))
            .collect();
        let mut banks: Vec<f32> = curvatures.iter().map(|bend| bend * BANK_METRES).collect();
        let samples = |stretch| {
            let ((start, length), count) = (self.line.extent(stretch)?, curvatures.len());
            Ok::<_, Fault>(
                ((start / STEP) as usize..((start + length) / STEP) as usize)
                    .map(move |index| index % count),
            )
        };
        for feature in features {
            match *feature {
                Feature::Width { over, width } => {
                    samples(over)?.for_each(|index| widths[index] = width.0)
                }
                Feature::Bank { over, times } => {
                    samples(over)?.for_each(|index| banks[index] *= times.0)
                }
                _ => {}
            }
        }
        let banks = ease(
            banks.into_iter().map(|bank| bank.clamp(-STEEPEST_BANK, STEEPEST_BANK)).collect(),
            22,
        );
        let widths = ease(widths, 22);
        let distance = |number: usize| self.origin + (number % self.count()) as f32 * self.pitch();
        let edge = |number: usize| {
            let point = |ahead: f32| sample(&self.line.points, distance(number) + ahead);
            let (axes, bank) = (
                facing(point(STEP) - point(-STEP)),
                circle(sample(&banks, distance(number)) / 360.0),
            );
            let half_width = sample(&widths, distance(number)) / 2.0;
            Edge {
                centre: point(0.0),
                forward: -axes.z_axis,
                right: axes * bank.extend(0.0),
                half_width,
                line_offset: 0.0,
            }
        };
        let slice = |number| Slice {
            near: edge(number),
            far: edge(number + 1),
            number,
            curvature: sample(&curvatures, distance(number) + self.pitch() / 2.0),
            cover: Cover::Open,
            setting: Setting::Plain,
            lip: None,
            pads: [None; 2],
        };
        Ok((0..self.count()).map(slice).collect())
    }

    fn shape(&mut self, feature: &Feature, taken: &mut Vec<Range<usize>>) -> Result<(), Fault> {
        let count = self.count();
        let mut claim = |what: &str, place: Place, slices: Range<usize>| {
            let clashes = |other: &Range<usize>| {
                slices.start < other.end + MARGIN && other.start < slices.end + MARGIN
            };
            if slices.end + MARGIN > count || taken.iter().any(clashes) {
                return Err(Fault(format!(
                    "the {what} at {} is too near the grid, a jump or a split",
                    place.0
                )));
            }
            taken.push(slices.clone());
            Ok(slices)
        };
        match *feature {
            Feature::Jump { at, gap, drop } => {
                let first = self.number_at(at)?;
                self.cut_jump(
                    claim("jump", at, first..first + (gap.0 / SLICE_METRES).round() as usize)?,
                    drop.0,
                );
            }
            Feature::Split { over, side, swing, rise } => {
                let (first, length) = (self.number_at(over[0])?, self.numbers(over, 0.0)?.len());
                if side == Side::Both
                    || (length as f32 * SLICE_METRES) < 300.0_f32.max(5.0 * swing.0)
                {
                    let needs = "must go left or right, and be at least 300 m and five times its swing long";
                    return Err(Fault(format!("the split at {} {needs}", over[0].0)));
                }
                self.split(
                    claim("split", over[0], first..first + length)?,
                    side.signs()[0],
                    swing.0,
                    rise.0,
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Changes the edges of the slices up to `reach` before and after a range, given their distance from it.
    fn blend(
        &mut self,
        range: &Range<usize>,
        reach: [f32; 2],
        change: impl Fn(&mut Edge, usize, f32),
    ) {
        let (count, pitch) = (self.count(), self.pitch());
        for (end, reach) in reach.into_iter().enumerate() {
            for step in 0..(reach / pitch) as usize {
                let (outer, inner) =
                    (1.0 - (step + 1) as f32 * pitch / reach, 1.0 - step as f32 * pitch / reach);
                let outer = if step + 1 == (reach / pitch) as usize { 0.0 } else { outer };
                let slice = &mut self.main[if end == 0 {
                    range.start + count - 1 - step
                } else {
                    range.end + step
                } % count];
                let (near, far) = if end == 0 { (outer, inner) } else { (inner, outer) };
                change(&mut slice.near, end, near);
                change(&mut slice.far, end, far);
            }
        }
    }

    fn cut_jump(&mut self, gap: Range<usize>, drop: f32) {
        self.blend(&gap, RAMP_METRES, |edge, end, nearness| {
            edge.centre.y += drop
                * if end == 0 {
                    0.4 * nearness * nearness
                } else {
                    -0.6 * ramp(nearness, 0.0, 1.0)
                };
            edge.half_width += 4.0 * end as f32 * ramp(nearness, 0.0, 0.7);
        });
        self.main[gap.start - 1].lip = Some(Lip::TakeOff);
        self.main[gap.end].lip = Some(Lip::Landing);
        self.main[gap].iter_mut().for_each(|slice| slice.lip = Some(Lip::Gap));
    }

    fn split(&mut self, range: Range<usize>, side: f32, swing: f32, rise: f32) {
        let both_lanes = LANE_METRES + DIVIDER_METRES / 2.0;
        self.blend(&range, [200.0; 2], |edge, _, nearness| {
            edge.half_width = mix(edge.half_width, both_lanes, ramp(nearness, 0.0, 0.9));
            edge.line_offset = -side * LEAD_IN_METRES * nearness * nearness;
        });
        let lane = |edge: Edge, step: usize, side: f32, swing: f32, rise: f32| {
            let share = step as f32 / range.len() as f32;
            let out = (1.0 - circle(share).x) / 2.0;
            let level = edge.right.with_y(0.0).normalize();
            let lift = rise * out * out;
            let centre = edge.centre
                + edge.right * side * (LANE_METRES + DIVIDER_METRES) / 2.0
                + level * side * swing * out;
            Edge {
                centre: centre + Vec3::Y * lift,
                half_width: LANE_METRES / 2.0 + 2.0 * out,
                ..edge
            }
        };
        let route = |side, swing, rise| -> Vec<Slice> {
            let moved = |(step, slice): (usize, &Slice)| Slice {
                near: lane(slice.near, step, side, swing, rise),
                far: lane(slice.far, step + 1, side, swing, rise),
                ..*slice
            };
            let mut slices: Vec<Slice> =
                self.main[range.clone()].iter().enumerate().map(moved).collect();
            square_up(&mut slices);
            slices
        };
        let (main, branch) = (route(-side, swing * 0.25, 0.0), route(side, swing * 0.75, rise));
        self.main[range].copy_from_slice(&main);
        self.branches.push(branch);
    }

    fn furnish(&mut self, feature: &Feature) -> Result<(), Fault> {
        let (over, change): (_, fn(&mut Slice)) = match *feature {
            Feature::Boost { at, side } => return self.place_pad(at, side, Pad::Boost),
            Feature::Pickup { at, side } => return self.place_pad(at, side, Pad::Pickup),
            Feature::Tunnel { over } => (over, |slice| slice.cover = Cover::Tunnel),
            Feature::Gallery { over } => (over, |slice| slice.cover = Cover::Gallery),
            Feature::Gorge { over } => (over, |slice| slice.setting = Setting::Gorge),
            Feature::Viaduct { over } => (over, |slice| slice.setting = Setting::Viaduct),
            Feature::Spans { over, every, .. } | Feature::Row { over, every, .. } => {
                self.dressing.push((*feature, self.numbers(over, every.0)?));
                return Ok(());
            }
            _ => return Ok(()),
        };
        for number in self.numbers(over, 0.0)? {
            change(&mut self.main[number]);
            if self.main[number].cover != Cover::Open && self.main[number].lip.is_some() {
                return Err(Fault(format!("the tunnel at {} has a jump in it", over[0].0)));
            }
        }
        Ok(())
    }

    /// Beside a branch, a boost pad goes on the branch, which is the longer way, and a pickup stays on the main road.
    fn place_pad(&mut self, at: Place, side: Side, pad: Pad) -> Result<(), Fault> {
        let number = self.number_at(at)?;
        let beside = self
            .branches
            .iter_mut()
            .flatten()
            .find(|slice| slice.number == number && pad == Pad::Boost);
        let slice = beside.unwrap_or(&mut self.main[number]);
        if slice.lip == Some(Lip::Gap) {
            return Err(Fault(format!("the pad at {} is in the gap of a jump", at.0)));
        }
        side.signs().iter().for_each(|&sign| slice.pads[usize::from(sign > 0.0)] = Some(pad));
        Ok(())
    }

    fn check_crossings(&self) -> Result<(), Fault> {
        for (a, b) in self.slices().flat_map(|a| self.slices().map(move |b| (a, b))) {
            let apart = a.number.abs_diff(b.number).min(self.count() - a.number.abs_diff(b.number));
            let (gap, room) =
                (a.centre() - b.centre(), a.near.half_width + b.near.half_width + 6.0);
            if apart > 8 && plan(gap).length() < room && gap.y.abs() < CROSSING_METRES {
                let (east, north) = (a.centre().x, -a.centre().z);
                let cure = format!("one part must pass {CROSSING_METRES} m above the other");
                return Err(Fault(format!(
                    "the road meets itself at east {east:.0}, north {north:.0}, where {cure}"
                )));
            }
        }
        Ok(())
    }
}

/// Turns the inner edges of a moved chain of slices to face along it again.
fn square_up(slices: &mut [Slice]) {
    for index in 1..slices.len() {
        let forward = (slices[index].far.centre - slices[index - 1].near.centre).normalize();
        let edge = slices[index].near;
        slices[index].near =
            Edge { forward, right: edge.right.reject_from_normalized(forward).normalize(), ..edge };
        slices[index - 1].far = slices[index].near;
    }
}
