//! Puts props where the description asks, leaving out any that would touch the road or one another.

use super::design::Design;
use super::props::{self, Footing, PropContext};
use super::road::SHARP_METRES;
use super::route::{Route, START_LINE};
use super::slice::{Cover, Edge, JumpPart, Slice};
use super::structure::GIRDER_DEPTH;
use super::terrain::Terrain;
use crate::description::circuit::{Feature, Prop, Side};
use crate::description::theme::Scatter;
use crate::maths::{at_height, circle, facing, lerp, noise, on_map, polygon, rotation};
use crate::mesh::{Facet, Mesh};
use assets_layout::{Fault, Located};
use glam::{Mat3, Vec2, Vec3, vec2};

/// The air over the road that stays empty, and the same over a jump or in a tunnel.
const HEADROOM_METRES: [f32; 2] = [9.5, 17.0];
/// Facets are searched for intrusions down to pieces of this size.
const PROBE_METRES: f32 = 0.4;
/// Scenery stops growing here.
const MAX_FACETS: usize = 120_000;
/// The original game has room for this many crowds.
const MAX_STANDS: usize = 20;
/// The slices with start lights: in view from the back, the middle and the front of the grid.
const START_LIGHTS: [usize; 3] = [3, 8, 13];

/// An object that the game finds by its name, to animate it or to play a sound from it.
pub struct NamedObject {
    pub name: &'static str,
    pub origin: Vec3,
    pub mesh: Mesh,
}

/// The props that have been placed so far.
pub struct Scenery<'a> {
    route: &'a Route,
    terrain: &'a Terrain,
    pub context: PropContext,
    pub mesh: Mesh,
    pub named: Vec<NamedObject>,
    /// The places and radii that props have taken.
    footprints: Vec<(Vec2, f32)>,
    /// The spans and rows of which nothing fitted.
    empty_features: Vec<Fault>,
}

impl<'a> Scenery<'a> {
    /// Places the start, the design's spans and rows, the piers and the theme's scattered props.
    pub fn place(design: &Design, route: &'a Route, terrain: &'a Terrain) -> Self {
        let theme = &design.theme;
        let mut scenery = Self {
            route,
            terrain,
            context: PropContext::new(&theme.palette, theme.seed),
            mesh: Mesh::default(),
            named: Vec::new(),
            footprints: Vec::new(),
            empty_features: Vec::new(),
        };
        scenery.add_start(&design.description.name.0);
        for (feature, numbers) in &route.prop_features {
            scenery.add_props(feature, numbers);
        }
        scenery.add_piers_and_arrows();
        for scatter in theme.scatter.iter() {
            scenery.scatter(scatter);
        }
        scenery
    }

    /// What an author would miss, a clause each.
    pub fn omissions(&self) -> Vec<Fault> {
        let is_full = self.mesh.facets.len() >= MAX_FACETS;
        let full = format!(
            "the props pass their limit of {MAX_FACETS} polygons, so the last are left out"
        );
        self.empty_features.iter().cloned().chain(is_full.then_some(Fault(full))).collect()
    }

    /// The start, with its lights and stands.
    fn add_start(&mut self, name: &str) {
        let gantry = self.build_across(&self.route.main[START_LINE].far, |mesh, context| {
            props::start_gantry(mesh, context, name)
        });
        self.add_if_clear(gantry);
        for edge in START_LIGHTS.map(|number| &self.route.main[number].far) {
            let lights = self.build_across(edge, props::start_lights);
            self.named.push(NamedObject { name: "start", origin: edge.centre, mesh: lights });
        }
        for number in [2, 5, 8, 11, 14] {
            self.place_beside(&self.route.main[number], Prop::Stand, Side::Both, 17.0, 1.0);
        }
    }

    /// Builds a feature's spans or props at the slices with these numbers.
    fn add_props(&mut self, feature: &Located<Feature>, numbers: &[usize]) {
        let mut any_fitted = false;
        for slice in numbers.iter().map(|&number| &self.route.main[number]) {
            any_fitted |= match feature.value {
                Feature::Spans { span, .. } => {
                    let mesh = self.build_across(&slice.near, props::span(span));
                    self.add_if_clear(mesh)
                }
                Feature::Row { prop, side, offset, size, .. } => {
                    self.place_beside(slice, prop, side, offset.0, size.0)
                }
                _ => true,
            };
        }
        if !any_fitted && self.mesh.facets.len() < MAX_FACETS {
            let cause =
                "none of these is built, as each lacks room or footing or would touch the road";
            self.empty_features.push(feature.fault(cause));
        }
    }

