//! The real binary on the scripted runtime of `tests/mock-runtime`.

mod coming_and_going;
mod controls;
mod diagnostics;
mod failures;
mod keys;
mod layers;
mod life_cycle;
mod msaa;
mod picture;
mod play;
mod seat;
mod soak;
mod steam_vr;
