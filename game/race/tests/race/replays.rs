//! A replay is the race, bit for bit, or it says why not.

use crate::*;

/// A three-lap race at 90 Hz, its state every few seconds, and its replay's file.
fn recorded_race(course: &Arc<Course>) -> (Vec<Race>, Vec<u8>) {
    let mut live = LiveRace::new(course.clone(), Solo { seed: 11, pilot: 3, ..Solo::default() });
    let mut states = Vec::new();
    let mut frame = 0;
    let mut shots = 0;
    play(&mut live, 90.0, |live| {
        let own = live.events().iter().filter(|(id, _)| *id == live.ship().id);
        shots += own.filter(|(_, event)| matches!(event, Event::Fired(_))).count();
        frame += 1;
        if frame % 317 == 1 || has_finished(live) {
            states.push(live.race().clone());
        }
        has_finished(live)
    });
    assert!(shots > 3);
    (states, live.replay().to_bytes())
}

#[test]
fn a_race_with_weapons_replays_at_another_rate_and_from_anywhere() {
    let course = course(0, Class::VENOM);
    let (mut states, file) = recorded_race(&course);
    assert!(file.len() < 100_000, "{} bytes", file.len());
    let mut playback = Playback::open(&Replay::from_bytes(&file).unwrap(), course).unwrap();
    let mut finishes = 0;
    while playback.position() < playback.duration() {
        playback.advance(1.0 / 144.0);
        finishes += playback.events().iter().filter(|(_, event)| *event == Event::Finished).count();
    }
    assert!(finishes == 1 && Some(playback.race()) == states.last());

    let mut random = Random::Seeded(1);
    while !states.is_empty() {
        let state = states.swap_remove(random.below(states.len()));
        playback.seek(state.clock(1.0));
        assert!(*playback.race() == state, "at {} s", state.clock(1.0));
    }
    for (seconds, position) in [(-5.0, 0.0), (1e9, playback.duration())] {
        playback.seek(seconds);
        assert_eq!(playback.position(), position);
    }
}

#[test]
fn a_recording_ends_soon_after_the_finish() {
    let course = course(1, Class::RAPIER);
    let mut live = LiveRace::new(course.clone(), Solo { walls: Walls::Glancing, ..time_trial() });
    play(&mut live, 60.0, has_finished);
    let finish = live.race().clock(1.0);
    play(&mut live, 60.0, |live| live.race().clock(1.0) > finish + 30.0);
    let playback = Playback::open(&live.replay(), course).unwrap();
    assert!((playback.duration() - finish - 4.0).abs() < 0.05);
}

fn short_replay() -> Replay {
    let mut live = LiveRace::new(course(0, Class::VENOM), Solo::default());
    play(&mut live, 60.0, |live| live.race().clock(1.0) > 9.0);
    live.replay()
}

/// The file with its unpacked contents changed, and a checksum to match.
pub fn edited(file: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut contents = miniz_oxide::inflate::decompress_to_vec(&file[9..file.len() - 4]).unwrap();
    edit(&mut contents);
    sealed([&file[..9], &miniz_oxide::deflate::compress_to_vec(&contents, 1)].concat())
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_replay_never_plays_wrongly() {
    let file = short_replay().to_bytes();
    let open = |file: &[u8], circuit| {
        Playback::open(&Replay::from_bytes(file)?, course(circuit, Class::VENOM)).map(drop)
    };
    assert_eq!(open(&file, 0), Ok(()));
    assert_eq!(open(&file, 1), Err(RecordingError::OtherData { pack: "retail".into() }));
    assert_eq!(
        open(&edited(&file, |contents| contents[0] = 99), 0),
        Err(RecordingError::OtherRules { found: 99 })
    );
    let braking = edited(&file, |contents| *contents.iter_mut().nth_back(100).unwrap() = 1);
    assert_eq!(open(&braking, 0), Err(RecordingError::Diverged));
    let newer = sealed([&file[..8], &[3], &file[9..file.len() - 4]].concat());
    assert_eq!(open(&newer, 0), Err(RecordingError::NewerFormat));
}

#[test]
fn any_damage_is_noticed() {
    let file = short_replay().to_bytes();
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 0x10;
        assert!(
            Replay::from_bytes(&flipped).is_err() && Replay::from_bytes(&file[..at]).is_err(),
            "at byte {at}"
        );
    }
}

#[test]
fn no_contents_can_make_playback_panic() {
    let file = short_replay().to_bytes();
    let course = course(0, Class::VENOM);
    let mut refused = 0;
    for at in 0..32 {
        for value in [1, 8, 0x7f, 0xff] {
            let replay = Replay::from_bytes(&edited(&file, |contents| contents[at] = value));
            refused += usize::from(
                replay.and_then(|replay| Playback::open(&replay, course.clone())).is_err(),
            );
        }
    }
    assert!(refused > 64);
}
