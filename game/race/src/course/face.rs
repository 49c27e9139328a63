//! A quad of deck, wall or roof.

use glam::Vec3;

/// Higher than this above a deck, a ship is not flying on it.
const HIGHEST_HOVER: f32 = 2000.0;

#[derive(Clone, Debug)]
pub(crate) struct Face {
    /// On a deck: far right, far left, near left, near right.
    pub corners: [Vec3; 4],
    /// Into the driving space, and only roughly of unit length.
    pub normal: Vec3,
    pub pickup: bool,
    pub boost: bool,
}

impl Face {
    /// On a left deck, the middle of the road.
    pub fn crown(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[3])
    }

    /// How far `point` is from the face's unbounded plane; negative behind it.
    pub fn height(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal) / self.normal.length_squared()
    }

    /// `point` dropped on to the face's plane.
    pub fn project(&self, point: Vec3) -> Vec3 {
        point - self.normal * self.height(point)
    }

    /// Whether `point` hovers over this deck, or within `margin` of its edges.
    pub fn is_under(&self, point: Vec3, margin: f32) -> bool {
        (0.0..HIGHEST_HOVER).contains(&self.height(point)) && {
            let [a, b, c, d] = self.corners;
            let winding = (c - a).cross(d - b).dot(self.normal).signum();
            [(a, b), (b, c), (c, d), (d, a)].into_iter().all(|(from, to)| {
                let inside = (to - from).cross(point - from).dot(self.normal) * winding;
                inside >= -margin * from.distance(to)
            })
        }
    }
}
