//! The readers and writers, against the test data and the figures that the original game decodes from it.

mod damage;
mod description;
mod expected;
mod hostile;
mod quirks;
mod round_trip;
mod sequels;
mod toml;

use assets_layout::{GameData, Source};
use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use test_support::rough::{self, Files};

fn data_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data")
}

fn tidy_files() -> Files {
    rough::read_folder(&data_folder())
}

fn open(files: &Files) -> GameData {
    GameData::open(Source::memory("the copy", files.clone())).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1995), failure_persistence: None, ..Config::default() }
}
