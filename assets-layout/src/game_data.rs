//! A source together with its description.

use crate::layout;
use crate::loader::Loader;
use crate::road::TrackFiles;
use crate::{
    Bytes, Circuit, Class, Common, Error, Fault, Pack, Road, Source, Track, Tuning, common,
};
use std::sync::Arc;

/// An opened data folder or pack, cheap to clone and to send between threads. Circuits count from 0.
#[derive(Clone, Debug)]
pub struct GameData {
    source: Source,
    pack: Arc<Pack>,
}

impl GameData {
    /// Reads the description and sees which circuits are installed.
    pub fn open(source: Source) -> Result<Self, Error> {
        let mut pack = if source.contains(layout::PACK_FILE) {
            let bytes = source.read(layout::PACK_FILE)?;
            let text = str::from_utf8(&bytes).map_err(|_| Fault::new("it is not UTF-8 text"));
            let pack = text.and_then(Pack::parse);
            pack.map_err(|fault| Error::Description {
                path: source.describe(layout::PACK_FILE),
                fault,
            })?
        } else {
            Pack::retail()
        };
        for (index, circuit) in pack.circuits.iter_mut().enumerate() {
            let mut folders =
                Class::ALL.into_iter().filter_map(|class| layout::track_folder(index, class));
            circuit.installed =
                folders.all(|folder| source.contains(&format!("{folder}/track.trs")));
        }
        Ok(Self { source, pack: Arc::new(pack) })
    }

    /// Where the files come from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The data's description: its names, tuning and default times.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Loads everything that does not depend on the circuit.
    pub fn common(&self) -> Result<Common, Error> {
        Common::load(Loader::new(&self.source))
    }

    /// Loads a circuit, to draw it.
    pub fn circuit(&self, circuit: usize, class: Class) -> Result<Circuit, Error> {
        self.circuit_around(self.track(circuit, class)?, circuit, class)
    }

    /// Loads the rest of a circuit whose track has been read already.
    pub fn circuit_around(
        &self,
        track: Track,
        circuit: usize,
        class: Class,
    ) -> Result<Circuit, Error> {
        let (folder, tuning) = self.entry(circuit, class)?;
        let is_from_disc = self.pack.id == Pack::RETAIL_ID;
        Circuit::load(Loader::new(&self.source), &folder, track, tuning.clone(), is_from_disc)
    }

    /// Loads what a race on a circuit needs.
    pub fn road(&self, circuit: usize, class: Class) -> Result<Road, Error> {
        let (folder, tuning) = self.entry(circuit, class)?;
        let files = TrackFiles::read(&self.source, &folder)?;
        Ok(Road {
            pack_id: self.pack.id.clone(),
            circuit,
            class,
            track: self.checked_track(&files, &folder, tuning)?,
            tuning: tuning.clone(),
            fingerprint: files.fingerprint(&self.source, tuning)?,
            hulls: common::load_hulls(&mut Loader::new(&self.source))?,
        })
    }

    /// Loads only a circuit's track.
    pub fn track(&self, circuit: usize, class: Class) -> Result<Track, Error> {
        let (folder, tuning) = self.entry(circuit, class)?;
        self.checked_track(&TrackFiles::read(&self.source, &folder)?, &folder, tuning)
    }

    /// A road's [`fingerprint`](Road::fingerprint), even if its files are damaged.
    pub fn fingerprint(&self, circuit: usize, class: Class) -> Result<u32, Error> {
        let (folder, tuning) = self.entry(circuit, class)?;
        TrackFiles::read(&self.source, &folder)?.fingerprint(&self.source, tuning)
    }

    /// A tune's QOA file, counting from 0.
    pub fn tune(&self, tune: usize) -> Result<Bytes, Error> {
        self.source.read(&layout::tune_file(tune))
    }

    fn entry(&self, circuit: usize, class: Class) -> Result<(String, &Tuning), Error> {
        let tuning = self.pack.circuits.get(circuit).map(|info| info.tuning(class));
        layout::track_folder(circuit, class)
            .zip(tuning)
            .ok_or(Error::NoCircuit { number: circuit.saturating_add(1) })
    }

    fn checked_track(
        &self,
        files: &TrackFiles,
        folder: &str,
        tuning: &Tuning,
    ) -> Result<Track, Error> {
        let track = files.parse(&Loader::new(&self.source), folder)?;
        if tuning.start_line < track.lap_numbers {
            return Ok(track);
        }
        let fault =
            Fault(format!("its lap ends before the start line at section {}", tuning.start_line));
        Err(Error::Damaged { path: self.source.describe(&format!("{folder}/track.trs")), fault })
    }
}
