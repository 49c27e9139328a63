//! Waiting for a runtime that is not there yet, or not any more. Asking can be slow, so a thread does it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use vr_stage::Lost;

use crate::runtime::Instance;
use crate::{Runtime, Session};

/// The first so many tries are a second apart. Some runtimes write to the log at each, so later ones are rarer.
const QUICK_TRIES: u32 = 60;
const QUICK_PAUSE: Duration = Duration::from_secs(1);
const SLOW_PAUSE: Duration = Duration::from_secs(5);
/// A session that is refused has held up a frame, so each refusal doubles the pause, up to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(64);

/// Looks until it finds a headset, or is dropped.
pub struct Search {
    thread: Option<JoinHandle<Option<Runtime>>>,
    stop: Arc<AtomicBool>,
    first_pause: Duration,
}

impl Search {
    /// The first try is a second from now.
    pub fn start() -> Search {
        Search::after(QUICK_PAUSE)
    }

    fn after(first_pause: Duration) -> Search {
        let stop = Arc::new(AtomicBool::new(false));
        let must_stop = stop.clone();
        let thread = std::thread::spawn(move || look(first_pause, &must_stop));
        Search { thread: Some(thread), stop, first_pause }
    }

    /// A session with the current GLX context, once a headset has been found. After a refusal the search goes on.
    pub fn poll(&mut self) -> Option<Result<Session, Lost>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        let runtime = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let session = Session::new(runtime);
        if session.is_err() {
            *self = Search::after((2 * self.first_pause).min(LONGEST_PAUSE));
        }
        Some(session)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            // A panic there is already in the log.
            let _ = thread.join();
        }
    }
}

fn look(first_pause: Duration, stop: &AtomicBool) -> Option<Runtime> {
    // A new instance may start the runtime anew, so one that only lacks its headset is kept.
    let mut kept = None;
    let quick = std::iter::repeat_n(QUICK_PAUSE, QUICK_TRIES as usize);
    for pause in [first_pause].into_iter().chain(quick).chain(std::iter::repeat(SLOW_PAUSE)) {
        std::thread::park_timeout(pause);
        if stop.load(Ordering::Relaxed) {
            break;
        }
        match kept.take().map_or_else(Instance::create, Ok) {
            Ok(instance) if instance.awaits_headset() => kept = Some(instance),
            instance => match instance.and_then(Runtime::of) {
                Ok(runtime) => return Some(runtime),
                Err(cause) => log::debug!("[vr] {cause}"),
            },
        }
    }
    None
}
