//! Fixed-function state, set only where it differs from what is known.

use std::cell::Cell;

use glam::UVec2;
use glow::HasContext;
use vr_commands::Rect;

use super::Gl;

/// A decal wins over whatever lies within this many pixels' worth of its slope behind it.
const DECAL_SLOPE_PIXELS: f32 = 32.0;

/// How fragments are tested and written. Shaders give premultiplied colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub depth: Depth,
    pub blend: bool,
    pub alpha_to_coverage: bool,
    pub decal: bool,
}

type Aspect = fn(State) -> bool;

impl State {
    /// No depth and no blending.
    pub const COPY: Self =
        Self { depth: Depth::Off, blend: false, alpha_to_coverage: false, decal: false };
    /// Blends premultiplied colour over what is there.
    pub const OVER: Self = Self { blend: true, ..Self::COPY };
}

/// Back faces are culled whenever depth is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Off,
    Test,
    /// Passes only where nothing has been drawn.
    FarPlane,
    Write,
}

/// What the context is known to have, so that it is not set again.
#[derive(Default)]
pub(super) struct Known {
    state: Cell<Option<State>>,
    scissor: Cell<Option<bool>>,
    pub program: Cell<Option<glow::Program>>,
    pub vertex_array: Cell<Option<glow::VertexArray>>,
    pub texture: Cell<Option<u32>>,
    pub sampler: Cell<Option<glow::Sampler>>,
}

impl Known {
    /// Call it after anything else, such as a runtime, may have used the context.
    pub fn forget_bindings(&self) {
        self.program.set(None);
        self.vertex_array.set(None);
        self.texture.set(None);
        self.sampler.set(None);
    }
}

/// Notes `wanted`, and says whether it has to be set.
pub(super) fn changes<T: Copy + PartialEq>(known: &Cell<Option<T>>, wanted: T) -> bool {
    known.replace(Some(wanted)) != Some(wanted)
}

impl Gl {
    /// Sets what never changes, and forgets the rest. For when other code has used the context.
    pub(crate) fn take_over(&self) {
        self.forget_bindings();
        self.known.state.set(None);
        self.known.scissor.set(None);
        self.count(|counts| counts.calls += 1);
        // SAFETY: the context is current, and the values are valid.
        unsafe {
            (self.extras.clip_control)(glow::LOWER_LEFT, glow::ZERO_TO_ONE);
            self.call().disable(glow::FRAMEBUFFER_SRGB);
            self.call().disable(glow::DITHER);
            self.call().blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            self.call().polygon_offset(DECAL_SLOPE_PIXELS, 4.0);
            self.call().clear_depth_f32(0.0);
            self.call().active_texture(glow::TEXTURE0);
        }
    }

    /// A runtime may bind its own objects inside a swapchain call.
    pub(crate) fn forget_bindings(&self) {
        self.known.forget_bindings();
    }

    pub(crate) fn set(&self, wanted: State) {
        let known = self.known.state.replace(Some(wanted));
        let differs = |aspect: Aspect| known.map(aspect) != Some(aspect(wanted));
        let switches: [(u32, Aspect); 5] = [
            (glow::DEPTH_TEST, |state| state.depth != Depth::Off),
            (glow::CULL_FACE, |state| state.depth != Depth::Off),
            (glow::BLEND, |state| state.blend),
            (glow::SAMPLE_ALPHA_TO_COVERAGE, |state| state.alpha_to_coverage),
            (glow::POLYGON_OFFSET_FILL, |state| state.decal),
        ];
        for (capability, aspect) in switches {
            if differs(aspect) {
                self.switch(capability, aspect(wanted));
            }
        }
        // With the test off nothing is written either, so the mask stays on for the next clear.
        let writes = |state: State| matches!(state.depth, Depth::Write | Depth::Off);
        // SAFETY: the context is current, and the values are valid.
        unsafe {
            if differs(writes) {
                self.call().depth_mask(writes(wanted));
            }
            if differs(|state| state.depth == Depth::FarPlane) {
                self.call().depth_func(if wanted.depth == Depth::FarPlane {
                    glow::GEQUAL
                } else {
                    glow::GREATER
                });
            }
        }
    }

    /// Draws into `area`, whose y runs upwards.
    pub(crate) fn viewport(&self, area: Rect) {
        // SAFETY: the context is current.
        unsafe { self.call().viewport(area.min.x, area.min.y, area.size().x, area.size().y) }
    }

    /// Makes the two halves of a double-wide image viewports 0 and 1.
    pub(crate) fn side_by_side_viewports(&self, eye: UVec2) {
        let [width, height] = eye.as_vec2().into();
        // SAFETY: the context is current, and the slice has the two viewports that are announced.
        unsafe {
            self.call().viewport_f32_slice(
                0,
                2,
                &[[0.0, 0.0, width, height], [width, 0.0, width, height]],
            )
        }
    }

    /// Confines drawing, clearing and blitting to `area`, whose y runs upwards.
    pub(crate) fn scissor(&self, area: Option<Rect>) {
        if changes(&self.known.scissor, area.is_some()) {
            self.switch(glow::SCISSOR_TEST, area.is_some());
        }
        if let Some(area) = area {
            // SAFETY: the context is current.
            unsafe { self.call().scissor(area.min.x, area.min.y, area.size().x, area.size().y) }
        }
    }

    pub(super) fn switch(&self, capability: u32, on: bool) {
        // SAFETY: the context is current, and callers pass capabilities.
        unsafe { if on { self.call().enable(capability) } else { self.call().disable(capability) } }
    }
}
