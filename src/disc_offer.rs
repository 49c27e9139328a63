//! Offers a disc image that was dropped into the user folder, and imports it while the game runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use disc_import::{Error, Progress, Report};

use crate::user_folder;

/// Lists the images that were imported or declined, one a line.
const ANSWERED_FILE: &str = "offered-discs.txt";
const ANSWERED_HEADER: &str =
    "# version 1: size and name of each image that is not offered again\n";

/// An image that the player has not been asked about.
pub struct DiscOffer {
    image: PathBuf,
    name: String,
}

/// An import on its own thread. Dropping it cancels, and waits until the scratch files are gone.
pub struct DiscImport {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<Report, Error>>>,
}

pub enum ImportState {
    /// From 0 to 1.
    Running(f32),
    Done(String),
    Failed(String),
}

impl DiscOffer {
    /// Looks in the user folder. It reads the disk, so call it before the first frame.
    pub fn find() -> Option<Self> {
        let answered = answered();
        let is_new = |image: &PathBuf| !answered.lines().any(|line| line == entry(image));
        let image = disc_import::images_in(&user_folder::path()).into_iter().find(is_new)?;
        Some(Self { name: image.file_name()?.to_string_lossy().into(), image })
    }

    /// The image's file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn decline(self) {
        thread::spawn(move || stop_offering(&self.image));
    }

    /// An import that fails is offered again, as a full disk or a half-copied image can be mended.
    pub fn accept(self) -> DiscImport {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            disc_import::import(&self.image, &user_folder::path(), &shared)
                .inspect(|report| log::info!("{report}"))
                .inspect(|_| stop_offering(&self.image))
                .inspect_err(|error| log::error!("{error}"))
        });
        DiscImport { progress, thread: Some(thread) }
    }
}

impl DiscImport {
    /// Gives `Done` or `Failed` once, after which this is of no more use.
    pub fn poll(&mut self) -> ImportState {
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            None => ImportState::Running(self.progress.fraction()),
            Some(Ok(Ok(report))) => ImportState::Done(report.to_string()),
            Some(Ok(Err(error))) => ImportState::Failed(error.to_string()),
            Some(Err(_)) => ImportState::Failed(
                "the importer crashed, and nothing was changed; see the log".into(),
            ),
        }
    }
}

impl Drop for DiscImport {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Relaxed);
        // The thread has logged its outcome.
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// Notes that an image in the user folder has been dealt with. Other paths are ignored.
pub fn stop_offering(image: &Path) {
    let folder = user_folder::path();
    let real = |path: &Path| fs::canonicalize(path).ok();
    if !disc_import::images_in(&folder).iter().any(|dropped| real(dropped) == real(image)) {
        return;
    }
    let (path, text) = (folder.join(ANSWERED_FILE), format!("{}{}\n", answered(), entry(image)));
    if let Err(error) = user_folder::replace(&path, text.as_bytes()) {
        log::warn!(
            "{} cannot be written ({error}), so the image will be offered again.",
            path.display()
        );
    }
}

fn answered() -> String {
    fs::read_to_string(user_folder::path().join(ANSWERED_FILE))
        .unwrap_or_else(|_| ANSWERED_HEADER.into())
}

fn entry(image: &Path) -> String {
    let bytes = fs::metadata(image).map_or(0, |metadata| metadata.len());
    format!("{bytes} {}", image.file_name().unwrap_or_default().to_string_lossy().escape_default())
}
