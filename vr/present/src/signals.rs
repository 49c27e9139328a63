//! Quitting in time, and the signals: SIGINT, which is how Steam quits a title, SIGTERM, SIGHUP, SIGUSR1 for a dump, and SIGCONT.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGUSR1};
use signal_hook::iterator::Handle;

use crate::crash_marker::CrashMarker;

/// Saves are written as they change, so a frame that is stuck in a driver or a runtime can be left there.
const GRACE: Duration = Duration::from_millis(1800);

/// The thread that takes the signals, and ends a process that is too slow to quit.
pub struct Signals {
    listener: Handle,
    quit: AtomicBool,
    dump: AtomicBool,
    continued: AtomicBool,
    /// A quit is no crash, even if the frame is stuck, so whichever thread ends the process removes this.
    crash_marker: Mutex<Option<CrashMarker>>,
}

impl Signals {
    pub(crate) fn listen() -> std::io::Result<Arc<Self>> {
        let mut incoming =
            signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGUSR1, SIGCONT])?;
        if !is_under_nohup() {
            incoming.add_signal(SIGHUP)?;
        }
        let signals = Arc::new(Self {
            listener: incoming.handle(),
            quit: AtomicBool::default(),
            dump: AtomicBool::default(),
            continued: AtomicBool::default(),
            crash_marker: Mutex::default(),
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
            drop(flags.swap_crash_marker(None));
            signal_hook::low_level::exit(0);
        })?;
        Ok(signals)
    }

    /// Does what a signal to quit does: the program has a moment to end by itself, and is then ended.
    pub fn start_watchdog(&self) {
        self.listener.close();
    }

    /// Takes charge of `marker`, and gives back the one before.
    pub(crate) fn swap_crash_marker(&self, marker: Option<CrashMarker>) -> Option<CrashMarker> {
        let mut held = self.crash_marker.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut held, marker)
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

/// Whether whoever started the process asked for a hang-up to be ignored.
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|ignored| ignored >> (SIGHUP - 1) & 1 == 1)
}
