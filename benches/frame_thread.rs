//! What `wipeout-vr bench` cannot stage: a fight with every weapon in flight, and a save. `cargo bench` runs it.

use std::time::{Duration, Instant};

use assets_layout::Class;
use vr_commands::{CommandList, Mode, Presentation};
use vr_render::{Method, Planner, Prepared, Request};
use vr_stage::{Eye, Pose, Rig};
use wipeout_draw::{CircuitScene, CommonMeshes, RaceView, record_race};
use wipeout_race::{Controls, Course, Race, Solo, View, Viewer, Weapon, pad_pilot};
use wipeout_settings::Settings;
use wipeout_storage::{Job, Storage};

const ARSENAL: [Weapon; 4] = [Weapon::Rocket, Weapon::Missile, Weapon::ElectroBolt, Weapon::Mines];
const TICKS_BETWEEN_SHOTS: usize = 30;

fn main() -> anyhow::Result<()> {
    fight()?;
    let folder = tempfile::tempdir()?;
    let (mut storage, stored) = Storage::open(folder.path(), Settings::default(), []);
    let saving = (0..200).map(|_| {
        std::thread::sleep(Duration::from_millis(8));
        let started = Instant::now();
        storage.ask(Job::Save(Box::new(stored.save.clone())));
        started.elapsed()
    });
    report("handing over a save", saving.collect());
    Ok(())
}

/// The player fires four times a second, and every opponent is always armed.
fn fight() -> anyhow::Result<()> {
    let data = wipeout_vr::data::builtin()?;
    let (meshes, resident) = CommonMeshes::new(&data.common()?);
    let (scene, level) = CircuitScene::new(&data.circuit(0, Class::VENOM)?);
    let mut planner = Planner::default();
    let mut list = CommandList::new();
    let settings = Settings::default();
    planner.set_library(&Prepared::new(&resident)?);
    planner.set_library(&Prepared::new(&level)?);
    let mut race = Race::new(
        data.road(0, Class::VENOM).map(Course::without_scenery)?,
        Solo::default().setup(),
    );
    let mut viewer = Viewer::new(&race, race.first_seat().id, View::Cockpit, 0);
    let eyes = Eye::pair(Pose::default());
    let rig = Rig {
        eyes,
        near: 4.0,
        pitch_correction: 0.0,
        follow_roll: false,
        camera_shake: false,
        vignette: 0.0,
    };
    let presentation = Presentation { mode: Mode::Stereo, ..Presentation::default() };
    let mut times = Vec::new();
    let mut most_bytes = 0;
    let mut most_particles = 0;
    for tick in 0..3600 {
        let fire = tick % TICKS_BETWEEN_SHOTS == 0;
        if fire {
            for id in race.standings().to_vec() {
                race.give(id, Some(ARSENAL[tick / TICKS_BETWEEN_SHOTS % ARSENAL.len()]));
            }
        }
        let controls = Controls { fire, ..pad_pilot(&race, race.first_seat().id) };
        let started = Instant::now();
        race.tick(&[controls]);
        viewer.watch(&race);
        list.clear();
        record_race(
            &meshes,
            &scene,
            &RaceView::new(&race, &viewer, 1.0, &settings),
            &presentation,
            &mut list,
        );
        planner.plan(&list, Request::Stereo { rig: &rig, method: Method::SinglePass });
        times.extend((tick >= 1200).then(|| started.elapsed()));
        most_bytes = most_bytes.max(planner.upload_bytes());
        most_particles = most_particles.max(viewer.particles(race.clock(1.0)).count());
    }
    report("a fight, to simulate, record and cull", times);
    println!("    at most {most_particles} particles and {most_bytes} bytes uploaded");
    Ok(())
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{name}: median {:.1?}, p99 {:.1?}",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}
