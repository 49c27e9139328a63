//! The decoders against FFmpeg.

use std::process::Command;

use film::{DiscDecoder, MpegDecoder, Picture, Piece};
use test_support::checkout;
use test_support::making::stream::{self, HEIGHT, SECTORS_PER_FRAME, WIDTH};
use test_support::making::{SECTOR_BYTES, tool};

const FRAMES: u32 = 8;
/// FFmpeg rounds each plane to a byte after an integer transform, and blue takes 1.772 of Cb.
const COLOUR_TOLERANCE: f32 = 3.0;

fn ffmpeg(film: &[u8], output: &[&str]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, film).unwrap();
    tool(
        Command::new("ffmpeg")
            .args(["-v", "error", "-f", "psxstr", "-i"])
            .arg(file.path())
            .args(output)
            .arg("-"),
    )
}

fn pictures(film: &[u8]) -> Vec<(f64, Picture)> {
    let picture =
        |piece| if let Piece::Picture(due, picture) = piece { Some((due, picture)) } else { None };
    DiscDecoder::new(film).map(Result::unwrap).filter_map(picture).collect()
}

#[test]
fn every_code_gives_ffmpegs_picture_in_both_versions() {
    let planes =
        ffmpeg(&stream::film(2, 0x01, FRAMES), &["-an", "-vsync", "passthrough", "-f", "rawvideo"]);
    assert_eq!(planes.len(), FRAMES as usize * WIDTH * HEIGHT * 3 / 2);
    for version in [1, 2] {
        let pictures = pictures(&stream::film(version, 0x01, FRAMES));
        assert_eq!(pictures.len(), FRAMES as usize);
        for (number, ((due, picture), planes)) in
            pictures.iter().zip(planes.chunks(WIDTH * HEIGHT * 3 / 2)).enumerate()
        {
            assert_eq!(*due, (number * SECTORS_PER_FRAME) as f64 / 150.0);
            assert_eq!((picture.width, picture.height), (WIDTH as u32, HEIGHT as u32));
            let (luma, colour) = planes.split_at(WIDTH * HEIGHT);
            for (at, found) in picture.rgba.chunks(4).enumerate() {
                let half = at / WIDTH / 2 * (WIDTH / 2) + at % WIDTH / 2;
                let [blue, red] =
                    [half, half + colour.len() / 2].map(|at| f32::from(colour[at]) - 128.0);
                let offsets = [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue];
                let expected =
                    offsets.map(|offset| (f32::from(luma[at]) + offset).clamp(0.0, 255.0));
                let is_close = expected
                    .iter()
                    .zip(found)
                    .all(|(a, &b)| (a - f32::from(b)).abs() <= COLOUR_TOLERANCE);
                assert!(is_close, "frame {number}, pixel {at}: {found:?} for {expected:?}");
            }
        }
    }
}

#[test]
fn sound_is_exactly_ffmpegs_in_mono_and_stereo_at_both_rates() {
    for (coding, rate_hz, channels) in
        [(0x01, 37_800, 2), (0x00, 37_800, 1), (0x05, 18_900, 2), (0x04, 18_900, 1)]
    {
        let film = stream::film(2, coding, FRAMES);
        let mut found = Vec::new();
        for piece in DiscDecoder::new(&film[..]) {
            if let Piece::Sound(sound) = piece.unwrap() {
                assert_eq!(sound.rate_hz, rate_hz);
                found.extend(
                    sound
                        .samples
                        .iter()
                        .flat_map(|sample| &sample[..channels])
                        .flat_map(|value| value.to_le_bytes()),
                );
            }
        }
        assert_eq!(found.len(), FRAMES as usize * 4032 * 2);
        assert!(found == ffmpeg(&film, &["-vn", "-f", "s16le"]), "coding {coding}");
    }
}

#[test]
fn a_lost_sector_or_a_cut_costs_only_its_frame() {
    let mut film = stream::film(2, 0x01, FRAMES);
    film[4 * SECTOR_BYTES..5 * SECTOR_BYTES].fill(0);
    film.truncate(film.len() - SECTOR_BYTES - 100);
    let sectors: Vec<_> = pictures(&film).iter().map(|(due, _)| (due * 150.0).round()).collect();
    assert_eq!(sectors, [0.0, 6.0, 9.0, 12.0, 15.0, 18.0]);
}

