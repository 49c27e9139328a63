//! Records the world of a race frame.

use glam::Affine3A;
use vr_commands::{
    Camera, CommandList, Draw, Mode, Presentation, Rgba, Sprite, SpriteStyle, World,
};
use vr_settings::Settings;
use wipeout_race::{COCKPIT_POINT, Controls, DEFAULT_COCKPIT_ROLL, GhostShip, Race, Ship, Weapon};

use crate::looks::transform;
use crate::{CircuitScene, Stock, Viewpoint, craft, tabletop};

const HALF_STRENGTH: Rgba = [128; 4];
/// A reticle has less to stand on in a headset than on a screen, so it is stronger there.
const RETICLE: Rgba = [128, 128, 128, 200];
const RETICLE_WIDTH: f32 = 3_f32.to_radians();
/// No part of a ship, its flames, its shield or its shadow is further from its position.
const SHIP_REACH: f32 = 2000.0;
const GHOST_OPACITY: f32 = 0.4;
/// A ghost thins away between these distances, so that it never blocks the view.
const GHOST_VANISHES: [f32; 2] = [700.0, 3000.0];

/// One moment of a race, and how to see it.
#[derive(Clone, Copy)]
pub struct RaceView<'a> {
    pub race: &'a Race,
    pub blend: f32,
    pub settings: &'a Settings,
    pub viewpoint: Viewpoint,
    /// The share of the ship's roll that the inside view takes.
    pub cockpit_roll: f32,
    /// From 0 to 1.
    pub screen_shake: f32,
    /// Moves the cockpit's stick and throttle.
    pub controls: Controls,
    /// Whether the player's target is marked, in stereo. Otherwise the HUD does that.
    pub reticle: bool,
    pub ghost: Option<GhostShip>,
}

impl<'a> RaceView<'a> {
    /// Through the race's camera, with nothing added.
    pub fn new(race: &'a Race, blend: f32, settings: &'a Settings) -> Self {
        Self {
            race,
            blend,
            settings,
            viewpoint: Viewpoint::Race,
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
    stock: &Stock,
    circuit: &CircuitScene,
    view: &RaceView,
    presentation: &Presentation,
    list: &mut CommandList,
) -> Camera {
    let (race, clock) = (view.race, view.race.clock(view.blend));
    let seating = view.seating(stock, presentation.mode);
    let camera = view.camera_for(seating.as_ref(), presentation.mode);
    list.staging.cuts = race.camera().cuts();
    list.staging.strain = if view.settings.vignette { view.strain() } else { 0.0 };
    list.world.camera(camera);
    if let Some(seating) = &seating {
        stock.cockpits.record(seating, view, presentation, list);
    }

    let first_outside = list.world.commands.len();
    let is_tabletop = matches!(view.viewpoint, Viewpoint::Tabletop { .. });
    let mut recorder = Recorder { stock, view, clock, camera: &camera, world: &mut list.world };
    for ship in race.ships() {
        if is_tabletop
            || ship.position().distance_squared(camera.position) < (camera.far + SHIP_REACH).powi(2)
        {
            recorder.ship(ship);
        }
    }
    recorder.droid_and_weapons();
    recorder.ghost();
    if view.reticle && presentation.mode == Mode::Stereo {
        recorder.reticle();
    }
    let first_of_land = list.world.commands.len();
    circuit.record_land(clock, race.last_call(), |face| race.pad_state(face), &mut list.world);
    match view.viewpoint {
        Viewpoint::Tabletop { turn } => {
            let layout = tabletop::Layout::new(circuit, turn, view.settings, presentation.mode);
            layout.shrink(stock, &mut list.world, first_outside, first_of_land);
        }
        _ => circuit.record_sky(clock, &mut list.world),
    }
    camera
}

struct Recorder<'a> {
    stock: &'a Stock,
    view: &'a RaceView<'a>,
    clock: f64,
    camera: &'a Camera,
    world: &'a mut World,
}

impl Recorder<'_> {
    fn ship(&mut self, ship: &Ship) {
        let Self { stock, view, .. } = *self;
        let placed = transform(&ship.pose(view.blend));
        let is_ridden = view.ridden().is_some_and(|ridden| ridden.pilot == ship.pilot);
        if !is_ridden {
            let plumes =
                self.world.values(craft::plumes(ship.plume_length(), self.clock, ship.pilot));
            self.world.draw(Draw::new(stock.ships[ship.pilot], placed).animated(plumes));
        }
        if let Some(corners) = ship.shadow(view.race.course(), view.blend) {
            self.world
                .draw(Draw::new(stock.shadows[ship.pilot / 2], craft::shadow_transform(corners)));
        }
        if ship.shield_seconds() > 0.0 {
            let ripple = self.world.values(craft::shield_ripple(ship.shield_seconds()));
            let placed =
                if is_ridden { placed * Affine3A::from_translation(COCKPIT_POINT) } else { placed };
            self.world
                .draw(Draw::new(stock.shields[usize::from(is_ridden)], placed).animated(ripple));
        }
    }

    fn droid_and_weapons(&mut self) {
        let (stock, clock, RaceView { race, blend, .. }) = (self.stock, self.clock, *self.view);
        if let Some(pose) = race.droid().pose(blend) {
            let lamps = self.world.values(craft::droid_lamps(clock));
            self.world.draw(Draw::new(stock.droid, transform(&pose)).animated(lamps));
        }
        for (weapon, pose) in race.weapons(blend) {
            let (mesh, lamps) = match weapon {
                Weapon::Mines => {
                    (stock.mine, self.world.values(craft::mine_lamps(clock, pose.position)))
                }
                Weapon::Rocket => (stock.rocket, 0),
                Weapon::Missile => (stock.missile, 0),
                Weapon::ElectroBolt => (stock.electro_bolt, 0),
                Weapon::Shield | Weapon::Turbo => continue,
            };
            self.world.draw(Draw::new(mesh, transform(&pose)).animated(lamps));
        }
        for particle in race.particles(blend) {
            self.world.sprite(Sprite {
                centre: particle.position,
                size: particle.size,
                colour: HALF_STRENGTH,
                texture: stock.particles[particle.kind as usize],
                style: SpriteStyle::Glow,
            });
        }
    }

    fn ghost(&mut self) {
        let Some(GhostShip { pilot, pose }) = self.view.ghost else { return };
        let [gone, whole] = GHOST_VANISHES;
        // Measured from the ship, which the chase camera also has to keep in sight.
        let distance = [self.camera.position, self.view.race.player().position()]
            .map(|from| from.distance(pose.position));
        let opacity =
            GHOST_OPACITY * ((distance[0].min(distance[1]) - gone) / (whole - gone)).min(1.0);
        if opacity > 0.0 {
            let plumes = self.world.values(craft::NO_PLUMES);
            self.world.draw(Draw {
                opacity,
                ..Draw::new(self.stock.ships[pilot], transform(&pose)).animated(plumes)
            });
        }
    }

    /// It is in the world, at the target, so each eye finds it at the target's own depth.
    fn reticle(&mut self) {
        let RaceView { race, blend, .. } = *self.view;
        let Some(target) = race.player().target() else { return };
        let centre = race.ship(target).pose(blend).position;
        let size = 2.0 * centre.distance(self.camera.position) * (RETICLE_WIDTH / 2.0).tan();
        self.world.sprite(Sprite {
            centre,
            size,
            colour: RETICLE,
            texture: self.stock.reticle,
            style: SpriteStyle::Marker,
        });
    }
}
