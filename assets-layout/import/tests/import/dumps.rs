//! CloneCD, 7z and ECM dumps, and cue sheets whose tracks were compressed.

use std::fs;
use std::path::Path;
use std::process::Command;

use assets_layout::format::qoa;
use tempfile::tempdir;
use test_support::making::*;

use crate::import;
use crate::layouts::{check, check_complete};

fn compress(raw: &Path, to: &Path, options: &[&str]) {
    let cd_audio = ["-f", "s16le", "-ar", "44100", "-ac", "2", "-i"];
    tool(Command::new("ffmpeg").args(cd_audio).arg(raw).args(options).arg(to));
    fs::remove_file(raw).unwrap();
}

fn pack_as_ecm(image: &Path, packed: &Path) {
    fs::write(packed, ecm(&fs::read(image).unwrap())).unwrap();
    fs::remove_file(image).unwrap();
}

fn edit(path: &Path, edit: impl Fn(String) -> String) {
    fs::write(path, edit(fs::read_to_string(path).unwrap())).unwrap();
}

#[test]
fn a_clone_cd_dump_gives_its_music_whichever_of_its_files_is_named() {
    let folder = tempdir().unwrap();
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    let control = clone_cd(folder.path(), "Game", &disc.raw(), &tunes);
    for source in [&control, &control.with_extension("img"), folder.path()] {
        check_complete(source, &disc, &tunes);
    }

    // An early version lists only where tracks start.
    let gapless = [Tune::new(0, 0, 5), Tune::new(1, 0, 7)];
    let control = clone_cd(folder.path(), "Old", &disc.raw(), &gapless);
    edit(&control, |text| text[..text.find("[TRACK").unwrap()].into());
    check_complete(&control, &disc, &gapless);

    edit(&control, |text| text.replace("Scrambled=0", "Scrambled=1"));
    let error = import(&control, folder.path()).unwrap_err().to_string();
    assert!(error.contains("Old.ccd") && error.contains("scrambled"), "{error}");
}

#[test]
fn a_7z_of_a_dump_or_of_a_folder_is_unpacked_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    multi_file(&at("dump/Game (USA)"), "Game (USA)", &disc.raw(), &tunes);
    pack_as_ecm(
        &at("dump/Game (USA)/Game (USA) (Track 1).bin"),
        &at("dump/Game (USA)/Game (USA) (Track 1).bin.ecm"),
    );
    seven_zip(&at("dump"), &at("dump.7z"));
    check_complete(&at("dump.7z"), &disc, &tunes);

    write_files(&at("data"), &disc_data());
    seven_zip(&at("data"), &at("data.7z"));
    check(&at("data.7z"), &[]);

    let mut bytes = fs::read(at("dump.7z")).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0xff;
    fs::write(at("dump.7z"), bytes).unwrap();
    let error = import(&at("dump.7z"), &at("out")).unwrap_err().to_string();
    assert!(error.contains("dump.7z is damaged") && !at("out").exists(), "{error}");
}

#[test]
fn an_ecm_file_stands_for_its_image() {
    let folder = tempdir().unwrap();
    let disc = Disc::ntsc();
    let tunes = Tune::three();
    let sheet = single_file(folder.path(), "a", &disc.raw(), &tunes);
    let packed = sheet.with_extension("bin.ecm");
    pack_as_ecm(&sheet.with_extension("bin"), &packed);
    for source in [&sheet, &packed, folder.path()] {
        check_complete(source, &disc, &tunes);
    }

    let in_mode_1 = |sector: &[u8]| [&sector[..15], &[1], &sector[24..2072], &[0; 288]].concat();
    let image: Vec<_> = disc.raw().chunks(SECTOR_BYTES).flat_map(in_mode_1).collect();
    let alone = folder.path().join("alone.ecm");
    fs::write(&alone, ecm(&image)).unwrap();
    check(&alone, &[]);

    fs::write(&alone, &ecm(&image)[..image.len() / 2]).unwrap();
    let error = import(&alone, &folder.path().join("out")).unwrap_err().to_string();
    assert!(error.contains("alone.ecm is truncated"), "{error}");
}

#[test]
fn tracks_may_be_in_any_format_of_music_whether_or_not_the_sheet_says_so() {
    let folder = tempdir().unwrap();
    let track =
        |number: u8, extension| folder.path().join(format!("a (Track {number}).{extension}"));
    let tunes: Vec<_> = (0..14).map(|number| Tune::new(number % 4, number % 2 * 2, 40)).collect();
    let sheet = multi_file(folder.path(), "a", &Disc::ntsc().raw(), &tunes);
    compress(&track(2, "bin"), &track(2, "flac"), &[]);
    compress(&track(3, "bin"), &track(3, "FLAC"), &["-f", "flac"]);
    compress(&track(4, "bin"), &track(4, "wav"), &["-c:a", "pcm_s24le"]);
    fs::write(track(6, "qoa"), qoa::write(&tunes[4].samples)).unwrap();
    fs::remove_file(track(6, "bin")).unwrap();
    compress(&track(7, "bin"), &track(7, "mp3"), &["-b:a", "320k"]);
    compress(&track(8, "bin"), &track(8, "ogg"), &["-q:a", "10"]);
    edit(&sheet, |text| {
        let text = text.replace("k 2).bin\" BINARY", "k 2).flac\" WAVE");
        let text = text.replace("k 3).bin\" BINARY", "k 3).wav\" WAVE");
        text.replace("k 7).bin\" BINARY", "k 7).mp3\" MP3")
    });
    assert!(check(&sheet, &tunes).0.notes.is_empty());
}

#[test]
fn tracks_may_share_a_compressed_file_and_one_in_another_format_costs_only_itself() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let tunes = [Tune::new(0, 0, 75), Tune::new(1, 2, 30)];
    fs::write(at("data.bin"), Disc::ntsc().raw()).unwrap();
    fs::write(at("both.raw"), tunes.each_ref().map(Tune::with_gap).concat()).unwrap();
    compress(&at("both.raw"), &at("both.flac"), &[]);
    fs::write(at("last.ape"), "MAC ").unwrap();
    let sheet = "FILE data.bin BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0
        FILE both.flac WAVE\nTRACK 2 AUDIO\nINDEX 1 0:0:0\nTRACK 3 AUDIO\nINDEX 0 0:1:0\nINDEX 1 0:3:0
        FILE last.bin BINARY\nTRACK 4 AUDIO\nINDEX 1 0:0:0";
    fs::write(at("a.cue"), sheet).unwrap();
    let notes = check(&at("a.cue"), &tunes).0.notes;
    assert!(
        notes.len() == 1 && notes[0].contains("last.ape is in a format that cannot be played"),
        "{notes:?}"
    );
}
