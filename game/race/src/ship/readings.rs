//! What the picture, the sound and the instruments read from a ship.

use super::rescue::Rescue;
use super::{Flight, Ship, ShipId};
use crate::course::Side;
use crate::{Course, Pose};
use glam::Vec3;

/// The exhaust's length on the rail, and what makes a unit of it in a seat's ship.
const RAIL_PLUME: f32 = 150.0;
const THRUST_PER_PLUME: f32 = 16.0;
const SPEED_PER_PLUME: f32 = 256.0;

impl Ship {
    /// The pose to draw.
    pub fn pose(&self, blend: f32) -> Pose {
        self.previous.blend(&self.pose, blend)
    }

    /// Where the last tick left the ship.
    pub fn position(&self) -> Vec3 {
        self.pose.position
    }

    /// How far the ship moved in the last tick.
    pub fn displacement(&self) -> Vec3 {
        self.pose.position - self.previous.position
    }

    /// How much longer the shield lasts, out of [`crate::SHIELD_SECONDS`]; 0 without one.
    pub fn shield_seconds(&self) -> f32 {
        self.shield.left()
    }

    pub fn in_rescue(&self) -> bool {
        self.rescue().is_some()
    }

    pub(crate) fn rescue(&self) -> Option<&Rescue> {
        if let Flight::Rescue(rescue) = &self.flight { Some(rescue) } else { None }
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        matches!(self.flight, Flight::OnGrid(_))
    }

    /// Whether the ship is flying itself, on autopilot or on the rail.
    pub fn is_automatic(&self) -> bool {
        matches!(self.flight, Flight::Autopilot { .. } | Flight::Rail(..))
    }

    /// In speed units. A piloted ship's is the one that its flight went by in the last tick.
    pub fn speed(&self) -> f32 {
        match self.flight {
            Flight::Piloted(piloted) => piloted.speed,
            Flight::OnGrid(_) | Flight::Rescue(_) => 0.0,
            Flight::Autopilot { .. } | Flight::Rail(..) => self.velocity.length(),
        }
    }

    /// The original's one figure for how hard a ship is going: its speed if it is piloted, and else its pace.
    pub(crate) fn speed_or_pace(&self) -> f32 {
        match self.flight {
            Flight::Autopilot { automatic, .. } | Flight::Rail(automatic, _) => automatic.pace,
            _ => self.speed(),
        }
    }

    /// Up to `handling.full_thrust`, or more after a boosted start. The rail's ships have none.
    pub fn thrust(&self) -> f32 {
        match self.flight {
            Flight::OnGrid(on_grid) => on_grid.thrust,
            Flight::Piloted(piloted) | Flight::Rescue(Rescue { piloted, .. }) => piloted.thrust,
            Flight::Autopilot { thrust, .. } => thrust,
            Flight::Rail(..) => 0.0,
        }
    }

    /// How far the left and the right air brake are out, from 0 to 256.
    pub fn brakes(&self) -> [f32; 2] {
        if let Flight::Piloted(piloted) = self.flight { piloted.brakes } else { [0.0; 2] }
    }

    pub fn is_going_wrong_way(&self) -> bool {
        matches!(self.flight, Flight::Piloted(piloted) if piloted.wrong_way)
    }

    /// The ship that the held missile or electro-bolt would follow.
    pub fn target(&self) -> Option<ShipId> {
        if let Flight::Piloted(piloted) = self.flight { piloted.target } else { None }
    }

    /// How far the exhaust's tips are drawn behind their place in the model.
    pub fn plume_length(&self) -> f32 {
        if !self.driver.has_seat() {
            return RAIL_PLUME;
        }
        ((self.thrust() / THRUST_PER_PLUME).trunc() + self.speed_or_pace() / SPEED_PER_PLUME)
            .trunc()
    }

    /// The left, right and nose corners of the shadow that it casts from `pose` on the road. An airborne ship casts none.
    pub fn shadow(&self, course: &Course, pose: &Pose) -> Option<[Vec3; 3]> {
        const CORNERS: [Vec3; 3] = [
            Vec3::new(-256.0, 0.0, -384.0),
            Vec3::new(256.0, 0.0, -384.0),
            Vec3::new(0.0, 0.0, 384.0),
        ];
        (!self.airborne).then(|| {
            let frame = pose.frame();
            let deck = course.deck(self.section, Side::Left);
            CORNERS.map(|corner| deck.project(frame.point(corner)))
        })
    }
}
