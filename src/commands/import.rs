//! `wipeout-vr import`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use assets_layout::layout::GAME_FOLDER;
use disc_import::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use wipeout_storage::{offered_discs, save};

use crate::output::say;
use crate::{data, user_folder};

const BAR_STEPS: u64 = 1000;
const BAR_REFRESH: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A disc image, a pack, a circuit's .toml or a tune; or a folder, ZIP or 7z that holds such
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// Imports each path in turn, into the folder that `--data` names or else the user folder. It stops at one that fails.
pub fn run(args: &ImportArgs, data: Option<&Path>) -> anyhow::Result<()> {
    ensure!(
        data != Some(Path::new("builtin")),
        "the built-in pack cannot be imported into; leave out --data"
    );
    let cancelled = Arc::default();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(&cancelled))?;
    }
    args.paths.iter().try_for_each(|path| {
        import_one(path, data, &Progress::cancelled_by(Arc::clone(&cancelled)))
    })
}

fn import_one(path: &Path, data: Option<&Path>, progress: &Progress) -> anyhow::Result<()> {
    let bar = ProgressBar::new(BAR_STEPS)
        .with_style(ProgressStyle::with_template("Importing {wide_bar} {percent}%")?);
    let outcome = thread::scope(|scope| {
        // The bar's thread stops when the sender is dropped, at the end of this closure.
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(|| show_progress(&bar, progress, ended));
        match data {
            Some(folder) => disc_import::import_as_data(path, &destination_for(folder), progress),
            None => disc_import::import(path, &user_folder::path(), progress),
        }
    });
    bar.finish_and_clear();
    let report = outcome?;
    if data.is_none() {
        offered_discs::add(&user_folder::path(), path);
        if let Some(key) = report.playable.as_deref().and_then(data::key_of_folder) {
            save::choose_pack(&user_folder::path(), &key);
        }
    }
    say!("{report}");
    Ok(())
}

fn show_progress(bar: &ProgressBar, progress: &Progress, ended: Receiver<()>) {
    while ended.recv_timeout(BAR_REFRESH) == Err(RecvTimeoutError::Timeout) {
        bar.set_position((progress.fraction() * BAR_STEPS as f32) as u64);
    }
}

/// `--data` may name `wipeout/` itself.
fn destination_for(folder: &Path) -> PathBuf {
    let is_game_folder =
        folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(GAME_FOLDER))
            && !folder.join(GAME_FOLDER).is_dir();
    if is_game_folder { Path::new(".").join(folder.with_file_name("")) } else { folder.into() }
}
