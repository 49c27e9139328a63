//! The share of a core that sound takes in a race: `cargo bench -p wipeout-sound`.
#![allow(clippy::disallowed_types, reason = "a benchmark reads data and the clock")]

use assets_layout::{GameData, Source};
use glam::Quat;
use std::hint::black_box;
use std::time::{Duration, Instant};
use wipeout_race::{Class, Course, LiveRace, Solo, pad_pilot};
use wipeout_sound::{Jukebox, Listener, Mixer, Music, SAMPLE_RATE, Soundscape};

const SECONDS: u32 = 60;
const FRAME_RATE: u32 = 90;
const BLOCK: usize = (SAMPLE_RATE / FRAME_RATE) as usize;

fn main() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data");
    let data = GameData::open(Source::folder(folder.as_ref()).unwrap()).unwrap();
    let common = data.common().unwrap();
    let mut live = LiveRace::new(
        data.road(1, Class::RAPIER).map(Course::without_scenery).unwrap(),
        Solo::default(),
    );
    let tunes = music::Listing::of_pack(&data).tunes;
    let mut jukebox = Jukebox::new(tunes.len(), 1, |tune| tunes[tune].open().ok());
    let mut soundscape = Soundscape::default();
    let mut mixer = Mixer::new(&common.sounds);
    jukebox.choose(Music::Shuffle);
    soundscape.set_volumes(0.6, 0.5);
    soundscape.enter_circuit(&data.circuit(1, Class::RAPIER).unwrap().scenery);

    let mut decoding = Duration::ZERO;
    let mut mixing = Duration::ZERO;
    for _ in 0..SECONDS * FRAME_RATE {
        live.advance(1.0 / f64::from(FRAME_RATE), &pad_pilot(live.race(), live.ship().id));
        soundscape.hear(
            live.race(),
            live.viewer().droids(),
            live.events(),
            &Listener::at(&live.viewer().camera, live.race(), Quat::IDENTITY),
        );
        let start = Instant::now();
        let mut music = [(); BLOCK].map(|()| jukebox.next().unwrap_or_default()).into_iter();
        let decoded = Instant::now();
        mixer.apply(&soundscape.take(), true);
        mixer.render(black_box(&mut [[0.0; 2]; BLOCK]), || music.next().unwrap_or_default());
        decoding += decoded - start;
        mixing += decoded.elapsed();
    }
    let percent = |time: Duration| 100.0 * time.as_secs_f64() / f64::from(SECONDS);
    println!("mixer {:.2}% of a core, music {:.2}%", percent(mixing), percent(decoding));
}
