//! Files that FFmpeg makes, decoded and listed.

use std::f32::consts::TAU;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use assets_layout::format::qoa;
use assets_layout::{GameData, Source};
use music::{Listing, MAX_TUNES, RATE_HZ, Resampler, Stereo, Stream};
use tempfile::tempdir;
use test_support::making::{Files, tool, write_files};

const LEFT: &str = "0.5*sin(2*PI*440*t)";
const RIGHT: &str = "0.25*sin(2*PI*1000*t)";

/// A second of these channels, which FFmpeg's `options` encode.
fn encode(path: PathBuf, channels: &[&str], rate_hz: u32, options: &[&str]) -> PathBuf {
    let source = format!("aevalsrc={}:s={rate_hz}:d=1", channels.join("|"));
    tool(Command::new("ffmpeg").args(["-f", "lavfi", "-i", &source]).args(options).arg(&path));
    path
}

fn decode(path: &Path) -> Vec<Stereo> {
    let mut stream = Stream::open(path, "it").unwrap();
    let frames = stream.by_ref().collect();
    assert!(stream.take_fault().is_none(), "{path:?}");
    frames
}

/// The amplitude of a tone in each side of the middle half second.
fn level(frames: &[Stereo], hertz: f32) -> Stereo {
    let middle = &frames[RATE_HZ as usize / 4..][..RATE_HZ as usize / 2];
    [0, 1].map(|side| {
        let along = |wave: fn(f32) -> f32| -> f32 {
            let phase = |n: usize| TAU * (n as f32 * hertz / RATE_HZ as f32).fract();
            middle.iter().enumerate().map(|(n, frame)| frame[side] * wave(phase(n))).sum()
        };
        2.0 * along(f32::sin).hypot(along(f32::cos)) / middle.len() as f32
    })
}

#[track_caller]
fn assert_level(frames: &[Stereo], hertz: f32, expected: Stereo) {
    let found = level(frames, hertz);
    // The MP3 encoder turns everything down by a twentieth.
    let is_near =
        |side: usize| (found[side] - expected[side]).abs() <= 0.06 * expected[side] + 0.002;
    assert!(is_near(0) && is_near(1), "{hertz} Hz: {found:?}, not {expected:?}");
}

fn tone(hertz: f32, rate_hz: u32) -> Vec<Stereo> {
    (0..rate_hz)
        .map(|n| [0.5 * (TAU * (n as f32 * hertz / rate_hz as f32).fract()).sin(); 2])
        .collect()
}

fn short_qoa() -> Vec<u8> {
    qoa::write(&[[1000; 2]; 100])
}

fn titles(listing: &Listing) -> Vec<String> {
    listing.tunes.iter().map(|tune| tune.read_title().unwrap()).collect()
}

fn listing_of(folder: &Path) -> Listing {
    let mut listing = Listing::default();
    listing.add_folder(folder);
    listing
}

#[test]
fn every_format_and_rate_keeps_its_length_pitch_and_sides() {
    let folder = tempdir().unwrap();
    for (name, rate_hz, options) in [
        ("a.mp3", 44_100, &[][..]),
        ("b.mp3", 22_050, &[]),
        ("c.flac", 96_000, &[]),
        ("d.ogg", 48_000, &[]),
        ("e.wav", 8_000, &["-c:a", "pcm_u8"]),
        ("f.wav", 192_000, &["-c:a", "pcm_s24le"]),
        ("g.wav", 32_000, &["-c:a", "pcm_f32le"]),
        ("really a flac.mp3", 44_100, &["-f", "flac"]),
    ] {
        println!("{name}");
        let frames = decode(&encode(folder.path().join(name), &[LEFT, RIGHT], rate_hz, options));
        assert_eq!(frames.len(), RATE_HZ as usize);
        assert_level(&frames, 440.0, [0.5, 0.0]);
        assert_level(&frames, 1000.0, [0.0, 0.25]);
    }
}

