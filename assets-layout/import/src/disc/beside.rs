//! The files beside a sheet, listed once, and found by the names that a sheet gives them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use assets_layout::{has_extension, is_hidden};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

/// The files directly in one folder that are not hidden.
pub(crate) struct Beside {
    /// By name.
    pub files: Vec<PathBuf>,
    /// Places in `files`, by the stem of each [`key`].
    by_stem: HashMap<String, Vec<usize>>,
}

impl Beside {
    pub fn file(file: &Path) -> Self {
        Self::in_folder(
            file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")),
        )
    }

    pub fn in_folder(folder: &Path) -> Self {
        let entries = WalkDir::new(folder)
            .min_depth(1)
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let visible = entries.filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
        let files: Vec<_> =
            visible.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect();
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (place, file) in files.iter().enumerate() {
            by_stem.entry(stem(&key(&file_name(file))).to_owned()).or_default().push(place);
        }
        Self { files, by_stem }
    }

    /// The file that a sheet means by `name`, whatever has become of its case and accents, even if it has since been
    /// packed as ECM or compressed as music.
    pub fn find(&self, name: &str) -> Option<&Path> {
        if let Some(exact) = self.with_stem_of(name).find(|path| file_name(path) == name) {
            return Some(exact);
        }
        let wanted = key(name);
        let is_named = |path: &Path| key(&file_name(path)) == wanted;
        let is_converted = |path: &Path| has_extension(path, &["ecm"]) || music::is_audio(path);
        // Names that differ only outside ASCII share a key, so the nearest wins.
        let candidates =
            self.with_stem_of(name).filter(|path| is_named(path) || is_converted(path));
        candidates.min_by_key(|path| {
            (
                !is_named(path),
                !music::is_playable(path),
                strsim::levenshtein(&file_name(path), name),
            )
        })
    }

    /// The image that has a sheet's own name. People rename the two together, without editing the sheet.
    pub fn namesake(&self, sheet: &Path) -> Option<&Path> {
        let sheet_name = file_name(sheet);
        self.with_stem_of(&sheet_name).find(|path| {
            let name = file_name(path);
            let name = if has_extension(path, &["ecm"]) { stem(&name) } else { &name };
            has_extension(path, &["bin", "img", "ecm"]) && stem(name) == stem(&sheet_name)
        })
    }

    fn with_stem_of<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Path> + use<'a> {
        let places = self.by_stem.get(stem(&key(name))).into_iter().flatten();
        places.map(|&place| self.files[place].as_path())
    }
}

/// What is left of a name in any letter case and encoding, packed as ECM or not.
fn key(name: &str) -> String {
    let key: String = name.to_lowercase().nfc().filter(char::is_ascii).collect();
    match key.strip_suffix(".ecm") {
        Some(image) if has_extension(image.as_ref(), &["bin", "img", "iso", "mdf"]) => image.into(),
        _ => key,
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
