//! A GL context without a window or a display, through EGL.
#![allow(unsafe_code)]

use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow};
use khronos_egl as egl;
use vr_render::{Capabilities, Gl};

type Egl = egl::DynamicInstance<egl::EGL1_5>;
type QueryDevices =
    unsafe extern "system" fn(egl::Int, *mut egl::NativeDisplayType, *mut egl::Int) -> egl::Boolean;

/// `EGL_PLATFORM_DEVICE_EXT`
const DEVICE_PLATFORM: egl::Enum = 0x313F;

/// Makes a context current on this thread, for the rest of the thread's life. `adjust` is as for [`Gl::load`].
pub fn open(adjust: impl FnOnce(&mut Capabilities)) -> Result<Rc<Gl>> {
    // The library has to outlast the context.
    let egl: &'static Egl = Box::leak(Box::new(load()?));
    // Hardware is listed before the software renderer.
    let has_context = devices(egl).into_iter().any(|device| make_current(egl, device).is_ok());
    has_context
        .then_some(())
        .context("no EGL device offers OpenGL 4.3; install or update the graphics driver")?;
    let address_of = |name: &str| {
        egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _)
    };
    // SAFETY: the context is current here and is never released, and a `Gl` cannot leave this thread.
    Ok(unsafe { Gl::load(address_of, adjust) }?)
}

/// Shuts the driver down, which makes it finish any trace that it is writing. Every [`Gl`] must have been dropped.
pub fn close() -> Result<()> {
    let egl = load()?;
    if let Some(display) = egl.get_current_display() {
        egl.make_current(display, None, None, None)?;
        egl.terminate(display)?;
    }
    Ok(())
}

fn load() -> Result<Egl> {
    // SAFETY: this loads the system's own EGL library.
    unsafe { Egl::load_required() }
        .map_err(|cause| anyhow!("cannot load EGL ({cause}); install libegl1"))
}

fn devices(egl: &Egl) -> Vec<egl::NativeDisplayType> {
    let Some(query) = egl.get_proc_address("eglQueryDevicesEXT") else { return Vec::new() };
    let mut devices = vec![std::ptr::null_mut(); 16];
    let mut count = 0;
    // SAFETY: that is the function's signature, and it writes no more devices than there is room for.
    unsafe {
        std::mem::transmute::<extern "system" fn(), QueryDevices>(query)(
            devices.len() as i32,
            devices.as_mut_ptr(),
            &mut count,
        )
    };
    devices.truncate(count as usize);
    devices
}

fn make_current(egl: &Egl, device: egl::NativeDisplayType) -> Result<()> {
    // SAFETY: EGL itself listed the device.
    let display =
        unsafe { egl.get_platform_display(DEVICE_PLATFORM, device, &[egl::ATTRIB_NONE]) }?;
    egl.initialize(display)?;
    egl.bind_api(egl::OPENGL_API)?;
    let wanted =
        [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
    let config = egl.choose_first_config(display, &wanted)?.context("no configuration")?;
    #[rustfmt::skip]
    let version = [
        egl::CONTEXT_MAJOR_VERSION, 4,
        egl::CONTEXT_MINOR_VERSION, 3,
        egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT,
        egl::NONE,
    ];
    let context = egl.create_context(display, config, None, &version)?;
    Ok(egl.make_current(display, None, None, Some(context))?)
}
