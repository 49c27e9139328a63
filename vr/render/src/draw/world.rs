//! Draws a planned world into the present target.

use super::programs::WorldPrograms;
use super::{BLACK, Renderer, six_each};
use crate::gl::{Depth, Program, Sampler, State, Target};
use crate::plan::{Plan, Step, WorldPlan};
use crate::prepare::Pass;

/// Writes depth, and does not blend.
pub const SOLID: State = State { depth: Depth::Write, ..State::COPY };
const SEE_THROUGH: State = State { depth: Depth::Test, ..State::OVER };

/// One pass over a world.
#[derive(Clone, Copy)]
pub struct WorldPass<'a> {
    pub world: &'a WorldPlan,
    pub programs: &'a WorldPrograms,
    pub sampler: &'a Sampler,
    /// Which of a two-pass frame's view blocks to use.
    pub side: usize,
    pub multisampled: bool,
}

impl Renderer {
    /// Begins a pass over all of `target`, so that a tiled GPU loads nothing. A world that `covers_all` needs no black
    /// behind it.
    pub(super) fn begin_pass(&self, target: Target, covers_all: bool) {
        self.gl.set(SOLID);
        if covers_all {
            self.gl.overwrite(target);
        } else {
            self.gl.draw_into(target);
            self.gl.scissor(None);
            self.gl.clear_colour(BLACK);
        }
        self.gl.clear_depth();
    }

    pub(super) fn one_view_pass<'a>(
        &'a self,
        world: &'a WorldPlan,
        sampler: &'a Sampler,
    ) -> WorldPass<'a> {
        WorldPass { world, programs: &self.one_view, sampler, side: 0, multisampled: false }
    }

    pub(super) fn draw_world(&self, plan: &Plan, pass: WorldPass) {
        pass.sampler.bind();
        for step in &plan.steps[pass.world.steps.clone()] {
            match step {
                Step::View(blocks) => self.stream.bind_view(blocks[pass.side]),
                Step::Meshes { pass: kind, library_id, commands, count } => {
                    let Some(on_gpu) = &self.libraries[*library_id as usize] else { continue };
                    let (program, state) = program_and_state(*kind, pass);
                    program.bind();
                    self.gl.set(state);
                    if *kind == Pass::Instruments { &self.instruments } else { &on_gpu.textures }
                        .bind();
                    on_gpu.meshes.draw(*commands, *count);
                }
                Step::Sprites { records, through_walls } => {
                    let [Some(resident), _] = &self.libraries else { continue };
                    pass.programs.sprite.bind();
                    self.gl.set(if *through_walls { State::OVER } else { SEE_THROUGH });
                    resident.textures.bind();
                    self.no_mesh.draw_generated(six_each(records), pass.programs.instances);
                }
            }
        }
    }
}

fn program_and_state(kind: Pass, pass: WorldPass<'_>) -> (&Program, State) {
    let programs = pass.programs;
    match kind {
        Pass::Plain => (&programs.plain, SOLID),
        Pass::Opaque => (&programs.opaque, SOLID),
        Pass::Instruments => (&programs.instruments, SOLID),
        Pass::Cutout if pass.multisampled => {
            (&programs.multisampled_cutout, State { alpha_to_coverage: true, ..SOLID })
        }
        Pass::Cutout => (&programs.cutout, SOLID),
        Pass::PlainDome => (&programs.plain, State { depth: Depth::FarPlane, ..State::COPY }),
        Pass::Dome => (&programs.opaque, State { depth: Depth::FarPlane, ..State::COPY }),
        Pass::Sky => (&programs.blended, State { depth: Depth::FarPlane, ..State::OVER }),
        // Most of it is still opaque and must hide what is behind, so it writes depth.
        Pass::Fading => (&programs.fading, State { depth: Depth::Write, ..State::OVER }),
        Pass::Decal => (&programs.blended, State { decal: true, ..SEE_THROUGH }),
        Pass::Translucent => (&programs.blended, SEE_THROUGH),
    }
}
