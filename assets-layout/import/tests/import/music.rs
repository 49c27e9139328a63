//! The QOA encoder against other people's decoders.

use std::path::PathBuf;
use std::process::Command;

use assets_layout::format::qoa;
use test_support::checkout;
use test_support::making::*;

/// Signals that strain an adaptive predictor, each with the likeness that it must keep.
fn hard_signals() -> Vec<(Tune, f64)> {
    let mut random = fastrand::Rng::with_seed(3);
    let tune = |signal: &mut dyn FnMut(i32) -> i16| Tune {
        gap_sectors: 0,
        samples: (0..60_007).map(|n| [signal(n), signal(n) / 2]).collect(),
    };
    vec![
        (Tune::new(0, 0, 100), 40.0),
        // Full-scale noise outruns the largest step; trying every scale gives 5.8 dB too.
        (tune(&mut |_| random.i16(..)), 5.0),
        (tune(&mut |n| if n / 50 % 2 == 0 { i16::MAX } else { i16::MIN }), 8.0),
        (tune(&mut |n| (32_000.0 * (f64::from(n).powi(2) / 40_000.0).sin()) as i16), 25.0),
        (tune(&mut |n| (n % 2 * 40 - 20) as i16), 20.0),
    ]
}

#[test]
fn hard_signals_do_not_derail_the_encoder() {
    for (number, (tune, least_db)) in hard_signals().iter().enumerate() {
        let likeness =
            tune.likeness_db(&qoaudio::decode_all(&qoa::write(&tune.samples)[..]).unwrap().samples);
        assert!(likeness > *least_db, "signal {number}: {likeness} dB");
    }
}

#[test]
#[ignore = "full: fetches an FFmpeg that knows QOA, unless one is installed"]
fn imported_music_decodes_in_ffmpeg() {
    let mut ffmpeg = PathBuf::from("ffmpeg");
    if !String::from_utf8_lossy(&tool(Command::new(&ffmpeg).arg("-decoders"))).contains(" qoa ") {
        let cache = std::env::home_dir().unwrap().join(".cache/wipeout-vr");
        tool(Command::new(checkout().join("tools/xtask/prepare.sh")).arg("ffmpeg").arg(&cache));
        ffmpeg = cache.join("ffmpeg/bin/ffmpeg");
    }
    let folder = tempfile::tempdir().unwrap();
    let tunes = Tune::three();
    crate::import(&single_file(folder.path(), "a", &Disc::ntsc().raw(), &tunes), folder.path())
        .unwrap();
    for (number, tune) in (1..).zip(&tunes) {
        let file = folder.path().join(format!("wipeout/music/track{number:02}.qoa"));
        let bytes = tool(
            Command::new(&ffmpeg).args(["-v", "error", "-i"]).arg(file).args(["-f", "s16le", "-"]),
        );
        let decoded: Vec<_> =
            bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        assert!(tune.likeness_db(&decoded) > 30.0);
    }
}
