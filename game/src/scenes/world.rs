//! The 3D part of a race frame, as the player's options have it.

use glam::Vec2;
use vr_commands::{CommandList, Mode};
use wipeout_draw::{RaceView, record_race};
use wipeout_race::{Controls, LiveRace, Race, Viewer};

use super::LoadedCircuit;
use crate::context::Context;

/// What the instruments need to know of the world that was recorded.
pub struct Seen {
    pub from_cockpit: bool,
    /// The pixel of the player's target, where marking it is left to the HUD.
    pub target: Option<Vec2>,
}

impl Context {
    /// A view of `race` with the player's roll and shake.
    pub fn view<'a>(&'a self, race: &'a Race, viewer: &'a Viewer, blend: f32) -> RaceView<'a> {
        RaceView {
            cockpit_roll: self.settings.values.view_roll.share(),
            screen_shake: self.settings.values.screen_shake.share(),
            ..RaceView::new(race, viewer, blend, &self.settings.values)
        }
    }
}

/// `controls` are those of a player who is flying, and so has a ghost to chase and targets to aim at.
pub fn record(
    live: &LiveRace,
    controls: Option<Controls>,
    circuit: &LoadedCircuit,
    context: &Context,
    list: &mut CommandList,
) -> Seen {
    let (race, presentation) = (live.race(), &context.presentation);
    let view = RaceView {
        controls: controls.unwrap_or_default(),
        reticle: controls.is_some() && context.shows_hud(),
        ghost: live.ghost().filter(|_| context.settings.values.ghost),
        ..context.view(race, live.viewer(), live.blend())
    };
    let camera = record_race(&context.meshes, &circuit.scene, &view, presentation, list);
    let target = live.ship().target().filter(|_| presentation.mode != Mode::Stereo);
    Seen {
        from_cockpit: view.is_in_cockpit(&context.meshes, presentation.mode),
        target: target.and_then(|ship| {
            camera.project(race.ship(ship).pose(view.blend).position, presentation.ui_size)
        }),
    }
}
