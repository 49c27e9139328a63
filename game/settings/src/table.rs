//! Every setting, declared once. Defaults, both files, the menus' rows and the manual all come from here.
//!
//! A field's name and a choice's words are what players' files hold, so they never change. A label can.

use vr_settings::{Format, Kind, OldDefault, Percent, choices, settings};

const VR_TOML: Format<Key> = Format {
    table: "vr",
    version: 2,
    preamble: "# VR settings. Changes saved here take effect while the game runs.\n\
               # WIPEOUT_VR_<KEY> in the environment wins over this file.\n",
    variable_prefix: "WIPEOUT_VR_",
    ignored_keys: C_PORT_KEYS,
    old_defaults: &[OldDefault { key: Key::RefreshRate, value: 90.0, before_version: 2 }],
};

settings! {
    format: VR_TOML;

    Comfort "Comfort" in SettingsFile {
        /// Narrows the view in sharp turns and on impacts.
        Vignette vignette: bool = false, "Vignette", Kind::Switch;
        /// How far the vignette closes in.
        VignetteStrength vignette_strength: f32 = 0.6, "Vignette strength", number(0.0, 1.0, 0.1, "");
        /// Keeps the horizon level: hills do not pitch the view.
        HorizonLock horizon_lock: bool = false, "Horizon lock", Kind::Switch;
        /// Softens the view's pitch over bumps. At 1 it lags by 0.4 s.
        PitchSmoothing pitch_smoothing: f32 = 0.0, "Pitch smoothing", number(0.0, 1.0, 0.1, "");
        /// Outside the cockpit, the view rolls with the ship. Flat play has its own roll.
        FollowVehicleRotation follow_vehicle_rotation: bool = false, "Follow ship roll", Kind::Switch;
        /// Impacts move the view a little. Flat play has its own screen shake.
        CameraShake camera_shake: bool = false, "Camera shake", Kind::Switch;
        /// Game units per metre. More makes the world look smaller.
        WorldScale world_scale: f32 = 88.0, "World scale", number(16.0, 1024.0, 4.0, "");
        /// How far leaning moves the view. 1 is true to life.
        HeadTranslation head_translation: f32 = 1.0, "Head movement", number(0.0, 2.0, 0.1, "");
        /// Metres added to the head's height.
        HeightOffset height_offset: f32 = 0.0, "Height offset", number(-1.0, 1.0, 0.05, " m");
        /// A recentre with your head well back tilts the seat, so you can race lying down.
        Reclining reclining: bool = true, "Reclining", Kind::Switch;
        /// Races stay on the flat panel, as on a cinema screen.
        ForceMono force_mono: bool = false, "Race on the panel", Kind::Switch;
    }
    Cockpit "Cockpit" in SettingsFile {
        /// Draws the cockpit round you in the inside view.
        Cockpit cockpit: bool = true, "Cockpit", Kind::Switch;
        /// In a bank: level tilts nothing, cockpit tilts the cabin, follow tilts you too.
        CockpitBank cockpit_bank: CockpitBank = CockpitBank::Level, "Banking", CockpitBank::KIND;
        /// Draws the canopy's glass.
        CockpitGlass cockpit_glass: bool = true, "Canopy glass", Kind::Switch;
        /// Draws gloves and arms.
        CockpitHands cockpit_hands: bool = true, "Hands", Kind::Switch;
        /// A small display shows what is behind.
        CockpitRearView cockpit_rear_view: bool = false, "Rear view", Kind::Switch;
        /// Moves the seat forward, in centimetres.
        CockpitEyeForwardCm cockpit_eye_forward_cm: f32 = 0.0, "Seat forward", number(-30.0, 30.0, 2.0, " cm");
        /// Moves the seat up, in centimetres.
        CockpitEyeUpCm cockpit_eye_up_cm: f32 = 0.0, "Seat up", number(-30.0, 30.0, 2.0, " cm");
    }
    Hud "HUD and panel" in SettingsFile {
        /// Shows the HUD in a race. Menus show either way.
        HudVisible hud_visible: bool = true, "Show HUD", Kind::Switch;
        /// Near and far (15 m) turn with the head; leash stays with the seat.
        HudMode hud_mode: HudMode = HudMode::Near, "HUD mode", HudMode::KIND;
        /// Metres to the near or leashed HUD.
        HudDistance hud_distance: f32 = 2.0, "HUD distance", number(0.8, 20.0, 0.2, " m");
        /// The HUD's size in percent. At 100 it is 40 degrees wide.
        HudScale hud_scale: f32 = 100.0, "HUD size", number(50.0, 200.0, 10.0, "%");
        /// Metres to the panel that shows the menus.
        PanelDistance panel_distance: f32 = 2.0, "Panel distance", number(0.8, 20.0, 0.2, " m");
        /// The panel's width in metres.
        PanelWidth panel_width: f32 = 2.4, "Panel width", number(0.5, 10.0, 0.1, " m");
    }
    Controls "Controls" in SettingsFile {
        /// Strength of vibration. 0 is off.
        Haptics haptics: f32 = 0.6, "Vibration", number(0.0, 1.0, 0.1, "");
        /// Left swaps the sticks and the triggers, and points with the left hand.
        DominantHand dominant_hand: DominantHand = DominantHand::Right, "Dominant hand", DominantHand::KIND;
    }
    Display "Display" in SettingsFile {
        /// The rate to ask for. With SteamVR on a PC, set it in the per-app video settings.
        RefreshRate refresh_rate: u32 = 120, "Refresh rate", stops(&[72, 80, 90, 120, 144], " Hz");
        /// Each eye's width in pixels. 0 takes the runtime's recommendation.
        EyeSize eye_size: u32 = 0, "Eye size", EYE_SIZES;
        /// Multiplies the eye size.
        ResolutionScale resolution_scale: f32 = 1.0, "Resolution scale", number(0.75, 1.5, 0.05, "");
        /// Smooths edges. Auto takes the highest level that holds the frame rate.
        Msaa msaa: Msaa = Msaa::Auto, "Anti-aliasing", Msaa::KIND;
        /// How the two eyes are drawn. Auto takes the fastest way that works.
        StereoMode stereo_mode: StereoMode = StereoMode::Auto, "Stereo mode", StereoMode::KIND;
        /// Skips the pixels that the lenses hide.
        VisibilityMask visibility_mask: bool = true, "Visibility mask", Kind::Switch;
        /// Gives the runtime depth, which can improve its reprojection.
        SubmitDepth submit_depth: bool = false, "Submit depth", Kind::Switch;
        /// What the desktop window shows. On the Steam Frame the default is off.
        Mirror mirror: Mirror = Mirror::Left, "Mirror window", Mirror::KIND;
        /// Two passes, without anti-aliasing, visibility mask or depth layer.
        SafeMode safe_mode: bool = false, "Safe mode", Kind::Switch;
    }
    Diagnostics "Diagnostics" in SettingsFile {
        /// Draws and simulates unworn or unfocused, and skips the film and every prompt.
        ForceRender force_render: bool = false, "Force render", Kind::Switch;
        /// Turns the head after recentring, in degrees to the left.
        DiagYaw diag_yaw: f32 = 0.0, "Head yaw", number(-360.0, 360.0, 15.0, "");
        /// Shows the attract race in stereo, and skips the film and every prompt.
        DiagAttractStereo diag_attract_stereo: bool = false, "Attract in stereo", Kind::Switch;
        /// Shows the attract race from the cockpit, and skips the film and every prompt.
        DiagAttractCockpit diag_attract_cockpit: bool = false, "Attract from cockpit", Kind::Switch;
        /// Writes this drawn frame to vr-dumps/. The first is 1, and 0 is off.
        DumpFrame dump_frame: u32 = 0, "Dump frame", stops(&[0, 1_000_000], "");
        /// At launch, shows red to the left eye and blue to the right for this long.
        ProbeSeconds probe_seconds: f32 = 0.0, "Probe", number(0.0, 60.0, 1.0, " s");
        /// Logs frame rate and CPU times every 10 s.
        Timing timing: bool = false, "Timing", Kind::Switch;
        /// Adds GPU times to the timing lines.
        TimingGpu timing_gpu: bool = false, "GPU timing", Kind::Switch;
        /// Goes straight to this circuit, on autopilot with a fixed seed. 0 is off.
        DiagRace diag_race: u32 = 0, "Race at launch", stops(&[0, 7], "");
        /// Quits after this many seconds. 0 is off.
        QuitAfterSeconds quit_after_seconds: f32 = 0.0, "Quit after", number(0.0, 86400.0, 1.0, " s");
    }

    Video "Video" in Save {
        /// The window fills the monitor.
        FullScreen full_screen: bool = false, "FULLSCREEN", Kind::Switch;
        /// The share of the ship's roll that the inside view takes. A headset needs `follow_vehicle_rotation` too, and its cockpit has `cockpit_bank`.
        ViewRoll view_roll: Percent = Percent(60), "INTERNAL VIEW ROLL", TENS;
        /// How far impacts shake a flat picture. In stereo, `camera_shake` decides.
        ScreenShake screen_shake: ScreenShake = ScreenShake::Reduced, "SCREEN SHAKE", ScreenShake::KIND;
        /// The size of the menus and the HUD on a monitor, as far as the pages still fit.
        UiScale ui_scale: UiScale = UiScale::Auto, "UI SCALE", UiScale::KIND;
        /// Shows the frame rate, or what a frame costs, in a race.
        Statistics statistics: Statistics = Statistics::Off, "DRAW STATS", Statistics::KIND;
        /// The height that a monitor's picture is drawn at.
        Resolution resolution: Resolution = Resolution::Native, "SCREEN RESOLUTION", Resolution::KIND;
        /// Makes a monitor look like a television.
        PostEffect post_effect: PostEffect = PostEffect::None, "POST PROCESSING", PostEffect::KIND;
    }
    Audio "Audio" in Save {
        /// The music's volume.
        MusicVolume music_volume: Percent = Percent(50), "MUSIC VOLUME", TENS;
        /// The volume of all other sound.
        EffectsVolume effects_volume: Percent = Percent(60), "SOUND EFFECTS VOLUME", TENS;
        /// Each race begins with another tune, unless you have chosen one in the pause menu.
        TuneEachRace tune_each_race: bool = false, "NEW TUNE AT EACH RACE", Kind::Switch;
    }
    Steering "Steering" in Save {
        /// Steers by the stick's travel to the power of 1, 2 or 3.
        AnalogResponse analog_response: AnalogResponse = AnalogResponse::Moderate, "ANALOG RESPONSE", AnalogResponse::KIND;
        /// The share of a stick's or trigger's travel that does nothing.
        DeadZone dead_zone: Percent = Percent(20), "DEAD ZONE", Kind::Percent { step: 5.0, max: 50.0 };
    }
    Racing "Racing" in Save {
        /// In a time trial, your best lap flies beside you.
        Ghost ghost: bool = true, "TIME TRIAL GHOST", Kind::Switch;
        /// Glancing walls cost speed by the angle of the hit. They apply from the next start, and have their own records.
        Walls walls: Walls = Walls::Original, "WALLS", Walls::KIND;
    }
}

