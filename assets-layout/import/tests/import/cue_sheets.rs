//! Cue sheets as people have them.

use std::fs;

use tempfile::tempdir;
use test_support::making::*;

use crate::import;
use crate::layouts::check;

#[test]
fn every_spelling_of_a_sheet_gives_the_same_result() {
    let folder = tempdir().unwrap();
    let tunes = Tune::three();
    let path = multi_file(folder.path(), "Wipé Out", &Disc::ntsc().raw(), &tunes);
    let clean = fs::read_to_string(&path).unwrap();
    let spellings: [Vec<u8>; 11] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|latin_1| latin_1 as u8).collect(),
        clean.replace('é', "e\u{301}").into(),
        clean.to_lowercase().into(),
        clean.to_uppercase().into(),
        clean.replace('"', "").replace("  ", "\t").into(),
        clean.replace("FILE \"", "REM FILE x\n\nFILE  \"C:\\My Dumps\\").into(),
        clean.replace("AUDIO\n", "AUDIO \n FLAGS DCP\n TITLE \"INDEX 01\"\n").trim_end().into(),
    ];
    for sheet in spellings {
        println!("{}", String::from_utf8_lossy(&sheet));
        fs::write(&path, sheet).unwrap();
        assert!(check(&path, &tunes).0.notes.is_empty());
    }
}

#[test]
fn names_that_differ_only_outside_ascii_are_told_apart() {
    let folder = tempdir().unwrap();
    let tunes = Tune::three();
    let path = multi_file(folder.path(), "a", &Disc::ntsc().raw(), &tunes);
    let mut sheet = fs::read_to_string(&path).unwrap();
    for (track, numeral) in (1..).zip(['一', '二', '三', '四']) {
        let old = format!("a (Track {track}).bin");
        fs::rename(folder.path().join(&old), folder.path().join(format!("a{numeral}.bin")))
            .unwrap();
        sheet = sheet.replace(&old, &format!("A{numeral}.BIN"));
    }
    fs::write(&path, sheet).unwrap();
    assert!(check(&path, &tunes).0.notes.is_empty());
}

#[test]
fn a_renamed_pair_and_a_data_track_of_short_sectors_are_understood() {
    let folder = tempdir().unwrap();
    let tunes = [Tune::new(0, 0, 12)];
    let iso = Disc::ntsc().iso();
    let sectors = iso.len() / 2048;
    let time = format!("{}:{}:{}", sectors / 4500, sectors / 75 % 60, sectors % 75);
    let sheet = format!(
        "FILE old.bin BINARY\nTRACK 1 MODE1/2048\nINDEX 1 0:0:0\nTRACK 2 AUDIO\nINDEX 1 {time}"
    );
    write_files(
        folder.path(),
        &Files::from([
            ("new.cue".into(), sheet.into()),
            ("new.bin".into(), [iso, tunes[0].with_gap()].concat()),
        ]),
    );
    check(&folder.path().join("new.cue"), &tunes);
}

#[test]
fn big_endian_and_wave_tracks_give_the_same_tunes() {
    let folder = tempdir().unwrap();
    let tunes = Tune::three();
    let sheet = multi_file(folder.path(), "a", &Disc::ntsc().raw(), &tunes);
    let track = |number: u8| folder.path().join(format!("a (Track {number}).bin"));
    fs::write(
        track(2),
        tunes[0].with_gap().chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect::<Vec<_>>(),
    )
    .unwrap();
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    tool(
        ffmpeg
            .args(["-f", "s16le", "-ar", "44100", "-ac", "2", "-i"])
            .arg(track(3))
            .arg(track(3).with_extension("wav")),
    );
    let text = fs::read_to_string(&sheet).unwrap();
    fs::write(
        &sheet,
        text.replace("2).bin\" BINARY", "2).bin\" MOTOROLA")
            .replace("3).bin\" BINARY", "3).wav\" WAVE"),
    )
    .unwrap();
    check(&sheet, &tunes);
}

#[test]
fn audio_that_the_image_lacks_costs_only_that_tune() {
    let folder = tempdir().unwrap();
    let raw = Disc::ntsc().raw();
    let tunes = Tune::three();
    let sheet = multi_file(folder.path(), "multi", &raw, &tunes);
    fs::remove_file(folder.path().join("multi (Track 4).bin")).unwrap();
    let notes = check(&sheet, &tunes[..2]).0.notes;
    assert_eq!(notes, ["The tune on CD track 4 was skipped: \"multi (Track 4).bin\" is missing."]);

    let sheet = single_file(folder.path(), "single", &raw, &tunes);
    let image = fs::File::options().write(true).open(sheet.with_extension("bin")).unwrap();
    image.set_len((raw.len() + 180 * SECTOR_BYTES) as u64).unwrap();
    let notes = check(&sheet, &tunes[..1]).0.notes;
    assert_eq!(
        notes,
        [3, 4].map(|track| format!(
            "The tune on CD track {track} was skipped: \"single.bin\" ends too soon."
        ))
    );
}

#[test]
fn a_faulty_sheet_is_refused_with_its_line() {
    let folder = tempdir().unwrap();
    let start = "FILE a.bin BINARY\r\nTRACK 01 MODE2/2352\r\n";
    for (text, cause) in [
        (format!("{start}INDEX 01 00:00:00"), "names \"a.bin\", which is missing"),
        (format!("{start}INDEX 01 00.00"), "line 3: a time is written as mm:ss:ff"),
        (format!("{start}INDEX 00 00:02:00\nINDEX 01 00:01:00"), "line 4: this time is earlier"),
        (start.replace("MODE2", "MODE9"), "line 2: a track's type"),
        (String::new(), "no data track"),
        ("REM\n".repeat(300_000), "larger than 1 MiB"),
    ] {
        fs::write(folder.path().join("x.cue"), text).unwrap();
        let error = import(&folder.path().join("x.cue"), folder.path()).unwrap_err().to_string();
        assert!(error.contains("x.cue") && error.contains(cause), "{error}");
    }
}