#[test]
fn mono_is_on_both_sides_and_surround_loses_no_speaker() {
    let folder = tempdir().unwrap();
    let mono = decode(&encode(folder.path().join("mono.ogg"), &[LEFT], 44_100, &[]));
    assert_level(&mono, 440.0, [0.5, 0.5]);

    let six = &[300, 400, 500, 60, 700, 800][..];
    for (name, tones) in [
        ("six.flac", six),
        ("six.wav", six),
        ("six.ogg", six),
        ("five.ogg", &[300, 400, 500, 700, 800]),
    ] {
        println!("{name}");
        let speakers: Vec<_> =
            tones.iter().map(|hertz| format!("0.5*sin(2*PI*{hertz}*t)")).collect();
        let speakers: Vec<_> = speakers.iter().map(String::as_str).collect();
        let frames = decode(&encode(folder.path().join(name), &speakers, 48_000, &[]));
        assert_level(&frames, 300.0, [0.207, 0.0]);
        assert_level(&frames, 400.0, [0.0, 0.207]);
        assert_level(&frames, 500.0, [0.146, 0.146]);
        assert_level(&frames, 700.0, [0.146, 0.0]);
        assert_level(&frames, 800.0, [0.0, 0.146]);
    }
}

#[test]
fn a_qoa_file_at_another_rate_keeps_its_pitch() {
    let samples: Vec<_> = tone(1000.0, 4_000).into_iter().map(music::to_16_bits).collect();
    let mut file = qoa::write(&samples);
    // The rate of the file's only frame.
    file[9..12].copy_from_slice(&4_000u32.to_be_bytes()[1..]);
    let frames: Vec<_> = Stream::of_bytes(file.into(), "it").unwrap().collect();
    assert_eq!(frames.len(), RATE_HZ as usize);
    assert_level(&frames, 1000.0, [0.5, 0.5]);
}

#[test]
fn resampling_is_seamless_across_pieces_and_rates_and_does_not_alias() {
    let mut resampler = Resampler::default();
    let mut frames = Vec::new();
    let seconds = [(37_800, 50.0), (18_900, 50.0), (RATE_HZ, 50.0), (96_000, 30_000.0)];
    for (rate_hz, hertz) in seconds {
        for piece in tone(hertz, rate_hz).chunks(2016) {
            resampler.convert(rate_hz, piece, &mut frames).unwrap();
        }
    }
    resampler.finish(&mut frames).unwrap();
    assert_eq!(frames.len(), 4 * RATE_HZ as usize);
    let (audible, too_high) = frames.split_at(3 * RATE_HZ as usize);
    // This tone moves by 0.0036 a frame, so it must be in place to within two frames.
    for (n, (found, expected)) in audible.iter().zip(tone(50.0, RATE_HZ).repeat(3)).enumerate() {
        assert!((found[0] - expected[0]).abs() < 0.007, "frame {n}: {found:?}, not {expected:?}");
    }
    assert!(level(too_high, RATE_HZ as f32 - 30_000.0)[0] < 1e-4);
}

#[test]
fn ogg_files_that_were_joined_play_to_the_end() {
    let folder = tempdir().unwrap();
    let part = |name: &str, rate_hz| {
        fs::read(encode(folder.path().join(name), &[LEFT, RIGHT], rate_hz, &[])).unwrap()
    };
    let joined = [part("a.ogg", 44_100), part("b.ogg", 48_000)].concat();
    let frames: Vec<_> = Stream::of_bytes(joined.into(), "it").unwrap().collect();
    assert_level(&frames[RATE_HZ as usize..], 440.0, [0.5, 0.0]);
}

#[test]
fn a_title_comes_from_tags_then_the_pack_then_the_name() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join("wipeout/music").join(name);
    let names = ["wipeout/music/TRACK02.QOA", "wipeout/music/z_last  one.qoa"];
    write_files(folder.path(), &Files::from(names.map(|name| (name.into(), short_qoa()))));
    for (name, title) in [
        ("a.mp3", "Björk – Jóga"),
        ("b.flac", "Кино\n"),
        ("c.ogg", "A title that is much longer than the menu"),
        ("d.wav", "Wave"),
        ("track01.mp3", "Tagged"),
        ("track03.flac", " "),
    ] {
        let options = ["-metadata", &format!("title={title}"), "-write_id3v1", "1"];
        let options = if name.ends_with("mp3") { &options[..] } else { &options[..2] };
        encode(at(name), &[LEFT], 8_000, options);
    }
    let data = GameData::open(Source::folder(folder.path()).unwrap()).unwrap();
    assert_eq!(
        titles(&Listing::of_pack(&data)),
        [
            "BJORK - JOGA",
            "KINO",
            "A TITLE THAT IS MUCH LONGER THAN",
            "WAVE",
            "TAGGED",
            "CARDINAL DANCER",
            "COLD COMFORT",
            "Z LAST ONE"
        ]
    );
}