choices! {
    /// Where the HUD hangs.
    HudMode { Near "near", Far "far", Leash "leash" }
    /// What rolls when the ship banks.
    CockpitBank { Level "level", Follow "follow", Cockpit "cockpit" }
    /// The hand that points and holds the thrust trigger.
    DominantHand { Right "right", Left "left" }
    /// How the two eyes are drawn.
    StereoMode { Auto "auto", TwoPass "twopass", SinglePass "singlepass", Multiview "multiview" }
    /// Samples a pixel.
    Msaa { Auto "auto", Off "off", Two "2", Four "4" }
    /// What the desktop window shows.
    Mirror { Left "left", Right "right", Both "both", Off "off" }
    /// How far impacts shake a flat picture.
    ScreenShake { Disabled "disabled", Reduced "reduced", Full "full" }
    /// Pixels to a unit of the menus and the HUD.
    UiScale { Auto "auto", One "1x", Two "2x", Three "3x", Four "4x" }
    /// The figures drawn over a race.
    Statistics { Off "off", Fps "fps", Debug "debug" }
    /// The height of a flat picture.
    Resolution { Native "native", Lines240 "240p", Lines480 "480p" }
    /// What is done to a finished flat picture.
    PostEffect { None "none", Crt "crt effect" }
    /// How a stick's travel becomes steering.
    AnalogResponse { Linear "linear", Moderate "moderate", Heavy "heavy" }
    /// What a wall does to the player's ship.
    Walls { Original "original", Glancing "glancing" }
}

