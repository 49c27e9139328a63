//! The allocator: its tuning, and the count that the `[vr-perf]` lines and the benchmark give.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

static COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}

/// The system's allocator. Allocations are counted only in a program that makes this its `#[global_allocator]`.
pub struct CountingAllocator;

/// For a thread that must never be late. The frame's thread is counted without asking.
pub fn count_allocations_of_this_thread() {
    IS_COUNTED.set(true);
}

/// Left alone, glibc raises this threshold to the largest block freed, such as a dump's. Each loading thread's heap then
/// keeps a circuit's worth of memory for good.
pub(crate) fn return_large_blocks_to_the_system() {
    const LARGE_BYTES: i32 = 512 * 1024;
    // SAFETY: it takes only numbers, and glibc locks its own state.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BYTES) };
}

/// By those threads, since the launch.
pub fn count() -> usize {
    COUNT.load(Ordering::Relaxed)
}

fn note() {
    if IS_COUNTED.get() {
        COUNT.fetch_add(1, Ordering::Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note();
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note();
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note();
        // SAFETY: the caller's promise.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}
