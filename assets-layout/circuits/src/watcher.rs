//! The thread that keeps the list of circuit files up to date.

use crate::CircuitFile;
use crate::folder::{Folder, MOST_FILES};
use assets_layout::ClassInfo;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// The time between looks, and the shorter one while a change settles.
const PAUSE: Duration = Duration::from_millis(200);
const SETTLING_PAUSE: Duration = Duration::from_millis(40);

/// The latest list, until it is taken.
type News = Mutex<Option<Arc<[CircuitFile]>>>;

/// Watches a folder of circuit files. Its thread ends soon after it is dropped.
pub struct Watcher {
    news: Arc<News>,
    _running: Sender<()>,
}

impl Watcher {
    /// Starts to list `folder/*.toml`, and returns at once. The folder need not exist yet.
    ///
    /// `extra` is one more file, which is first in every list. Each file keeps its place for as long as the watcher
    /// lasts: new ones are appended, and a deleted one stays as [`State::Gone`](crate::State::Gone).
    pub fn start(folder: PathBuf, extra: Option<PathBuf>, classes: Vec<ClassInfo>) -> Self {
        let news = Arc::new(News::default());
        let (running, dropped) = mpsc::channel();
        let outbox = Arc::clone(&news);
        let run = move || {
            watch(Folder::open(folder, extra, classes.into(), MOST_FILES), &outbox, &dropped)
        };
        if let Err(cause) = thread::Builder::new().name("circuits".into()).spawn(run) {
            log::warn!("circuit files cannot be listed ({cause}); start the game again");
        }
        Self { news, _running: running }
    }

    /// The whole list, if it has changed since the last call. The first list comes even if it is empty.
    ///
    /// This never waits or allocates.
    pub fn poll(&self) -> Option<Arc<[CircuitFile]>> {
        self.news.try_lock().ok()?.take()
    }
}

fn watch(mut folder: Folder, news: &News, dropped: &Receiver<()>) {
    let publish = |folder: &Folder| {
        let list = folder.files.as_slice().into();
        *news.lock().unwrap_or_else(PoisonError::into_inner) = Some(list);
    };
    publish(&folder);
    loop {
        let pause = if folder.is_settling() { SETTLING_PAUSE } else { PAUSE };
        if dropped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        if folder.look() {
            publish(&folder);
        }
    }
}
