//! Where a tune is, and what it is called.

use std::path::{Path, PathBuf};

use assets_layout::Source;

use crate::{Error, Stream};

/// The longest title that the menu has room for.
const LONGEST_TITLE: usize = 32;
const UNTITLED: &str = "UNTITLED";

/// A file that has the name of a tune. Whether it plays shows when it is opened.
pub struct Tune {
    pub(crate) place: Place,
    /// The title that its pack gives it.
    pub(crate) listed_title: Option<String>,
}

pub(crate) enum Place {
    File(PathBuf),
    /// A path in a source that is in memory.
    Memory(Source, String),
}

impl Tune {
    pub fn open(&self) -> Result<Stream, Error> {
        match &self.place {
            Place::File(path) => Stream::open(path, &path.display().to_string()),
            Place::Memory(source, path) => {
                let name = source.describe(path);
                let damaged = |error| Error::Damaged(name.clone(), format!("{error}"));
                Stream::of_bytes(source.read(path).map_err(damaged)?, &name)
            }
        }
    }

    /// The title in its tags, else its pack's, else its file's name: up to 32 characters of ASCII, in capitals.
    /// This opens the file, so it fails for a tune that cannot be played.
    pub fn read_title(&self) -> Result<String, Error> {
        let stream = self.open()?;
        let file_name = self.place.stem().replace('_', " ");
        let titles = [stream.tagged_title(), self.listed_title.as_deref(), Some(&file_name)];
        let title = titles.into_iter().flatten().map(displayable).find(|title| !title.is_empty());
        Ok(title.unwrap_or_else(|| UNTITLED.into()))
    }
}

impl Place {
    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        let path = match self {
            Self::File(path) => path,
            Self::Memory(_, path) => Path::new(path),
        };
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

fn displayable(title: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(title, "?").to_ascii_uppercase();
    let words = ascii.split(|character: char| !character.is_ascii_graphic());
    let mut line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.truncate(LONGEST_TITLE);
    line.trim_end().into()
}
