//! Finding a runtime and its headset. This needs no window.

use glam::UVec2;
use openxr as xr;
use vr_stage::{EyeSizes, Lost};

use crate::input::{FRAME_CONTROLLER_EXTENSION, has_frame_controllers};
use crate::{During, STEREO};

/// A connection to an OpenXR runtime that has a headset.
pub struct Runtime {
    pub(crate) instance: xr::Instance,
    pub(crate) system: xr::SystemId,
    /// Those that are enabled.
    pub(crate) extensions: xr::ExtensionSet,
    pub(crate) display: EyeSizes,
    pub(crate) widest_image: u32,
    runtime_name: String,
    headset_name: String,
}

/// A connection to a runtime that may have no headset yet.
pub(crate) struct Instance {
    raw: xr::Instance,
    extensions: xr::ExtensionSet,
}

impl Instance {
    pub fn create() -> Result<Instance, Lost> {
        let entry = loader()?;
        let offered = entry.enumerate_extensions().map_err(no_answer)?;
        if !offered.khr_opengl_enable {
            return Err(Lost("the OpenXR runtime has no OpenGL support; use one that has, such as SteamVR or Monado".into()));
        }
        let mut wanted = xr::ExtensionSet::default();
        wanted.khr_opengl_enable = true;
        wanted.fb_display_refresh_rate = true;
        wanted.khr_visibility_mask = true;
        wanted.ext_user_presence = true;
        wanted.khr_composition_layer_depth = true;
        wanted.khr_generic_controller = true;
        wanted.ext_hp_mixed_reality_controller = true;
        wanted.bd_controller_interaction = true;
        wanted.other.push(FRAME_CONTROLLER_EXTENSION.into());
        let extensions = wanted.intersection(&offered);

        let name = program_name();
        let application = xr::ApplicationInfo { application_name: &name, ..Default::default() };
        let raw = entry.create_instance(&application, &extensions, &[], &()).map_err(no_answer)?;
        Ok(Instance { raw, extensions })
    }

    /// Whether the runtime works, and expects a headset to be connected.
    pub fn awaits_headset(&self) -> bool {
        self.raw.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)
            == Err(xr::sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE)
    }
}

impl Runtime {
    /// Connects, or says why there is no headset and what to do about it.
    pub fn connect() -> Result<Runtime, Lost> {
        Runtime::of(Instance::create()?)
    }

    pub(crate) fn of(Instance { raw: instance, extensions }: Instance) -> Result<Runtime, Lost> {
        let system = instance.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY).map_err(|error| {
            Lost(format!(
                "the OpenXR runtime has no headset ({error:?}); connect one and switch it on"
            ))
        })?;
        let runtime = instance.properties().during("asking for the runtime's name")?;
        let headset = instance.system_properties(system).during("asking about the headset")?;
        let views = instance
            .enumerate_view_configuration_views(system, STEREO)
            .during("asking for the eyes' sizes")?;
        let [eye, _] = views[..] else {
            return Err(Lost(format!(
                "the OpenXR runtime has {} views; a headset with 2 is needed",
                views.len()
            )));
        };
        let limits = headset.graphics_properties;
        let largest_image =
            UVec2::new(limits.max_swapchain_image_width, limits.max_swapchain_image_height);
        let display = EyeSizes {
            recommended_eye: UVec2::new(
                eye.recommended_image_rect_width,
                eye.recommended_image_rect_height,
            ),
            largest_eye: UVec2::new(eye.max_image_rect_width, eye.max_image_rect_height)
                .min(largest_image),
        };
        if display.recommended_eye.min(display.largest_eye).min_element() == 0 {
            return Err(Lost(
                "the OpenXR runtime gives its headset no size; restart the runtime".into(),
            ));
        }
        Ok(Runtime {
            instance,
            system,
            extensions,
            display,
            widest_image: largest_image.x,
            runtime_name: format!("{} {}", runtime.runtime_name, runtime.runtime_version),
            headset_name: headset.system_name,
        })
    }

    /// The headset's and the runtime's names.
    pub fn description(&self) -> String {
        format!("{} on {}", self.headset_name, self.runtime_name)
    }

    /// Whether the program runs on a Steam Frame itself. A PC that streams to one also offers its controllers.
    pub fn is_steam_frame(&self) -> bool {
        has_frame_controllers(&self.extensions)
            && (cfg!(target_arch = "aarch64") || self.headset_name == "Steam Frame")
    }
}

fn no_answer(error: xr::sys::Result) -> Lost {
    Lost(format!(
        "no OpenXR runtime answers ({error:?}); start SteamVR or Monado, and make it the active runtime"
    ))
}

/// Runtimes keep a player's bindings and video settings under this name.
fn program_name() -> String {
    const LONGEST: usize = 30;
    let path = std::env::current_exe().unwrap_or_default();
    path.file_name()
        .map_or("game".into(), |name| name.to_string_lossy().chars().take(LONGEST).collect())
}

#[cfg(feature = "static-loader")]
fn loader() -> Result<xr::Entry, Lost> {
    xr::Entry::linked(&()).during("starting the loader")
}

#[cfg(not(feature = "static-loader"))]
#[allow(unsafe_code)]
fn loader() -> Result<xr::Entry, Lost> {
    const PLACES: [&str; 3] = [
        "libopenxr_loader.so.1",
        "libopenxr_loader.so",
        "/opt/steamvr/bin/linuxarm64/libopenxr_loader.so",
    ];
    // SAFETY: a library of this name is an OpenXR loader.
    let entry = PLACES
        .into_iter()
        .find_map(|place| unsafe { xr::Entry::load_from(place.as_ref(), &()) }.ok());
    entry.ok_or_else(|| {
        Lost(format!("there is no OpenXR loader ({}); install libopenxr-loader1", PLACES[0]))
    })
}
