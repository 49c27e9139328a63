//! Waiting for another process.

use std::thread;
use std::time::{Duration, Instant};

/// The limit only ends a test that has hung.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened");
        thread::sleep(Duration::from_millis(50));
    }
}
