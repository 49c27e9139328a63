//! The part of a circuit that decides how a race goes.

use crate::format::track;
use crate::layout::{PILOTS, common_file};
use crate::loader::Loader;
use crate::{Class, ClassInfo, Error, Hull, RoadId, Source, Track, Tuning};

/// The file with which 2097 replaces each face's tile number and flags.
const FACE_OVERRIDES: &str = "track.tex";

/// All that a race needs, with no pictures.
#[derive(Clone, Debug)]
pub struct Road {
    pub pack_id: String,
    /// Counting from 0, in menu order.
    pub circuit: usize,
    pub class: Class,
    pub class_info: ClassInfo,
    pub id: RoadId,
    pub track: Track,
    pub tuning: Tuning,
    /// The collision hulls, in pilot order.
    pub hulls: [Hull; PILOTS],
    /// A checksum of the files of the track and hulls, and of the tuning, which a replay of format 1 must match.
    pub fingerprint: u32,
}

/// A track's three tables, as they are in its files.
pub(crate) struct TrackFiles([Vec<u8>; 3]);

impl TrackFiles {
    /// The faces have the folder's [`FACE_OVERRIDES`] applied, if it has them.
    pub fn read(source: &Source, folder: &str) -> Result<Self, Error> {
        let [vertices, faces, sections] =
            track::FILES.map(|file| source.read(&format!("{folder}/{file}")));
        let mut tables = [vertices?.into_owned(), faces?.into_owned(), sections?.into_owned()];
        let overrides = format!("{folder}/{FACE_OVERRIDES}");
        if source.contains(&overrides) {
            track::override_faces(&mut tables[1], &source.read(&overrides)?);
        }
        Ok(Self(tables))
    }

    pub fn parse(&self, loader: &Loader, folder: &str) -> Result<Track, Error> {
        track::read(self.0.each_ref().map(Vec::as_slice))
            .map_err(|(file, fault)| loader.damaged(&format!("{folder}/{file}"), fault))
    }

    pub fn fingerprint(&self, source: &Source, tuning: &Tuning) -> Result<u32, Error> {
        let mut hash = crc32fast::Hasher::new();
        for table in &self.0 {
            hash.update(table);
        }
        hash.update(&source.read(&common_file("alcol.prm"))?);
        hash.update(&tuning.start_line.to_le_bytes());
        for value in [tuning.catch_up, tuning.launch_base, tuning.launch_growth] {
            hash.update(&value.to_le_bytes());
        }
        Ok(hash.finalize())
    }
}
