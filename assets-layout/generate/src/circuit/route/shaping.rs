//! Cuts jumps and splits into a plain road.

use super::{Route, SLICE_METRES};
use crate::circuit::slice::{Edge, JumpPart, Slice};
use crate::description::circuit::{Feature, Place, Side};
use crate::maths::{circle, lerp, smoothstep};
use assets_layout::Fault;
use glam::Vec3;
use std::ops::Range;

/// Slices that a jump or a split keeps clear before and after it.
const MARGIN: usize = 4;
/// Each route of a split, and the gap between the two where they part.
const LANE_METRES: f32 = 29.0;
const DIVIDER_METRES: f32 = 2.4;
/// How far the line leans towards the main route before a fork. Any more and opponents never take the branch.
const LEAD_IN_METRES: f32 = 7.0;
/// The lengths of a jump's take-off ramp and of its run-out.
const RAMP_METRES: [f32; 2] = [160.0, 260.0];

impl Route {
    /// Makes a jump or a split, unless it is too near the slices that are `taken`.
    pub(super) fn add_jump_or_split(
        &mut self,
        feature: &Feature,
        taken: &mut Vec<Range<usize>>,
    ) -> Result<(), Fault> {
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
                let first = self.number_at(over[0])?;
                let length = self.numbers(over, 0.0)?.len();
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
        let count = self.count();
        let slice_length = self.slice_length();
        for (end, reach) in reach.into_iter().enumerate() {
            for step in 0..(reach / slice_length) as usize {
                let outer = 1.0 - (step + 1) as f32 * slice_length / reach;
                let inner = 1.0 - step as f32 * slice_length / reach;
                let outer = if step + 1 == (reach / slice_length) as usize { 0.0 } else { outer };
                let number =
                    if end == 0 { range.start + count - 1 - step } else { range.end + step };
                let slice = &mut self.main[number % count];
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
                    -0.6 * smoothstep(nearness, 0.0, 1.0)
                };
            edge.half_width += 4.0 * end as f32 * smoothstep(nearness, 0.0, 0.7);
        });
        self.main[gap.start - 1].jump = Some(JumpPart::TakeOff);
        self.main[gap.end].jump = Some(JumpPart::Landing);
        for slice in &mut self.main[gap] {
            slice.jump = Some(JumpPart::Gap);
        }
    }

    fn split(&mut self, range: Range<usize>, side: f32, swing: f32, rise: f32) {
        let both_lanes = LANE_METRES + DIVIDER_METRES / 2.0;
        self.blend(&range, [200.0; 2], |edge, _, nearness| {
            edge.half_width = lerp(edge.half_width, both_lanes, smoothstep(nearness, 0.0, 0.9));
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
            realign_edges(&mut slices);
            slices
        };
        let main = route(-side, swing * 0.25, 0.0);
        let branch = route(side, swing * 0.75, rise);
        self.main[range].copy_from_slice(&main);
        self.branches.push(branch);
    }
}

/// Turns the inner edges of a moved chain of slices to face along it again.
fn realign_edges(slices: &mut [Slice]) {
    for index in 1..slices.len() {
        let forward = (slices[index].far.centre - slices[index - 1].near.centre).normalize();
        let edge = slices[index].near;
        slices[index].near =
            Edge { forward, right: edge.right.reject_from_normalized(forward).normalize(), ..edge };
        slices[index - 1].far = slices[index].near;
    }
}
