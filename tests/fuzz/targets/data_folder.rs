//! Data that loads can be meshed and raced. Each five bytes change one byte of one file.
#![no_main]

use assets_layout::{Class, GameData, Source};
use wipeout_fuzz::FILES;
use wipeout_race::{Control, Controls, Course, Race, Solo};

const TARGETS: [&str; 12] = [
    "track02/track.trs",
    "track02/track.trs",
    "track02/track.trf",
    "track02/track.trv",
    "track02/library.ttf",
    "track02/library.cmp",
    "track02/scene.prm",
    "track02/sky.prm",
    "common/allsh.prm",
    "common/alcol.prm",
    "common/shld.prm",
    "common/teams.prm",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = FILES.clone();
    files.retain(|path, _| {
        !path.contains("/track") || path.contains("/track02") || path.ends_with(".cmp")
    });
    for &[target, a, b, c, value] in bytes.as_chunks().0 {
        let file = files
            .get_mut(&format!("wipeout/{}", TARGETS[usize::from(target) % TARGETS.len()]))
            .unwrap();
        let place = u32::from_le_bytes([a, b, c, 0]) as usize % file.len();
        file[place] = value;
    }
    let data = GameData::open(Source::memory("the changed data", files)).unwrap();
    drop(data.common().map(|common| wipeout_draw::CommonMeshes::new(&common)));
    drop(data.circuit(0, Class::VENOM).map(|circuit| wipeout_draw::CircuitScene::new(&circuit)));
    if let Ok(course) = data.road(0, Class::VENOM).map(Course::without_scenery) {
        let solo = Solo { control: Control::Autopilot, ..Solo::default() };
        let mut race = Race::new(course, solo.setup());
        // A minute in long ticks, which is more than a lap.
        (0..1800).for_each(|_| _ = race.tick_for(1.0 / 30.0, &[Controls::default()]));
    }
});
