//! The road as a chain of slices, with its banking, jumps, splits, tunnels and pads.

mod shaping;

use super::line::{CentreLine, STEP, ease, sample};
use super::slice::{Cover, Edge, JumpPart, Landscape, Pad, Slice};
use crate::description::circuit::{
    CircuitDescription, ClassDescription, Corners, Feature, Place, Side, Stretch,
};
use crate::maths::{circle, facing, on_map, smoothstep};
use assets_layout::{Fault, Located};
use glam::{Vec2, Vec3};

/// The last slice before the start line; the grid takes up those before it.
pub const START_LINE: usize = 16;
const SLICE_METRES: f32 = 20.0;
/// Banking in degrees is this over the radius, up to the steepest.
const BANK_METRES: f32 = 1500.0;
const STEEPEST_BANK: f32 = 16.0;
/// The least height between a road and one that crosses it.
const CROSSING_METRES: f32 = 22.0;

/// One class's road.
pub struct Route {
    /// One lap, starting with the grid.
    pub main: Vec<Slice>,
    /// The second route of each split.
    pub branches: Vec<Vec<Slice>>,
    /// Spans and rows of props, with the numbers of their slices.
    pub prop_features: Vec<(Located<Feature>, Vec<usize>)>,
    /// The slice from which pictures are taken.
    pub viewpoint: usize,
    line: CentreLine,
    /// The distance along the line of the first slice.
    origin: f32,
}

impl Route {
    /// Lays out the road. A fault names the line of the corner or feature that causes it.
    pub fn new(circuit: &CircuitDescription, class: &ClassDescription) -> Result<Self, Fault> {
        let features = &[&*circuit.features, &*class.features].concat();
        let mut route = Self::plain(circuit, class, features)?;
        let grid = 0..START_LINE + 2;
        let mut taken = vec![grid];
        for feature in features {
            route.add_jump_or_split(feature, &mut taken).map_err(|cause| feature.fault(cause))?;
        }
        for feature in features {
            route.apply_feature(feature).map_err(|cause| feature.fault(cause))?;
        }
        route.check_crossings(&circuit.corners, class.scale())?;
        let picture = circuit.picture.unwrap_or(circuit.start);
        route.viewpoint = route.number_at(*picture).map_err(|cause| picture.fault(cause))?;
        Ok(route)
    }

    /// The road with only the widths and banks among `features`. It may run into itself.
    pub fn plain(
        circuit: &CircuitDescription,
        class: &ClassDescription,
        features: &[Located<Feature>],
    ) -> Result<Self, Fault> {
        let line =
            CentreLine::through(&circuit.corners, class.scale()).map_err(|fault| {
                match class.scale {
                    Some(scale) if CentreLine::through(&circuit.corners, 1.0).is_ok() => {
                        scale.fault(format!("with this scale {}", fault.without_line()))
                    }
                    _ => fault,
                }
            })?;
        let start = line.distance(*circuit.start).map_err(|cause| circuit.start.fault(cause))?;
        let mut route = Self {
            main: Vec::new(),
            branches: Vec::new(),
            prop_features: Vec::new(),
            viewpoint: 0,
            origin: 0.0,
            line,
        };
        route.origin = start - (START_LINE + 1) as f32 * route.slice_length();
        route.main = route.plain_slices(circuit.width.0, features)?;
        Ok(route)
    }

    /// The length of a lap in metres.
    pub fn length(&self) -> f32 {
        self.line.length()
    }

