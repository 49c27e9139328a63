//! Times the import of a 600 MB image with 40 minutes of music, as CUE/BIN and as CHD.
//!
//! `cargo bench -p disc-import`

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use test_support::making::*;

const IMAGE_BYTES: usize = 600_000_000;
const TUNES: usize = 8;
const TUNE_SECTORS: usize = 5 * 60 * 75;

fn main() {
    if let Some(image) = env::var_os("IMAGE") {
        return measure(Path::new(&image));
    }
    let folder = tempfile::tempdir().unwrap();
    let sheet = make_image(folder.path());
    let chd = sheet.with_extension("chd");
    tool(Command::new("chdman").args(["createcd", "-i"]).arg(&sheet).arg("-o").arg(&chd));
    for image in [sheet, chd] {
        // A process of its own, so that its peak memory is the import's.
        assert!(
            Command::new(env::current_exe().unwrap())
                .env("IMAGE", image)
                .status()
                .unwrap()
                .success()
        );
    }
}

fn make_image(folder: &Path) -> std::path::PathBuf {
    let mut random = fastrand::Rng::with_seed(1);
    let mut noisy = |number| {
        let mut tune = Tune::new(number, 2, TUNE_SECTORS);
        tune.samples
            .as_flattened_mut()
            .iter_mut()
            .for_each(|sample| *sample += random.i16(-2000..2000));
        tune
    };
    let tunes: Vec<_> = (0..TUNES).map(&mut noisy).collect();
    // The film fills what the data and the music leave.
    let mut disc = Disc::ntsc();
    let rest = IMAGE_BYTES - disc.raw().len() - TUNES * TUNE_SECTORS * SECTOR_BYTES;
    disc = Disc::new(
        "BOOT = cdrom:\\SCUS_943.01;1",
        "wontsc.av",
        disc.film.repeat(rest / disc.film.len()),
    );
    single_file(folder, "disc", &disc.raw(), &tunes)
}

fn measure(image: &Path) {
    let destination = tempfile::tempdir().unwrap();
    let start = Instant::now();
    let report = disc_import::import(image, destination.path(), &Default::default()).unwrap();
    let seconds = start.elapsed().as_secs_f32();
    assert_eq!((report.tunes, report.notes.len()), (TUNES, 0));
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
    println!("{}: {seconds:.1} s, peak memory {peak}", image.file_name().unwrap().display());
}
