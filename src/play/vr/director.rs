//! The part of a headset's frame that needs no GL: time, poses, the game's update, recording and planning.

use glam::{Quat, Vec3};
use vr_commands::{Hand, Mode, Placement, Presentation};
use vr_render::{Method, Request};
use vr_settings::{DominantHand, HudMode, Settings};
use vr_stage::{Frame, HudPlacement, Options, Pose, Pulse, Rig, Shot, Stage, SwapchainId};

use crate::play::recording::timed;
use crate::play::{CpuTimes, Host, Recording};

/// A fade is not skipped by one slow frame.
const LONGEST_STAGE_STEP: f64 = 0.1;
const HELD_POSITION: &str = "The headset cannot tell where it is, so leaning will not move the view. You can race all the same.";

pub struct Director {
    pub stage: Stage,
    /// The seconds between this frame's display time and the last's.
    pub step: f64,
    last_display_time: Option<i64>,
    fixed_step: Option<f64>,
    has_told_of_held_position: bool,
}

impl Director {
    pub fn new(settings: &Settings, fixed_step: Option<f64>) -> Self {
        Self {
            stage: Stage::new(stage_options(settings)),
            step: 0.0,
            last_display_time: None,
            fixed_step,
            has_told_of_held_position: false,
        }
    }

    /// For when frames stop for a while, or their clock is replaced.
    pub fn interrupt(&mut self) {
        self.last_display_time = None;
    }

    /// Runs the game up to the frame's display time. Returns a pulse for the controllers, if the game wants one.
    pub fn advance(
        &mut self,
        frame: &Frame,
        host: &mut Host,
        recording: &mut Recording,
    ) -> Option<Pulse> {
        recording.times = CpuTimes::default();
        timed(&mut recording.times.simulate, || {
            let last = self.last_display_time.replace(frame.display_time_ns);
            self.step = last
                .map_or(frame.display_period_ns, |last| frame.display_time_ns - last)
                .max(0) as f64
                / 1e9;
            let (settings, seconds) = (host.values(), self.fixed_step.unwrap_or(self.step));
            let is_forced = settings.force_render;
            self.stage.track(
                frame,
                seconds.min(LONGEST_STAGE_STEP) as f32,
                stage_options(settings),
            );
            let presentation = self.presentation(frame, host.game.is_stereo(settings));
            if self.stage.head_is_lost() && !is_forced {
                host.game.pause();
            }
            if self.stage.position_is_held() && !self.has_told_of_held_position {
                self.has_told_of_held_position = true;
                log::info!("[vr] {HELD_POSITION}");
                host.game.notify(HELD_POSITION.into());
            }
            host.game.set_display_rate(1e9 / frame.display_period_ns.max(1) as f32);
            let wishes = host.update(seconds, &presentation, frame.attended || is_forced);
            if wishes.recentre {
                self.stage.recentre();
            }
            self.stage.show(host.game.is_stereo(host.values()));
            wishes.pulse
        })
    }

    /// Records and plans the frame. Returns the rig of a stereo one.
    pub fn shoot(
        &mut self,
        host: &mut Host,
        recording: &mut Recording,
        method: Method,
        hold_black: bool,
    ) -> Option<Rig> {
        recording.record(host);
        let staging = recording.list.staging;
        let rig = self.stage.shoot(Shot {
            camera_pitch: recording
                .list
                .world
                .cameras()
                .next()
                .map_or(0.0, |camera| camera.angles.x),
            strain: staging.strain,
            cuts: staging.cuts,
            blackout: staging.blackout || hold_black,
        });
        let rig = (staging.mode == Mode::Stereo).then_some(rig);
        recording.plan(rig.as_ref().map_or(Request::Flat { size: SwapchainId::UI_SIZE }, |rig| {
            Request::Stereo { rig, method }
        }));
        rig
    }

    fn presentation(&self, frame: &Frame, stereo: bool) -> Presentation {
        let place = |pose| in_game_axes(self.stage.in_seat(pose));
        Presentation {
            mode: if stereo { Mode::Stereo } else { Mode::Mono },
            ui_size: SwapchainId::UI_SIZE,
            head: if stereo { place(self.stage.head()) } else { Placement::default() },
            hands: frame.hands.map(|hand| {
                hand.map(|hand| Hand {
                    grip: place(hand.grip),
                    trigger: hand.trigger,
                    squeeze: hand.squeeze,
                })
            }),
            pointer: self.stage.pointer(),
        }
    }
}

/// The game's axes are a headset's, given half a turn about x.
fn in_game_axes(Pose { orientation, position }: Pose) -> Placement {
    let [x, y, z, w] = orientation.into();
    Placement {
        rotation: Quat::from_xyzw(x, -y, -z, w),
        position: position * Vec3::new(1.0, -1.0, -1.0),
    }
}

pub fn stage_options(settings: &Settings) -> Options {
    Options {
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
