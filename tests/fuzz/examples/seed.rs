//! Gives each target valid files to start from, in corpus/.

use std::fs;
use std::process::Command;

use test_support::checkout;
use test_support::making::*;
use wipeout_settings::{Settings, SettingsFile};
use wipeout_fuzz::{COURSE, FILES, RECORDING_HEADER_BYTES, TABLE_SEPARATOR};
use wipeout_race::{Controls, LiveRace, RaceKind, Solo, pad_pilot};

fn main() {
    let small = |files: &Files, extension: &str| -> Vec<_> {
        files
            .iter()
            .filter(|(path, bytes)| path.ends_with(extension) && bytes.len() < 25_000)
            .map(|file| file.1.clone())
            .collect()
    };
    let start = |path: &str, bytes: usize| {
        fs::read(checkout().join(path)).unwrap().into_iter().take(bytes).collect()
    };
    seed("image", small(&FILES, ".tim"));
    seed("archive", small(&FILES, ".cmp"));
    seed("model", small(&FILES, ".prm"));
    let tables = ["track.trv", "track.trf", "track.trs", "library.ttf"]
        .map(|name| &FILES[&format!("wipeout/track02/{name}")][..]);
    seed("track", [tables.join(TABLE_SEPARATOR)]);
    seed("sound_bank", [start("tests/data/wipeout/sound/wipeout.vb", 4096)]);
    let encoded = ["mp3", "flac", "ogg", "wav"].map(|format| {
        tool(Command::new("ffmpeg").args(["-f", "lavfi", "-i", "sine=r=8000:d=0.2", "-f", format, "-"]))
    });
    seed("music", encoded.into_iter().chain([start("tests/data/wipeout/music/track01.qoa", 5000)]));
    seed("film", [stream::film(2, 0x01, 1)]);
    seed("mpeg", [stream::small_mpeg()]);
    let packs = ["assets-layout/src/pack/retail.toml", "tests/released/0.1.0/edited/pack.toml"];
    seed("pack", packs.map(|path| start(path, usize::MAX)));
    let circuits = checkout().join("assets-layout/generate/descriptions/circuits");
    seed("circuit", small(&read_files(&circuits), ".toml"));
    seed("scenario", small(&read_files(&checkout().join("tests/traces")), ".toml"));
    seed(
        "settings",
        [
            SettingsFile::read(b"", &Settings::default()).mended(),
            b"[VR]\r\nhud_mode = far # x\r\nhaptics=0,5".into(),
        ],
    );
    let c_saves = [4128, 1312, 1304, 1300, 1296, 1292, 1272, 1264]
        .map(|size| [b"wosd", &vec![0x41; size - 4][..]].concat());
    let taken_over = wipeout_game::Save::from_save_dat(&c_saves[7]).unwrap().to_toml();
    seed("save", c_saves.into_iter().chain([taken_over.into()]));
    seed("data_folder", [vec![0; 5]]);
    seed_images();
    seed_recordings();
}

fn seed_images() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let disc = Disc {
        files: Files::from([("wipeout2/track01/track.trs".into(), vec![5; 300])]),
        film: Vec::new(),
    };
    let sheet =
        single_file(folder.path(), "a", &disc.raw(), &[Tune::new(0, 0, 4), Tune::new(1, 1, 1)]);
    write_files(&at("tree"), &disc.files);
    tool(Command::new("chdman").args(["createcd", "-i"]).arg(&sheet).arg("-o").arg(at("a.chd")));
    tool(Command::new("zip").current_dir(at("tree")).args(["-qr", "../tree.zip", "."]));
    tool(Command::new("zip").current_dir(&folder).args(["-q", "dump.zip", "a.cue", "a.bin"]));
    seven_zip(&at("tree"), &at("tree.7z"));
    fs::write(at("a.ecm"), ecm(&disc.raw())).unwrap();
    let control = clone_cd(folder.path(), "b", &disc.raw(), &Tune::three());
    seed("clone_cd", [fs::read(control).unwrap()]);
    seed("cue_sheet", [fs::read(sheet).unwrap()]);
    seed("iso9660", [disc.iso().split_off(16 * 2048)]);
    seed("import", ["a.chd", "tree.zip", "dump.zip", "tree.7z", "a.ecm"].map(|name| fs::read(at(name)).unwrap()));
}

fn seed_recordings() {
    let mut live =
        LiveRace::new(COURSE.clone(), Solo { kind: RaceKind::TimeTrial, ..Solo::default() });
    live.advance(0.1, &Controls::default());
    let replay = live.replay().to_bytes();
    let ghost = (0..50_000).find_map(|_| {
        live.advance(1.0 / 120.0, &pad_pilot(live.race(), live.ship().id));
        live.take_new_ghost()
    });
    let unsealed = |file: Vec<u8>| {
        let (header, packed) = file.split_at(RECORDING_HEADER_BYTES);
        [header, &miniz_oxide::inflate::decompress_to_vec(packed).unwrap()].concat()
    };
    seed("recording", [replay, ghost.unwrap().to_bytes()].map(unsealed));
}

fn seed(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let files =
        (0..).zip(inputs).map(|(number, bytes)| (format!("seed-{number}"), bytes)).collect();
    write_files(&checkout().join("tests/fuzz/corpus").join(target), &files);
}
