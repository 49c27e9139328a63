//! What can go wrong with game data.

/// A file or folder that cannot be used. It displays as one sentence: the file, the cause and the cure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder has no game in it.
    #[error("{path} holds no game data; name the folder that contains wipeout/, or import a disc")]
    NotData { path: String },
    #[error("{path} is missing; restore it or import the disc again")]
    Missing { path: String },
    #[error("{path} cannot be read ({cause}); check its permissions and its drive")]
    Unreadable { path: String, cause: std::io::Error },
    /// The file is past `limit`, in bytes.
    #[error("{path} is larger than the limit of {} MiB; replace it or import the disc again", limit >> 20)]
    TooLarge { path: String, limit: u64 },
    #[error("{path} is damaged ({fault}); replace it or import the disc again")]
    Damaged { path: String, fault: Fault },
    /// `pack.toml` breaks its rules.
    #[error("{path} is not a valid pack description ({fault}); correct it")]
    Description { path: String, fault: Fault },
    /// `number` counts from 1, as players do.
    #[error("there is no circuit number {number}; choose one that the menu lists")]
    NoCircuit { number: usize },
    /// `number` counts from 1.
    #[error("there is no class number {number}; choose one that the menu lists")]
    NoClass { number: usize },
}

/// Why some bytes are not what they should be, as a clause without the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    /// A fault with this description.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}
