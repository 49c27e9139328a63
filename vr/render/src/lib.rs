//! Draws a command list into any target, for any views.
//!
//! Work goes in three steps, of which only the last touches GL: [`Prepared`] arranges a library once, on any thread;
//! [`Planner`] culls and orders each frame; [`Renderer`] submits the plan.

mod draw;
mod gl;
mod plan;
mod prepare;

pub use draw::{Composition, EyeSetup, Eyes, FlatLook, Renderer, SimulatedImage, Upload};
pub use gl::{Capabilities, Counts, Gl, GpuTimes, Phase, Readback};
pub use plan::{Method, Planner, Request};
pub use prepare::Prepared;

/// Why there can be no renderer, or no such library.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the graphics driver ({renderer}) lacks {feature}; update it, or use another GPU")]
    Unsupported { renderer: String, feature: &'static str },
    #[error("the graphics driver cannot build the shader {name}: {log}")]
    Shader { name: &'static str, log: String },
    #[error("there are {0} textures in one scene, and the limit is {limit}", limit = prepare::MOST_TEXTURES)]
    TooManyTextures(usize),
}
