//! The generated files.

use assets_layout::format::{archive, prm};
use assets_layout::{Image, Object};
use std::collections::BTreeMap;

/// A pack's files, by their paths from the folder that holds `wipeout/`.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(crate) fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.insert(path, bytes);
    }

    /// Adds `stem.prm` and `stem.cmp`.
    pub(crate) fn add_models(&mut self, stem: &str, objects: &[Object], images: &[Image]) {
        self.add(format!("{stem}.prm"), prm::write(objects));
        self.add(format!("{stem}.cmp"), archive::write(images));
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl IntoIterator for Files {
    type Item = (String, Vec<u8>);
    type IntoIter = std::collections::btree_map::IntoIter<String, Vec<u8>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
