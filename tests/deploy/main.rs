//! Packages, and deploying them to a stand-in headset.

mod deploying;
mod headset;
#[allow(dead_code, reason = "the importer's tests use the rest")]
#[path = "../../assets-layout/import/tests/import/making/mod.rs"]
mod making;