#[test]
fn a_pack_in_memory_lists_all_its_tunes() {
    let files = (1..=14).map(|number| (format!("wipeout/music/track{number:02}.qoa"), short_qoa()));
    let data = GameData::open(Source::memory("a disc", files)).unwrap();
    let titles = titles(&Listing::of_pack(&data));
    assert_eq!((titles.len(), &*titles[0], &*titles[13]), (14, "CAIRODROME", "TRACK14"));
}

#[test]
fn a_folder_is_listed_in_order_through_links_with_each_tune_once() {
    let root = tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    let names = [
        "music/b.qoa",
        "music/A/deep/c.qoa",
        "music/C.QOA",
        "music/.hidden.qoa",
        "music/cover.jpg",
        "elsewhere/d.qoa",
    ];
    write_files(root.path(), &Files::from(names.map(|name| (name.into(), short_qoa()))));
    symlink("../elsewhere", at("music/linked")).unwrap();
    symlink("../elsewhere/d.qoa", at("music/twice.qoa")).unwrap();
    symlink("..", at("music/A/up")).unwrap();
    tool(Command::new("mkfifo").arg(at("music/pipe.mp3")));
    let listing = listing_of(&at("music"));
    assert_eq!(titles(&listing), ["C", "B", "C", "D"]);
    assert!(listing.faults.is_empty(), "{:?}", listing.faults);
    assert!(listing_of(&at("missing")).faults.is_empty());
}

#[test]
fn a_faulty_file_is_named_with_its_cause() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("a.mp3"), "not music").unwrap();
    fs::write(at("b.qoa"), b"qoaf\0\0\0\x05").unwrap();
    encode(at("c.ogg"), &[LEFT], 48_000, &["-c:a", "libopus"]);
    fs::write(at("d.m4a"), "").unwrap();
    symlink("unplugged", at("e")).unwrap();
    let listing = listing_of(folder.path());
    let unopened = listing.tunes.iter().map(|tune| tune.read_title().unwrap_err().to_string());
    let faults: Vec<_> = unopened.chain(listing.faults.iter().map(ToString::to_string)).collect();
    let expected = [
        "a.mp3 is damaged",
        "b.qoa is damaged (it holds no sound)",
        "c.ogg is in a format that cannot be played",
        "d.m4a is in a format that cannot be played",
        "e cannot be read",
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:?}");
    for (fault, expected) in faults.iter().zip(expected) {
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn a_tune_that_is_cut_short_plays_what_it_has_and_says_so() {
    let file = qoa::write(&[[1000; 2]; 20_000]);
    let mut stream = Stream::of_bytes(file[..file.len() * 6 / 10].to_vec().into(), "it").unwrap();
    assert!((11_900..12_100).contains(&stream.by_ref().count()));
    assert!(
        stream.take_fault().unwrap().to_string().starts_with("it is damaged (it ends too soon)")
    );
}

#[test]
fn the_limit_on_tunes_is_reached_in_silence_and_passed_with_a_word() {
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    for number in 0..MAX_TUNES {
        fs::write(folder.path().join(format!("{number}.mp3")), "").unwrap();
    }
    assert!(listing_of(folder.path()).faults.is_empty());
    fs::write(folder.path().join("one more.mp3"), "").unwrap();
    let listing = listing_of(folder.path());
    assert_eq!(listing.tunes.len(), MAX_TUNES);
    assert!(listing.faults[0].to_string().contains("holds more than 20000 tunes"));
}
