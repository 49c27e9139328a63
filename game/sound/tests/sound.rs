//! Races and music rendered offline, and measured.
#![allow(clippy::disallowed_types, reason = "the tests read data")]

use assets_layout::{GameData, Source};
use glam::{Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use wipeout_race::{
    Angles, Class, Controls, Course, Event, Pose, Race, Solo, View, Viewer, Weapon, pad_pilot,
};
use wipeout_sound::*;

const RATE: usize = SAMPLE_RATE as usize;
/// In the test data's first circuit.
const IN_TUNNEL: usize = 96;
const IN_THE_OPEN: usize = 60;
const FAR_FROM_THE_TRACK: Vec3 = Vec3::new(0.0, -200_000.0, 0.0);

struct Studio {
    race: Race,
    viewer: Viewer,
    soundscape: Soundscape,
    mixer: Mixer,
    focused: bool,
    music: Stereo,
}

fn data() -> GameData {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data");
    GameData::open(Source::folder(folder.as_ref()).unwrap()).unwrap()
}

/// A tone of 441 Hz at the normal rate of an effect.
fn tone(samples: usize) -> Vec<i16> {
    (0..samples).map(|sample| ((sample as f32 * TAU / 50.0).sin() * 30_000.0) as i16).collect()
}

impl Studio {
    fn new(bank: &[Vec<i16>]) -> Studio {
        let race = Race::new(
            data().road(0, Class::VENOM).map(Course::without_scenery).unwrap(),
            Solo::default().setup(),
        );
        let viewer = Viewer::new(&race, race.first_seat().id, View::Cockpit, 0);
        let mut soundscape = Soundscape::default();
        soundscape.set_volumes(1.0, 1.0);
        Studio { race, viewer, soundscape, mixer: Mixer::new(bank), focused: true, music: [0.0; 2] }
    }

    /// With a bank in which only `effect` makes a sound: a tenth of a second of a tone.
    fn with_only(effect: Effect) -> Studio {
        let mut bank = vec![Vec::new(); 30];
        bank[effect as usize] = tone(2200);
        Studio::new(&bank)
    }

    fn render(&mut self, frames: usize) -> Vec<Stereo> {
        let mut out = vec![[9.0; 2]; frames];
        self.mixer.apply(&self.soundscape.take(), self.focused);
        self.mixer.render(&mut out, || self.music);
        out
    }

    /// Runs the race for some ticks, heard by `listener`.
    fn run(&mut self, ticks: usize, listener: impl Fn(&Studio) -> Listener) -> Vec<Stereo> {
        let tick = |_| {
            self.race.tick(&[pad_pilot(&self.race, self.race.first_seat().id)]);
            self.viewer.watch(&self.race);
            let listener = listener(self);
            self.soundscape.hear(&self.race, self.viewer.droids(), self.race.events(), &listener);
            self.render(RATE / 120)
        };
        (0..ticks).flat_map(tick).collect()
    }

    /// A listener who stands still.
    fn bystander(&self, pose: Pose, section: usize, head: Quat) -> Listener {
        Listener::outside(self.race.first_seat().id, pose, Vec3::ZERO, section, head)
    }

    /// A frame in which `count` rockets explode at `position`.
    fn explode(&mut self, count: usize, position: Vec3, listener: Listener) {
        let hit = Event::Hit { weapon: Weapon::Rocket, position, velocity: Vec3::ZERO };
        let events = vec![(self.race.first_seat().id, hit); count];
        self.soundscape.hear(&self.race, &[], &events, &listener);
    }

    /// One second of an explosion at `offset` from a listener who faces +z.
    fn explosion(&mut self, offset: Vec3, head: Quat, section: usize) -> Vec<Stereo> {
        let listener =
            self.bystander(Pose { position: FAR_FROM_THE_TRACK, ..Pose::default() }, section, head);
        self.soundscape.hear(&self.race, &[], &[], &listener);
        self.render(RATE / 2);
        self.explode(1, FAR_FROM_THE_TRACK + offset, listener);
        self.render(RATE)
    }
}

fn at_camera(studio: &Studio) -> Listener {
    Listener::at(&studio.viewer.camera, &studio.race, Quat::IDENTITY)
}

fn levels(frames: &[Stereo]) -> Stereo {
    [0, 1].map(|ear| {
        (frames.iter().map(|frame| frame[ear] * frame[ear]).sum::<f32>() / frames.len() as f32)
            .sqrt()
    })
}

fn peak(frames: &[Stereo]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn hertz(frames: &[Stereo]) -> f32 {
    let rises = frames
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[0][0] + pair[0][1] < 0.0 && pair[1][0] + pair[1][1] >= 0.0);
    let rises: Vec<usize> = rises.map(|(at, _)| at).collect();
    ((rises.len() - 1) * RATE) as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

#[test]
fn a_sound_ahead_moves_to_the_right_ear_as_the_head_turns_left() {
    let heard = |left_turn: f32| {
        // +y is down, so a turn to the left is negative about it.
        let head = Quat::from_rotation_y(-left_turn);
        levels(&Studio::with_only(Effect::ShipExplosion).explosion(
            Vec3::Z * 3000.0,
            head,
            IN_THE_OPEN,
        ))
    };
    let balance = [0.0, 0.5, FRAC_PI_2].map(heard).map(|[left, right]| left / right);
    assert!(
        (balance[0] - 1.0).abs() < 1e-3 && (balance[1] - 0.52).abs() < 0.01 && balance[2] < 1e-3,
        "{balance:?}"
    );
    assert!(heard(-FRAC_PI_2)[1] < 1e-4);
}

#[test]
fn the_ship_turning_left_moves_sounds_the_same_way() {
    let mut studio = Studio::with_only(Effect::ShipExplosion);
    let pose = Pose {
        position: FAR_FROM_THE_TRACK,
        angles: Angles { yaw: FRAC_PI_2, ..Angles::default() },
    };
    studio.explode(
        1,
        pose.position + Vec3::Z * 3000.0,
        studio.bystander(pose, IN_THE_OPEN, Quat::IDENTITY),
    );
    let [left, right] = levels(&studio.render(4000));
    assert!(right > 0.5 && left < 1e-3);
}

#[test]
fn a_distant_sound_is_quiet_from_its_first_sample() {
    let peak_at = |distance: f32| {
        peak(&Studio::with_only(Effect::ShipExplosion).explosion(
            Vec3::Z * distance,
            Quat::from_rotation_y(PI),
            IN_THE_OPEN,
        ))
    };
    assert!((peak_at(29_542.0) / peak_at(0.0) - 0.1).abs() < 0.005);
    assert_eq!(peak_at(33_000.0), 0.0);
}

#[test]
fn the_pitch_falls_as_a_ship_passes() {
    let mut studio = Studio::with_only(Effect::DistantEngine);
    studio.run(7 * 120, at_camera);
    let course = studio.race.course().clone();
    let [section, next, post] = [150, 151, 158].map(|index| course.ring()[index]);
    let angles = Angles::along(course.centre(next) - course.centre(section));
    let passing = studio.race.ship_of(3).unwrap().id;
    studio.race.place(
        passing,
        section,
        0,
        Pose { position: course.centre(section), angles },
        Vec3::ZERO,
    );
    let post = Pose { position: course.centre(post) - Vec3::Y * 800.0, ..Pose::default() };
    let pitches: Vec<(f32, f32)> = (0..16)
        .map(|_| {
            let sound =
                studio.run(30, |studio| studio.bystander(post, IN_THE_OPEN, Quat::IDENTITY));
            (studio.race.ship(passing).position().distance(post.position), hertz(&sound))
        })
        .collect();
    let nearest =
        (0..pitches.len()).min_by(|&a, &b| pitches[a].0.total_cmp(&pitches[b].0)).unwrap();
    assert!(pitches[nearest - 1].1 > 448.0 && pitches[nearest + 2].1 < 434.0, "{pitches:?}");
}

#[test]
fn a_ship_flying_level_with_the_camera_is_in_tune() {
    let mut studio = Studio::with_only(Effect::Thrust);
    studio.race.tick(&[Controls { retire: true, ..Controls::default() }]);
    let behind = |studio: &Studio| {
        let ship = studio.race.first_seat();
        let pose = Pose { position: ship.pose(1.0).point(Vec3::NEG_Z * 1000.0), ..ship.pose(1.0) };
        Listener::outside(ship.id, pose, ship.displacement(), IN_THE_OPEN, Quat::IDENTITY)
    };
    studio.run(10 * 120, behind);
    assert!(
        (hertz(&studio.run(60, behind)) - 441.0).abs() < 0.5
            && studio.race.first_seat().velocity.length() > 10_000.0
    );
}

#[test]
fn sounds_have_a_tail_only_in_tunnels() {
    let [open, tunnel] = [IN_THE_OPEN, IN_TUNNEL].map(|section| {
        Studio::with_only(Effect::ShipExplosion).explosion(
            Vec3::Z * 9000.0,
            Quat::IDENTITY,
            section,
        )
    });
    let [sound, tail, end] =
        [0, 2, 9].map(|tenth| levels(&tunnel[tenth * RATE / 10..][..RATE / 10])[0]);
    assert!((0.05..0.7).contains(&(tail / sound)) && end < tail / 10.0, "{sound}, {tail}, {end}");
    assert_eq!(peak(&open[RATE / 5..]), 0.0);
}

#[test]
fn nothing_clips_however_much_sounds_at_once() {
    let mut studio = Studio::new(&vec![tone(20_000); 30]);
    studio.music = [0.9; 2];
    for _ in 0..100 {
        (0..16).for_each(|_| studio.soundscape.play(Effect::Crunch));
        let peak = peak(&studio.run(12, at_camera));
        assert!((0.9..1.0).contains(&peak), "{peak}");
    }
}

#[test]
fn speech_is_heard_on_time_over_a_crowd_of_quiet_sounds() {
    let mut bank = vec![Vec::new(); 30];
    bank[Effect::ShipExplosion as usize] = vec![0; 99_999];
    bank[Effect::SayGo as usize] = tone(2200);
    let mut studio = Studio::new(&bank);
    for _ in 0..20 {
        studio.explode(8, studio.race.first_seat().position() + 9000.0, at_camera(&studio));
        studio.render(10);
    }
    studio.soundscape.play(Effect::SayGo);
    let speech = studio.render(2000);
    assert!(peak(&speech[..50]) > 0.9 && (hertz(&speech) - 882.0).abs() < 1.0);
}

#[test]
fn pause_stops_the_engines_but_not_menus_or_music() {
    let mut studio = Studio::new(&data().common().unwrap().sounds);
    studio.soundscape.enter_circuit(&data().circuit(0, Class::VENOM).unwrap().scenery);
    assert!(levels(&studio.run(12 * 120, at_camera)[11 * RATE..])[0] > 0.02);
    studio.render(2 * RATE);
    assert_eq!(peak(&studio.render(RATE)), 0.0);
    studio.soundscape.play(Effect::MenuMove);
    assert!(peak(&studio.render(RATE)) > 0.1);
    studio.music = [0.5, -0.5];
    studio.soundscape.set_volumes(1.0, 0.5);
    assert_eq!(studio.render(1), [[0.25, -0.25]]);
}

#[test]
fn without_focus_there_is_nothing_at_all() {
    let mut studio = Studio::new(&data().common().unwrap().sounds);
    studio.music = [0.5; 2];
    studio.run(120, at_camera);
    studio.focused = false;
    assert_eq!(peak(&studio.run(7 * 120, at_camera)), 0.0);
    studio.focused = true;
    assert!(peak(&studio.run(1, at_camera)) > 0.4);
}

#[test]
fn a_crowd_is_heard_near_its_stand() {
    let scenery = data().circuit(0, Class::VENOM).unwrap().scenery;
    let stand = scenery
        .objects
        .iter()
        .find(|object| object.name.contains("stad"))
        .unwrap()
        .origin
        .as_vec3();
    let [near, far] = [stand, FAR_FROM_THE_TRACK].map(|position| {
        let mut studio = Studio::with_only(Effect::Crowd);
        studio.soundscape.enter_circuit(&scenery);
        peak(&studio.run(60, |studio| {
            studio.bystander(Pose { position, ..Pose::default() }, 0, Quat::IDENTITY)
        }))
    });
    assert!(near > 0.35 && far == 0.0, "{near} and {far}");
}

/// The tunes that a jukebox plays in turn. Each is 100 frames long; tune 0 is empty and tune 2 unreadable.
fn playlist(tunes: usize, music: Option<Music>, count: usize) -> Vec<usize> {
    let mut played = Vec::new();
    let mut jukebox = Jukebox::new(tunes, 7, |tune| match tune {
        0 => Some(std::iter::repeat_n([0.1; 2], 0)),
        2 => None,
        _ => {
            played.push(tune);
            Some(std::iter::repeat_n([0.1; 2], 100))
        }
    });
    music.into_iter().for_each(|music| jukebox.choose(music));
    let frames = jukebox.take(100 * count).count();
    assert_eq!(frames, 100 * played.len(), "there are gaps");
    played
}

#[test]
fn shuffle_plays_every_playable_tune_and_none_twice_running() {
    let mut played = playlist(5, Some(Music::Shuffle), 50);
    assert!(played.len() == 50 && played.is_sorted_by(|a, b| a != b));
    played.sort_unstable();
    played.dedup();
    assert_eq!(played, [1, 3, 4]);
}

#[test]
fn a_chosen_tune_repeats_and_a_broken_one_gives_way() {
    assert_eq!(playlist(5, Some(Music::Repeat(3)), 3), [3; 3]);
    assert_eq!(playlist(3, Some(Music::Repeat(2)), 3), [1; 3]);
    assert_eq!(playlist(1, Some(Music::Shuffle), 3), []);
    assert_eq!(playlist(5, None, 3), []);
}
