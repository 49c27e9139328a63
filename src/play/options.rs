//! The settings, as `vr-present` takes them.

use vr_present::{Diagnostics, EyeOptions, Mirror, Msaa, Options, StereoMode};
use vr_stage::HudPlacement;
use wipeout_settings::{self as settings, DominantHand, HudMode, Settings};

/// The settings' defaults on this device.
pub fn defaults(is_on_steam_frame: bool) -> Settings {
    let mut defaults = Settings::default();
    if is_on_steam_frame {
        defaults.mirror = settings::Mirror::Off;
        defaults.eye_size = vr_present::STEAM_FRAME_EYE_SIZE;
    }
    defaults
}

/// All but the window's options and `is_forced_mono`, which only the game knows.
pub fn of(settings: &Settings) -> Options {
    Options {
        stage: stage(settings),
        eyes: eyes(settings),
        refresh_rate: settings.refresh_rate,
        mirror: match settings.mirror {
            settings::Mirror::Left => Mirror::Left,
            settings::Mirror::Right => Mirror::Right,
            settings::Mirror::Both => Mirror::Both,
            settings::Mirror::Off => Mirror::Off,
        },
        window: Default::default(),
        diagnostics: Diagnostics {
            force_render: settings.force_render,
            dump_frame: settings.dump_frame,
            probe_seconds: settings.probe_seconds,
            timing: settings.timing,
            timing_gpu: settings.timing_gpu,
            is_forced_mono: false,
            quit_after_seconds: Some(settings.quit_after_seconds).filter(|&seconds| seconds > 0.0),
        },
    }
}

/// The settings' line in a dump.
pub fn dump_line(settings: &Settings) -> String {
    format!(
        "settings world_scale={} head_translation={} follow_vehicle_rotation={} horizon_lock={} hud_distance={} \
         hud_scale={} force_mono={} diag_yaw_deg={}\n",
        settings.world_scale,
        settings.head_translation,
        u8::from(settings.follow_vehicle_rotation),
        u8::from(settings.horizon_lock),
        settings.hud_distance,
        settings.hud_scale,
        u8::from(settings.force_mono),
        settings.diag_yaw,
    )
}

fn eyes(settings: &Settings) -> EyeOptions {
    EyeOptions {
        stereo_mode: match settings.stereo_mode {
            settings::StereoMode::Auto => StereoMode::Auto,
            settings::StereoMode::TwoPass => StereoMode::TwoPass,
            settings::StereoMode::SinglePass => StereoMode::SinglePass,
            settings::StereoMode::Multiview => StereoMode::Multiview,
        },
        msaa: match settings.msaa {
            settings::Msaa::Auto => Msaa::Auto,
            settings::Msaa::Off => Msaa::Off,
            settings::Msaa::Two => Msaa::Two,
            settings::Msaa::Four => Msaa::Four,
        },
        width: Some(settings.eye_size).filter(|&width| width > 0),
        resolution_scale: settings.resolution_scale,
        visibility_mask: settings.visibility_mask,
        submit_depth: settings.submit_depth,
        safe_mode: settings.safe_mode,
    }
}

fn stage(settings: &Settings) -> vr_stage::Options {
    vr_stage::Options {
        world_scale: settings.world_scale,
        head_translation: settings.head_translation,
        height_offset: settings.height_offset,
        reclining: settings.reclining,
        follow_roll: settings.follow_vehicle_rotation,
        horizon_lock: settings.horizon_lock,
        pitch_smoothing: settings.pitch_smoothing,
        camera_shake: settings.camera_shake,
        vignette: if settings.vignette { settings.vignette_strength } else { 0.0 },
        hud_placement: match settings.hud_mode {
            HudMode::Near => HudPlacement::Near,
            HudMode::Far => HudPlacement::Far,
            HudMode::Leash => HudPlacement::Leash,
        },
        hud_distance: settings.hud_distance,
        hud_scale: settings.hud_scale / 100.0,
        panel_distance: settings.panel_distance,
        panel_width: settings.panel_width,
        head_yaw: settings.diag_yaw.to_radians(),
        left_handed: settings.dominant_hand == DominantHand::Left,
    }
}
