//! Synthesised sound effects and music.

mod effects;
mod instruments;
mod music;
mod synth;

pub use effects::effects;
pub use music::render_tune;
