//! Puts props where the description asks, leaving out any that would touch the road or one another.

use super::props::{self, Footing, Kit};
use super::road::SHARP_METRES;
use super::route::{Route, START_LINE};
use super::slice::{Cover, Edge, Lip, Slice};
use super::structure::GIRDER_DEPTH;
use super::terrain::Terrain;
use crate::description::circuit::{Feature, Prop, Side};
use crate::description::theme::Scatter;
use crate::maths::{above, circle, facing, mix, noise, plan, polygon, rotation};
use crate::mesh::{Facet, Mesh};
use glam::{Mat3, Vec2, Vec3, vec2};

/// The air over the road that stays empty, and the same over a jump or in a tunnel.
const HEADROOM_METRES: [f32; 2] = [9.5, 17.0];
/// Facets are searched for intrusions down to pieces of this size.
const PROBE_METRES: f32 = 0.4;
/// Scenery stops growing here.
const MOST_FACETS: usize = 120_000;
/// The original game has room for this many crowds.
const MOST_STANDS: usize = 20;
/// The slices with start lights: in view from the back, the middle and the front of the grid.
const START_LIGHTS: [usize; 3] = [3, 8, 13];

pub struct Scenery<'a> {
    route: &'a Route,
    terrain: &'a Terrain,
    pub kit: Kit,
    pub mesh: Mesh,
    /// Objects that the game knows by name, with their origins.
    pub named: Vec<(&'static str, Vec3, Mesh)>,
    /// The places and radii that props have taken.
    plots: Vec<(Vec2, f32)>,
}

impl<'a> Scenery<'a> {
    pub fn new(route: &'a Route, terrain: &'a Terrain, kit: Kit) -> Self {
        Self { route, terrain, kit, mesh: Mesh::default(), named: Vec::new(), plots: Vec::new() }
    }

    /// The start, with its lights and stands.
    pub fn start(&mut self, name: &str) {
        let gantry = self.across(&self.route.main[START_LINE].far, |mesh, kit| {
            props::start_gantry(mesh, kit, name)
        });
        self.keep(gantry);
        for edge in START_LIGHTS.map(|number| &self.route.main[number].far) {
            let lights = self.across(edge, props::start_lights);
            self.named.push(("start", edge.centre, lights));
        }
        for number in [2, 5, 8, 11, 14] {
            self.beside(&self.route.main[number], Prop::Stand, Side::Both, 17.0, 1.0);
        }
    }

    /// Builds a feature's spans or props at the slices with these numbers.
    pub fn dress(&mut self, feature: &Feature, numbers: &[usize]) {
        for slice in numbers.iter().map(|&number| &self.route.main[number]) {
            match *feature {
                Feature::Spans { over: [from, to], span, .. } => {
                    let mesh = self.across(&slice.near, props::span(span));
                    if !self.keep(mesh) {
                        log::warn!(
                            "a span between {} and {} would touch the road, so it is left out",
                            from.0,
                            to.0
                        );
                    }
                }
                Feature::Row { prop, side, offset, size, .. } => {
                    self.beside(slice, prop, side, offset.0, size.0)
                }
                _ => {}
            }
        }
    }

    /// Piers under the road, and arrows round the outside of sharp bends.
    pub fn furniture(&mut self) {
        for slice in self.route.slices().filter(|slice| slice.lip != Some(Lip::Gap)) {
            if slice.number % 4 == 0 || slice.lip.is_some() {
                self.pier(slice);
            }
            if slice.curvature.abs() * SHARP_METRES > 1.25
                && slice.number % 2 == 0
                && slice.cover == Cover::Open
            {
                let (turn, edge) = (slice.curvature.signum(), &slice.near);
                let mut board = Mesh::default();
                props::arrow_board(&mut board, &self.kit, turn);
                let outwards = edge.forward * 0.55 + edge.right * turn;
                let board = board.moved(facing(outwards.with_y(0.0)), edge.point(turn, 3.2, 0.0));
                self.keep(board);
            }
        }
    }

    pub fn scatter(&mut self, scatter: &Scatter) {
        let mut placed = 0.0;
        for _ in 0..scatter.count.0 as usize * 8 {
            let random = &mut self.kit.random;
            let edge = &self.route.main[random.below(self.route.main.len())].near;
            let (side, out) = (random.pick(&[-1.0, 1.0]), random.between(0.0, 1.0));
            let distance = mix(scatter.within[0].0, scatter.within[1].0, out * out);
            let place = plan(edge.point(side, distance, 0.0) + edge.forward * random.spread(10.0));
            let size = scatter.size.0 * random.between(0.8, 1.25);
            // Each kind keeps to its own patches.
            let in_patch = noise(place / 130.0, scatter.prop as u32) > random.between(0.1, 0.6);
            let clear = self.route.nearest(place).1 > scatter.within[0].0 + edge.half_width - 4.0;
            if placed < scatter.count.0 && in_patch && clear {
                placed += f32::from(self.stand(scatter.prop, place, edge, size));
            }
        }
    }

