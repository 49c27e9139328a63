//! A data folder that loads cannot panic or hang a race.

use crate::*;

/// A track with jumps and two junctions, and the hulls.
const FILES: [&str; 5] = [
    "wipeout/track13/track.trs",
    "wipeout/track13/track.trf",
    "wipeout/track13/track.trv",
    "wipeout/common/alcol.prm",
    "wipeout/common/alcol.cmp",
];

fn damage([sections, faces, vertices, hulls, _]: &mut [Vec<u8>; 5], random: &mut Random) {
    let count = sections.len() / 156;
    let extreme = [0, 0x7f, 0x80, 0xff][random.below(4)];
    let way = random.below(9);
    for _ in 0..[1, 10, 1000][random.below(3)] {
        // Mostly where the ships start.
        let reach = [40, count][random.below(2)];
        let section = &mut sections[random.below(reach) * 156..][..156];
        let link = (random.below(count) as u32).to_be_bytes();
        match way {
            0 => section[..4].copy_from_slice(&link),
            1 => section[4..8].copy_from_slice(&link),
            2 => section[8..12].copy_from_slice(&link),
            3 => section[12..24].fill(extreme),
            4 => section[151] = random.below(64) as u8,
            5 => faces[random.below(reach * 4) * 20 + 8..][..6].fill(extreme),
            6 => faces[random.below(reach * 4) * 20 + 15] = random.below(256) as u8,
            7 => vertices[random.below(reach * 4) * 16..][..12].fill(extreme),
            _ => {
                let at = random.below(hulls.len());
                hulls[at] = extreme;
            }
        }
    }
}

fn race_on_damaged_data(seeds: std::ops::Range<u64>) {
    let sound = FILES.map(|file| std::fs::read(format!("{DATA_FOLDER}/{file}")).unwrap());
    let mut raced = 0;
    for seed in seeds.clone() {
        let mut files = sound.clone();
        let mut random = Random::Seeded(seed);
        for _ in 0..=random.below(3) {
            damage(&mut files, &mut random);
        }
        let data = GameData::open(Source::memory("damaged", FILES.into_iter().zip(files))).unwrap();
        let Ok(course) = data.road(5, Class::RAPIER).map(Course::without_scenery) else { continue };
        let kind = [RaceKind::Single, RaceKind::TimeTrial][random.below(2)];
        let walls = [Walls::Original, Walls::Glancing][random.below(2)];
        let mut live = LiveRace::new(course.clone(), Solo { seed, kind, walls, ..Solo::default() });
        for _ in 0..40 * 30 {
            if random.below(99) == 0 {
                live.change_view();
            }
            let controls =
                Controls { throttle: 1.0, fire: true, ..pad_pilot(live.race(), live.ship().id) };
            live.advance(1.0 / 30.0, &controls);
            live.ship().shadow(&course, &live.ship().pose(live.blend()));
            live.ghost_gap();
        }
        assert!(Playback::open(&live.replay(), course).is_ok(), "seed {seed}");
        raced += 1;
    }
    assert!(raced > seeds.count() / 2);
}

#[test]
fn damaged_tracks_and_hulls_can_be_raced_on() {
    race_on_damaged_data(0..150);
}

#[test]
#[ignore = "full: three thousand more"]
fn many_damaged_tracks_and_hulls_can_be_raced_on() {
    race_on_damaged_data(150..3150);
}
