/// The player's choices that shape the stage. Lengths are in metres and angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Game units per metre.
    pub world_scale: f32,
    /// How far leaning moves the view; 1 is true to life.
    pub head_translation: f32,
    pub height_offset: f32,
    /// A recentre with the head far back tilts the seat.
    pub reclining: bool,
    /// The seat rolls with the camera.
    pub follow_roll: bool,
    /// The seat does not pitch with the camera.
    pub horizon_lock: bool,
    /// From 0 to 1.
    pub pitch_smoothing: f32,
    pub camera_shake: bool,
    /// From 0, for none, to 1.
    pub vignette: f32,
    pub hud_placement: HudPlacement,
    pub hud_distance: f32,
    /// 1 is the standard size.
    pub hud_scale: f32,
    pub panel_distance: f32,
    pub panel_width: f32,
    /// An extra turn of the head, to the left.
    pub head_yaw: f32,
    pub left_handed: bool,
}

impl Default for Options {
    /// True to life, for a world that is measured in metres.
    fn default() -> Self {
        Self {
            world_scale: 1.0,
            head_translation: 1.0,
            height_offset: 0.0,
            reclining: true,
            follow_roll: false,
            horizon_lock: false,
            pitch_smoothing: 0.0,
            camera_shake: false,
            vignette: 0.0,
            hud_placement: HudPlacement::Near,
            hud_distance: 2.0,
            hud_scale: 1.0,
            panel_distance: 2.0,
            panel_width: 2.4,
            head_yaw: 0.0,
            left_handed: false,
        }
    }
}

/// Where the HUD hangs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudPlacement {
    /// At `hud_distance`, turning with the head.
    Near,
    /// The same, far away.
    Far,
    /// Fixed to the seat, until the head turns well away from it.
    Leash,
}
