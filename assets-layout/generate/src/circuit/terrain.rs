//! The ground: a jittered grid of facets, shaped round the road and cut into bands of colour.

use super::route::Route;
use super::slice::Landscape;
use crate::colour::Colour;
use crate::description::theme::{Ground, Landform};
use crate::maths::{at_height, hash, lerp, noise, on_map, rough_noise, smoothstep};
use crate::mesh::{Mesh, Vertex, clip, glowing, matt};
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

const CELL_METRES: f32 = 36.0;
/// There is no ground further from the road, since it would never be seen.
const EXTENT_METRES: f32 = 610.0;
/// The least drop from the deck to the ground, and how far beside the road that holds.
const CLEARANCE_METRES: f32 = 3.5;
const VERGE_METRES: f32 = 5.0;
const GORGE_METRES: f32 = 62.0;
/// One less the cosine of the slope at which ground becomes cliff.
const CLIFF_STEEPNESS: f32 = 0.27;
const DEEP_SEA_METRES: f32 = 26.0;

/// A grid of heights, each with its distance from the road.
pub struct Terrain {
    corner: Vec2,
    size: IVec2,
    /// Below 0 is the sea bed.
    points: Vec<Vec3>,
    distances: Vec<f32>,
}

impl Terrain {
    /// The land round a route, lowered wherever it would reach the road.
    pub fn new(route: &Route, ground: &Ground, seed: u32) -> Self {
        let places = route.slices().map(|slice| on_map(slice.centre()));
        let (low, high) = places
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), place| (low.min(place), high.max(place)));
        let corner = low - EXTENT_METRES - CELL_METRES;
        let size = ((high + EXTENT_METRES - corner) / CELL_METRES).as_ivec2() + 3;
        let vertex = |index: i32| {
            let x = index % size.x;
            let y = index / size.x;
            let jitter = vec2(hash(x, y, seed), hash(x, y, !seed)) * 0.5 - 0.25;
            let place = corner + (vec2(x as f32, y as f32) + jitter) * CELL_METRES;
            let distance = route.nearest(place).1;
            (at_height(place, natural_height(route, ground, seed, place, distance)), distance)
        };
        let (points, distances) = (0..size.x * size.y).map(vertex).unzip();
        let mut terrain = Self { corner, size, points, distances };
        terrain.lower_under_road(route);
        terrain
    }

    /// The height of the land or the sea bed.
    pub fn height(&self, place: Vec2) -> f32 {
        self.locate(place).map_or(0.0, |(triangle, shares)| {
            shares.dot(triangle.map(|index| self.points[index].y).into())
        })
    }

    /// Roughly how far a place is from the middle of the road.
    pub fn distance_to_road(&self, place: Vec2) -> f32 {
        self.locate(place).map_or(EXTENT_METRES, |(triangle, shares)| {
            shares.dot(triangle.map(|index| self.distances[index]).into())
        })
    }

    /// The land and the sea, unlit.
    pub fn mesh(&self, ground: &Ground) -> Mesh {
        let mut mesh = Mesh::default();
        for cell in
            (0..self.size.y - 1).flat_map(|y| (0..self.size.x - 1).map(move |x| ivec2(x, y)))
        {
            for triangle in self.triangles(cell) {
                if triangle.iter().any(|&index| self.distances[index] < EXTENT_METRES) {
                    let tone = 0.96 + 0.08 * hash(triangle[0] as i32, triangle[2] as i32, 3);
                    add_bands(&mut mesh, triangle.map(|index| self.points[index]), ground, tone);
                }
            }
        }
        mesh
    }

    /// Lowers every triangle that comes too near the underside of the road.
    fn lower_under_road(&mut self, route: &Route) {
        for slice in route.slices() {
            for (along, across) in (0..=4).flat_map(|along| {
                (-6..=6).map(move |across| (along as f32 / 4.0, across as f32 / 6.0))
            }) {
                let [near, far] = [slice.near, slice.far]
                    .map(|edge| edge.point(across, VERGE_METRES * across.abs(), 0.0));
                let point = near.lerp(far, along);
                let Some((triangle, shares)) = self.locate(on_map(point)) else { continue };
                let limit = point.y - CLEARANCE_METRES;
                let excess =
                    Vec3::from(triangle.map(|index| (self.points[index].y - limit).max(0.0)));
                let over = shares.dot(triangle.map(|index| self.points[index].y).into()) - limit;
                if over > 0.0 {
                    let share = over / shares.dot(excess).max(over);
                    for (index, excess) in triangle.into_iter().zip(excess.to_array()) {
                        self.points[index].y -= excess * share;
                    }
                }
            }
        }
    }

    fn triangles(&self, cell: IVec2) -> [[usize; 3]; 2] {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(x, y)| ((cell.y + y) * self.size.x + cell.x + x) as usize);
        if (cell.x + cell.y) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    }

    /// The triangle over a place, and the share of each of its corners.
    fn locate(&self, place: Vec2) -> Option<([usize; 3], Vec3)> {
        let home = ((place - self.corner) / CELL_METRES).as_ivec2();
        let cells = [4, 1, 3, 5, 7, 0, 2, 6, 8].map(|around| {
            (home + ivec2(around % 3, around / 3) - 1).clamp(IVec2::ZERO, self.size - 2)
        });
        cells.into_iter().flat_map(|cell| self.triangles(cell)).find_map(|triangle| {
            let [a, b, c] = triangle.map(|index| on_map(self.points[index]) - place);
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let shares = areas / areas.element_sum();
            (shares.min_element() >= -1e-4).then_some((triangle, shares))
        })
    }
}

