//! The frame loop and its layers.

use openxr::sys::{self, CompositionLayerFlags as Flags, Result as Code, SessionState as State};

use super::arrays::{chained, given};
use super::gl::Gl;
use super::instance::MOST_LAYERS;
use super::spaces::Space;
use super::{Outcome, Runtime};
use crate::{Frame, Layer, Record, View};

/// The periods of the first frames, in percent of the true one.
const WANDER: [i64; 4] = [167, 133, 90, 200];

#[derive(Default)]
pub struct Frames {
    pub ended: u64,
    pub image_waits: u32,
    is_waited_for: bool,
    is_begun: bool,
    should_render: bool,
}

impl Runtime {
    pub(super) fn wait_frame(
        &mut self,
        session: sys::Session,
        _: Option<&sys::FrameWaitInfo>,
        out: &mut sys::FrameState,
    ) -> Outcome {
        self.check_running(session)?;
        self.typed(out.ty, sys::FrameState::TYPE)?;
        let would_block = self.session.frames.is_waited_for;
        self.require(
            !would_block,
            Code::ERROR_CALL_ORDER_INVALID,
            "the last frame was not begun, so this never returns",
        )?;
        let mut period = self
            .session
            .granted_rate
            .map_or(self.world.period_ns, |rate| (1e9 / f64::from(rate)) as i64);
        let frames = &mut self.session.frames;
        if frames.ended < self.world.device.wandering_frames {
            period = period * WANDER[frames.ended as usize % WANDER.len()] / 100;
        }
        self.display_time += self.world.step_ns.unwrap_or(period);
        frames.is_waited_for = true;
        frames.image_waits = 0;
        frames.should_render = self.world.wants_frames
            && matches!(self.session.state, State::VISIBLE | State::FOCUSED);
        out.predicted_display_time = sys::Time::from_nanos(self.display_time);
        out.predicted_display_period = sys::Duration::from_nanos(period);
        out.should_render = frames.should_render.into();
        Ok(())
    }

    pub(super) fn begin_frame(
        &mut self,
        session: sys::Session,
        _: Option<&sys::FrameBeginInfo>,
    ) -> Outcome {
        self.check_running(session)?;
        let was_waited_for = std::mem::take(&mut self.session.frames.is_waited_for);
        self.require(
            was_waited_for,
            Code::ERROR_CALL_ORDER_INVALID,
            "the frame was not waited for",
        )?;
        let was_begun = std::mem::replace(&mut self.session.frames.is_begun, true);
        self.require(!was_begun, Code::FRAME_DISCARDED, "the last frame was not ended")
    }

    pub(super) fn end_frame(&mut self, session: sys::Session, info: &sys::FrameEndInfo) -> Outcome {
        self.check_running(session)?;
        self.typed(info.ty, sys::FrameEndInfo::TYPE)?;
        let was_begun = std::mem::take(&mut self.session.frames.is_begun);
        self.require(was_begun, Code::ERROR_CALL_ORDER_INVALID, "the frame was not begun")?;
        let display_time = info.display_time.as_nanos();
        self.require(
            display_time == self.display_time,
            Code::ERROR_TIME_INVALID,
            "not this frame's display time",
        )?;
        let is_opaque = info.environment_blend_mode == sys::EnvironmentBlendMode::OPAQUE;
        self.require(
            is_opaque,
            Code::ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED,
            "the display is opaque",
        )?;
        self.require(
            info.layer_count <= MOST_LAYERS,
            Code::ERROR_LAYER_LIMIT_EXCEEDED,
            "too many layers",
        )?;
        self.with_gl(|runtime, gl| {
            let layers = given(&info.layers, info.layer_count)
                .iter()
                .map(|layer| runtime.layer(layer.cast(), gl));
            let layers = layers.collect::<Outcome<_>>()?;
            let should_render = runtime.session.frames.should_render;
            runtime.records.push(Record::Frame(Frame { display_time, should_render, layers }));
            runtime.session.frames.ended += 1;
            Ok(())
        })
    }

    fn layer(&mut self, layer: *const std::ffi::c_void, gl: Gl) -> Outcome<Layer> {
        if let Some(quad) =
            chained::<sys::CompositionLayerQuad>(&layer, sys::CompositionLayerQuad::TYPE)
        {
            let size = [quad.size.width, quad.size.height];
            self.valid(
                size.iter().all(|side| side.is_finite() && *side > 0.0),
                "a quad has no size",
            )?;
            self.valid(
                quad.eye_visibility == sys::EyeVisibility::BOTH,
                "a quad for one eye is not mocked",
            )?;
            return Ok(Layer::Quad {
                pose: self.check_pose(quad.pose)?,
                size,
                is_head_locked: self.space(quad.space)? == Space::View,
                blends: quad.layer_flags.contains(Flags::BLEND_TEXTURE_SOURCE_ALPHA),
                is_unpremultiplied: quad.layer_flags.contains(Flags::UNPREMULTIPLIED_ALPHA),
                image: self.shown_image(&quad.sub_image, gl)?,
            });
        }
        let Some(projection) = chained::<sys::CompositionLayerProjection>(
            &layer,
            sys::CompositionLayerProjection::TYPE,
        ) else {
            return self
                .forbid(Code::ERROR_LAYER_INVALID, "a layer is neither a quad nor a projection");
        };
        let space = self.space(projection.space)?;
        self.valid(
            space == Space::Local && projection.view_count == 2,
            "a projection needs two views in LOCAL",
        )?;
        let views =
            given(&projection.views, projection.view_count).iter().map(|view| self.view(view, gl));
        Ok(Layer::Projection(views.collect::<Outcome<_>>()?))
    }

    fn view(&mut self, view: &sys::CompositionLayerProjectionView, gl: Gl) -> Outcome<View> {
        self.typed(view.ty, sys::CompositionLayerProjectionView::TYPE)?;
        let fov =
            [view.fov.angle_left, view.fov.angle_right, view.fov.angle_up, view.fov.angle_down];
        let is_sane = fov.iter().all(|angle| angle.abs() < std::f32::consts::FRAC_PI_2)
            && fov[0] < fov[1]
            && fov[3] < fov[2];
        self.valid(is_sane, &format!("field of view {fov:?}"))?;
        let mut depth = None;
        if let Some(info) = chained::<sys::CompositionLayerDepthInfoKHR>(
            &view.next,
            sys::CompositionLayerDepthInfoKHR::TYPE,
        ) {
            self.check_extension("XR_KHR_composition_layer_depth")?;
            let has_range =
                0.0 <= info.min_depth && info.min_depth < info.max_depth && info.max_depth <= 1.0;
            self.valid(
                has_range && info.near_z != info.far_z && info.near_z.min(info.far_z) > 0.0,
                "depth range",
            )?;
            depth = Some((self.shown_image(&info.sub_image, gl)?, [info.near_z, info.far_z]));
        }
        Ok(View {
            pose: self.check_pose(view.pose)?,
            fov,
            image: self.shown_image(&view.sub_image, gl)?,
            depth,
        })
    }
}
