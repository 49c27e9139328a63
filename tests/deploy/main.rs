//! Packages, and deploying them to a stand-in headset.

mod deploying;
mod headset;
mod packages;