    /// Piers under the road, and arrows round the outside of sharp bends.
    fn add_piers_and_arrows(&mut self) {
        for slice in self.route.slices().filter(|slice| slice.jump != Some(JumpPart::Gap)) {
            if slice.number % 4 == 0 || slice.jump.is_some() {
                self.add_pier(slice);
            }
            if slice.curvature.abs() * SHARP_METRES > 1.25
                && slice.number % 2 == 0
                && slice.cover == Cover::Open
            {
                let turn = slice.curvature.signum();
                let edge = &slice.near;
                let mut board = Mesh::default();
                props::arrow_board(&mut board, &self.context, turn);
                let outwards = edge.forward * 0.55 + edge.right * turn;
                let board = board.moved(facing(outwards.with_y(0.0)), edge.point(turn, 3.2, 0.0));
                self.add_if_clear(board);
            }
        }
    }

    /// Strews props at random beside the road. It gives up after eight tries for each.
    fn scatter(&mut self, scatter: &Scatter) {
        let mut placed = 0.0;
        for _ in 0..scatter.count.0 as usize * 8 {
            let random = &mut self.context.random;
            let edge = &self.route.main[random.below(self.route.main.len())].near;
            let side = random.pick(&[-1.0, 1.0]);
            let out = random.between(0.0, 1.0);
            let distance = lerp(scatter.within[0].0, scatter.within[1].0, out * out);
            let place =
                on_map(edge.point(side, distance, 0.0) + edge.forward * random.spread(10.0));
            let size = scatter.size.0 * random.between(0.8, 1.25);
            // Each kind keeps to its own patches.
            let in_patch = noise(place / 130.0, scatter.prop as u32) > random.between(0.1, 0.6);
            let clear = self.route.nearest(place).1 > scatter.within[0].0 + edge.half_width - 4.0;
            if placed < scatter.count.0
                && in_patch
                && clear
                && self.place_prop(scatter.prop, place, edge, size)
            {
                placed += 1.0;
            }
        }
    }

    /// Says whether there was room on either side.
    fn place_beside(
        &mut self,
        slice: &Slice,
        prop: Prop,
        side: Side,
        offset: f32,
        size: f32,
    ) -> bool {
        let mut fitted = false;
        for &sign in side.signs() {
            let place = on_map(slice.near.point(sign, offset, 0.0));
            fitted |= self.place_prop(prop, place, &slice.near, size);
        }
        fitted
    }