    fn beside(&mut self, slice: &Slice, prop: Prop, side: Side, offset: f32, size: f32) {
        for &sign in side.signs() {
            self.stand(prop, plan(slice.near.point(sign, offset, 0.0)), &slice.near, size);
        }
    }

    /// Builds a prop at a place, facing an edge of the road, and says whether there was room.
    fn stand(&mut self, prop: Prop, place: Vec2, edge: &Edge, size: f32) -> bool {
        let (build, footing, radius) = props::prop(prop);
        let (radius, size) = (radius * size, size.max(0.1));
        let around = polygon(place, radius, 6).into_iter().map(|place| self.terrain.height(place));
        let (low, high) = around
            .fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)));
        let level = match footing {
            Footing::Soil if low > 0.3 && high - low < radius * 1.5 => low,
            Footing::Water if high < -3.0 => 0.0,
            Footing::Bedrock if high - low < radius * 3.0 => low.max(0.0),
            Footing::Plinth if high - low < radius + 10.0 => mix(low, high, 0.7).max(3.0),
            Footing::Legs if high < edge.centre.y + 7.0 => edge.centre.y,
            _ => return false,
        };
        if self.plots.iter().any(|&(other, room)| other.distance(place) < room + radius) {
            return false;
        }
        self.kit.road_height = (edge.centre.y - low.max(0.0)) / size;
        let mut mesh = Mesh::default();
        build(&mut mesh, &mut self.kit);
        if footing == Footing::Plinth {
            let (rim, depth) = (1.1 * radius / size, (level - low.max(0.0) + 3.0) / size);
            let profile = [(rim + 1.0 + depth * 0.2, -depth), (rim + 1.0, 0.0), (0.0, 0.0)];
            mesh.lathe(Vec3::ZERO, 6, &profile, |_| self.kit.shadow);
        }
        let mesh = mesh.moved(self.heading(prop, place, edge) * size, above(place, level));
        let crowds = self.named.iter().filter(|(name, ..)| *name == "stad_").count();
        let fits = if prop == Prop::Stand && crowds < MOST_STANDS && !self.intrudes(&mesh) {
            self.named.push(("stad_", above(place, level), mesh));
            true
        } else {
            self.keep(mesh)
        };
        self.plots.extend(fits.then_some((place, radius)));
        fits
    }

    fn heading(&mut self, prop: Prop, place: Vec2, edge: &Edge) -> Mat3 {
        let outwards = edge.right * (place - plan(edge.centre)).dot(plan(edge.right)).signum();
        match prop {
            Prop::Billboard => facing((outwards * 0.8 + edge.forward).with_y(0.0)),
            Prop::Turbine | Prop::Solar | Prop::Dish => {
                facing(outwards.with_y(0.0)) * rotation(Vec3::Y, self.kit.random.spread(0.08))
            }
            Prop::Stand
            | Prop::Banner
            | Prop::Tower
            | Prop::Crane
            | Prop::Pagoda
            | Prop::Rocket => facing(outwards.with_y(0.0)),
            _ => rotation(Vec3::Y, self.kit.random.between(0.0, 1.0)),
        }
    }

    /// Builds something upright across the road.
    fn across(&mut self, edge: &Edge, build: impl FnOnce(&mut Mesh, &mut Kit)) -> Mesh {
        let feet = [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| [4.0, 22.0].map(|out| plan(edge.point(side, out, 0.0))));
        self.kit.road_height = edge.centre.y
            - feet.map(|place| self.terrain.height(place)).fold(f32::MAX, f32::min).max(0.0);
        self.kit.half_width = edge.half_width;
        let mut mesh = Mesh::default();
        build(&mut mesh, &mut self.kit);
        self.plots.extend([-1.0, 1.0].map(|side| (plan(edge.point(side, 8.0, 0.0)), 5.0)));
        mesh.moved(facing(edge.forward.with_y(0.0)), edge.centre)
    }

    fn pier(&mut self, slice: &Slice) {
        let top = slice.centre() - Vec3::Y * (GIRDER_DEPTH - 1.5);
        let height = top.y - self.terrain.height(plan(top)).max(0.0);
        if height > 3.0 {
            let ring = |(width, drop): (f32, f32)| {
                (0..4).map(|at| above(circle(at as f32 / 4.0) * vec2(width, 3.0), -drop)).collect()
            };
            let rings = [(5.0, height + 6.0), (3.2, height.min(12.0)), (8.0, 0.0)].map(ring);
            let mut pier = Mesh::default();
            pier.skin(&rings, |_, _| self.kit.structure);
            self.keep(pier.moved(facing(slice.near.forward.with_y(0.0)), top));
        }
    }

    fn keep(&mut self, mesh: Mesh) -> bool {
        let fits = self.mesh.facets.len() < MOST_FACETS && !self.intrudes(&mesh);
        if fits {
            self.mesh.add(mesh);
        }
        fits
    }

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
            let jumping = slice.lip.is_some() || slice.cover != Cover::Open;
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
