//! The part of a headset's frame that needs no GL: its time, its poses and its plan.

use std::ops::Deref;

use glam::{Quat, Vec3};
use vr_commands::{CommandList, Hand, Mode, Placement, Presentation};
use vr_render::{Method, Request};
use vr_stage::{Frame, Pose, Rig, Stage, SwapchainId, Viewpoint};

use crate::display::Timing;
use crate::work::FrameWork;
use crate::{Event, Options, Requests};

/// A fade is not skipped by one slow frame.
const LONGEST_STAGE_STEP: f64 = 0.1;

/// A [`Stage`] that follows a headset's frames. It can be read as one.
pub struct TrackedStage {
    stage: Stage,
    step: f64,
    last_display_time: Option<i64>,
    fixed_step: Option<f64>,
    has_told_of_held_position: bool,
}

impl Deref for TrackedStage {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl TrackedStage {
    /// A `fixed_step` takes the place of the change in display time.
    pub fn new(options: &Options, fixed_step: Option<f64>) -> Self {
        Self {
            stage: Stage::new(options.stage),
            step: 0.0,
            last_display_time: None,
            fixed_step,
            has_told_of_held_position: false,
        }
    }

    /// The seconds between this frame's display time and the last's.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// For when frames stop for a while.
    pub fn interrupt(&mut self) {
        self.last_display_time = None;
    }

    pub fn recentre(&mut self) {
        self.stage.recentre();
    }

    pub fn recentre_once_steady(&mut self) {
        self.stage.recentre_once_steady();
    }

    /// Takes in a frame's time and poses, and adds to `events` whatever is wrong with the tracking.
    pub fn track(&mut self, frame: &Frame, options: &Options, events: &mut Vec<Event>) -> Timing {
        let step_ns = match self.last_display_time {
            Some(last) => frame.display_time_ns - last,
            None => frame.display_period_ns,
        };
        self.last_display_time = Some(frame.display_time_ns);
        self.step = step_ns.max(0) as f64 / 1e9;
        let seconds = self.fixed_step.unwrap_or(self.step);
        self.stage.track(frame, seconds.min(LONGEST_STAGE_STEP) as f32, options.stage);
        if self.stage.head_is_lost() {
            events.push(Event::HeadLost);
        }
        if self.stage.position_is_held() && !self.has_told_of_held_position {
            self.has_told_of_held_position = true;
            events.push(Event::PositionHeld);
        }
        Timing {
            seconds,
            step: self.step,
            period: Some(frame.display_period_ns.max(1) as f64 / 1e9),
            attended: frame.attended,
            presentation: self.presentation(frame),
        }
    }

    pub fn serve(&mut self, requests: &Requests) {
        if requests.recentre {
            self.stage.recentre();
        }
    }

    /// Settles the seat for the list that has been recorded, whether or not it will be drawn.
    pub fn settle(&mut self, list: &CommandList) {
        self.stage.settle(list.staging.mode == Mode::Stereo);
    }

    /// Plans the recorded list. Returns the rig of a stereo frame.
    pub fn plan(&mut self, work: &mut FrameWork, method: Method, hold_black: bool) -> Option<Rig> {
        let staging = work.list.staging;
        let rig = self.stage.rig(Viewpoint {
            camera_pitch: work.list.world.cameras().next().map_or(0.0, |camera| camera.angles.x),
            strain: staging.strain,
            cuts: staging.cuts,
            blackout: staging.blackout || hold_black,
        });
        if staging.mode == Mode::Stereo {
            work.plan(Request::Stereo { rig: &rig, method });
            Some(rig)
        } else {
            work.plan(Request::Flat { size: SwapchainId::UI_SIZE });
            None
        }
    }

    fn presentation(&self, frame: &Frame) -> Presentation {
        let place = |pose| in_world_axes(self.stage.in_seat(pose));
        Presentation {
            mode: Mode::Stereo,
            ui_size: SwapchainId::UI_SIZE,
            head: place(self.stage.head()),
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

/// A command list's axes are a headset's, given half a turn about x.
fn in_world_axes(Pose { orientation, position }: Pose) -> Placement {
    let [x, y, z, w] = orientation.into();
    Placement {
        rotation: Quat::from_xyzw(x, -y, -z, w),
        position: position * Vec3::new(1.0, -1.0, -1.0),
    }
}
