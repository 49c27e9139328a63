//! Menus, HUD, input devices and the save, with real GL, SDL, files and the real binary.

mod gallery;
mod gamepads;
mod keyboard;
mod screens;

use std::time::{Duration, Instant};

/// Waits for another thread or process.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
