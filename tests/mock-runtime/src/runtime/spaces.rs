//! Spaces, views and the visibility mask.

use glam::{Quat, Vec3};
use openxr::sys::{self, Result as Code};

use super::arrays::Array;
use super::{Outcome, Runtime};
use crate::{Pose, Tracking};

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Local,
    View,
    Hand(sys::Action, usize),
}

const NAN: f32 = f32::NAN;
pub const INVALID: sys::Posef = sys::Posef {
    orientation: sys::Quaternionf { x: NAN, y: NAN, z: NAN, w: NAN },
    position: sys::Vector3f { x: NAN, y: NAN, z: NAN },
};

/// The share of each side of the picture that the lens hides at a corner.
const HIDDEN_CORNER: f32 = 0.2;

impl Runtime {
    pub(super) fn space(&mut self, space: sys::Space) -> Outcome<Space> {
        self.known(self.session.spaces.contains_key(&space))?;
        Ok(self.session.spaces[&space])
    }

    pub(super) fn check_pose(&mut self, pose: sys::Posef) -> Outcome<Pose> {
        let turn = pose.orientation;
        let place = pose.position;
        let pose = Pose {
            position: Vec3::new(place.x, place.y, place.z),
            orientation: Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w),
        };
        let is_valid = pose.position.is_finite() && (pose.orientation.length() - 1.0).abs() < 0.01;
        self.require(is_valid, Code::ERROR_POSE_INVALID, &format!("{pose:?}"))?;
        Ok(pose)
    }

    fn check_base(&mut self, space: sys::Space, time: sys::Time) -> Outcome {
        let space = self.space(space)?;
        self.valid(space == Space::Local, "only locating in LOCAL is mocked")?;
        self.require(
            time.as_nanos() == self.display_time,
            Code::ERROR_TIME_INVALID,
            "not this frame's display time",
        )
    }

    fn add_space(&mut self, space: Space, offset: sys::Posef, out: &mut sys::Space) -> Outcome {
        let offset = self.check_pose(offset)?;
        self.valid(offset == Pose::default(), "offset spaces are not mocked")?;
        *out = self.new_handle();
        self.session.spaces.insert(*out, space);
        Ok(())
    }

    pub(super) fn create_reference_space(
        &mut self,
        session: sys::Session,
        info: &sys::ReferenceSpaceCreateInfo,
        out: &mut sys::Space,
    ) -> Outcome {
        self.check_session(session)?;
        let space = match info.reference_space_type {
            sys::ReferenceSpaceType::LOCAL => Space::Local,
            sys::ReferenceSpaceType::VIEW => Space::View,
            _ => {
                return self.forbid(
                    Code::ERROR_REFERENCE_SPACE_UNSUPPORTED,
                    "a seated player has no stage",
                );
            }
        };
        self.add_space(space, info.pose_in_reference_space, out)
    }

    pub(super) fn create_action_space(
        &mut self,
        session: sys::Session,
        info: &sys::ActionSpaceCreateInfo,
        out: &mut sys::Space,
    ) -> Outcome {
        self.check_session(session)?;
        let hand =
            self.check_action(info.action, sys::ActionType::POSE_INPUT, info.subaction_path)?;
        self.valid(hand.is_some(), "a space for both hands is not mocked")?;
        self.add_space(Space::Hand(info.action, hand.unwrap_or(0)), info.pose_in_action_space, out)
    }

    pub(super) fn destroy_space(&mut self, space: sys::Space) -> Outcome {
        let existed = self.session.spaces.remove(&space).is_some();
        self.known(existed)
    }

    pub(super) fn locate_space(
        &mut self,
        space: sys::Space,
        base: sys::Space,
        time: sys::Time,
        out: &mut sys::SpaceLocation,
    ) -> Outcome {
        let space = self.space(space)?;
        self.check_not_lost()?;
        self.check_base(base, time)?;
        let (pose, tracking) = match space {
            Space::Local => (Pose::default(), Tracking::Full),
            Space::View => (self.world.head, self.world.tracking),
            Space::Hand(action, hand) => match self.world.hands[hand] {
                Some(pose) if !self.live_bindings(action, Some(hand)).is_empty() => {
                    (pose, Tracking::Full)
                }
                _ => (Pose::default(), Tracking::Lost),
            },
        };
        out.pose = tracked(pose, tracking);
        out.location_flags = sys::SpaceLocationFlags::from_raw(flags(tracking));
        Ok(())
    }

    pub(super) fn locate_views(
        &mut self,
        session: sys::Session,
        info: &sys::ViewLocateInfo,
        state: &mut sys::ViewState,
        room: u32,
        count: &mut u32,
        out: Array<sys::View>,
    ) -> Outcome {
        self.check_session(session)?;
        self.typed(info.ty, sys::ViewLocateInfo::TYPE)?;
        self.typed(state.ty, sys::ViewState::TYPE)?;
        self.check_stereo(info.view_configuration_type)?;
        self.check_base(info.space, info.display_time)?;
        let head = self.world.head;
        let device = &self.world.device;
        state.view_state_flags = sys::ViewStateFlags::from_raw(flags(self.world.tracking));
        out.fill(room, count, &[(0, -1.0), (1, 1.0)], |view, (eye, side)| {
            let position =
                head.position + head.orientation * Vec3::X * side * device.eye_separation / 2.0;
            let orientation = head.orientation * Quat::from_rotation_y(-side * device.cant);
            let [angle_left, angle_right, angle_up, angle_down] = self.fov(*eye);
            view.pose = tracked(Pose { position, orientation }, self.world.tracking);
            view.fov = sys::Fovf { angle_left, angle_right, angle_up, angle_down };
        })
    }

    fn fov(&self, eye: u32) -> [f32; 4] {
        let [left, right, up, down] = self.world.device.fov;
        if eye == 0 { [left, right, up, down] } else { [-right, -left, up, down] }
    }

    /// A triangle at each corner, on the plane one metre ahead.
    pub(super) fn visibility_mask(
        &mut self,
        session: sys::Session,
        kind: sys::ViewConfigurationType,
        eye: u32,
        mask: sys::VisibilityMaskTypeKHR,
        out: &mut sys::VisibilityMaskKHR,
    ) -> Outcome {
        self.check_session(session)?;
        self.check_extension("XR_KHR_visibility_mask")?;
        self.check_stereo(kind)?;
        self.valid(
            eye < 2 && mask == sys::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH,
            "no such mask",
        )?;
        let [left, right, up, down] = self.fov(eye).map(f32::tan);
        let corners = [(left, down), (right, down), (right, up), (left, up)].map(glam::Vec2::from);
        let towards =
            |from: usize, by: usize| corners[from].lerp(corners[(from + by) % 4], HIDDEN_CORNER);
        let vertices: Vec<_> =
            (0..4).flat_map(|corner| [0, 1, 3].map(|by| towards(corner, by))).collect();
        let indices: Vec<_> = (0..vertices.len() as u32).collect();
        Array(out.vertices).fill(
            out.vertex_capacity_input,
            &mut out.vertex_count_output,
            &vertices,
            |place, at| {
                *place = sys::Vector2f { x: at.x, y: at.y };
            },
        )?;
        Array(out.indices).fill(
            out.index_capacity_input,
            &mut out.index_count_output,
            &indices,
            |place, index| *place = *index,
        )
    }
}

fn tracked(pose: Pose, tracking: Tracking) -> sys::Posef {
    let [x, y, z] = pose.position.to_array();
    let position =
        if tracking == Tracking::Full { sys::Vector3f { x, y, z } } else { INVALID.position };
    let [x, y, z, w] = pose.orientation.to_array();
    let orientation = if tracking == Tracking::Lost {
        INVALID.orientation
    } else {
        sys::Quaternionf { x, y, z, w }
    };
    sys::Posef { orientation, position }
}

/// Views and spaces use the same bits.
fn flags(tracking: Tracking) -> u64 {
    use sys::ViewStateFlags as Flags;
    let orientation = Flags::ORIENTATION_VALID | Flags::ORIENTATION_TRACKED;
    match tracking {
        Tracking::Full => {
            (orientation | Flags::POSITION_VALID | Flags::POSITION_TRACKED).into_raw()
        }
        Tracking::OrientationOnly => orientation.into_raw(),
        Tracking::Lost => 0,
    }
}
