//! What a test scripts: the device, the player, and whatever goes wrong.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Everything outside the game.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct World {
    pub device: Device,
    /// The state that the runtime leads the session to.
    pub goal: Goal,
    pub health: Health,
    /// False leaves the runtime without a headset.
    pub is_plugged_in: bool,
    pub is_worn: bool,
    /// False withholds `shouldRender` even from a visible session.
    pub wants_frames: bool,
    pub period_ns: i64,
    /// Display time advances this much a frame; by one period if none.
    pub step_ns: Option<i64>,
    pub head: Pose,
    pub tracking: Tracking,
    /// Grip and aim alike, left then right. None is untracked.
    pub hands: [Option<Pose>; 2],
    /// By full path, such as `/user/hand/left/input/thumbstick/x`.
    pub inputs: BTreeMap<String, f32>,
    /// Setting a new display time here announces that the LOCAL space changes then.
    pub space_changes_at: Option<i64>,
    /// Which of each frame's image waits time out, counted from 0.
    pub waits_that_time_out: Vec<u32>,
    pub failure: Option<Failure>,
    /// Whether the pixels of submitted images are recorded.
    pub captures: bool,
}

impl World {
    /// A player wearing `device`, with the game in focus.
    pub fn new(device: Device) -> World {
        World {
            device,
            goal: Goal::Focused,
            health: Health::Well,
            is_plugged_in: true,
            is_worn: true,
            wants_frames: true,
            period_ns: 8_333_333,
            step_ns: None,
            head: Pose::default(),
            tracking: Tracking::Full,
            hands: [None; 2],
            inputs: BTreeMap::new(),
            space_changes_at: None,
            waits_that_time_out: Vec::new(),
            failure: None,
            captures: false,
        }
    }
}

/// A headset and its runtime.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Device {
    pub name: String,
    pub extensions: Vec<String>,
    /// The left eye's left, right, up and down angles in radians. The right eye mirrors it.
    pub fov: [f32; 4],
    /// How far each eye is turned outwards, in radians.
    pub cant: f32,
    pub eye_separation: f32,
    pub recommended_size: [u32; 2],
    pub max_size: u32,
    pub min_gl_version: (u16, u16),
    pub formats: Vec<u32>,
    /// Listed formats that cannot be created.
    pub broken_formats: Vec<u32>,
    pub has_array_swapchains: bool,
    pub refresh_rates: Vec<f32>,
    pub grants_refresh_requests: bool,
    /// The display period is erratic for this many frames.
    pub wandering_frames: u64,
    /// Swapchain calls change the current GL context, leave a GL error, and fail on one that they find.
    pub disturbs_gl: bool,
    /// The controllers in the player's hands.
    pub profile: String,
    /// Binding paths with one of these endings are refused, although the profile has them.
    pub refused_bindings: Vec<String>,
}

impl Device {
    /// The Steam Frame under SteamVR, with every awkward trait that has been reported of it.
    pub fn steam_frame() -> Device {
        let extensions = [
            "XR_KHR_opengl_enable",
            "XR_VALVE_frame_controller_interaction",
            "XR_FB_display_refresh_rate",
            "XR_KHR_visibility_mask",
            "XR_EXT_user_presence",
            "XR_KHR_composition_layer_depth",
        ];
        Device {
            name: "Steam Frame".into(),
            extensions: extensions.map(String::from).into(),
            fov: [-1.028, 0.885, 0.864, -1.048],
            cant: 0.0,
            eye_separation: 0.064,
            recommended_size: [1728, 1728],
            max_size: 8192,
            min_gl_version: (4, 3),
            formats: vec![
                format::SRGB8,
                format::SRGB8_ALPHA8,
                format::DEPTH_COMPONENT16,
                format::DEPTH_COMPONENT32F,
            ],
            broken_formats: Vec::new(),
            has_array_swapchains: false,
            refresh_rates: vec![72.0, 90.0, 120.0, 144.0],
            grants_refresh_requests: false,
            wandering_frames: 8,
            disturbs_gl: true,
            profile: profile::FRAME.into(),
            refused_bindings: Vec::new(),
        }
    }

    /// A well-behaved PC headset with these controllers, and no optional extension.
    pub fn plain(profile: &str) -> Device {
        Device {
            name: "Plain headset".into(),
            extensions: vec!["XR_KHR_opengl_enable".into()],
            fov: [-0.8, 0.8, 0.8, -0.8],
            formats: vec![
                format::RGBA16F,
                format::SRGB8_ALPHA8,
                format::RGBA8,
                format::DEPTH_COMPONENT32F,
            ],
            has_array_swapchains: true,
            wandering_frames: 0,
            disturbs_gl: false,
            profile: profile.into(),
            ..Device::steam_frame()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Pose {
    pub position: Vec3,
    pub orientation: Quat,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, PartialOrd, Serialize)]
pub enum Goal {
    Exited,
    Stopped,
    /// Running but unseen, as in standby.
    Synchronized,
    Visible,
    Focused,
}

/// A loss is for good for the objects that exist. New ones can be made once the runtime is well again.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Health {
    Well,
    SessionLossPending,
    SessionLost,
    InstanceLossPending,
    /// With no event first, as when the runtime's process dies.
    InstanceLost,
}

/// The parts of a pose that are not valid are filled with NaN.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Tracking {
    Full,
    OrientationOnly,
    Lost,
}

/// Calls that fail although they are right.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Failure {
    /// The call with this number, counted from 1, gives `ERROR_RUNTIME_FAILURE`.
    Once(u64),
    /// So does every call after it.
    From(u64),
    /// The runtime dies in the next call with this name.
    DeathIn(String),
    /// Once a turn, a call with this name gives `TIMEOUT_EXPIRED`, which it never should.
    NonsenseFrom(String),
}

/// GL's numbers for swapchain formats.
pub mod format {
    pub const RGBA8: u32 = 0x8058;
    pub const RGBA16: u32 = 0x805B;
    pub const RGBA16F: u32 = 0x881A;
    pub const SRGB8: u32 = 0x8C41;
    pub const SRGB8_ALPHA8: u32 = 0x8C43;
    pub const DEPTH_COMPONENT16: u32 = 0x81A5;
    pub const DEPTH_COMPONENT32F: u32 = 0x8CAC;
}

/// The interaction profiles that the runtime knows.
pub mod profile {
    pub const FRAME: &str = "/interaction_profiles/valve/frame_controller_valve";
    pub const INDEX: &str = "/interaction_profiles/valve/index_controller";
    pub const TOUCH: &str = "/interaction_profiles/oculus/touch_controller";
    pub const VIVE: &str = "/interaction_profiles/htc/vive_controller";
    pub const MIXED_REALITY: &str = "/interaction_profiles/microsoft/motion_controller";
    pub const GENERIC: &str = "/interaction_profiles/khr/generic_controller";
    pub const REVERB_G2: &str = "/interaction_profiles/hp/mixed_reality_controller";
    pub const PICO_4: &str = "/interaction_profiles/bytedance/pico4_controller";
    pub const SIMPLE: &str = "/interaction_profiles/khr/simple_controller";
}
