//! Stands in for two of SDL's functions when the library is preloaded: a test's X server has no refresh to wait for.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicI32, Ordering};

use crate::Record;

/// Drivers wait for the monitor unless they are told not to.
static INTERVAL: AtomicI32 = AtomicI32::new(1);

#[unsafe(export_name = "SDL_GL_SetSwapInterval")]
extern "C" fn set_swap_interval(interval: c_int) -> c_int {
    INTERVAL.store(interval, Ordering::Relaxed);
    0
}

#[unsafe(export_name = "SDL_GL_SwapWindow")]
extern "C" fn swap_window(_: *mut c_void) {
    let interval = INTERVAL.load(Ordering::Relaxed);
    super::RUNTIME.lock().unwrap().records.push(Record::Swap { interval });
}
