//! Draws a planned world into the present target.

use super::programs::WorldPrograms;
use super::{Painter, six_each};
use crate::gl::{Depth, Program, Sampler, State};
use crate::plan::{Plan, Step, WorldPlan};
use crate::prepare::Pass;

pub const SOLID: State = State { depth: Depth::Write, ..State::COPY };
const SEE_THROUGH: State = State { depth: Depth::Test, ..State::OVER };

/// One replay of a world.
#[derive(Clone, Copy)]
pub struct WorldPass<'a> {
    pub world: &'a WorldPlan,
    pub programs: &'a WorldPrograms,
    pub sampler: &'a Sampler,
    /// Which of a two-pass frame's view blocks to use.
    pub side: usize,
}

impl Painter {
    /// Begins a pass so that a tiled GPU loads nothing.
    pub(super) fn clear_for(&self, world: &WorldPlan) {
        self.gl.set(SOLID);
        if world.covers_all {
            self.gl.discard_colour();
        } else {
            self.gl.clear_colour([0.0, 0.0, 0.0, 1.0]);
        }
        self.gl.clear_depth();
    }

    pub(super) fn draw_world(&self, plan: &Plan, pass: WorldPass) {
        pass.sampler.bind();
        for step in &plan.steps[pass.world.steps.clone()] {
            match step {
                Step::View(blocks) => self.stream.bind_view(blocks[pass.side]),
                Step::Meshes { pass: kind, shelf, commands, count } => {
                    let Some(stocked) = &self.shelves[*shelf as usize] else { continue };
                    let (program, state) = recipe(*kind, pass.programs);
                    program.bind();
                    self.gl.set(state);
                    if *kind == Pass::Face { &self.faces } else { &stocked.textures }.bind();
                    stocked.meshes.draw(*commands, *count);
                }
                Step::Sprites { records, through_walls } => {
                    let [Some(resident), _] = &self.shelves else { continue };
                    pass.programs.sprite.bind();
                    self.gl.set(if *through_walls { State::OVER } else { SEE_THROUGH });
                    resident.textures.bind();
                    self.no_mesh.draw_generated(six_each(records), pass.programs.instances);
                }
            }
        }
    }
}

fn recipe(pass: Pass, programs: &WorldPrograms) -> (&Program, State) {
    match pass {
        Pass::Opaque | Pass::Face => (&programs.surface, SOLID),
        Pass::Cutout => {
            (&programs.cutout, State { alpha_to_coverage: programs.multisampled, ..SOLID })
        }
        Pass::Sky => (&programs.surface, State { depth: Depth::FarPlane, ..State::OVER }),
        // Most of it is still opaque and must hide what is behind, so it writes depth, and goes far to near.
        Pass::Fading => (&programs.fading, State { depth: Depth::Write, ..State::OVER }),
        Pass::Decal => (&programs.surface, State { decal: true, ..SEE_THROUGH }),
        Pass::Translucent => (&programs.surface, SEE_THROUGH),
    }
}
