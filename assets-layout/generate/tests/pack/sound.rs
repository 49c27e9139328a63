//! The effects and the music, as they decode.

use crate::PACK;
use std::collections::BTreeSet;

const LOOPS: [usize; 9] = [2, 3, 4, 13, 15, 16, 17, 18, 19];

fn loudness(samples: &[i16]) -> f64 {
    (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64)
        .sqrt()
        / 32_768.0
}

#[test]
fn thirty_different_effects_are_audible_and_end_without_a_click() {
    let sounds = PACK.common().unwrap().sounds;
    assert_eq!(sounds.iter().collect::<BTreeSet<_>>().len(), 30);
    for (index, sound) in sounds.iter().enumerate() {
        assert!((0.03..0.6).contains(&loudness(sound)), "sound {index}: {}", loudness(sound));
        let steepest = sound.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        let (first, last) = (sound[0], sound[sound.len() - 1]);
        let seamless = if LOOPS.contains(&index) {
            last.abs_diff(first) <= steepest
        } else {
            last.abs() < 200
        };
        assert!(seamless, "sound {index} runs from {first} to {last}");
    }
}

#[test]
fn three_tunes_last_two_minutes_in_stereo_with_quiet_and_loud_passages() {
    let tunes = PACK.source().paths_in_memory(assets_layout::layout::MUSIC_FOLDER);
    assert_eq!(tunes.len(), 3);
    for tune in tunes {
        let decoded = qoaudio::decode_all(&*PACK.source().read(&tune).unwrap()).unwrap();
        assert_eq!((decoded.num_channels, decoded.sample_rate), (2, 44_100));
        assert!(decoded.samples.len() >= 120 * 2 * 44_100, "tune {tune} is too short");
        let passages: Vec<f64> =
            decoded.samples.chunks_exact(4 * 2 * 44_100).map(loudness).collect();
        let (softest, loudest) = passages
            .iter()
            .fold((1.0, 0.0), |(low, high), &level| (level.min(low), level.max(high)));
        assert!(
            softest > 0.01 && loudest > 2.0 * softest && loudest < 0.4,
            "tune {tune}: {passages:?}"
        );
    }
}
