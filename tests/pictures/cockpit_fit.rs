//! The cockpit's proportions on every hull, by casting rays at the recorded triangles.

use assets_layout::{Class, Common, GameData};
use glam::{Vec3, Vec3Swizzles};
use test_support::test_data;
use vr_commands::{Command, CommandList, Library, LibraryId, Mode, Surface, Triangle, orientation};
use wipeout_draw::{CircuitScene, CommonMeshes, RaceView, record_race};
use wipeout_race::{Angles, CameraMode, Course, Pose, Race, Solo, View, Viewer};
use wipeout_settings::{CockpitBank, Settings};

use crate::set::{UNITS_PER_METRE, in_stereo};

/// The height of the smallest glyphs on a face.
const SMALL_TEXT_TEXELS: f32 = 24.0;
const ALONE: Vec3 = Vec3::new(0.0, -500_000.0, 0.0);

struct Hangar {
    common: Common,
    meshes: CommonMeshes,
    library: Library,
    scene: CircuitScene,
    race: Race,
    viewer: Viewer,
}

impl Hangar {
    fn new(data: &GameData, scale: f32) -> Self {
        let mut common = data.common().unwrap();
        for vertex in common.ships.iter_mut().flat_map(|ship| &mut ship.object.vertices) {
            *vertex = (vertex.as_vec3() * scale).as_i16vec3();
        }
        let (meshes, library) = CommonMeshes::new(&common);
        let (scene, _) = CircuitScene::new(&data.circuit(0, Class::VENOM).unwrap());
        let race = Race::new(
            data.road(0, Class::VENOM).map(Course::without_scenery).unwrap(),
            Solo::default().setup(),
        );
        let viewer = Viewer::new(&race, race.first_seat().id, View::Cockpit, 0);
        Self { common, meshes, library, scene, race, viewer }
    }

    fn record(&mut self, pilot: usize, angles: Angles, settings: &Settings) -> CommandList {
        let id = self.race.ship_of(pilot).unwrap().id;
        self.race.place(
            id,
            0,
            0,
            Pose { position: ALONE * (pilot + 1) as f32 / 8.0, angles },
            Vec3::ZERO,
        );
        self.viewer.camera.hold(CameraMode::Cockpit, id, &self.race);
        let view = RaceView::new(&self.race, &self.viewer, 1.0, settings);
        assert!(view.is_in_cockpit(&self.meshes, Mode::Stereo), "hull {pilot} has no cockpit");
        let mut list = CommandList::new();
        record_race(&self.meshes, &self.scene, &view, &in_stereo(), &mut list);
        list
    }

    /// What surrounds the camera, in metres from it.
    fn surroundings(&self, list: &CommandList) -> Vec<Triangle> {
        let eye = list.world.cameras().next().unwrap().position;
        let mut triangles = Vec::new();
        for command in &list.world.commands {
            let Command::Mesh(draw) = command else { continue };
            let offset = Vec3::from(draw.transform.translation) - eye;
            if draw.mesh.library_id == LibraryId::Resident && offset.length() < 1000.0 {
                triangles.extend(
                    self.library.meshes[draw.mesh.index as usize].triangles.iter().map(
                        |triangle| {
                            let mut placed = *triangle;
                            for corner in &mut placed.corners {
                                corner.position =
                                    (draw.transform.transform_vector3(corner.position) + offset)
                                        / UNITS_PER_METRE;
                            }
                            placed
                        },
                    ),
                );
            }
        }
        triangles
    }
}

/// The share of the way from `from` to `to` at which something solid is first met.
fn first_hit(triangles: &[Triangle], from: Vec3, to: Vec3) -> f32 {
    let solid = triangles
        .iter()
        .filter(|triangle| matches!(triangle.surface, Surface::Solid | Surface::Instruments));
    let share = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners.map(|corner| corner.position - from);
        let ray = to - from;
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(ray));
        let normal = (b - a).cross(c - a);
        let is_through =
            sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        Some(a.dot(normal) / ray.dot(normal)).filter(|&share| is_through && share > 0.0)
    };
    solid.filter_map(share).fold(f32::INFINITY, f32::min)
}