    /// The lowest and the highest that the road runs.
    pub fn heights(&self) -> [f32; 2] {
        let heights = self.slices().map(|slice| slice.centre().y);
        [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)]
    }

    /// The slices of the lap and then of the branches, with the gaps of jumps.
    pub fn slices(&self) -> impl Iterator<Item = &Slice> + Clone {
        self.main.iter().chain(self.branches.iter().flatten())
    }

    /// The slice nearest to a place on the map, and how far away its centre is.
    pub fn nearest(&self, place: Vec2) -> (&Slice, f32) {
        let distances =
            self.slices().map(|slice| (slice, on_map(slice.centre()).distance_squared(place)));
        let (slice, squared) =
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a lap has slices");
        (slice, squared.sqrt())
    }

    /// The place of the middle of a slice.
    pub fn place_of(&self, slice: &Slice) -> f32 {
        self.line.place(self.origin + (slice.number as f32 + 0.5) * self.slice_length())
    }

    /// The number of the slice at a place.
    pub fn number_at(&self, place: Place) -> Result<usize, Fault> {
        Ok(((self.line.distance(place)? - self.origin).rem_euclid(self.length())
            / self.slice_length()) as usize
            % self.count())
    }

    /// The numbers of the slices along a stretch, about `every` metres apart.
    pub fn numbers(&self, stretch: Stretch, every: f32) -> Result<Vec<usize>, Fault> {
        let first = self.number_at(stretch[0])?;
        let length = self.line.extent(stretch)?.1;
        let steps = (0..=(length / self.slice_length()) as usize)
            .step_by((every / SLICE_METRES).round().max(1.0) as usize);
        Ok(steps.map(|step| (first + step) % self.count()).collect())
    }

    fn count(&self) -> usize {
        (self.length() / SLICE_METRES).round() as usize
    }

    fn slice_length(&self) -> f32 {
        self.length() / self.count() as f32
    }

    /// The plain road, widened and banked for its corners.
    fn plain_slices(&self, width: f32, features: &[Located<Feature>]) -> Result<Vec<Slice>, Fault> {
        let curvatures = self.line.curvatures();
        let mut widths: Vec<f32> = curvatures
            .iter()
            .map(|bend| width + 10.0 * smoothstep(bend.abs(), 1.0 / 220.0, 1.0 / 90.0))
            .collect();
        let mut banks: Vec<f32> = curvatures.iter().map(|bend| bend * BANK_METRES).collect();
        let samples = |stretch| {
            let (start, length) = self.line.extent(stretch)?;
            let count = curvatures.len();
            Ok::<_, Fault>(
                ((start / STEP) as usize..((start + length) / STEP) as usize)
                    .map(move |index| index % count),
            )
        };
        for feature in features {
            let samples = |stretch| samples(stretch).map_err(|cause| feature.fault(cause));
            match feature.value {
                Feature::Width { over, width } => {
                    for index in samples(over)? {
                        widths[index] = width.0;
                    }
                }
                Feature::Bank { over, times } => {
                    for index in samples(over)? {
                        banks[index] *= times.0;
                    }
                }
                _ => {}
            }
        }
        let banks = ease(
            banks.into_iter().map(|bank| bank.clamp(-STEEPEST_BANK, STEEPEST_BANK)).collect(),
            22,
        );
        let widths = ease(widths, 22);
        let distance =
            |number: usize| self.origin + (number % self.count()) as f32 * self.slice_length();
        let edge = |number: usize| {
            let point = |ahead: f32| sample(&self.line.points, distance(number) + ahead);
            let axes = facing(point(STEP) - point(-STEP));
            let bank = circle(sample(&banks, distance(number)) / 360.0);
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
            curvature: sample(&curvatures, distance(number) + self.slice_length() / 2.0),
            cover: Cover::Open,
            landscape: Landscape::Plain,
            jump: None,
            pads: [None; 2],
        };
        Ok((0..self.count()).map(slice).collect())
    }

    /// Applies a feature that leaves the shape of the road as it is.
    fn apply_feature(&mut self, feature: &Located<Feature>) -> Result<(), Fault> {
        let (over, change): (_, fn(&mut Slice)) = match feature.value {
            Feature::Boost { at, side } => return self.place_pad(at, side, Pad::Boost),
            Feature::Pickup { at, side } => return self.place_pad(at, side, Pad::Pickup),
            Feature::Tunnel { over } => (over, |slice| slice.cover = Cover::Tunnel),
            Feature::Gallery { over } => (over, |slice| slice.cover = Cover::Gallery),
            Feature::Gorge { over } => (over, |slice| slice.landscape = Landscape::Gorge),
            Feature::Viaduct { over } => (over, |slice| slice.landscape = Landscape::Viaduct),
            Feature::Spans { over, every, .. } | Feature::Row { over, every, .. } => {
                self.prop_features.push((*feature, self.numbers(over, every.0)?));
                return Ok(());
            }
            _ => return Ok(()),
        };
        for number in self.numbers(over, 0.0)? {
            change(&mut self.main[number]);
            if self.main[number].cover != Cover::Open && self.main[number].jump.is_some() {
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
        if slice.jump == Some(JumpPart::Gap) {
            return Err(Fault(format!("the pad at {} is in the gap of a jump", at.0)));
        }
        for &sign in side.signs() {
            slice.pads[usize::from(sign > 0.0)] = Some(pad);
        }
        Ok(())
    }

    fn check_crossings(&self, corners: &Corners, scale: f32) -> Result<(), Fault> {
        let slices: Vec<_> = self.slices().map(|slice| (slice, slice.centre())).collect();
        let count = self.count();
        for (index, &(a, centre)) in slices.iter().enumerate() {
            let meets = |&&(b, other): &&(&Slice, Vec3)| {
                let gap = centre - other;
                let room = a.near.half_width + b.near.half_width + 6.0;
                let apart = a.number.abs_diff(b.number);
                on_map(gap).length() < room
                    && gap.y.abs() < CROSSING_METRES
                    && apart.min(count - apart) > 8
            };
            let Some(&(b, _)) = slices[index + 1..].iter().find(meets) else { continue };
            let east = centre.x / scale;
            let north = -centre.z / scale;
            let [first, second] = [a, b].map(|slice| self.place_of(slice));
            let nearest = &corners[(first.round() as usize - 1) % corners.len()];
            return Err(nearest.fault(format!(
                "the road meets itself at east {east:.0}, north {north:.0}, where one of the places \
                 {first:.2} and {second:.2} must be {CROSSING_METRES} m above the other"
            )));
        }
        Ok(())
    }
}
