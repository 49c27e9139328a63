//! A frame that has been begun, and the layers that end it.

use std::ptr::null;

use arrayvec::ArrayVec;
use openxr::{self as xr, sys};
use vr_stage::{EyeLayout, Layers, Lost, Projection, QuadLayer, SwapchainId};

use crate::During;
use crate::swapchains::Swapchains;
use crate::tracking::{Spaces, raw_fov, raw_pose};

const MOST_LAYERS: usize = 4;

/// The only way to end a frame, and only once.
pub struct BegunFrame {
    pub state: xr::FrameState,
}

impl BegunFrame {
    /// Blocks until the runtime wants the next frame, and begins it.
    pub fn wait(
        waiter: &mut xr::FrameWaiter,
        stream: &mut xr::FrameStream<xr::OpenGL>,
    ) -> Result<BegunFrame, Lost> {
        let state = waiter.wait().during("waiting for a frame")?;
        stream.begin().during("beginning a frame")?;
        Ok(BegunFrame { state })
    }

    /// Leaves out a quad that was never drawn, and the eyes unless both were drawn in this frame.
    #[allow(unsafe_code)]
    pub fn end(
        self,
        session: &xr::Session<xr::OpenGL>,
        layers: &Layers,
        swapchains: &Swapchains,
        spaces: &Spaces,
    ) -> Result<(), Lost> {
        let eyes = layers.projection.and_then(|projection| {
            Some([self.eye(0, &projection, swapchains)?, self.eye(1, &projection, swapchains)?])
        });
        let views = eyes.as_ref().map(|eyes| {
            eyes.each_ref().map(|(view, depth)| sys::CompositionLayerProjectionView {
                next: depth.as_ref().map_or(null(), |depth| std::ptr::from_ref(depth).cast()),
                ..*view
            })
        });
        let projection = views.as_ref().map(|views| sys::CompositionLayerProjection {
            ty: sys::CompositionLayerProjection::TYPE,
            next: null(),
            layer_flags: xr::CompositionLayerFlags::EMPTY,
            space: spaces.local.as_raw(),
            view_count: 2,
            views: views.as_ptr(),
        });
        let quads: ArrayVec<_, MOST_LAYERS> =
            layers.quads.iter().filter_map(|layer| quad(layer, swapchains, spaces)).collect();

        let mut headers = ArrayVec::<*const sys::CompositionLayerBaseHeader, MOST_LAYERS>::new();
        headers.extend(projection.iter().map(|layer| std::ptr::from_ref(layer).cast()));
        headers.extend(quads.iter().map(|layer| std::ptr::from_ref(layer).cast()));
        let info = sys::FrameEndInfo {
            ty: sys::FrameEndInfo::TYPE,
            next: null(),
            display_time: self.state.predicted_display_time,
            environment_blend_mode: xr::EnvironmentBlendMode::OPAQUE,
            layer_count: headers.len() as u32,
            layers: headers.as_ptr(),
        };
        // SAFETY: every pointer is to a local that outlives the call, and every handle is this session's.
        let code = unsafe { (session.instance().fp().end_frame)(session.as_raw(), &info) };
        crate::checked(code).map(drop).during("ending a frame")
    }

    fn eye(
        &self,
        index: usize,
        projection: &Projection,
        swapchains: &Swapchains,
    ) -> Option<(sys::CompositionLayerProjectionView, Option<sys::CompositionLayerDepthInfoKHR>)>
    {
        let eyes = swapchains.eyes?;
        let (id, left, layer) = match eyes.layout {
            EyeLayout::Layered => (SwapchainId::Eyes, 0, index as u32),
            EyeLayout::SideBySide => (SwapchainId::Eyes, index as u32 * eyes.size.x, 0),
            EyeLayout::Separate => ([SwapchainId::Eyes, SwapchainId::RightEye][index], 0, 0),
        };
        let images = swapchains
            .get(id)
            .filter(|images| images.drawn_for == Some(self.state.predicted_display_time))?;
        let view = sys::CompositionLayerProjectionView {
            ty: sys::CompositionLayerProjectionView::TYPE,
            next: null(),
            pose: raw_pose(projection.eyes[index].pose),
            fov: raw_fov(projection.eyes[index].fov),
            sub_image: images.colour.part(left, eyes.size, layer),
        };
        // OpenXR's "near" is the distance at the least depth, which with reversed depth is the far one.
        let depth = images.depth.as_ref().map(|depth| sys::CompositionLayerDepthInfoKHR {
            ty: sys::CompositionLayerDepthInfoKHR::TYPE,
            next: null(),
            sub_image: depth.part(left, eyes.size, layer),
            min_depth: 0.0,
            max_depth: 1.0,
            near_z: projection.far,
            far_z: projection.near,
        });
        Some((view, depth))
    }
}

fn quad(
    layer: &QuadLayer,
    swapchains: &Swapchains,
    spaces: &Spaces,
) -> Option<sys::CompositionLayerQuad> {
    use xr::CompositionLayerFlags as Flags;
    let image =
        &swapchains.get(layer.swapchain).filter(|images| images.drawn_for.is_some())?.colour;
    let straight_alpha = Flags::BLEND_TEXTURE_SOURCE_ALPHA | Flags::UNPREMULTIPLIED_ALPHA;
    Some(sys::CompositionLayerQuad {
        ty: sys::CompositionLayerQuad::TYPE,
        next: null(),
        layer_flags: if layer.swapchain == SwapchainId::Panel {
            Flags::EMPTY
        } else {
            straight_alpha
        },
        space: if layer.head_locked { &spaces.view } else { &spaces.local }.as_raw(),
        eye_visibility: xr::EyeVisibility::BOTH,
        sub_image: image.part(0, image.size, 0),
        pose: raw_pose(layer.pose),
        size: xr::Extent2Df { width: layer.size.x, height: layer.size.y },
    })
}
