//! The instance, its system and its paths.

use std::ffi::c_char;

use openxr::sys::{self, Result as Code};

use super::actions::Actions;
use super::arrays::{Array, given, text, write_text};
use super::{Outcome, Runtime};
use crate::Health;

pub const MOST_LAYERS: u32 = 16;
const SYSTEM: u64 = 7;

#[derive(Default)]
pub struct Instance {
    pub handle: Option<sys::Instance>,
    pub is_lost: bool,
    pub has_announced_loss: bool,
    pub has_given_requirements: bool,
    pub actions: Actions,
    extensions: Vec<String>,
    paths: Vec<String>,
}

impl Instance {
    pub fn has(&self, extension: &str) -> bool {
        self.extensions.iter().any(|enabled| enabled == extension)
    }

    pub fn path(&mut self, text: &str) -> sys::Path {
        let index = self.paths.iter().position(|path| path == text).unwrap_or_else(|| {
            self.paths.push(text.into());
            self.paths.len() - 1
        });
        sys::Path::from_raw(index as u64 + 1)
    }
}

impl Runtime {
    pub(super) fn check_instance(&mut self, instance: sys::Instance) -> Outcome {
        self.known(self.instance.handle == Some(instance))?;
        self.check_alive()
    }

    pub(super) fn check_alive(&self) -> Outcome {
        if self.instance.is_lost { Err(Code::ERROR_INSTANCE_LOST) } else { Ok(()) }
    }

    pub(super) fn check_system(
        &mut self,
        instance: sys::Instance,
        system: sys::SystemId,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.require(system.into_raw() == SYSTEM, Code::ERROR_SYSTEM_INVALID, "unknown system")
    }

    pub(super) fn check_extension(&mut self, name: &str) -> Outcome {
        self.require(
            self.instance.has(name),
            Code::ERROR_FUNCTION_UNSUPPORTED,
            &format!("{name} is not enabled"),
        )
    }

    pub(super) fn check_stereo(&mut self, kind: sys::ViewConfigurationType) -> Outcome {
        let is_stereo = kind == sys::ViewConfigurationType::PRIMARY_STEREO;
        self.require(
            is_stereo,
            Code::ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED,
            "the headset is stereo",
        )
    }

    pub(super) fn path_text(&mut self, path: sys::Path) -> Outcome<String> {
        match self.instance.paths.get((path.into_raw() as usize).wrapping_sub(1)) {
            Some(text) => Ok(text.clone()),
            None => self.forbid(Code::ERROR_PATH_INVALID, "unknown path"),
        }
    }

    pub(super) fn enumerate_extensions(
        &mut self,
        _layer: *const c_char,
        room: u32,
        count: &mut u32,
        out: Array<sys::ExtensionProperties>,
    ) -> Outcome {
        out.fill(room, count, &self.world.device.extensions, |place, name| {
            write_text(&mut place.extension_name, name);
            place.extension_version = 1;
        })
    }

    pub(super) fn create_instance(
        &mut self,
        info: &sys::InstanceCreateInfo,
        out: &mut sys::Instance,
    ) -> Outcome {
        self.typed(info.ty, sys::InstanceCreateInfo::TYPE)?;
        self.require(
            self.instance.handle.is_none(),
            Code::ERROR_LIMIT_REACHED,
            "the last instance still exists",
        )?;
        self.require(
            info.application_info.application_name[0] != 0,
            Code::ERROR_NAME_INVALID,
            "no name",
        )?;
        if matches!(self.world.health, Health::InstanceLost | Health::InstanceLossPending) {
            return Err(Code::ERROR_RUNTIME_FAILURE);
        }
        let extensions: Vec<_> = given(&info.enabled_extension_names, info.enabled_extension_count)
            .iter()
            .map(|name| text(*name))
            .collect();
        let all_exist = extensions.iter().all(|name| self.world.device.extensions.contains(name));
        self.require(all_exist, Code::ERROR_EXTENSION_NOT_PRESENT, "an extension is not offered")?;
        *out = self.new_handle();
        self.instance = Instance { handle: Some(*out), extensions, ..Instance::default() };
        Ok(())
    }

