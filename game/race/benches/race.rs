//! The cost of a tick, and of opening and seeking in a replay: `cargo bench -p wipeout-race`.
#![allow(clippy::disallowed_types, reason = "a benchmark reads data and the clock")]

use assets_layout::{GameData, Source};
use std::time::Instant;
use wipeout_race::*;

fn main() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data");
    let data = GameData::open(Source::folder(folder.as_ref()).unwrap()).unwrap();
    // The shortest and the longest of the test tracks, and the slowest race.
    for (circuit, class) in [(1, Class::VENOM), (5, Class::RAPIER), (3, Class::VENOM)] {
        let course = data.road(circuit, class).map(Course::without_scenery).unwrap();
        let mut live = LiveRace::new(course.clone(), Solo { seed: 1, ..Solo::default() });
        while live.ship().is_competing() {
            live.advance(TICK_SECONDS, &pad_pilot(live.race(), live.ship().id));
        }
        let file = live.replay().to_bytes();

        let start = Instant::now();
        let mut playback =
            Playback::open(&Replay::from_bytes(&file).unwrap(), course.clone()).unwrap();
        let open = start.elapsed();
        let ticks = (playback.duration() / TICK_SECONDS).round() as u32;
        let seeks = (0..ticks).rev().step_by(239).map(|tick| {
            let start = Instant::now();
            playback.seek(f64::from(tick) * TICK_SECONDS);
            start.elapsed()
        });
        let slowest_seek = seeks.max().unwrap_or_default();
        println!(
            "{} sections, {ticks} ticks, {} bytes: tick {:.1?}, open {open:.1?}, slowest seek {slowest_seek:.1?}",
            course.ring().len(),
            file.len(),
            open / ticks,
        );
    }
}
