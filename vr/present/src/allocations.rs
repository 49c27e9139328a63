//! The count of allocations that the `[vr-perf]` lines and the benchmark give.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

/// The type of [`COUNTING_ALLOCATOR`].
pub type CountingAllocator = &'static StatsAlloc<System>;

/// Allocations are counted only in a program that makes this its `#[global_allocator]`.
pub const COUNTING_ALLOCATOR: CountingAllocator = &INSTRUMENTED_SYSTEM;

/// By every thread, since the launch.
pub fn count() -> usize {
    let stats = COUNTING_ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}
