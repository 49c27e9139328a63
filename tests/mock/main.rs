//! The real binary on the scripted runtime of `tests/mock-runtime`.

mod controls;
mod diagnostics;
mod failures;
mod keys;
mod layers;
mod life_cycle;
mod picture;
mod play;
mod soak;
#[path = "../support/mod.rs"]
mod support;
