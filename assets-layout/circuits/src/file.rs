//! One circuit file, as it was when it was last read.

use crate::cache::{Cache, Key};
use assets_layout::{CircuitInfo, Class, ClassInfo, Source};
use pack_generator::SingleCircuit;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// A circuit file. It keeps the contents that it was read with, so its track always matches its entry.
#[derive(Clone)]
pub struct CircuitFile {
    pub path: PathBuf,
    /// The file's name without its extension. Its [`CircuitInfo`] has the same id.
    pub id: String,
    /// Changes when the contents or the state do, and only then.
    pub revision: u64,
    pub state: State,
    contents: Arc<[u8]>,
    classes: Arc<[ClassInfo]>,
}

/// Whether a circuit file can be raced.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// It has a track for each class, with its road's id.
    Ready(Arc<CircuitInfo>),
    /// One sentence with the file's name, the line and the cause.
    Faulty(String),
    /// It was listed earlier, and has been deleted since.
    Gone,
}

/// Why a circuit file has no track, as one sentence.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl CircuitFile {
    /// Reads a file, and lays out its road in each class. One that cannot be read is faulty.
    pub fn read(path: &Path, classes: &[ClassInfo]) -> Self {
        Self::read_sharing(path, classes.into())
    }

    pub(crate) fn read_sharing(path: &Path, classes: Arc<[ClassInfo]>) -> Self {
        let contents = match SingleCircuit::read(path) {
            Ok(contents) => contents,
            Err(error) => return Self::without_contents(path, State::Faulty(error.to_string())),
        };
        let id = id_of(path);
        let state = match parse(path, &contents, &classes).and_then(|file| file.info(id.clone())) {
            Ok(info) => State::Ready(info.into()),
            Err(error) => State::Faulty(error.to_string()),
        };
        let revision = xxh3_64(&contents);
        Self { path: path.into(), id, revision, state, contents: contents.into(), classes }
    }

    pub(crate) fn without_contents(path: &Path, state: State) -> Self {
        Self {
            path: path.into(),
            id: id_of(path),
            revision: xxh3_64(format!("{state:?}").as_bytes()),
            state,
            contents: Arc::default(),
            classes: Arc::default(),
        }
    }

    /// The circuit's entry, if it is ready.
    pub fn info(&self) -> Option<&CircuitInfo> {
        match &self.state {
            State::Ready(info) => Some(info),
            State::Faulty(_) | State::Gone => None,
        }
    }

    /// The files of its track in one of the classes that it was read for, in the folder that its tuning names.
    ///
    /// This blocks while they are generated, unless `cache_folder` has them. A cache that fails costs only that time.
    pub fn files(&self, class: Class, cache_folder: &Path) -> Result<Source, Error> {
        let name = self.path.display().to_string();
        let class = match (&self.state, self.classes.get(class.0)) {
            (State::Ready(_), Some(class)) => class,
            (State::Ready(_), None) => {
                return Err(Error(format!("{name} has no such class; choose another")));
            }
            (State::Faulty(sentence), _) => return Err(Error(sentence.clone())),
            (State::Gone, _) => return Err(Error(format!("{name} is gone; put it back"))),
        };
        let cache = Cache::new(cache_folder);
        let key = Key::of(&self.contents, class);
        if let Some(files) = cache.read(key) {
            return Ok(Source::memory(&name, files));
        }
        let files =
            parse(&self.path, &self.contents, &self.classes).and_then(|file| file.files(class));
        let files = Vec::from_iter(files.map_err(|error| Error(error.to_string()))?);
        if let Err(cause) = cache.write(key, &files) {
            let folder = cache_folder.display();
            log::warn!("{folder} cannot be written ({cause}), so circuits are generated each time");
        }
        Ok(Source::memory(&name, files))
    }
}

impl fmt::Debug for CircuitFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "CircuitFile({}, {:?})", self.path.display(), self.state)
    }
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Faults give the file's name without its folder, since a menu has little room.
fn parse(
    path: &Path,
    contents: &[u8],
    classes: &[ClassInfo],
) -> Result<SingleCircuit, pack_generator::Error> {
    SingleCircuit::parse(path.file_name().map_or(path, Path::new), contents, classes)
}
