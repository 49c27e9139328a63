//! Records the world of a race frame.

use vr_commands::{Camera, CommandList, Mode, Presentation};
use wipeout_race::{Controls, DEFAULT_COCKPIT_ROLL, GhostShip, Race, Ship, Viewer};
use wipeout_settings::Settings;

use crate::{CircuitScene, CommonMeshes, Props, Viewpoint, tabletop};

/// No part of a ship, its flames, its shield or its shadow is further from its position.
const SHIP_REACH: f32 = 2000.0;
const GHOST_OPACITY: f32 = 0.5;
/// A ghost thins away between these distances, so that it never blocks the view.
const GHOST_VANISHES: [f32; 2] = [500.0, 1800.0];

/// One moment of a race, and how to see it.
#[derive(Clone, Copy)]
pub struct RaceView<'a> {
    pub race: &'a Race,
    pub viewer: &'a Viewer,
    pub blend: f32,
    pub settings: &'a Settings,
    pub viewpoint: Viewpoint,
    /// The share of the ship's roll that the inside view takes.
    pub cockpit_roll: f32,
    /// From 0 to 1.
    pub screen_shake: f32,
    /// Moves the cockpit's stick and throttle.
    pub controls: Controls,
    /// Whether the followed ship's target is marked, in stereo. Otherwise the HUD does that.
    pub reticle: bool,
    pub ghost: Option<GhostShip>,
}

impl<'a> RaceView<'a> {
    /// Through the viewer's camera, with nothing added.
    pub fn new(race: &'a Race, viewer: &'a Viewer, blend: f32, settings: &'a Settings) -> Self {
        Self {
            race,
            viewer,
            blend,
            settings,
            viewpoint: Viewpoint::Camera,
            cockpit_roll: DEFAULT_COCKPIT_ROLL,
            screen_shake: 0.0,
            controls: Controls::default(),
            reticle: false,
            ghost: None,
        }
    }
}

/// Fills the list's world, and its staging's strain and cuts. Returns the camera.
pub fn record_race(
    meshes: &CommonMeshes,
    circuit: &CircuitScene,
    view: &RaceView,
    presentation: &Presentation,
    list: &mut CommandList,
) -> Camera {
    let race = view.race;
    let clock = race.clock(view.blend);
    let seating = view.seating(meshes, presentation.mode);
    let camera = view.camera_for(seating.as_ref(), presentation.mode);
    list.staging.cuts = view.viewer.camera.cuts();
    list.staging.strain = if view.settings.vignette { view.strain() } else { 0.0 };
    list.world.camera(camera);
    if let Some(seating) = &seating {
        meshes.cockpits.record(seating, view, presentation, list);
    }

    let first_outside = list.world.commands.len();
    let is_tabletop = matches!(view.viewpoint, Viewpoint::Tabletop { .. });
    let mut props = Props { meshes, world: &mut list.world, clock };
    for ship in race.ships() {
        if is_tabletop
            || ship.position().distance_squared(camera.position) < (camera.far + SHIP_REACH).powi(2)
        {
            record_ship(ship, view, seating.is_some(), &mut props);
        }
    }
    for pose in view.viewer.droids().iter().filter_map(|droid| droid.pose(view.blend)) {
        props.droid(&pose);
    }
    for (weapon, pose) in race.weapons(view.blend) {
        props.weapon(weapon, &pose);
    }
    for particle in view.viewer.particles(clock) {
        props.particle(particle);
    }
    if let Some(ghost) = view.ghost {
        record_ghost(ghost, view, &camera, &mut props);
    }
    if let Some(target) =
        view.followed().target().filter(|_| view.reticle && presentation.mode == Mode::Stereo)
    {
        props.reticle(race.ship(target).pose(view.blend).position, camera.position);
    }
    let first_of_land = list.world.commands.len();
    circuit.record_land(clock, race.last_call(), |face| race.pad_state(face), &mut list.world);
    match view.viewpoint {
        Viewpoint::Tabletop { turn } => {
            let layout = tabletop::Layout::new(circuit, turn, view.settings, presentation.mode);
            layout.shrink(meshes, &mut list.world, first_outside, first_of_land);
            layout.mark(meshes, view.followed().pose(view.blend).position, &mut list.world);
        }
        _ => circuit.record_sky(clock, &mut list.world),
    }
    camera
}

fn record_ship(ship: &Ship, view: &RaceView, has_cockpit: bool, props: &mut Props) {
    let pose = ship.pose(view.blend);
    let is_ridden = view.ridden().is_some_and(|ridden| ridden.id == ship.id);
    if !is_ridden {
        props.ship(ship.pilot, &pose, ship.plume_length());
    }
    // From its cockpit, a ship's hull hides its shadow.
    if !(is_ridden && has_cockpit)
        && let Some(corners) = ship.shadow(view.race.course(), &pose)
    {
        props.shadow(ship.pilot, corners);
    }
    if ship.shield_seconds() > 0.0 {
        props.shield(&pose, ship.shield_seconds(), is_ridden);
    }
}

fn record_ghost(
    GhostShip { pilot, pose }: GhostShip,
    view: &RaceView,
    camera: &Camera,
    props: &mut Props,
) {
    let [gone, whole] = GHOST_VANISHES;
    // It must hide neither the road from the camera, nor the ship that chases it.
    let distances =
        [camera.position, view.followed().position()].map(|from| from.distance(pose.position));
    let opacity =
        GHOST_OPACITY * ((distances[0].min(distances[1]) - gone) / (whole - gone)).min(1.0);
    if opacity > 0.0 {
        props.ghost(pilot, &pose, opacity);
    }
}