    /// Builds a prop at a place, facing an edge of the road, and says whether there was room.
    fn place_prop(&mut self, prop: Prop, place: Vec2, edge: &Edge, size: f32) -> bool {
        let (build, footing, radius) = props::prop(prop);
        let radius = radius * size;
        let size = size.max(0.1);
        let around = polygon(place, radius, 6).into_iter().map(|place| self.terrain.height(place));
        let (low, high) = around
            .fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)));
        let level = match footing {
            Footing::Soil if low > 0.3 && high - low < radius * 1.5 => low,
            Footing::Water if high < -3.0 => 0.0,
            Footing::Bedrock if high - low < radius * 3.0 => low.max(0.0),
            Footing::Plinth if high - low < radius + 10.0 => lerp(low, high, 0.7).max(3.0),
            Footing::Legs if high < edge.centre.y + 7.0 => edge.centre.y,
            _ => return false,
        };
        if self.footprints.iter().any(|&(other, room)| other.distance(place) < room + radius) {
            return false;
        }
        self.context.road_height = (edge.centre.y - low.max(0.0)) / size;
        let mut mesh = Mesh::default();
        build(&mut mesh, &mut self.context);
        if footing == Footing::Plinth {
            let rim = 1.1 * radius / size;
            let depth = (level - low.max(0.0) + 3.0) / size;
            let profile = [(rim + 1.0 + depth * 0.2, -depth), (rim + 1.0, 0.0), (0.0, 0.0)];
            mesh.lathe(Vec3::ZERO, 6, &profile, |_| self.context.shadow);
        }
        let mesh = mesh.moved(self.heading(prop, place, edge) * size, at_height(place, level));
        let crowds = self.named.iter().filter(|object| object.name == "stad_").count();
        let fits = if prop == Prop::Stand && crowds < MAX_STANDS && !self.intrudes(&mesh) {
            self.named.push(NamedObject { name: "stad_", origin: at_height(place, level), mesh });
            true
        } else {
            self.add_if_clear(mesh)
        };
        if fits {
            self.footprints.push((place, radius));
        }
        fits
    }

    fn heading(&mut self, prop: Prop, place: Vec2, edge: &Edge) -> Mat3 {
        let outwards = edge.right * (place - on_map(edge.centre)).dot(on_map(edge.right)).signum();
        match prop {
            Prop::Billboard => facing((outwards * 0.8 + edge.forward).with_y(0.0)),
            Prop::Turbine | Prop::Solar | Prop::Dish => {
                facing(outwards.with_y(0.0)) * rotation(Vec3::Y, self.context.random.spread(0.08))
            }
            Prop::Stand
            | Prop::Banner
            | Prop::Tower
            | Prop::Crane
            | Prop::Pagoda
            | Prop::Rocket => facing(outwards.with_y(0.0)),
            _ => rotation(Vec3::Y, self.context.random.between(0.0, 1.0)),
        }
    }

    /// Builds something upright across the road.
    fn build_across(
        &mut self,
        edge: &Edge,
        build: impl FnOnce(&mut Mesh, &mut PropContext),
    ) -> Mesh {
        let feet = [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| [4.0, 22.0].map(|out| on_map(edge.point(side, out, 0.0))));
        self.context.road_height = edge.centre.y
            - feet.map(|place| self.terrain.height(place)).fold(f32::MAX, f32::min).max(0.0);
        self.context.half_width = edge.half_width;
        let mut mesh = Mesh::default();
        build(&mut mesh, &mut self.context);
        self.footprints.extend([-1.0, 1.0].map(|side| (on_map(edge.point(side, 8.0, 0.0)), 5.0)));
        mesh.moved(facing(edge.forward.with_y(0.0)), edge.centre)
    }

    fn add_pier(&mut self, slice: &Slice) {
        let top = slice.centre() - Vec3::Y * (GIRDER_DEPTH - 1.5);
        let height = top.y - self.terrain.height(on_map(top)).max(0.0);
        if height > 3.0 {
            let ring = |(width, drop): (f32, f32)| {
                (0..4)
                    .map(|at| at_height(circle(at as f32 / 4.0) * vec2(width, 3.0), -drop))
                    .collect()
            };
            let rings = [(5.0, height + 6.0), (3.2, height.min(12.0)), (8.0, 0.0)].map(ring);
            let mut pier = Mesh::default();
            pier.skin(&rings, |_, _| self.context.structure);
            self.add_if_clear(pier.moved(facing(slice.near.forward.with_y(0.0)), top));
        }
    }

    /// Adds a mesh unless it would touch the road or the scenery is full, and says whether it did.
    fn add_if_clear(&mut self, mesh: Mesh) -> bool {
        let fits = self.mesh.facets.len() < MAX_FACETS && !self.intrudes(&mesh);
        if fits {
            self.mesh.add(mesh);
        }
        fits
    }

    /// Whether a mesh reaches into the space that ships fly through.
    fn intrudes(&self, mesh: &Mesh) -> bool {
        let (low, high) = mesh.bounds();
        let near = |slice: &&Slice| {
            slice.centre().clamp(low, high).distance(slice.centre()) < slice.near.half_width + 24.0
        };
        let triangles = || {
            mesh.facets
                .iter()
                .flat_map(Facet::triangles)
                .map(|corners| corners.map(|corner| corner.point))
        };
        self.route.slices().filter(near).any(|slice| {
            let jumping = slice.jump.is_some() || slice.cover != Cover::Open;
            let half = Vec3::new(
                slice.near.half_width.max(slice.far.half_width) + 0.4,
                HEADROOM_METRES[usize::from(jumping)] / 2.0,
                12.0,
            );
            let forward = (slice.far.centre - slice.near.centre).normalize();
            let right = (slice.near.right + slice.far.right).normalize();
            let to_slice = Mat3::from_cols(right, right.cross(forward), forward).transpose();
            triangles().any(|points| {
                enters(
                    points.map(|point| to_slice * (point - slice.centre()) - Vec3::Y * half.y),
                    half,
                )
            })
        })
    }
}

/// Whether a triangle reaches into a box about the origin, found by halving it.
fn enters([a, b, c]: [Vec3; 3], half: Vec3) -> bool {
    if a.min(b).min(c).cmpgt(half).any() || a.max(b).max(c).cmplt(-half).any() {
        return false;
    }
    let longest_first = [[a, b, c], [b, c, a], [c, a, b]]
        .into_iter()
        .max_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1])));
    let [a, b, c] = longest_first.expect("there are three edges");
    let middle = (a + b) / 2.0;
    a.distance(b) < PROBE_METRES || enters([a, middle, c], half) || enters([middle, b, c], half)
}
