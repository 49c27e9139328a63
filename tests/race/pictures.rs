//! How a ghost looks.

use glam::{UVec2, Vec3};
use test_support::{Picture, Studio, test_data};
use vr_commands::{CommandList, Presentation};
use wipeout_draw::{CircuitScene, CommonMeshes, RaceView, record_race};
use wipeout_race::{Class, Course, GhostShip, Pose, Race, RaceKind, Solo, Viewer, pad_pilot};
use wipeout_settings::Settings;

const SIZE: UVec2 = UVec2::new(480, 270);

#[test]
fn a_ghost_is_seen_ahead_but_never_blocks_the_view() {
    let data = test_data();
    let settings = Settings::default();
    let mut studio = Studio::new();
    let (meshes, resident) = CommonMeshes::new(&data.common().unwrap());
    let (scene, circuit) = CircuitScene::new(&data.circuit(1, Class::VENOM).unwrap());
    studio.set_library(&resident);
    studio.set_library(&circuit);
    let solo = Solo { kind: RaceKind::TimeTrial, ..Solo::default() };
    let mut race =
        Race::new(data.road(1, Class::VENOM).map(Course::without_scenery).unwrap(), solo.setup());
    let mut viewer = Viewer::new(&race, race.first_seat().id, solo.view, solo.seed);
    while race.first_seat().lap() < 1 {
        race.tick(&[pad_pilot(&race, race.first_seat().id)]);
        viewer.watch(&race);
    }

    let pose = race.first_seat().pose(1.0);
    let [alone, ahead, alongside]: [Picture; 3] = [None, Some(2500.0), Some(300.0)].map(|lead| {
        let ghost = lead.map(|lead| GhostShip {
            pilot: 2,
            pose: Pose { position: pose.point(Vec3::Z * lead), ..pose },
        });
        let view = RaceView { ghost, ..RaceView::new(&race, &viewer, 1.0, &settings) };
        let mut list = CommandList::new();
        record_race(
            &meshes,
            &scene,
            &view,
            &Presentation { ui_size: SIZE, ..Presentation::default() },
            &mut list,
        );
        studio.flat(&list, SIZE)
    });
    assert!(ahead.agreement(&alone, 8) < 0.9995, "it cannot be seen");
    assert_eq!(ahead.agreement(&alone, 110), 1.0, "it is not see-through");
    assert_eq!(alongside.agreement(&alone, 0), 1.0);
}
