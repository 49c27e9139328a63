//! Quitting in time, and the signals: SIGINT, which is how Steam quits a title, SIGTERM, SIGUSR1 for a dump, and SIGCONT.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM, SIGUSR1};
use signal_hook::iterator::Handle;

/// Saves are written as they change, so a frame that is stuck in a driver or a runtime can be left there.
const GRACE: Duration = Duration::from_millis(1800);

/// The thread that takes the signals, and ends a process that is too slow to quit.
pub struct Signals {
    listener: Handle,
    quit: AtomicBool,
    dump: AtomicBool,
    continued: AtomicBool,
}

impl Signals {
    pub(crate) fn listen() -> std::io::Result<Arc<Self>> {
        let mut incoming =
            signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGUSR1, SIGCONT])?;
        let signals = Arc::new(Self {
            listener: incoming.handle(),
            quit: AtomicBool::default(),
            dump: AtomicBool::default(),
            continued: AtomicBool::default(),
        });
        let flags = signals.clone();
        std::thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in incoming.forever() {
                match signal {
                    SIGUSR1 => flags.dump.store(true, Ordering::Relaxed),
                    SIGCONT => flags.continued.store(true, Ordering::Relaxed),
                    _ => break,
                }
            }
            flags.quit.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            log::warn!("the frame did not end in time, so the game quits without it");
            signal_hook::low_level::exit(0);
        })?;
        Ok(signals)
    }

    /// Does what a signal to quit does: the program has a moment to end by itself, and is then ended.
    pub fn start_watchdog(&self) {
        self.listener.close();
    }

    pub(crate) fn ask_to_quit(&self) -> bool {
        self.quit.load(Ordering::Relaxed)
    }

    /// True once for each request.
    pub(crate) fn take_dump_request(&self) -> bool {
        self.dump.swap(false, Ordering::Relaxed)
    }

    /// True once each time that the process was stopped and has gone on.
    pub(crate) fn take_continuation(&self) -> bool {
        self.continued.swap(false, Ordering::Relaxed)
    }
}