fn natural_height(route: &Route, ground: &Ground, seed: u32, place: Vec2, distance: f32) -> f32 {
    let mut total = 0.0;
    let mut road = 0.0;
    let mut gorge = 0.0;
    let mut viaduct = 0.0;
    for slice in &route.main {
        let nearness = 1.0 / (on_map(slice.centre()).distance_squared(place) / 1000.0 + 1.0);
        let weight = nearness * nearness;
        total += weight;
        road += weight * slice.centre().y;
        gorge += weight * f32::from(slice.landscape == Landscape::Gorge);
        viaduct += weight * f32::from(slice.landscape == Landscape::Viaduct);
    }
    let road = road / total - 6.0;
    let gorge = gorge / total * smoothstep(distance, 330.0, 110.0);
    let viaduct = viaduct / total;
    let hills = landform(ground.landform, place, seed) * ground.relief.0;
    let wild = lerp(ground.level.0, road, ground.follow.0)
        + hills * lerp(1.0 - ground.follow.0, 1.0, smoothstep(distance, 30.0, 210.0));
    let walls = road
        + GORGE_METRES * smoothstep(distance, 24.0, 66.0) * (0.6 + 0.8 * noise(place / 70.0, seed));
    let floor = -16.0 * noise(place / 90.0, seed) - 4.0;
    lerp(
        lerp(wild, walls.max(wild), gorge),
        floor.min(wild),
        smoothstep(viaduct, 0.1, 0.8) * smoothstep(distance, 420.0, 130.0),
    )
}

/// The land's own shape, from about 0 to 1.
fn landform(kind: Landform, place: Vec2, seed: u32) -> f32 {
    let rolling = rough_noise(place / 260.0, seed);
    match kind {
        Landform::Hills => smoothstep(rolling, 0.2, 0.95),
        Landform::Mesas => {
            0.1 * rolling
                + 0.5 * smoothstep(rolling, 0.5, 0.56)
                + 0.4 * smoothstep(rolling, 0.66, 0.7)
        }
        Landform::Peaks => {
            let ridge = 1.0 - (2.0 * rough_noise(place / 380.0, !seed) - 1.0).abs();
            ridge * ridge * ridge * (0.25 + rolling)
        }
        Landform::Craters => {
            const SPACING: f32 = 330.0;
            let cell = (place / SPACING).floor();
            let random = |salt: u32| hash(cell.x as i32, cell.y as i32, seed ^ salt);
            let centre = (cell + 0.4 + 0.2 * vec2(random(1), random(2))) * SPACING;
            let out = place.distance(centre) / lerp(60.0, 100.0, random(3));
            0.6 * rolling * rolling + 0.5 * smoothstep(out, 1.5, 1.0)
                - 0.75 * smoothstep(out, 1.0, 0.45)
        }
    }
}

/// Cuts a triangle at the shore and wherever the colour changes.
fn add_bands(mesh: &mut Mesh, triangle: [Vec3; 3], ground: &Ground, tone: f32) {
    let corners = triangle.map(|point| Vertex { point, colour: Colour::ONE, uv: Vec2::ZERO });
    let points =
        |corners: Vec<Vertex>| -> Vec<Vec3> { corners.iter().map(|corner| corner.point).collect() };
    let bed = points(clip(&corners, |corner| -corner.point.y));
    let water = |index: usize| {
        ground
            .sea
            .shallow
            .0
            .lerp(ground.sea.deep.0, smoothstep(-bed[index].y, -6.0, DEEP_SEA_METRES))
            * tone
    };
    let surface: Vec<Vec3> = bed.iter().map(|point| point.with_y(0.0)).collect();
    let sea = if ground.sea.glows { glowing(Colour::ONE) } else { matt(Colour::ONE) };
    mesh.shaded_face(&surface, sea, water);

    let steepness =
        1.0 - (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalize().y;
    let cliff = ground.cliff.filter(|_| steepness > CLIFF_STEEPNESS);
    if let Some(colour) = ground.veins {
        add_vein(mesh, triangle, colour.0);
    }
    for (index, (start, colour)) in ground.bands.iter().enumerate() {
        let start = if index == 0 { 0.0 } else { start.0 };
        let end = ground.bands.get(index + 1).map_or(1e4, |next| next.0.0);
        let band =
            clip(&clip(&corners, |corner| corner.point.y - start), |corner| end - corner.point.y);
        mesh.face(&points(band), matt(cliff.unwrap_or(*colour).0 * tone));
    }
}

/// Lays a glowing strip over a triangle of land where a contour of some noise crosses it.
fn add_vein(mesh: &mut Mesh, triangle: [Vec3; 3], colour: Colour) {
    const HALF_WIDTH: f32 = 0.022;
    let corners = triangle.map(|point| {
        let off_contour = noise(on_map(point) / 110.0, 1) - 0.5;
        Vertex { point: point + Vec3::Y * 0.5, colour, uv: Vec2::splat(off_contour) }
    });
    let strip =
        clip(&clip(&corners, |corner| HALF_WIDTH - corner.uv.x), |corner| HALF_WIDTH + corner.uv.x);
    let points: Vec<Vec3> =
        clip(&strip, |corner| corner.point.y).iter().map(|corner| corner.point).collect();
    mesh.face(&points, glowing(colour));
}
