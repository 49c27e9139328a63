//! What can be seen from the road: whether there is a roof, and where a rescue can be watched from. No rule of the
//! race depends on it.

use assets_layout::{self as files, ModelSet};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Face, Section};
use crate::geometry::up;

/// Nothing higher is a roof.
const HIGHEST_ROOF: f32 = 6000.0;
/// The middle of a ship that hovers.
const SHIP_HEIGHT: f32 = 400.0;
/// A rescue is watched from over the section after its landing, from the first of these heights with a clear view.
const VIEWING_HEIGHTS: [f32; 4] = [2200.0, 1400.0, 800.0, 450.0];
const VIEWING_OFFSET: Vec3 = Vec3::new(300.0, 0.0, 300.0);
/// A viewpoint has this much room beyond it, so that a wall does not fill the view.
const ELBOW_ROOM: f32 = 200.0;
/// A viewpoint further than this from the ship is of no use.
const LONGEST_SIGHT: f32 = 30_000.0;
const GRID_CELLS: u32 = 64;
const MOST_CELLS_UNDER_A_TRIANGLE: f32 = 100.0;
const SMALLEST_CELL: f32 = 2000.0;

/// From one point to another.
type Line = [Vec3; 2];

/// Fills in each section's `has_roof` and `rescue_viewpoint`.
pub(super) fn survey(sections: &mut [Section], faces: &[Face], scenery: &ModelSet) {
    const LINES_EACH: usize = 1 + VIEWING_HEIGHTS.len();
    let ship_over = |section: &Section| faces[section.decks[0]].crown() + up(SHIP_HEIGHT);
    let viewpoints = |section: &Section| {
        VIEWING_HEIGHTS.map(|height| sections[section.next].centre + VIEWING_OFFSET + up(height))
    };
    let viewpoints: Vec<_> = sections.iter().map(viewpoints).collect();
    let mut lines = Vec::with_capacity(sections.len() * LINES_EACH);
    for (section, viewpoints) in sections.iter().zip(&viewpoints) {
        let ship = ship_over(section);
        lines.push([ship, ship + up(HIGHEST_ROOF)]);
        lines.extend(
            viewpoints.map(|from| [ship, from + (from - ship).normalize_or_zero() * ELBOW_ROOM]),
        );
    }

    let road = sections.iter().flat_map(|section| &faces[section.faces.clone()]).flat_map(|face| {
        files::Face::TRIANGLES.map(|corners| corners.map(|corner| face.corners[corner]))
    });
    let blocked = crossed(&lines, road.chain(triangles_of(scenery)));

    for ((section, viewpoints), blocked) in
        sections.iter_mut().zip(viewpoints).zip(blocked.chunks(LINES_EACH))
    {
        section.has_roof = blocked[0];
        let clear = viewpoints.into_iter().zip(&blocked[1..]).find(|(_, is_blocked)| !**is_blocked);
        // Where even the lowest is hidden, the camera stands in the landing's own section.
        let beside = ship_over(section) + section.across / 2.0 + section.axis / 4.0;
        section.rescue_viewpoint = clear.map_or(beside, |(viewpoint, _)| viewpoint);
    }
}

fn triangles_of(scenery: &ModelSet) -> impl Iterator<Item = [Vec3; 3]> {
    scenery.objects.iter().flat_map(|object| {
        let place =
            |vertex: u16| object.vertices[usize::from(vertex)].as_vec3() + object.origin.as_vec3();
        object.polygons().flat_map(move |polygon| {
            polygon
                .triangles()
                .iter()
                .map(move |corners| corners.map(|corner| place(polygon.vertices[corner])))
        })
    })
}

/// Whether each line passes through any triangle. A grid over the map keeps a triangle from meeting distant lines.
fn crossed(lines: &[Line], triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<bool> {
    let [least, most] = bounds(lines.as_flattened());
    let cells_per_unit =
        GRID_CELLS as f32 / (most - least).xz().max(Vec2::splat(GRID_CELLS as f32 * SMALLEST_CELL));
    let cells_under = |[from, to]: [Vec3; 2]| {
        let [first, last] = [from, to].map(|point| {
            ((point - least).xz() * cells_per_unit).as_uvec2().min(UVec2::splat(GRID_CELLS - 1))
        });
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| (y * GRID_CELLS + x) as usize))
    };
    let mut grid = vec![Vec::new(); (GRID_CELLS * GRID_CELLS) as usize];
    let mut crossed: Vec<bool> =
        lines.iter().map(|[from, to]| from.distance(*to) > LONGEST_SIGHT).collect();
    let mut all = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| !crossed[*index]) {
        let reach = bounds(line);
        all.push((index, reach));
        for cell in cells_under(reach) {
            grid[cell].push((index, reach));
        }
    }
    for triangle in triangles {
        let [low, high] = bounds(&triangle);
        let meet = |&(index, [from, to]): &(usize, [Vec3; 2])| {
            if !crossed[index] && from.cmple(high).all() && low.cmple(to).all() {
                crossed[index] = crosses(lines[index], triangle);
            }
        };
        // The grid would give a vast triangle each line many times over.
        if ((high - low).xz() * cells_per_unit).element_product() > MOST_CELLS_UNDER_A_TRIANGLE {
            all.iter().for_each(meet);
        } else {
            cells_under([low, high]).flat_map(|cell| &grid[cell]).for_each(meet);
        }
    }
    crossed
}

fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[least, most], &point| {
        [least.min(point), most.max(point)]
    })
}

/// An edge counts as inside, or a line could slip between two halves of a roof.
fn crosses([from, to]: Line, triangle: [Vec3; 3]) -> bool {
    let [a, b, c] = triangle.map(|corner| (corner - from).as_dvec3());
    let way = (to - from).as_dvec3();
    let weights = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(way));
    let is_inside =
        weights.iter().all(|&weight| weight >= 0.0) || weights.iter().all(|&weight| weight <= 0.0);
    is_inside && (0.0..=1.0).contains(&(a.dot(b.cross(c)) / weights.iter().sum::<f64>()))
}
