//! Makes disc images of the test data.

mod dumps;
pub mod stream;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use dumps::{clone_cd, ecm, seven_zip};

pub const SECTOR_BYTES: usize = 2352;
pub const PC_MENU_FILES: [&str; 4] =
    ["common/leeg.prm", "common/leeg.cmp", "common/msdos.prm", "common/msdos.cmp"];
const FILM_PLACEHOLDER: &[u8] = b"the film's sectors go here";

/// Contents by relative path.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read_files(folder: &Path) -> Files {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            files.extend(
                read_files(&path)
                    .into_iter()
                    .map(|(rest, bytes)| (format!("{name}/{rest}"), bytes)),
            );
        } else {
            files.insert(name.into(), fs::read(&path).unwrap());
        }
    }
    files
}

pub fn write_files(folder: &Path, files: &Files) {
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// Names the paths that differ, where `assert_eq` would print megabytes.
#[track_caller]
pub fn assert_same(found: &Files, expected: &Files) {
    let differing: Vec<_> = found
        .keys()
        .chain(expected.keys())
        .filter(|path| found.get(*path) != expected.get(*path))
        .collect();
    assert!(differing.is_empty(), "these differ: {differing:?}");
}

/// What the PlayStation disc has of the test data, by path under `wipeout/`.
pub fn disc_data() -> Files {
    let mut files = read_files(&crate::path("data/wipeout"));
    files.retain(|path, _| {
        !(path.starts_with("music/")
            || path == "intro.mpeg"
            || PC_MENU_FILES.contains(&path.as_str()))
    });
    files
}

pub fn under(folder: &str, files: Files) -> Files {
    files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect()
}

/// Runs a tool that must succeed, and returns its output.
pub fn tool(command: &mut Command) -> Vec<u8> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("install {:?}: {error}", command.get_program()));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The root of a disc, with a placeholder for the film.
#[derive(Clone)]
pub struct Disc {
    pub files: Files,
    pub film: Vec<u8>,
}

impl Disc {
    pub fn ntsc() -> Self {
        Self::new(
            "BOOT = cdrom:\\SCUS_943.01;1\r\nTCB = 4\r\n",
            "wontsc.av",
            stream::film(2, 0x01, 6),
        )
    }

    pub fn new(system: &str, film_name: &str, film: Vec<u8>) -> Self {
        let mut files = under("wipeout", disc_data());
        let mut placeholder = FILM_PLACEHOLDER.to_vec();
        placeholder.resize(film.len() / SECTOR_BYTES * 2048, 0);
        files.extend([("system.cnf".into(), system.into()), (film_name.into(), placeholder)]);
        Self { files, film }
    }

    /// The data track in 2048-byte sectors, and the film's place in it. Names become upper case.
    fn mastered(&self) -> (Vec<u8>, Option<usize>) {
        let root = tempfile::tempdir().unwrap();
        write_files(root.path(), &self.files);
        let iso = tool(
            Command::new("genisoimage")
                .args(["-quiet", "-no-pad", "-XA", "-sysid", "PLAYSTATION"])
                .arg(root.path()),
        );
        let film_start = iso.chunks(2048).position(|sector| sector.starts_with(FILM_PLACEHOLDER));
        (iso, film_start)
    }

    pub fn iso(&self) -> Vec<u8> {
        self.raw().chunks(SECTOR_BYTES).flat_map(|sector| &sector[24..24 + 2048]).copied().collect()
    }

    pub fn raw(&self) -> Vec<u8> {
        let (iso, film_start) = self.mastered();
        let sectors: Vec<_> =
            iso.chunks(2048).map(|data| stream::sector([0, 0, 0x08, 0], data)).collect();
        let mut raw = sectors.concat();
        if let Some(start) = film_start {
            raw[start * SECTOR_BYTES..][..self.film.len()].copy_from_slice(&self.film);
        }
        raw
    }
}

/// An audio track and the gap before it.
pub struct Tune {
    pub gap_sectors: usize,
    pub samples: Vec<[i16; 2]>,
}

impl Tune {
    /// Loud from its first sample, different on each side, and unlike itself a sample later.
    pub fn new(number: usize, gap_seconds: usize, sectors: usize) -> Self {
        let wave = |n: usize, step: f32| {
            (9000.0 * (n as f32 * step).cos() + 4000.0 * (n as f32 * step * 0.31).cos()) as i16
        };
        let step = 0.3 + 0.04 * number as f32;
        Self {
            gap_sectors: gap_seconds * 75,
            samples: (0..sectors * 588).map(|n| [wave(n, step), wave(n, step * 0.8)]).collect(),
        }
    }

    /// Three short tunes, after gaps of 0, 2 and 11 seconds.
    pub fn three() -> Vec<Self> {
        vec![Self::new(0, 0, 21), Self::new(1, 2, 30), Self::new(2, 11, 9)]
    }

    pub fn with_gap(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.gap_sectors * SECTOR_BYTES];
        bytes.extend(self.samples.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
        bytes
    }

    fn cue_lines(&self, track: usize, first_sector: usize) -> String {
        let time = |sector: usize| {
            format!("{:02}:{:02}:{:02}", sector / 4500, sector / 75 % 60, sector % 75)
        };
        let gap = if self.gap_sectors > 0 {
            format!("    INDEX 00 {}\n", time(first_sector))
        } else {
            String::new()
        };
        format!(
            "  TRACK {track:02} AUDIO\n{gap}    INDEX 01 {}\n",
            time(first_sector + self.gap_sectors)
        )
    }

    /// How far above the error the tune stands in `decoded`, which must be as long.
    pub fn likeness_db(&self, decoded: &[i16]) -> f64 {
        let original = self.samples.as_flattened();
        assert_eq!(decoded.len(), original.len());
        let signal: f64 = original.iter().map(|&value| f64::from(value).powi(2)).sum();
        let error: f64 = original
            .iter()
            .zip(decoded)
            .map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2))
            .sum();
        10.0 * (signal / error).log10()
    }
}

const DATA_TRACK_LINES: &str = "  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n";

/// Writes `NAME.cue` and `NAME.bin`, and returns the first.
pub fn single_file(folder: &Path, name: &str, data: &[u8], tunes: &[Tune]) -> PathBuf {
    let mut sheet = format!("FILE \"{name}.bin\" BINARY\n{DATA_TRACK_LINES}");
    let mut image = data.to_vec();
    for (track, tune) in (2..).zip(tunes) {
        sheet += &tune.cue_lines(track, image.len() / SECTOR_BYTES);
        image.extend(tune.with_gap());
    }
    write_files(
        folder,
        &Files::from([(format!("{name}.bin"), image), (format!("{name}.cue"), sheet.into())]),
    );
    folder.join(format!("{name}.cue"))
}

/// Writes `NAME.cue` and a `NAME (Track N).bin` for each track, and returns the first.
pub fn multi_file(folder: &Path, name: &str, data: &[u8], tunes: &[Tune]) -> PathBuf {
    let mut sheet = format!("FILE \"{name} (Track 1).bin\" BINARY\n{DATA_TRACK_LINES}");
    let mut files = Files::from([(format!("{name} (Track 1).bin"), data.to_vec())]);
    for (track, tune) in (2..).zip(tunes) {
        sheet +=
            &format!("FILE \"{name} (Track {track}).bin\" BINARY\n{}", tune.cue_lines(track, 0));
        files.insert(format!("{name} (Track {track}).bin"), tune.with_gap());
    }
    files.insert(format!("{name}.cue"), sheet.into());
    write_files(folder, &files);
    folder.join(format!("{name}.cue"))
}
