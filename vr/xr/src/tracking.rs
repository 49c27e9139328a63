//! Where the eyes are, and what the lenses hide.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Quat, Vec2, Vec3};
use openxr::{self as xr, sys};
use vr_stage::{Eye, Fov, Lost, Pose, Tracking};

use crate::{During, STEREO};

/// The reference spaces in which the head and the hands are located.
pub struct Spaces {
    pub local: xr::Space,
    pub view: xr::Space,
    /// The last that made sense: a runtime that is not tracking may give none.
    fovs: [Fov; 2],
}

impl Spaces {
    pub fn new(session: &xr::Session<xr::OpenGL>) -> Result<Spaces, Lost> {
        let space = |kind| {
            session.create_reference_space(kind, xr::Posef::IDENTITY).during("creating a space")
        };
        Ok(Spaces {
            local: space(xr::ReferenceSpaceType::LOCAL)?,
            view: space(xr::ReferenceSpaceType::VIEW)?,
            fovs: [Fov { left: -FRAC_PI_4, right: FRAC_PI_4, up: FRAC_PI_4, down: -FRAC_PI_4 }; 2],
        })
    }

    /// Not the crate's call, which allocates.
    #[allow(unsafe_code)]
    pub fn locate_eyes(
        &mut self,
        session: &xr::Session<xr::OpenGL>,
        time: xr::Time,
    ) -> Result<([Eye; 2], Tracking), Lost> {
        use xr::ViewStateFlags as Flags;
        let info = sys::ViewLocateInfo {
            ty: sys::ViewLocateInfo::TYPE,
            next: std::ptr::null(),
            view_configuration_type: STEREO,
            display_time: time,
            space: self.local.as_raw(),
        };
        let next = std::ptr::null_mut();
        let mut state =
            sys::ViewState { ty: sys::ViewState::TYPE, next, view_state_flags: Flags::EMPTY };
        let mut views = [sys::View {
            ty: sys::View::TYPE,
            next,
            pose: xr::Posef::IDENTITY,
            fov: xr::Fovf::default(),
        }; 2];
        // SAFETY: there is room for the two views that are asked for.
        let code = unsafe {
            (session.instance().fp().locate_views)(
                session.as_raw(),
                &info,
                &mut state,
                2,
                &mut 0,
                views.as_mut_ptr(),
            )
        };
        // After a stall the frame's time can be too old to locate, which is only a gap in the tracking.
        if code != sys::Result::ERROR_TIME_INVALID {
            crate::checked(code).during("locating the eyes")?;
        }
        let has = |flag, holds: fn(&xr::Posef) -> bool| {
            state.view_state_flags.contains(flag) && views.iter().all(|view| holds(&view.pose))
        };
        let tracking = match (
            has(Flags::ORIENTATION_VALID, has_orientation),
            has(Flags::POSITION_VALID, has_position),
        ) {
            (true, true) => Tracking::Full,
            (true, false) => Tracking::OrientationOnly,
            (false, _) => Tracking::Lost,
        };
        let eyes = [0, 1].map(|eye| {
            self.fovs[eye] = fov(views[eye].fov).unwrap_or(self.fovs[eye]);
            let pose = match tracking {
                Tracking::Full => pose(views[eye].pose),
                Tracking::OrientationOnly => {
                    pose(xr::Posef { position: xr::Vector3f::default(), ..views[eye].pose })
                }
                Tracking::Lost => Pose::default(),
            };
            Eye { pose, fov: self.fovs[eye] }
        });
        Ok((eyes, tracking))
    }

    /// None unless the whole pose is valid.
    pub fn locate(&self, space: &xr::Space, time: xr::Time) -> Option<Pose> {
        // The crate leaves an orientation that is not valid at zero.
        let located = space.locate(&self.local, time).ok()?;
        let is_valid = located.location_flags.contains(xr::SpaceLocationFlags::POSITION_VALID);
        (is_valid && has_orientation(&located.pose) && has_position(&located.pose))
            .then(|| pose(located.pose))
    }
}

/// The corners of the triangles that an eye cannot see; none if the runtime does not say.
pub fn hidden_area(session: &xr::Session<xr::OpenGL>, eye: usize) -> Vec<Vec2> {
    if session.instance().exts().khr_visibility_mask.is_none() {
        return Vec::new();
    }
    let mask = session.get_visibility_mask_khr(
        STEREO,
        eye as u32,
        xr::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH,
    );
    let mask = mask.inspect_err(|error| {
        log::warn!("[vr] no visibility mask ({error:?}); every pixel is drawn")
    });
    let mask = mask.unwrap_or_default();
    let corner = |index: &u32| mask.vertices.get(*index as usize).map(|at| Vec2::new(at.x, at.y));
    mask.indices
        .as_chunks::<3>()
        .0
        .as_flattened()
        .iter()
        .map(corner)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

fn has_orientation(raw: &xr::Posef) -> bool {
    (pose(*raw).orientation.length() - 1.0).abs() < 0.01
}

fn has_position(raw: &xr::Posef) -> bool {
    pose(*raw).position.is_finite()
}

fn pose(xr::Posef { orientation: turn, position: place }: xr::Posef) -> Pose {
    Pose {
        position: Vec3::new(place.x, place.y, place.z),
        orientation: Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w),
    }
}

fn fov(
    xr::Fovf { angle_left: left, angle_right: right, angle_up: up, angle_down: down }: xr::Fovf,
) -> Option<Fov> {
    let is_sane = left < right
        && down < up
        && [left, right, up, down].iter().all(|angle| angle.abs() < FRAC_PI_2);
    is_sane.then_some(Fov { left, right, up, down })
}

pub fn raw_pose(Pose { position: place, orientation: turn }: Pose) -> xr::Posef {
    xr::Posef {
        orientation: xr::Quaternionf { x: turn.x, y: turn.y, z: turn.z, w: turn.w },
        position: xr::Vector3f { x: place.x, y: place.y, z: place.z },
    }
}

pub fn raw_fov(fov: Fov) -> xr::Fovf {
    xr::Fovf {
        angle_left: fov.left,
        angle_right: fov.right,
        angle_up: fov.up,
        angle_down: fov.down,
    }
}
