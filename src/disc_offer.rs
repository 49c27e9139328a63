//! Offers or explains a disc that was dropped into the user folder, and imports it while the game runs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use disc_import::{Error, Progress};
use wipeout_storage::{Job, Storage, offered_discs};

use crate::{data, user_folder};

/// Notices take turns on the screen, so any more wait for the next launch.
const MOST_EXPLAINED: usize = 3;

/// An image that the player has not been asked about.
pub struct DiscOffer {
    image: PathBuf,
    name: String,
}

/// An import on its own thread. Dropping it cancels, and waits until the scratch files are gone.
pub struct DiscImport {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<Imported, Error>>>,
}

/// The outcome of an import that succeeded.
pub struct Imported {
    pub message: String,
    /// The key of the disc or pack that can now be played, if it gave one.
    pub pack: Option<String>,
}

/// How far an import has got. The messages are for the player.
pub enum ImportState {
    /// From 0 to 1.
    Running(f32),
    Done(Imported),
    Failed(String),
}

impl DiscOffer {
    /// Looks in the user folder. It reads the disk, so call it before the first frame.
    ///
    /// Also gives a notice for each new disc that cannot be imported, which is then not explained again.
    pub fn find(storage: &mut Storage) -> (Option<Self>, Vec<String>) {
        let mut offer = None;
        let mut notices = Vec::new();
        for disc in offered_discs::find_new(&user_folder::path()) {
            let name = disc.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match disc.refusal {
                None if offer.is_none() => offer = Some(Self { image: disc.path, name }),
                Some(refusal) if notices.len() < MOST_EXPLAINED => {
                    log::warn!("{refusal}");
                    notices.push(user_folder::shorten(&refusal.to_string()));
                    storage.ask(Job::StopOffering(disc.path));
                }
                _ => {}
            }
        }
        (offer, notices)
    }

    /// The image's file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn decline(self, storage: &mut Storage) {
        storage.ask(Job::StopOffering(self.image));
    }

    /// An import that fails is offered again, as a full disk or a half-copied image can be mended.
    pub fn accept(self, storage: &Storage) -> DiscImport {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let jobs = storage.sender();
        let thread = thread::spawn(move || {
            let report = disc_import::import(&self.image, &user_folder::path(), &shared)
                .inspect_err(|error| log::error!("{error}"))?;
            log::info!("{report}");
            if let Some(jobs) = jobs {
                // At worst the image is offered again.
                let _ = jobs.send(Job::StopOffering(self.image));
            }
            let pack = report.playable.as_deref().and_then(data::key_of_folder);
            Ok(Imported { message: user_folder::shorten(&report.to_string()), pack })
        });
        DiscImport { progress, thread: Some(thread) }
    }
}

impl DiscImport {
    /// Returns at once. The thread goes on until its scratch files are gone.
    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.cancelled.load(Relaxed)
    }

    /// Gives `Done` or `Failed` once, after which this is of no more use.
    pub fn poll(&mut self) -> ImportState {
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            None => ImportState::Running(self.progress.fraction()),
            Some(Ok(Ok(imported))) => ImportState::Done(imported),
            Some(Ok(Err(error))) => ImportState::Failed(error.to_string()),
            Some(Err(_)) => ImportState::Failed(
                "the importer crashed, and nothing was changed; see the log".into(),
            ),
        }
    }
}

impl Drop for DiscImport {
    fn drop(&mut self) {
        self.cancel();
        // The thread has logged its outcome.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
