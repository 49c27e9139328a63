use glam::{Quat, Vec2};

use crate::fade::Fade;
use crate::quads::{self, Leash, Pointing, eased};
use crate::recentring::Recentring;
use crate::tracker::Tracker;
use crate::{
    Eye, Frame, HudPlacement, Layers, Options, Pose, Projection, QuadLayer, Rig, Seat, SwapchainId,
    Tracking, head_between,
};

const NEAR_METRES: f32 = 0.04;
const FULL_PITCH_SMOOTHING_SECONDS: f32 = 0.4;
const VIGNETTE_CLOSING_SECONDS: f32 = 0.12;
const VIGNETTE_OPENING_SECONDS: f32 = 0.5;

/// The room around the player, from frame to frame. Each frame calls `track`, `settle`, `rig` and `layers`.
#[derive(Clone, Debug)]
pub struct Stage {
    options: Options,
    seconds: f32,
    tracker: Tracker,
    eyes: [Eye; 2],
    aim: Option<Pose>,
    recentring: Recentring,
    stereo: Option<bool>,
    switches: u32,
    cuts: u32,
    fade: Fade,
    /// The first fade begins with the first frame that anyone can see.
    has_drawn: bool,
    leash: Leash,
    smoothed_pitch: Option<f32>,
    strain: f32,
}

/// What the stage needs to know of a recorded frame's camera.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    pub camera_pitch: f32,
    /// How hard the view is being turned or shaken, from 0 to 1.
    pub strain: f32,
    /// Changes whenever the camera cuts.
    pub cuts: u32,
    /// Keeps the view black.
    pub blackout: bool,
}

/// Which swapchains have a picture for this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Content {
    /// The eyes were drawn, as far as this many game units.
    pub world_depth: Option<f32>,
    pub overlay: bool,
    pub panel: bool,
    /// The overlay or the panel is a menu: it stays put, and can be pointed at.
    pub menu: bool,
    pub fade: bool,
    pub beam: bool,
}

impl Stage {
    pub fn new(options: Options) -> Self {
        let tracker = Tracker::default();
        Self {
            options,
            seconds: 0.0,
            tracker,
            eyes: tracker.eyes,
            aim: None,
            recentring: Recentring::new(head_between(&tracker.eyes)),
            stereo: None,
            switches: 0,
            cuts: 0,
            fade: Fade::default(),
            has_drawn: false,
            leash: Leash::default(),
            smoothed_pitch: None,
            strain: 0.0,
        }
    }

    /// Takes in the poses of a frame that comes `seconds` after the last.
    pub fn track(&mut self, frame: &Frame, seconds: f32, options: Options) {
        self.options = options;
        self.seconds = seconds;
        self.tracker.update(frame, seconds);
        if self.has_drawn {
            self.fade.advance(seconds);
        }
        let head = head_between(&self.tracker.eyes).position;
        let turn = Quat::from_rotation_y(options.head_yaw);
        self.eyes = self.tracker.eyes.map(|Eye { pose, fov }| {
            let position = head + turn * (pose.position - head);
            Eye { pose: Pose { orientation: turn * pose.orientation, position }, fov }
        });
        let [left, right] = frame.hands;
        self.aim =
            if options.left_handed { left.or(right) } else { right.or(left) }.map(|hand| hand.aim);
    }

    /// The player's request for the seat to move under the head, which the next `settle` with any tracking meets.
    pub fn recentre(&mut self) {
        self.recentring.ask_now();
    }

    /// For when the headset has been put on: the seat moves under the head once that is steady.
    pub fn recentre_once_steady(&mut self) {
        self.recentring.ask_once_steady();
    }

    /// Settles the seat for a stereo or a mono frame.
    pub fn settle(&mut self, stereo: bool) {
        let has_switched = self.stereo == Some(!stereo);
        self.stereo = Some(stereo);
        if has_switched {
            self.switches += 1;
            self.smoothed_pitch = None;
            self.fade.restart();
        }
        let seat = self.seat();
        let head = head_between(&self.tracker.eyes);
        if self.recentring.update(head, self.tracker.tracking, self.seconds, self.options.reclining)
        {
            self.fade.blink();
        }
        if self.seat() != seat {
            self.leash = Leash::default();
        }
        if self.options.hud_placement == HudPlacement::Leash {
            self.leash.follow(self.seat().turn_of(self.head()).yaw(), self.seconds);
        }
    }

