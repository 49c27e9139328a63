//! Every kind of source gives the same data.

use std::fs;
use std::path::Path;
use std::process::Command;

use disc_import::{Edition, Report};
use tempfile::tempdir;
use test_support::checkout;
use test_support::making::*;

use crate::import;

/// Imports into a new folder, checks the data and each tune, and returns the film.
#[track_caller]
pub fn check(source: &Path, tunes: &[Tune]) -> (Report, Option<Vec<u8>>) {
    let destination = tempdir().unwrap();
    let report = import(source, destination.path()).unwrap_or_else(|error| panic!("{error}"));
    let mut files = read_files(destination.path());
    for (number, tune) in (1..).zip(tunes) {
        let file = files.remove(&format!("wipeout/music/track{number:02}.qoa"));
        let decoded =
            qoaudio::decode_all(&file.unwrap_or_else(|| panic!("no tune {number}: {report}"))[..])
                .unwrap();
        assert_eq!((decoded.num_channels, decoded.sample_rate), (2, 44_100));
        // One sample early or late would give about 11 dB.
        let likeness = tune.likeness_db(&decoded.samples);
        assert!(likeness > 30.0, "tune {number}: {likeness} dB");
    }
    let film = files.remove("wipeout/intro.str");
    assert_same(&files, &under("wipeout", disc_data()));
    assert_eq!(report.tunes, tunes.len());
    (report, film)
}

#[track_caller]
pub fn check_complete(source: &Path, disc: &Disc, tunes: &[Tune]) {
    let (report, film) = check(source, tunes);
    assert!(film.as_ref() == Some(&disc.film));
    let report = report.to_string();
    assert!(
        report.contains("NTSC-U (SCUS-94301)") && report.ends_with("Nothing is missing."),
        "{report}"
    );
}

pub fn zip(folder: &Path, archive: &Path) {
    tool(Command::new("zip").current_dir(folder).args(["-q1r"]).arg(archive).arg("."));
}

#[test]
fn cue_sheets_give_each_tune_from_its_first_sample_whatever_its_gap() {
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    for (write, image) in
        [(single_file as fn(&_, &_, &_, &_) -> _, "Game.bin"), (multi_file, "Game (Track 2).bin")]
    {
        let folder = tempdir().unwrap();
        let sheet = write(folder.path(), "Game", &disc.raw(), &tunes);
        let before = read_files(folder.path());
        for source in [&sheet, &folder.path().join(image), folder.path()] {
            check_complete(source, &disc, &tunes);
        }
        assert_same(&read_files(folder.path()), &before);
    }
}

#[test]
fn chd_images_give_everything_whether_or_not_they_store_the_gaps() {
    let folder = tempdir().unwrap();
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    let stored = multi_file(folder.path(), "stored", &disc.raw(), &tunes);
    let gapless: Vec<_> =
        Tune::three().into_iter().map(|tune| Tune { gap_sectors: 0, ..tune }).collect();
    let implied = single_file(folder.path(), "implied", &disc.raw(), &gapless);
    fs::write(
        &implied,
        fs::read_to_string(&implied).unwrap().replace("AUDIO\n", "AUDIO\n    PREGAP 00:02:00\n"),
    )
    .unwrap();
    for (sheet, codecs) in [(stored, "cdlz,cdfl"), (implied, "cdzl")] {
        let image = sheet.with_extension("chd");
        tool(
            Command::new("chdman")
                .args(["createcd", "-c", codecs, "-i"])
                .arg(&sheet)
                .arg("-o")
                .arg(&image),
        );
        check_complete(&image, &disc, &tunes);
        check_complete(&sheet, &disc, &tunes);

        let bytes = fs::read(&image).unwrap();
        fs::write(&image, &bytes[..bytes.len() / 2]).unwrap();
        let error = import(&image, &folder.path().join("out")).unwrap_err().to_string();
        assert!(error.contains(".chd is truncated"), "{error}");
    }
}

