use crate::Presentation;

/// What an application knows of the frame that it updates for and records.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameInfo {
    /// Since the last frame, or 0 unless the frame is `attended`.
    pub seconds: f64,
    /// The window has the focus, or the headset has it and is worn.
    pub attended: bool,
    pub presentation: Presentation,
    /// A headset's present refresh rate, in hertz.
    pub display_rate: Option<f32>,
    /// The cost of the last frame that was drawn.
    pub last_cost: FrameCost,
}

/// What a frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    pub triangles: u32,
    pub draw_calls: u32,
    /// Updating and submitting, without waiting for the display.
    pub work_seconds: f32,
}