    /// The views for a recorded frame.
    pub fn rig(&mut self, viewpoint: Viewpoint) -> Rig {
        self.has_drawn = true;
        if viewpoint.blackout {
            self.fade.restart();
        }
        let has_cut = self.cuts != viewpoint.cuts;
        self.cuts = viewpoint.cuts;
        if has_cut && self.stereo == Some(true) {
            self.fade.blink();
            self.smoothed_pitch = None;
        }
        let pitch = self.smoothed_pitch.get_or_insert(viewpoint.camera_pitch);
        let lag = FULL_PITCH_SMOOTHING_SECONDS * self.options.pitch_smoothing;
        *pitch += (viewpoint.camera_pitch - *pitch) * eased(self.seconds, lag);
        let pitch = if self.options.horizon_lock { 0.0 } else { *pitch };
        let lag = if viewpoint.strain > self.strain {
            VIGNETTE_CLOSING_SECONDS
        } else {
            VIGNETTE_OPENING_SECONDS
        };
        self.strain += (viewpoint.strain - self.strain) * eased(self.seconds, lag);
        Rig {
            eyes: self.eyes.map(|eye| Eye { pose: self.in_seat(eye.pose), ..eye }),
            near: NEAR_METRES * self.options.world_scale,
            pitch_correction: pitch - viewpoint.camera_pitch,
            follow_roll: self.options.follow_roll,
            camera_shake: self.options.camera_shake,
            vignette: self.strain * self.options.vignette,
        }
    }

    /// The layers for what has been drawn.
    pub fn layers(&self, content: Content) -> Layers {
        let far = |depth: f32| depth / self.options.world_scale;
        let projection = content.world_depth.map(|depth| Projection {
            eyes: self.eyes,
            near: NEAR_METRES,
            far: far(depth),
        });
        let mut layers = Layers { projection, ..Layers::default() };
        let head = self.head();
        if content.panel {
            layers.quads.push(quads::panel(SwapchainId::Panel, &self.seat(), &self.options));
        } else if content.overlay && content.menu {
            layers.quads.push(quads::panel(SwapchainId::Hud, &self.seat(), &self.options));
        } else if content.overlay {
            layers.quads.push(self.hud());
        }
        if content.menu && content.beam {
            layers
                .quads
                .extend(self.pointing().and_then(|pointing| quads::beam(&pointing, head.position)));
        }
        if content.fade {
            layers.quads.push(quads::fade());
        }
        layers
    }

    /// Where the HUD hangs when it shows no menu.
    pub fn hud(&self) -> QuadLayer {
        quads::hud(self.head(), &self.seat(), &self.leash, &self.options)
    }

    /// A tracked pose relative to the seat, in game units.
    pub fn in_seat(&self, pose: Pose) -> Pose {
        self.seat().place(pose, self.head().position, &self.options)
    }

    /// The pixel of the menu that the player points at.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointing().map(|pointing| pointing.pixel)
    }

    fn pointing(&self) -> Option<Pointing> {
        Pointing::at(&quads::panel(SwapchainId::Panel, &self.seat(), &self.options), self.aim?)
    }

    /// The eyes that this frame is drawn and submitted with.
    pub fn eyes(&self) -> &[Eye; 2] {
        &self.eyes
    }

    /// The pose between the eyes.
    pub fn head(&self) -> Pose {
        head_between(&self.eyes)
    }

    /// As of the last `track`.
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn seat(&self) -> Seat {
        self.recentring.seat
    }

    /// From 0 for clear to 1 for black.
    pub fn fade_alpha(&self) -> f32 {
        self.fade.alpha()
    }

    /// Whether the head has been untracked for so long that the game should pause.
    pub fn head_is_lost(&self) -> bool {
        self.tracker.stays(Tracking::Lost)
    }

    /// Whether the head has for a while had an orientation but no position, which is then held.
    pub fn position_is_held(&self) -> bool {
        self.tracker.stays(Tracking::OrientationOnly)
    }

    /// How often the seat has been recentred.
    pub fn recentres(&self) -> u32 {
        self.recentring.count
    }

    /// How often the frames have changed between mono and stereo.
    pub fn switches(&self) -> u32 {
        self.switches
    }
}