#[test]
fn bare_images_are_known_by_their_contents_and_say_that_they_have_no_music() {
    let folder = tempdir().unwrap();
    let disc = Disc::ntsc();
    let raw = disc.raw();
    let reshaped = |reshape: fn(&[u8]) -> Vec<u8>| {
        raw.chunks(SECTOR_BYTES).map(reshape).collect::<Vec<_>>().concat()
    };
    let with_subcode = reshaped(|sector| [sector, &[0; 96]].concat());
    let headless = reshaped(|sector| sector[16..].to_vec());
    for (name, bytes) in
        [("a.bin", &raw), ("raw.iso", &raw), ("b.IMG", &with_subcode), ("c", &headless)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
        let (report, film) = check(&folder.path().join(name), &[]);
        assert!(film.as_ref() == Some(&disc.film), "{name}");
        assert_eq!(
            report.notes,
            [
                "There is no music: it comes only from a cue sheet or CloneCD file with its image, or a CHD."
            ]
        );
    }
    fs::write(folder.path().join("cooked.iso"), disc.iso()).unwrap();
    let (report, film) = check(&folder.path().join("cooked.iso"), &[]);
    assert_eq!(film.unwrap().len(), disc.film.len());
    assert!(report.to_string().contains("The intro film is silent"), "{report}");
}

#[test]
fn a_pal_disc_gives_eleven_tunes_and_a_film_that_outruns_its_track() {
    let disc = Disc::new("boot=cdrom:sces_000.10;1\n", "wopal.av", stream::film(1, 0x01, 6));
    let mut raw = disc.raw();
    // The directory claims 100 MB for the film.
    let record = raw.windows(10).position(|name| name == b"WOPAL.AV;1").unwrap() - 33;
    raw[record + 10..record + 14].copy_from_slice(&100_000_000_u32.to_le_bytes());
    let (folder, tunes): (_, Vec<_>) =
        (tempdir().unwrap(), (0..11).map(|number| Tune::new(number, 2, 10)).collect());
    let (report, film) = check(&single_file(folder.path(), "pal", &raw, &tunes), &tunes);
    assert!(report.to_string().contains("PAL (SCES-00010)"), "{report}");
    let film = film.unwrap();
    assert!(film.starts_with(&disc.film) && raw.ends_with(&film));
}

#[test]
fn a_zip_of_a_dump_is_unpacked_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    multi_file(&folder.path().join("dump/Game (USA)"), "Game (USA)", &disc.raw(), &tunes);
    zip(&folder.path().join("dump"), &folder.path().join("dump.zip"));
    check_complete(&folder.path().join("dump.zip"), &disc, &tunes);
}

#[test]
fn a_folder_copied_from_a_disc_gives_its_film_too() {
    let disc = Disc::ntsc();
    let headless: Vec<u8> =
        disc.film.chunks(SECTOR_BYTES).flat_map(|sector| &sector[16..]).copied().collect();
    for copied_film in [[b"RIFF", &[0; 40][..], &disc.film].concat(), headless] {
        let mut files: Files =
            disc.files.iter().map(|(path, bytes)| (path.to_uppercase(), bytes.clone())).collect();
        files.insert("WONTSC.AV".into(), copied_film);
        let folder = tempdir().unwrap();
        write_files(folder.path(), &files);
        let (report, film) = check(folder.path(), &[]);
        assert_eq!(report.edition, Edition::PlayStation("SCUS-94301".into()));
        assert!(film.as_ref() == Some(&disc.film));
    }
}

#[test]
fn the_c_games_folder_is_copied_whole_however_it_is_named_or_zipped() {
    let folder = tempdir().unwrap();
    let data = read_files(&checkout().join("tests/data/wipeout"));
    let at = |path: &str| folder.path().join(path);
    write_files(&at("wipeout/wipeout"), &data);
    write_files(&at("my data"), &data);
    write_files(
        &at("wipeout"),
        &Files::from([("__MACOSX/wipeout/common/._allsh.prm".into(), vec![1])]),
    );
    zip(&at("wipeout"), &at("outer.zip"));
    zip(&at("my data"), &at("inner.zip"));
    for source in ["wipeout", "wipeout/wipeout", "my data", "outer.zip", "inner.zip"] {
        let destination = tempdir().unwrap();
        let report = import(&at(source), destination.path()).unwrap();
        assert_eq!((report.edition, report.tunes), (Edition::Folder, 11));
        assert_same(&read_files(destination.path()), &under("wipeout", data.clone()));
    }
}
