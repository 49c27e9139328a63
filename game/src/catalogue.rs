//! What the player has collected besides the pack in use, as the program has found it.

use std::sync::Arc;

use assets_layout::CircuitInfo;

/// The lists arrive while the game runs, and start empty.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub packs: Arc<[PackEntry]>,
    /// The key of the pack in use, if it is one of `packs`.
    pub pack_in_use: Option<String>,
    /// Each keeps its place for the whole game. As circuits they are numbered after the pack's.
    pub circuit_files: Arc<[CircuitEntry]>,
}

/// A pack that is installed.
#[derive(Clone, Debug, PartialEq)]
pub struct PackEntry {
    /// Tells it from every other, even one with the same id: `builtin`, `disc` or `packs/FOLDER`.
    pub key: String,
    pub name: String,
    /// What it holds, or what is wrong with it, as a sentence.
    pub summary: Result<String, String>,
}

/// One of the player's circuit files.
#[derive(Clone, Debug, PartialEq)]
pub struct CircuitEntry {
    pub file_name: String,
    /// Changes with the file's contents.
    pub revision: u64,
    /// `None` once the file is gone. An error is a sentence with the fault's line and cause.
    pub circuit: Option<Result<Arc<CircuitInfo>, String>>,
}

impl CircuitEntry {
    /// The circuit, if it can be raced.
    pub fn info(&self) -> Option<&CircuitInfo> {
        self.circuit.as_ref()?.as_deref().ok()
    }
}
