//! The functions that the loader calls. A pointer that must not be null is declared as a reference.

use std::ffi::{CStr, c_char};

use openxr::sys::{self, *};

use super::arrays::Array;
use super::dispatch;

#[unsafe(export_name = "xrNegotiateLoaderRuntimeInterface")]
extern "system" fn negotiate(
    _: &NegotiateLoaderInfo,
    request: &mut NegotiateRuntimeRequest,
) -> sys::Result {
    request.runtime_interface_version = 1;
    request.runtime_api_version = Version::new(1, 0, 34);
    request.get_instance_proc_addr = Some(get_instance_proc_addr);
    sys::Result::SUCCESS
}

unsafe extern "system" fn get_instance_proc_addr(
    _: Instance,
    name: *const c_char,
    function: *mut Option<pfn::VoidFunction>,
) -> sys::Result {
    // SAFETY: the loader passes a string and a place for the answer.
    let (name, function) = unsafe { (CStr::from_ptr(name), &mut *function) };
    // SAFETY: the caller casts the address back to the function's own type.
    *function = unsafe {
        std::mem::transmute::<*const (), Option<pfn::VoidFunction>>(address(
            &name.to_string_lossy(),
        ))
    };
    if function.is_some() { sys::Result::SUCCESS } else { sys::Result::ERROR_FUNCTION_UNSUPPORTED }
}

macro_rules! calls {
    ($($name:ident => $method:ident($($argument:ident: $type:ty),*);)* [$($unused:ident)*]) => {
        fn address(name: &str) -> *const () {
            match name {
                $(stringify!($name) => {
                    extern "system" fn call($($argument: $type),*) -> sys::Result {
                        dispatch(stringify!($name), |runtime| runtime.$method($($argument),*))
                    }
                    call as *const ()
                })*
                $(stringify!($unused) => {
                    extern "system" fn call() -> sys::Result {
                        dispatch(stringify!($unused), |runtime| runtime.forbid(sys::Result::ERROR_RUNTIME_FAILURE, "not mocked"))
                    }
                    call as *const ()
                })*
                "xrGetInstanceProcAddr" => get_instance_proc_addr as *const (),
                _ => std::ptr::null(),
            }
        }
    };
}

