//! Against the C game's own pictures.

use std::collections::BTreeMap;

use assets_layout::{Class, Face, Pack};
use glam::{UVec2, Vec3};
use serde::Deserialize;
use test_support::Picture;
use vr_commands::{Camera, CommandList, Rect};
use vr_render::FlatLook;
use wipeout_draw::{Props, lens};
use wipeout_race::{Angles, Call, PadState, Particle, ParticleKind, Pose, View, Weapon};

use crate::set::Set;

const SIZE: UVec2 = UVec2::new(960, 540);

type Numbers = [f32; 6];

fn camera([x, y, z, pitch, yaw, roll]: Numbers) -> Camera {
    Camera { position: Vec3::new(x, y, z), angles: Vec3::new(pitch, yaw, roll), ..lens() }
}

fn pose([x, y, z, pitch, yaw, roll]: Numbers) -> Pose {
    Pose { position: Vec3::new(x, y, z), angles: Angles { pitch, yaw, roll } }
}

fn world_agrees(name: &str, circuit: usize, class: Class, from: Numbers) {
    let mut set = Set::new(circuit, class, View::Chase);
    let mut list = CommandList::new();
    list.world.camera(camera(from));
    set.scene.record_land(0.0, None, |_| PadState::Armed, &mut list.world);
    set.scene.record_sky(0.0, &mut list.world);
    set.studio.look = FlatLook::Pixelated;
    let ours = set.studio.flat(&list, SIZE);
    let agreement = ours.agreement(&Picture::reference(name), 2);
    println!("{name}: {:.2}%, in {}", agreement * 100.0, ours.keep(name).display());
    assert!(agreement >= 0.995);
}

#[test]
fn the_grid_agrees() {
    world_agrees("world-1-nearest", 0, Class::VENOM, [87921.0, 10.0, 36292.0, 0.0, 0.52, 0.0]);
}

#[test]
fn a_junction_under_a_rolled_camera_agrees() {
    world_agrees(
        "world-2-nearest",
        3,
        Class::RAPIER,
        [47080.0, -1560.0, 59041.0, -0.25, 0.70, 0.20],
    );
}

#[test]
fn the_aurora_agrees() {
    world_agrees(
        "world-3-nearest",
        5,
        Class::RAPIER,
        [32263.0, -1006.0, -62800.0, 0.15, -3.02, -0.10],
    );
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Posed {
    circuit: usize,
    class: String,
    clock: f64,
    lights: usize,
    white_pads: Vec<usize>,
    /// The length of the player's.
    plume: f32,
    inside: bool,
    camera: Numbers,
    droid: Numbers,
    ships: Vec<PosedShip>,
    mines: Vec<Numbers>,
    bolts: Vec<Numbers>,
    shields: Vec<PosedShield>,
    sparks: Vec<[f32; 3]>,
}

#[derive(Deserialize)]
struct PosedShip {
    pose: Numbers,
    section: usize,
}

#[derive(Deserialize)]
struct PosedShield {
    pose: Numbers,
    seconds: f32,
}

impl Posed {
    fn record(&self, set: &mut Set) -> CommandList {
        let mut list = CommandList::new();
        list.world.camera(camera(self.camera));
        let mut props = Props { meshes: &set.meshes, world: &mut list.world, clock: self.clock };
        for (pilot, ship) in self.ships.iter().enumerate() {
            let id = set.race.ship_of(pilot).unwrap().id;
            set.race.place(id, ship.section, 0, pose(ship.pose), Vec3::ZERO);
            if pilot > 0 || !self.inside {
                props.ship(pilot, &pose(ship.pose), if pilot == 0 { self.plume } else { 150.0 });
            }
            let ship = set.race.ship(id);
            props.shadow(pilot, ship.shadow(set.race.course(), &ship.pose(1.0)).unwrap());
        }
        props.droid(&pose(self.droid));
        self.mines.iter().for_each(|&mine| props.weapon(Weapon::Mines, &pose(mine)));
        self.bolts.iter().for_each(|&bolt| props.weapon(Weapon::ElectroBolt, &pose(bolt)));
        self.shields
            .iter()
            .for_each(|shield| props.shield(&pose(shield.pose), shield.seconds, false));
        for &spark in &self.sparks {
            props.particle(Particle {
                kind: ParticleKind::Spark,
                position: spark.into(),
                size: 128.0,
            });
        }
        let track = &set.circuit.track;
        let decks =
            track.sections.iter().flat_map(|section| [section.left_deck, section.right_deck]);
        let pads: Vec<usize> = decks
            .filter(|&face| track.faces[face].has(Face::PICKUP_LEFT | Face::PICKUP_RIGHT))
            .collect();
        let state = |face| {
            if self.white_pads.iter().any(|&pad| pads[pad] == face) {
                PadState::Recharging
            } else {
                PadState::Armed
            }
        };
        let call = [Call::Three, Call::Two, Call::One, Call::Go][self.lights];
        set.scene.record_land(self.clock, Some(call), state, &mut list.world);
        set.scene.record_sky(self.clock, &mut list.world);
        list
    }
}

/// The reference's pictures are filtered otherwise, and its flames flicker at random, so this allows more than above.
#[test]
fn posed_race_frames_agree() {
    let hud = [
        Rect::new(0, 0, 280, 130),
        Rect::new(770, 0, 190, 80),
        Rect::new(440, 36, 80, 72),
        Rect::new(0, 470, 260, 70),
        Rect::new(670, 430, 290, 110),
    ];
    let text = std::fs::read_to_string(test_support::path("screens/posed.toml")).unwrap();
    let frames: BTreeMap<String, Posed> = toml_edit::de::from_str(&text).unwrap();
    assert_eq!(frames.len(), 5);
    for (name, posed) in frames {
        let check = move || {
            let class = Pack::disc().class_with_id(&posed.class).unwrap();
            let mut set = Set::new(posed.circuit, class, View::Chase);
            let list = posed.record(&mut set);
            let mut ours = set.studio.flat(&list, SIZE);
            let theirs = Picture::reference(&name);
            let kept = ours.keep(&format!("posed-{name}"));
            for area in hud {
                for (x, y) in (area.min.x..area.max.x)
                    .flat_map(|x| (area.min.y..area.max.y).map(move |y| (x as u32, y as u32)))
                {
                    ours.0[(x, y)] = theirs.0[(x, y)];
                }
            }
            let agreement = ours.agreement(&theirs, 16);
            println!("{name}: {:.2}%, in {}", agreement * 100.0, kept.display());
            assert!(agreement >= 0.98);
        };
        // Each needs a GL context, and so a thread, of its own.
        std::thread::spawn(check).join().unwrap();
    }
}