    pub(super) fn destroy_instance(&mut self, instance: sys::Instance) -> Outcome {
        self.known(self.instance.handle == Some(instance))?;
        (self.instance, self.session) = Default::default();
        Ok(())
    }

    pub(super) fn instance_properties(
        &mut self,
        instance: sys::Instance,
        out: &mut sys::InstanceProperties,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.typed(out.ty, sys::InstanceProperties::TYPE)?;
        write_text(&mut out.runtime_name, "Mock runtime");
        out.runtime_version = sys::Version::new(1, 2, 3);
        Ok(())
    }

    pub(super) fn system(
        &mut self,
        instance: sys::Instance,
        info: &sys::SystemGetInfo,
        out: &mut sys::SystemId,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.typed(info.ty, sys::SystemGetInfo::TYPE)?;
        *out = sys::SystemId::from_raw(SYSTEM);
        if self.world.health == Health::Well && self.world.is_plugged_in {
            Ok(())
        } else {
            Err(Code::ERROR_FORM_FACTOR_UNAVAILABLE)
        }
    }

    pub(super) fn system_properties(
        &mut self,
        instance: sys::Instance,
        system: sys::SystemId,
        out: &mut sys::SystemProperties,
    ) -> Outcome {
        self.check_system(instance, system)?;
        self.typed(out.ty, sys::SystemProperties::TYPE)?;
        let device = &self.world.device;
        write_text(&mut out.system_name, &device.name);
        out.system_id = system;
        out.graphics_properties = sys::SystemGraphicsProperties {
            max_swapchain_image_height: device.max_size,
            max_swapchain_image_width: device.max_size,
            max_layer_count: MOST_LAYERS,
        };

        Ok(())
    }

    pub(super) fn view_sizes(
        &mut self,
        instance: sys::Instance,
        system: sys::SystemId,
        kind: sys::ViewConfigurationType,
        room: u32,
        count: &mut u32,
        out: Array<sys::ViewConfigurationView>,
    ) -> Outcome {
        self.check_system(instance, system)?;
        self.check_stereo(kind)?;
        out.fill(room, count, &[&self.world.device; 2], |view, device| {
            [view.recommended_image_rect_width, view.recommended_image_rect_height] =
                device.recommended_size;
            [view.max_image_rect_width, view.max_image_rect_height] = [device.max_size; 2];
            [view.recommended_swapchain_sample_count, view.max_swapchain_sample_count] = [1; 2];
        })
    }

    pub(super) fn graphics_requirements(
        &mut self,
        instance: sys::Instance,
        system: sys::SystemId,
        out: &mut sys::GraphicsRequirementsOpenGLKHR,
    ) -> Outcome {
        self.check_system(instance, system)?;
        self.check_extension("XR_KHR_opengl_enable")?;
        let (major, minor) = self.world.device.min_gl_version;
        out.min_api_version_supported = sys::Version::new(major, minor, 0);
        out.max_api_version_supported = sys::Version::new(major, 6, 0);
        self.instance.has_given_requirements = true;
        Ok(())
    }

    pub(super) fn string_to_path(
        &mut self,
        instance: sys::Instance,
        path: *const c_char,
        out: &mut sys::Path,
    ) -> Outcome {
        self.check_instance(instance)?;
        let path = text(path);
        let is_well_formed =
            path.strip_prefix('/').is_some_and(|rest| rest.split('/').all(is_well_formed_name));
        self.require(is_well_formed, Code::ERROR_PATH_FORMAT_INVALID, &path)?;
        *out = self.instance.path(&path);
        Ok(())
    }
}

pub fn is_well_formed_name(name: &str) -> bool {
    !name.is_empty()
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.'))
}