#[test]
fn an_mpeg_film_agrees_with_ffmpeg_even_where_pictures_refer_to_the_last_run() {
    let folder = tempfile::tempdir().unwrap();
    let made = folder.path().join("intro.mpeg");
    let sources = "-f lavfi -i testsrc2=s=100x60:r=30:d=1.5 -f lavfi -i sine=r=48000:d=1.5 -b:a 96k -bf 2 -g 9";
    tool(Command::new("ffmpeg").args(sources.split(' ')).arg(&made));
    for (file, rate_hz, frame_rate) in
        [(made, 48_000, 30.0), (checkout().join("tests/data/wipeout/intro.mpeg"), 44_100, 25.0)]
    {
        let ffmpeg = |options: &str| {
            tool(Command::new("ffmpeg").arg("-i").arg(&file).args(options.split(' ')))
        };
        let mut pixels = Vec::new();
        let mut left = Vec::new();
        let mut count = 0.0;
        for piece in MpegDecoder::new(&std::fs::read(&file).unwrap()).unwrap() {
            match piece.unwrap() {
                Piece::Picture(due, picture) => {
                    assert!((due - count / frame_rate).abs() < 1e-6);
                    count += 1.0;
                    pixels.extend(picture.rgba);
                }
                Piece::Sound(sound) => {
                    assert_eq!(sound.rate_hz, rate_hz);
                    left.extend(sound.samples.iter().map(|sample| sample[0]));
                }
            }
        }
        let expected = ffmpeg(
            "-an -vsync passthrough -sws_flags neighbor+accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo -",
        );
        assert_eq!(pixels.len(), expected.len());
        let frame_bytes = pixels.len() / count as usize;
        for (number, (found, expected)) in
            pixels.chunks(frame_bytes).zip(expected.chunks(frame_bytes)).enumerate()
        {
            let error: usize =
                found.iter().zip(expected).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
            assert!(error < frame_bytes, "frame {number} is off by {error} in {frame_bytes} bytes");
        }
        let expected = ffmpeg("-vn -af pan=mono|c0=c0 -f s16le -");
        let up_to_last_picture = ((count - 1.0) / frame_rate * f64::from(rate_hz)) as usize;
        assert!(
            left.len() >= up_to_last_picture.min(expected.len() / 2),
            "{} of {} samples",
            left.len(),
            expected.len() / 2
        );
        let worst = left
            .iter()
            .zip(expected.as_chunks().0)
            .map(|(a, &b)| a.abs_diff(i16::from_le_bytes(b)))
            .max();
        assert!(worst <= Some(4), "the sound is off by {worst:?}");
    }
}

#[test]
fn an_mpeg_film_that_starts_with_pictures_which_refer_back_plays_as_in_ffmpeg() {
    const FRAME_BYTES: usize = 96 * 64 * 4;
    let options = "-f lavfi -i testsrc2=s=96x64:r=25:d=1.2 -bf 2 -g 9 -f mpeg1video -";
    let video = tool(Command::new("ffmpeg").args(options.split(' ')));
    let find = |bytes: &[u8], code: u8| -> Vec<_> {
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&[0, 0, 1, code])).collect()
    };
    let mut cut = video[find(&video, 0xb3)[1]..].to_vec();
    let kinds: Vec<_> = find(&cut, 0x00).iter().map(|at| cut[at + 5] >> 3 & 7).collect();
    assert_eq!(kinds[..4], [1, 3, 3, 2], "I B B P");

    // In a closed group the two are shown. These were not encoded for one, so only the rest can be compared.
    for (closed_flag, dropped) in [(0x00, 2), (0x40, 0)] {
        let flags = find(&cut, 0xb8)[0] + 7;
        cut[flags] |= closed_flag;
        let packet = |bytes: &[u8]| {
            [&[0, 0, 1, 0xe0][..], &(bytes.len() as u16 + 1).to_be_bytes(), &[0x0f], bytes].concat()
        };
        let film: Vec<_> = cut.chunks(2000).flat_map(packet).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &film).unwrap();
        let options = "-vsync passthrough -sws_flags neighbor+accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo -";
        let mut ffmpeg = Command::new("ffmpeg");
        let expected =
            tool(ffmpeg.args(["-f", "mpeg", "-i"]).arg(file.path()).args(options.split(' ')));

        let pieces: Vec<_> = MpegDecoder::new(&film).unwrap().map(Result::unwrap).collect();
        assert_eq!(pieces.len(), expected.len() / FRAME_BYTES);
        assert_eq!(pieces.len(), kinds.len() - dropped);
        let pairs = (dropped..).zip(pieces.iter().zip(expected.chunks(FRAME_BYTES)));
        for (number, (piece, expected)) in pairs.skip(2 - dropped) {
            let Piece::Picture(due, picture) = piece else { panic!("there is no sound") };
            assert!((due - number as f64 / 25.0).abs() < 1e-6, "frame {number} is due at {due}");
            let errors =
                picture.rgba.iter().zip(expected).map(|(a, b)| usize::from(a.abs_diff(*b)));
            assert!(errors.sum::<usize>() < FRAME_BYTES, "frame {number}");
        }
    }
}
