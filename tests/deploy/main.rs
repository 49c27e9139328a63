//! Packages, and deploying them to a stand-in headset.

mod deploying;
mod headset;
#[allow(dead_code, reason = "the importer's tests use the rest")]
#[path = "../../assets-layout/import/tests/import/making/mod.rs"]
mod making;
mod packages;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/wait.rs"]
mod wait;
