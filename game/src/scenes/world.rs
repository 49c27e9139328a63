//! The world of a race frame, seen and heard as the player's options have it.

use glam::Vec2;
use vr_commands::{CommandList, Mode};
use wipeout_draw::{RaceView, record_race};
use wipeout_race::{Controls, LiveRace, Race, Viewer};
use wipeout_settings::Settings;
use wipeout_sound::Listener;

use super::LoadedCircuit;
use crate::context::{Context, Devices, Outbox};

/// What the instruments need to know of the world that was recorded.
pub struct Seen {
    pub from_cockpit: bool,
    /// The pixel of the player's target, where marking it is left to the HUD.
    pub target: Option<Vec2>,
}

/// A view of `race` with the player's roll and shake.
pub fn race_view<'a>(
    race: &'a Race,
    viewer: &'a Viewer,
    blend: f32,
    settings: &'a Settings,
) -> RaceView<'a> {
    RaceView {
        cockpit_roll: settings.view_roll.share(),
        screen_shake: settings.screen_shake.share(),
        ..RaceView::new(race, viewer, blend, settings)
    }
}

/// Makes a race that has just advanced audible for this frame.
pub fn hear(live: &LiveRace, devices: &Devices, outbox: &mut Outbox) {
    let viewer = live.viewer();
    let listener = Listener::at(&viewer.camera, live.race(), devices.presentation.head.rotation);
    outbox.sound.hear(live.race(), viewer.droids(), live.events(), &listener);
}

/// `controls` are those of a player who is flying, and so has a ghost to chase and targets to aim at.
pub fn record(
    live: &LiveRace,
    controls: Option<Controls>,
    circuit: &LoadedCircuit,
    context: &Context,
    list: &mut CommandList,
) -> Seen {
    let race = live.race();
    let presentation = &context.devices.presentation;
    let view = RaceView {
        controls: controls.unwrap_or_default(),
        reticle: controls.is_some() && context.shows_hud(),
        ghost: live.ghost().filter(|_| context.profile.settings.values.ghost),
        ..race_view(race, live.viewer(), live.blend(), &context.profile.settings.values)
    };
    let camera = record_race(&context.assets.meshes, &circuit.scene, &view, presentation, list);
    let target = live.ship().target().filter(|_| presentation.mode != Mode::Stereo);
    Seen {
        from_cockpit: view.is_in_cockpit(&context.assets.meshes, presentation.mode),
        target: target.and_then(|ship| {
            camera.project(race.ship(ship).pose(view.blend).position, presentation.ui_size)
        }),
    }
}