impl Group {
    /// The groups that the VR settings page leads to.
    pub const ON_VR_PAGE: &[Group] =
        &[Group::Comfort, Group::Cockpit, Group::Hud, Group::Controls, Group::Display];
}

impl ScreenShake {
    /// From 0 to 1.
    pub fn share(self) -> f32 {
        match self {
            Self::Disabled => 0.0,
            Self::Reduced => 0.5,
            Self::Full => 1.0,
        }
    }
}

impl UiScale {
    /// Pixels to a unit, unless the game chooses.
    pub fn factor(self) -> Option<i32> {
        match self {
            Self::Auto => None,
            Self::One => Some(1),
            Self::Two => Some(2),
            Self::Three => Some(3),
            Self::Four => Some(4),
        }
    }
}

impl Resolution {
    /// The height to draw at, if it is not the window's.
    pub fn lines(self) -> Option<u32> {
        match self {
            Self::Native => None,
            Self::Lines240 => Some(240),
            Self::Lines480 => Some(480),
        }
    }
}

impl AnalogResponse {
    /// The power that the stick's travel is raised to.
    pub fn exponent(self) -> f32 {
        match self {
            Self::Linear => 1.0,
            Self::Moderate => 2.0,
            Self::Heavy => 3.0,
        }
    }
}

/// Keys that the C port writes and a seated racer has no use for.
const C_PORT_KEYS: &[&str] = &[
    "turn_mode",
    "snap_angle",
    "smooth_turn_speed",
    "move_relative",
    "roomscale",
    "lean_limit",
    "duck_crouch",
    "seated",
    "diag_hand_yaw",
    "diag_two_handed",
    "diag_walk_speed",
];

const TENS: Kind = Kind::Percent { step: 10.0, max: 100.0 };
const EYE_SIZES: Kind = Kind::Whole {
    stops: &[0, 1080, 1440, 1728, 2160, 2448, 2704, 3072, 3456, 4096],
    unit: " px",
    zero: Some("auto"),
};

fn number(min: f32, max: f32, step: f32, unit: &'static str) -> Kind {
    Kind::Number { min, max, step, unit }
}

fn stops(stops: &'static [u32], unit: &'static str) -> Kind {
    Kind::Whole { stops, unit, zero: None }
}
