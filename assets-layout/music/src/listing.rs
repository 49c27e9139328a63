//! Finds the tunes of a pack and of the player. No tune is opened.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use assets_layout::{GameData, layout};
use walkdir::{DirEntry, WalkDir};

use crate::tune::Place;
use crate::{Error, Tune, is_audio, is_playable};

/// The player's own music, in the user folder.
pub const FOLDER: &str = "music";
/// The most tunes that are taken from one music folder.
pub const MAX_TUNES: usize = 20_000;
/// Ends the search when a link leads to a whole drive.
const MAX_ENTRIES: usize = 10 * MAX_TUNES;

/// The tunes that can play with some data.
#[derive(Default)]
pub struct Listing {
    /// The pack's and then the player's, each in the order of their paths.
    pub tunes: Vec<Tune>,
    /// Why anything that may be music was left out.
    pub faults: Vec<Error>,
    /// The device and inode of each file and folder met, since links can lead to one twice.
    seen: HashSet<(u64, u64)>,
}

impl Listing {
    /// The tunes in the data's own music folder.
    pub fn of_pack(data: &GameData) -> Self {
        let source = data.source();
        let mut listing = Self::default();
        if let Some(folder) = source.locate_folder(layout::MUSIC_FOLDER) {
            listing.add_folder(&folder);
        }
        for path in source.paths_in_memory(layout::MUSIC_FOLDER) {
            listing.add(Place::Memory(source.clone(), path));
        }
        for tune in &mut listing.tunes {
            tune.listed_title = data.pack().tune_title(&tune.place.stem()).map(str::to_owned);
        }
        listing
    }

    /// Adds the tunes in a folder and below it. The folder need not exist.
    pub fn add_folder(&mut self, folder: &Path) {
        if folder.symlink_metadata().is_err() {
            return;
        }
        let too_many = |limit| Error::TooMany(folder.display().to_string(), limit);
        let most_tunes = self.tunes.len() + MAX_TUNES;
        let in_any_case = |entry: &DirEntry| {
            (entry.file_name().to_ascii_lowercase(), entry.file_name().to_owned())
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_key(in_any_case).into_iter();
        let mut walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry));
        for _ in 0..=MAX_ENTRIES {
            match walk.next() {
                None => return,
                Some(Err(error)) => self.note_unreadable(error, folder),
                Some(Ok(entry)) if entry.file_type().is_dir() => {
                    if !self.is_new(&entry) {
                        walk.skip_current_dir();
                    }
                }
                Some(Ok(entry)) if !entry.file_type().is_file() || !is_audio(entry.path()) => {}
                Some(Ok(entry)) if !is_playable(entry.path()) => {
                    self.faults.push(Error::Unsupported(entry.path().display().to_string()))
                }
                Some(Ok(_)) if self.tunes.len() == most_tunes => {
                    return self.faults.push(too_many(format!("{MAX_TUNES} tunes")));
                }
                Some(Ok(entry)) => {
                    if self.is_new(&entry) {
                        self.add(Place::File(entry.into_path()));
                    }
                }
            }
        }
        self.faults.push(too_many(format!("{MAX_ENTRIES} files and folders")));
    }

    fn add(&mut self, place: Place) {
        self.tunes.push(Tune { place, listed_title: None });
    }

    fn is_new(&mut self, entry: &DirEntry) -> bool {
        entry.metadata().map_or(true, |metadata| self.seen.insert((metadata.dev(), metadata.ino())))
    }

    fn note_unreadable(&mut self, error: walkdir::Error, folder: &Path) {
        let name = error.path().unwrap_or(folder).display().to_string();
        // A link that leads back up has no such cause, and hides nothing.
        if let Some(cause) = error.into_io_error() {
            self.faults.push(Error::Unreadable(name, cause));
        }
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    assets_layout::is_hidden(&entry.file_name().to_string_lossy())
}