calls! {
    xrEnumerateInstanceExtensionProperties =>
        enumerate_extensions(layer: *const c_char, room: u32, count: &mut u32, out: Array<ExtensionProperties>);
    xrCreateInstance => create_instance(info: &InstanceCreateInfo, out: &mut Instance);
    xrDestroyInstance => destroy_instance(instance: Instance);
    xrGetInstanceProperties => instance_properties(instance: Instance, out: &mut InstanceProperties);
    xrGetSystem => system(instance: Instance, info: &SystemGetInfo, out: &mut SystemId);
    xrGetSystemProperties => system_properties(instance: Instance, system: SystemId, out: &mut SystemProperties);
    xrEnumerateViewConfigurationViews => view_sizes(instance: Instance, system: SystemId, kind: ViewConfigurationType,
        room: u32, count: &mut u32, out: Array<ViewConfigurationView>);
    xrGetOpenGLGraphicsRequirementsKHR =>
        graphics_requirements(instance: Instance, system: SystemId, out: &mut GraphicsRequirementsOpenGLKHR);
    xrStringToPath => string_to_path(instance: Instance, text: *const c_char, out: &mut Path);
    xrPollEvent => poll_event(instance: Instance, out: &mut EventDataBuffer);

    xrCreateSession => create_session(instance: Instance, info: &SessionCreateInfo, out: &mut Session);
    xrDestroySession => destroy_session(session: Session);
    xrBeginSession => begin_session(session: Session, info: &SessionBeginInfo);
    xrEndSession => end_session(session: Session);
    xrRequestExitSession => request_exit(session: Session);
    xrEnumerateDisplayRefreshRatesFB => refresh_rates(session: Session, room: u32, count: &mut u32, out: Array<f32>);
    xrRequestDisplayRefreshRateFB => request_refresh_rate(session: Session, rate: f32);

    xrCreateReferenceSpace => create_reference_space(session: Session, info: &ReferenceSpaceCreateInfo, out: &mut Space);
    xrCreateActionSpace => create_action_space(session: Session, info: &ActionSpaceCreateInfo, out: &mut Space);
    xrDestroySpace => destroy_space(space: Space);
    xrLocateSpace => locate_space(space: Space, base: Space, time: Time, out: &mut SpaceLocation);
    xrLocateViews => locate_views(session: Session, info: &ViewLocateInfo, state: &mut ViewState,
        room: u32, count: &mut u32, out: Array<View>);
    xrGetVisibilityMaskKHR => visibility_mask(session: Session, kind: ViewConfigurationType, eye: u32,
        mask: VisibilityMaskTypeKHR, out: &mut VisibilityMaskKHR);

    xrEnumerateSwapchainFormats => formats(session: Session, room: u32, count: &mut u32, out: Array<i64>);
    xrCreateSwapchain => create_swapchain(session: Session, info: &SwapchainCreateInfo, out: &mut Swapchain);
    xrDestroySwapchain => destroy_swapchain(swapchain: Swapchain);
    xrEnumerateSwapchainImages =>
        images(swapchain: Swapchain, room: u32, count: &mut u32, out: Array<SwapchainImageOpenGLKHR>);
    xrAcquireSwapchainImage => acquire_image(swapchain: Swapchain, info: Option<&SwapchainImageAcquireInfo>, out: &mut u32);
    xrWaitSwapchainImage => wait_image(swapchain: Swapchain, info: &SwapchainImageWaitInfo);
    xrReleaseSwapchainImage => release_image(swapchain: Swapchain, info: Option<&SwapchainImageReleaseInfo>);

    xrWaitFrame => wait_frame(session: Session, info: Option<&FrameWaitInfo>, out: &mut FrameState);
    xrBeginFrame => begin_frame(session: Session, info: Option<&FrameBeginInfo>);
    xrEndFrame => end_frame(session: Session, info: &FrameEndInfo);

    xrCreateActionSet => create_action_set(instance: Instance, info: &ActionSetCreateInfo, out: &mut ActionSet);
    xrDestroyActionSet => destroy_action_set(set: ActionSet);
    xrCreateAction => create_action(set: ActionSet, info: &ActionCreateInfo, out: &mut Action);
    xrDestroyAction => destroy_action(action: Action);
    xrSuggestInteractionProfileBindings => suggest(instance: Instance, info: &InteractionProfileSuggestedBinding);
    xrAttachSessionActionSets => attach(session: Session, info: &SessionActionSetsAttachInfo);
    xrGetCurrentInteractionProfile => current_profile(session: Session, hand: Path, out: &mut InteractionProfileState);
    xrSyncActions => sync_actions(session: Session, info: &ActionsSyncInfo);
    xrGetActionStateBoolean => boolean_state(session: Session, info: &ActionStateGetInfo, out: &mut ActionStateBoolean);
    xrGetActionStateFloat => float_state(session: Session, info: &ActionStateGetInfo, out: &mut ActionStateFloat);
    xrGetActionStateVector2f => vector_state(session: Session, info: &ActionStateGetInfo, out: &mut ActionStateVector2f);
    xrApplyHapticFeedback => apply_haptic(session: Session, info: &HapticActionInfo, pulse: &HapticVibration);
    xrStopHapticFeedback => stop_haptic(session: Session, info: &HapticActionInfo);

    // These must exist, but the game has no use for them.
    [xrResultToString xrStructureTypeToString xrPathToString xrEnumerateEnvironmentBlendModes
        xrEnumerateReferenceSpaces xrGetReferenceSpaceBoundsRect xrEnumerateViewConfigurations
        xrGetViewConfigurationProperties xrGetActionStatePose xrEnumerateBoundSourcesForAction
        xrGetInputSourceLocalizedName xrGetDisplayRefreshRateFB]
}
