//! SIGINT, which is how Steam quits a title, SIGTERM, and SIGUSR1 for a dump.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM, SIGUSR1};

/// Saves are written as they change, so a frame that is stuck in a driver or a runtime can be left there.
const GRACE: Duration = Duration::from_millis(1800);

#[derive(Default)]
pub struct Signals {
    quit: AtomicBool,
    dump: AtomicBool,
}

impl Signals {
    pub fn listen() -> std::io::Result<Arc<Self>> {
        let signals = Arc::new(Self::default());
        let (mut incoming, flags) =
            (signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGUSR1])?, signals.clone());
        std::thread::Builder::new().name("signals".into()).spawn(move || {
            for _ in incoming.forever().take_while(|&signal| signal == SIGUSR1) {
                flags.dump.store(true, Ordering::Relaxed);
            }
            flags.quit.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            log::warn!("the frame did not end in time, so the game quits without it");
            signal_hook::low_level::exit(0);
        })?;
        Ok(signals)
    }

    pub fn ask_to_quit(&self) -> bool {
        self.quit.load(Ordering::Relaxed)
    }

    /// True once for each request.
    pub fn take_dump_request(&self) -> bool {
        self.dump.swap(false, Ordering::Relaxed)
    }
}
