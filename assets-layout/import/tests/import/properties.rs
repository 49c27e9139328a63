//! Seeded damage to each kind of input: whatever comes of it, nothing panics and nothing escapes.

use std::fs;
use std::process::Command;

use disc_import::disc::cue;
use film::{DiscDecoder, MpegDecoder, Piece};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use test_support::making::*;

/// Runs `check` on copies of `clean` with a few bytes changed at the given places.
fn damaged(clean: &[u8], places: &[usize], cases: u32, check: impl Fn(&[u8])) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1995),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(changes in prop::collection::vec(any::<(Index, u8)>(), 1..8))| {
        let mut bytes = clean.to_vec();
        changes.iter().for_each(|(place, value)| bytes[*place.get(places)] = *value);
        check(&bytes);
    });
}

fn everywhere(bytes: &[u8]) -> Vec<usize> {
    (0..bytes.len()).collect()
}

#[test]
fn a_cue_sheet_gives_rising_marks_and_plain_names_or_a_line_number() {
    let folder = tempfile::tempdir().unwrap();
    let clean =
        fs::read(single_file(folder.path(), "a", &[0; SECTOR_BYTES], &Tune::three())).unwrap();
    damaged(&clean, &everywhere(&clean), 2000, |bytes| match cue::parse(bytes) {
        Ok(files) => assert!(files.iter().all(
            |file| file.marks.is_sorted_by_key(|mark| mark.sector) && !file.name.contains('/')
        )),
        Err(fault) => assert!(fault.starts_with("line ")),
    });
}

#[test]
fn a_film_gives_whole_pictures_in_order() {
    let clean = stream::film(2, 0x01, 2);
    let places: Vec<_> = (0..clean.len()).filter(|place| place % SECTOR_BYTES < 128).collect();
    damaged(&clean, &places, 1000, |bytes| {
        let mut last = -1.0;
        for piece in DiscDecoder::new(bytes) {
            if let Piece::Picture(due, picture) = piece.unwrap() {
                assert!(
                    due > last && picture.rgba.len() as u32 == picture.width * picture.height * 4
                );
                last = due;
            }
        }
    });
}

#[test]
fn an_mpeg_film_gives_whole_pictures_or_an_error() {
    let clean = stream::small_mpeg();
    damaged(&clean, &everywhere(&clean), 500, |bytes| {
        for piece in MpegDecoder::new(bytes).into_iter().flatten().flatten() {
            if let Piece::Picture(_, picture) = piece {
                assert_eq!(picture.rgba.len() as u32, picture.width * picture.height * 4);
            }
        }
    });
}

#[test]
fn an_image_or_archive_imports_into_its_folders_or_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    // A later game's tracks are imported unread, which keeps the cases small and lets some succeed.
    let files = Files::from(
        ["track01/track.trs", "track02/sky.prm"].map(|path| (path.into(), vec![5; 300])),
    );
    let disc = Disc { files: under("wipeout2", files), film: Vec::new() };
    write_files(&at("tree"), &disc.files);
    tool(Command::new("zip").current_dir(at("tree")).args(["-qrX", "../a.zip", "."]));
    let sheet = single_file(folder.path(), "a", &disc.raw(), &[Tune::new(0, 0, 4)]);
    tool(Command::new("chdman").args(["createcd", "-i"]).arg(sheet).arg("-o").arg(at("a.chd")));

    seven_zip(&at("tree"), &at("a.7z"));

    let archives = ["a.zip", "a.chd", "a.7z"].map(|name| fs::read(at(name)).unwrap());
    for clean in archives.into_iter().chain([disc.iso(), ecm(&disc.raw())]) {
        let is_near_content = |place: &usize| {
            clean[place.saturating_sub(4)..=*place].iter().any(|&byte| byte > 0 && byte != b' ')
        };
        let places: Vec<_> = (0..clean.len()).filter(is_near_content).collect();
        damaged(&clean, &places, 150, |bytes| {
            let case = tempfile::tempdir().unwrap();
            fs::write(case.path().join("image"), bytes).unwrap();
            let outcome = crate::import(&case.path().join("image"), &case.path().join("a/b/c"));
            for path in read_files(case.path()).keys().filter(|path| *path != "image") {
                assert!(outcome.is_ok() && path.starts_with("a/b/c/wipeout"), "{path}");
            }
        });
    }
}
