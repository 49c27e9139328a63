//! The editable files that a pack is generated from.

pub mod circuit;
pub mod class;
pub mod league;
pub mod theme;
pub mod tune;

use assets_layout::font::{LONGEST_NAME, displayable};
use assets_layout::{Fault, Located, Pack, read_at_most, read_toml};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The file that lists a pack's other descriptions.
pub const LEAGUE_FILE: &str = "league.toml";
/// The largest description, in bytes.
pub const SIZE_LIMIT: u64 = 64 << 10;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../descriptions/", $name)))),*] };
}

/// The path and text of each of the built-in pack's descriptions.
pub const BUILTIN_DESCRIPTIONS: &[(&str, &str)] = embed![
    "league.toml",
    "circuits/coral-keys.toml",
    "circuits/red-mesa.toml",
    "circuits/blossom-pass.toml",
    "circuits/neon-ward.toml",
    "circuits/cinder-works.toml",
    "circuits/polar-drift.toml",
    "circuits/farside.toml",
    "themes/lagoon.toml",
    "themes/canyon.toml",
    "themes/garden.toml",
    "themes/city.toml",
    "themes/volcano.toml",
    "themes/glacier.toml",
    "themes/moon.toml",
    "tunes/first-light.toml",
    "tunes/acid-apex.toml",
    "tunes/night-freight.toml"
];

/// Where the descriptions are.
#[derive(Clone, Copy, Debug)]
pub enum Descriptions<'a> {
    Builtin,
    /// A folder that holds `league.toml`.
    Folder(&'a Path),
}

/// A description that nothing can be made from.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} cannot be read ({cause}); start from the descriptions that export-pack writes", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} cannot be read ({cause}); name a circuit's .toml file", path.display())]
    NoCircuitFile { path: PathBuf, cause: io::Error },
    #[error("{} cannot be built ({fault}); correct it", path.display())]
    Invalid { path: PathBuf, fault: Fault },
}

impl Descriptions<'_> {
    /// Reads a description, by its path from the descriptions' folder.
    pub(crate) fn load<T: DeserializeOwned>(self, name: &str) -> Result<T, Error> {
        let bytes = self.bytes(name).map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => self
                .invalid(name, Fault(format!("it is past the limit of {} KiB", SIZE_LIMIT >> 10))),
            _ => Error::Unreadable { path: self.path(name), cause },
        })?;
        read_toml(bytes).map_err(|fault| self.invalid(name, fault))
    }

    /// Loads `FOLDER/NAME.toml`. If there is none, the fault is in the file at `user`, which gives the name.
    pub(crate) fn load_named<T: DeserializeOwned>(
        self,
        folder: &str,
        name: &Located<String>,
        user: &Path,
    ) -> Result<T, Error> {
        match self.load(&format!("{folder}/{}.toml", name.value)) {
            Err(Error::Unreadable { path, cause }) if cause.kind() == ErrorKind::NotFound => {
                let cause = match self {
                    Self::Builtin => {
                        let known = builtin_names(folder).join(", ");
                        format!("{:?} is none of the built-in {folder}: {known}", name.value)
                    }
                    Self::Folder(_) => format!("there is no file {}", path.display()),
                };
                Err(Error::Invalid { path: user.to_owned(), fault: name.fault(cause) })
            }
            outcome => outcome,
        }
    }

    /// The error for a fault in a description.
    pub(crate) fn invalid(self, name: &str, fault: Fault) -> Error {
        Error::Invalid { path: self.path(name), fault }
    }

    /// What errors call a description.
    pub(crate) fn path(self, name: &str) -> PathBuf {
        match self {
            Self::Builtin => name.into(),
            Self::Folder(folder) => folder.join(name),
        }
    }

    fn bytes(self, name: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::Builtin => {
                let found = BUILTIN_DESCRIPTIONS.iter().find(|(path, _)| *path == name);
                found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(ErrorKind::NotFound.into())
            }
            Self::Folder(_) => read_at_most(&self.path(name), SIZE_LIMIT),
        }
    }
}

fn builtin_names(folder: &str) -> Vec<&'static str> {
    let name =
        |path: &'static str| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml");
    BUILTIN_DESCRIPTIONS.iter().filter_map(|(path, _)| name(path)).collect()
}

/// A number from `LOW` to `HIGH`. Every number of a description is one, which bounds the work that it asks for.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Within<const LOW: i32, const HIGH: i32>(pub f32);

impl<const LOW: i32, const HIGH: i32> TryFrom<f32> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let allowed = (LOW as f32..=HIGH as f32).contains(&value);
        if allowed { Ok(Self(value)) } else { Err(format!("{value} is not from {LOW} to {HIGH}")) }
    }
}

/// Words that the game's fonts can show.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        displayable(&text, LONGEST_NAME).map(Self)
    }
}

/// What a pack, class, series or unlock is known by.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Id(pub String);

impl TryFrom<String> for Id {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        Pack::checked_id(text).map(Self)
    }
}

/// A list of at most `MOST` entries.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct AtMost<T, const MOST: usize>(Vec<T>);

impl<T, const MOST: usize> TryFrom<Vec<T>> for AtMost<T, MOST> {
    type Error = String;

    fn try_from(list: Vec<T>) -> Result<Self, String> {
        if list.len() <= MOST {
            Ok(Self(list))
        } else {
            Err(format!("this list is past its limit of {MOST} entries"))
        }
    }
}

impl<T, const MOST: usize> Default for AtMost<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize> std::ops::Deref for AtMost<T, MOST> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// The default of a factor.
fn one<const LOW: i32, const HIGH: i32>() -> Within<LOW, HIGH> {
    Within(1.0)
}