fn check_every_hull(data: &GameData, scale: f32) {
    let mut hangar = Hangar::new(data, scale);
    for pilot in 0..8 {
        let with_all = Settings { cockpit_rear_view: true, ..Settings::default() };
        let list = hangar.record(pilot, Angles::default(), &with_all);
        let all = hangar.surroundings(&list);
        let name = format!("hull {pilot} at {scale}");
        let faces: Vec<&Triangle> =
            all.iter().filter(|triangle| triangle.surface == Surface::Instruments).collect();
        assert_eq!(faces.len(), 8, "{name}");
        for face in faces {
            let [a, b, c] = face.corners;
            let texel_metres = a.position.distance(c.position) / a.texel.distance(c.texel);
            let is_pod = a.texel.y < 300.0;
            assert!(
                !is_pod
                    || (SMALL_TEXT_TEXELS * texel_metres / a.position.length()).to_degrees() >= 0.6,
                "{name}"
            );
            for (first, second) in (0..=4)
                .flat_map(|first| (0..=4 - first).map(move |second| (first as f32, second as f32)))
            {
                let shares = (Vec3::new(first, second, 4.0 - first - second) + 0.1) / 4.3;
                let point = a.position * shares.x + b.position * shares.y + c.position * shares.z;
                for eye in [-0.032, 0.032].map(|right| Vec3::X * right) {
                    assert!(
                        first_hit(&all, eye, point) > 0.995,
                        "{name}: something hides {point} from {eye}"
                    );
                }
            }
        }

        let list =
            hangar.record(pilot, Angles::default(), &Settings { cockpit_hands: false, ..with_all });
        let parts = hangar.surroundings(&list);
        for (yaw, pitch) in
            (-9..=9).flat_map(|yaw| (-9..=9).map(move |pitch| (yaw as f32, pitch as f32)))
        {
            let direction = orientation(Vec3::new(pitch, yaw, 0.0) * 10_f32.to_radians()).z_axis;
            assert!(
                first_hit(&parts, Vec3::ZERO, direction) >= 0.33,
                "{name}: something is near, towards {direction}"
            );
        }

        // From the horizon down to the nose, what is met first is the hull ahead of the windscreen, or nothing.
        let eye = list.world.cameras().next().unwrap().position
            - hangar.race.ship_of(pilot).unwrap().position();
        let nose = hangar.common.ships[pilot]
            .object
            .vertices
            .iter()
            .max_by_key(|vertex| vertex.z)
            .unwrap()
            .as_vec3();
        let nose = ((nose - eye) / UNITS_PER_METRE).yz();
        assert!(
            first_hit(&parts, Vec3::ZERO, Vec3::Z).is_infinite(),
            "{name}: the horizon is hidden"
        );
        for step in 0..=10 {
            let aim = Vec3::new(0.0, nose.x * step as f32 / 10.0, nose.y);
            assert!(
                first_hit(&parts, Vec3::ZERO, aim) * aim.z > 0.86,
                "{name}: the cabin hides {aim}"
            );
        }
    }
}

#[test]
fn the_test_hulls_pass_at_three_sizes() {
    for scale in [0.8, 1.0, 1.2] {
        check_every_hull(&test_data(), scale);
    }
}

#[test]
fn the_built_in_hulls_pass() {
    check_every_hull(&wipeout_vr::data::builtin().unwrap(), 1.0);
}

#[test]
fn the_eyes_are_at_the_seat_in_each_bank_mode() {
    let mut hangar = Hangar::new(&test_data(), 1.0);
    let camera_of = |list: &CommandList| *list.world.cameras().next().unwrap();
    let level = hangar.record(0, Angles::default(), &Settings::default());
    let seat = camera_of(&level).position - hangar.race.ship_of(0).unwrap().position();
    // The test hull's canopy is 77 units above the origin.
    assert!(seat.abs_diff_eq(Vec3::NEG_Y * (76.2 + 0.2 * UNITS_PER_METRE), 0.5), "{seat}");

    let banked = Angles { pitch: 0.2, yaw: 1.0, roll: 0.5 };
    for (cockpit_bank, view_roll, cabin_roll) in [
        (CockpitBank::Level, 0.0, 0.0),
        (CockpitBank::Follow, 0.5, 0.5),
        (CockpitBank::Cockpit, 0.0, 0.5),
    ] {
        let list = hangar.record(0, banked, &Settings { cockpit_bank, ..Settings::default() });
        let camera = camera_of(&list);
        assert!(
            camera.position.distance(hangar.race.ship_of(0).unwrap().pose(1.0).point(seat)) < 0.05,
            "{cockpit_bank:?}"
        );
        assert!((camera.seat_roll.unwrap() - view_roll).abs() < 1e-5);
        let face = hangar
            .surroundings(&list)
            .into_iter()
            .find(|triangle| triangle.surface == Surface::Instruments)
            .unwrap();
        let at_rest = hangar
            .surroundings(&level)
            .into_iter()
            .find(|triangle| triangle.surface == Surface::Instruments)
            .unwrap();
        let expected = orientation(Vec3::new(0.2, 1.0, cabin_roll)) * at_rest.corners[0].position;
        assert!(face.corners[0].position.distance(expected) < 1e-3, "{cockpit_bank:?}");
    }

    let moved = Settings {
        cockpit_eye_forward_cm: 10.0,
        cockpit_eye_up_cm: 5.0,
        world_scale: 200.0,
        ..Settings::default()
    };
    let offset = camera_of(&hangar.record(0, Angles::default(), &moved)).position
        - camera_of(&level).position;
    assert!(offset.abs_diff_eq(Vec3::new(0.0, -10.0, 20.0), 0.05), "{offset}");
}

#[test]
fn a_hull_that_cannot_be_sat_in_gets_the_plain_inside_view() {
    let mut common = test_data().common().unwrap();
    common.ships[3].object.vertices.iter_mut().for_each(|vertex| vertex.x += 2000);
    assert_eq!(CommonMeshes::new(&common).0.cockpits_fitted(), 7);
}
