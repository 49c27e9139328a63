//! What the renderer may do. It is decided once, and nothing else asks what the driver is.

use glow::HasContext;

use crate::Method;

/// Steam's per-game foveation, which it adds to the Vulkan driver under Zink.
const FOVEATION_LAYER: &str = "VK_LAYER_VALVE_fdm_injection";

/// Every choice that depends on the driver. A test changes them to take the branches of a GPU that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// A vertex shader can pick its viewport, which a single pass needs.
    pub picks_viewport: bool,
    pub multiview: bool,
    pub multisampled_multiview: bool,
    pub most_samples: u32,
    /// Distant textures are filtered anisotropically. llvmpipe's filter is slow, and blurs magnified ones.
    pub anisotropy: bool,
    /// One view is drawn by shaders that pick no viewport. llvmpipe rounds positions differently in those that do, so
    /// there all views pick one, to keep the stereo modes identical.
    pub one_view_shaders: bool,
    /// Frames come at a display's rate, so their times can choose the MSAA, and long work is worth slicing finely.
    pub real_time: bool,
    /// Passes are built for Zink on a tiled GPU, which moves a whole target to and from memory for each.
    pub tiled: bool,
    /// Each pass is drawn sharpest at its own centre, so each eye needs an image to itself.
    pub foveated: bool,
    /// A way of drawing the eyes is used only once a test scene has come out right.
    pub self_test: bool,
}

impl Capabilities {
    pub(super) fn of(context: &glow::Context, renderer: &str) -> Self {
        let has = |extension: &str| context.supported_extensions().contains(extension);
        let is_gpu = !["llvmpipe", "softpipe", "swrast"].iter().any(|name| renderer.contains(name));
        // SAFETY: the context is current.
        let limit = |name| unsafe { context.get_parameter_i32(name) } as u32;
        let is_zink = renderer.starts_with("zink");
        let layers = std::env::var("VK_INSTANCE_LAYERS").unwrap_or_default();
        Self {
            picks_viewport: has("GL_ARB_shader_viewport_layer_array"),
            multiview: has("GL_OVR_multiview2"),
            multisampled_multiview: has("GL_OVR_multiview_multisampled_render_to_texture"),
            most_samples: limit(glow::MAX_COLOR_TEXTURE_SAMPLES)
                .min(limit(glow::MAX_DEPTH_TEXTURE_SAMPLES)),
            anisotropy: is_gpu && has("GL_EXT_texture_filter_anisotropic"),
            one_view_shaders: is_gpu,
            real_time: is_gpu,
            tiled: is_zink,
            foveated: layers.contains(FOVEATION_LAYER),
            self_test: true,
        }
    }

    /// Why the eyes cannot be drawn this way, if they cannot.
    pub fn obstacle(&self, method: Method, samples: u32) -> Option<&'static str> {
        match method {
            _ if samples > self.most_samples => Some("the driver has too few samples"),
            Method::SinglePass if !self.picks_viewport => {
                Some("the driver lacks GL_ARB_shader_viewport_layer_array")
            }
            Method::Multiview if !self.multiview => Some("the driver lacks GL_OVR_multiview2"),
            Method::Multiview if samples > 0 && !self.multisampled_multiview => {
                Some("the driver cannot multisample multiview")
            }
            _ => None,
        }
    }
}
