//! Sources that cannot be imported are named with the cause, and change nothing.

use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::tempdir;
use test_support::making::*;

use crate::import;

#[track_caller]
fn check(name: &str, bytes: &[u8], causes: &[&str]) {
    let folder = tempdir().unwrap();
    let old = Files::from([
        (name.into(), bytes.into()),
        ("deep/down/wipeout/notes.txt".into(), b"mine".into()),
    ]);
    write_files(folder.path(), &old);
    let error = import(&folder.path().join(name), &folder.path().join("deep/down"))
        .unwrap_err()
        .to_string();
    assert!(error.contains(name) && causes.iter().all(|cause| error.contains(cause)), "{error}");
    assert_same(&read_files(folder.path()), &old);
}

fn archive(names: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in names {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(b"data").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(mut bytes: Vec<u8>, name: &[u8], offset: isize, new: &[u8]) -> Vec<u8> {
    let at = bytes
        .windows(name.len())
        .position(|window| window == name)
        .unwrap()
        .strict_add_signed(offset);
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes
}

#[test]
fn another_games_disc() {
    let files = [
        ("system.cnf".into(), b"BOOT = cdrom:\\SLUS_012.34;1".into()),
        ("data/level.dat".into(), vec![1; 5000]),
    ];
    check(
        "other.bin",
        &Disc { files: files.into(), film: Vec::new() }.raw(),
        &["another game's disc (SLUS-01234)"],
    );
}

#[test]
fn a_truncated_image() {
    let raw = Disc::ntsc().raw();
    check("half.bin", &raw[..raw.len() / 2], &["is truncated, ending before WIPEOUT/"]);
    check("stub.bin", &raw[..20 * SECTOR_BYTES], &["is truncated"]);
    check("crumb.bin", &raw[..1000], &["is truncated"]);
    check("half.zip", &archive(["wipeout/common/allsh.prm".into()])[..60], &["is damaged"]);
}

#[test]
fn files_that_are_no_images() {
    check("photo.bin", &[7; 100_000], &["is not a disc image"]);
    check("empty.iso", &[], &["is not a disc image"]);
    check("dump.7z", b"7z\xbc\xaf\x27\x1c", &["is damaged"]);
    check("dump.rar", b"Rar!\x1a\x07", &["is a RAR archive", "unpack it"]);
    check("letters.zip", &archive(["a.txt".into()]), &["no wipeout folder and no disc image"]);
    check(
        "two.zip",
        &archive(["a.cue".into(), "b.cue".into()]),
        &["several disc images (a.cue, b.cue)"],
    );
    check(
        "packs.zip",
        &archive(["a", "b"].map(|pack| format!("{pack}/wipeout/common/allsh.prm"))),
        &["several discs or packs (a/wipeout, b/wipeout)"],
    );
    check("sheet.zip", &archive(["a.cue".into()]), &["sheet.zip/a.cue is not a usable list"]);
    let error = import(Path::new("no such.cue"), Path::new("unused")).unwrap_err().to_string();
    assert!(error.starts_with("no such.cue cannot be read"), "{error}");
    assert!(!Path::new("unused").exists());
}

#[test]
fn data_that_cannot_be_played() {
    let mut disc = Disc::ntsc();
    disc.files.remove("wipeout/track07/track.trs");
    disc.files.get_mut("wipeout/common/allsh.prm").unwrap().truncate(200);
    check(
        "partial.iso",
        &disc.iso(),
        &["wipeout/track07/track.trs is missing", "wipeout/common/allsh.prm is damaged"],
    );
}

#[test]
fn names_that_lead_outside() {
    for name in [
        "wipeout/common/../../../../escaped",
        "wipeout\\common\\..\\..\\..\\escaped",
        "../escaped.cue",
    ] {
        check("a.zip", &archive([name.into()]), &["could lead outside"]);
    }
    let iso = Disc::ntsc().iso();
    check(
        "a.iso",
        &replaced(iso.clone(), b"ALLSH.PRM;1", 0, b"../../../"),
        &["could lead outside"],
    );
    check("a.iso", &replaced(iso, b"\x05SOUND", 0, b"\x02.."), &["could lead outside"]);
}

#[test]
fn sources_past_the_limits() {
    check(
        "many.zip",
        &archive((0..20_001).map(|number| number.to_string())),
        &["over 20000 files"],
    );
    check(
        "huge.iso",
        &replaced(Disc::ntsc().iso(), b"ALLSH.PRM;1", -23, &[255; 4]),
        &["over 2 GiB"],
    );
}

#[test]
fn a_directory_that_holds_itself_is_read_once() {
    let iso = Disc::ntsc().iso();
    let root_sector: [u8; 4] = iso[16 * 2048 + 158..][..4].try_into().unwrap();
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.iso"), replaced(iso, b"\x05SOUND", -30, &root_sector)).unwrap();
    let report = import(&folder.path().join("a.iso"), folder.path()).unwrap().to_string();
    assert!(report.contains("wipeout/sound/wipeout.vb is missing"), "{report}");
}
