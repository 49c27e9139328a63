//! Unpacks what cannot be read where it is: all of a 7z archive, and a disc image in a ZIP.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use sevenz_rust2::{ArchiveEntry, ArchiveReader, EntryDecision, Password};

use super::{Entry, ImportSource, copy_stream, kind, names_in_archive, too_many_files};
use crate::error::{Error, Result};
use crate::place::{self, Staging};
use crate::plan::{check_name, check_size};
use crate::{MAX_BYTES, MAX_FILES, Progress};

/// The largest dictionary of 7-Zip's presets is a quarter of this.
const MAX_MEMORY_KIB: usize = 1 << 20;

/// The scratch folder that stands for an archive.
pub(crate) struct Folder {
    archive: PathBuf,
    pub(super) path: PathBuf,
}

impl Folder {
    /// Nothing is made until something is unpacked.
    pub fn of(archive: &Path, staging: &Staging) -> Result<Self> {
        let scratch =
            fs::canonicalize(&staging.scratch).map_err(Error::writing(&staging.scratch))?;
        Ok(Self { archive: archive.into(), path: scratch.join("unpacked") })
    }

    /// Rewrites a sentence about an unpacked file as one about the archive, since the scratch folder will be gone.
    pub fn name_archive(&self, sentence: &str) -> String {
        sentence.replace(&self.path.display().to_string(), &self.archive.display().to_string())
    }

    /// Like [`Self::name_archive`].
    pub fn name_archive_in(&self, error: Error) -> Error {
        let sentence = self.name_archive(&error.to_string());
        if sentence == error.to_string() { error } else { Error::Sentence(sentence) }
    }

    /// The one disc image in a folder or archive, unpacked if need be.
    pub fn image_inside(&self, source: &mut ImportSource, progress: &Progress) -> Result<PathBuf> {
        let image = best_image(source)?;
        if let Some(file) = source.file_of(&image) {
            return Ok(file.into());
        }
        let is_beside = |entry: &&Entry| entry.folders() == image.folders();
        let beside: Vec<_> = source.entries.iter().filter(is_beside).cloned().collect();
        expect(beside.iter().map(|entry| entry.bytes), &source.path, progress)?;
        for entry in &beside {
            check_name(&entry.name().to_string_lossy(), &source.path)?;
            source.copy_to(entry, &self.path.join(entry.name()), self.destination(), progress)?;
        }
        Ok(self.path.join(image.name()))
    }

    /// Its files are packed as one stream, which can only be read from its start.
    pub(super) fn unpack_7z(&self, path: &Path, progress: &Progress) -> Result<()> {
        let file = BufReader::new(File::open(path).map_err(Error::reading(path))?);
        let mut archive =
            ArchiveReader::new_with_memory_limit(file, Password::empty(), MAX_MEMORY_KIB)
                .map_err(|error| error_of_7z(path, error))?;
        // Each further thread would hold a whole block in memory.
        archive.set_thread_count(1);
        let files = &archive.archive().files;
        if files.len() > MAX_FILES {
            return Err(too_many_files(path));
        }
        expect(files.iter().map(|file| file.size), path, progress)?;
        fs::create_dir_all(&self.path).map_err(Error::writing(self.destination()))?;
        let mut outcome = Ok(());
        let walked = archive.for_each_entries_with_decision(|file, stream| {
            outcome = self.unpack_file(file, stream, path, progress);
            Ok(if outcome.is_ok() { EntryDecision::Continue } else { EntryDecision::Stop })
        });
        outcome.and(walked.map_err(|error| error_of_7z(path, error)))
    }

    fn unpack_file(
        &self,
        file: &ArchiveEntry,
        stream: &mut dyn Read,
        archive: &Path,
        progress: &Progress,
    ) -> Result<()> {
        let Some(names) = names_in_archive(&file.name, archive)?.filter(|_| !file.is_directory)
        else {
            return Ok(());
        };
        let target = self.path.join(PathBuf::from_iter(&names));
        let entry = Entry { path: names, bytes: file.size, place: 0 };
        let written = place::write(&target, self.destination(), |sink| {
            copy_stream(stream, archive, &entry, &mut |bytes| {
                progress.advance(bytes.len())?;
                sink(bytes)
            })
        });
        written.map_err(|error| match error {
            Error::Read(_, cause) if cause.raw_os_error().is_none() => {
                Error::Damaged(archive.into(), format!("{} cannot be unpacked", file.name))
            }
            error => error,
        })
    }

    /// The folder to name when there is no room.
    fn destination(&self) -> &Path {
        self.path.ancestors().nth(2).unwrap_or(&self.path)
    }
}

/// The image that holds the most of a disc, nearest the top.
fn best_image(source: &ImportSource) -> Result<Entry> {
    let rank = |entry: &Entry| Some((kind::image_rank(entry.name())?, entry.path.len()));
    let best = source.entries.iter().filter_map(rank).min();
    let images: Vec<_> =
        source.entries.iter().filter(|entry| best.is_some() && rank(entry) == best).collect();
    match images[..] {
        [] => Err(Error::NoData(source.path.clone())),
        [image] => Ok(image.clone()),
        _ => {
            let names: Vec<_> =
                images.iter().take(3).map(|entry| entry.name().to_string_lossy()).collect();
            Err(Error::Several(source.path.clone(), "disc images", names.join(", ")))
        }
    }
}

fn expect(sizes: impl Iterator<Item = u64>, archive: &Path, progress: &Progress) -> Result<()> {
    let bytes = sizes.fold(0, u64::saturating_add);
    check_size(bytes, MAX_BYTES, archive)?;
    // Once to unpack, and once more to import.
    progress.expect(2 * bytes);
    Ok(())
}

fn error_of_7z(path: &Path, error: sevenz_rust2::Error) -> Error {
    use sevenz_rust2::Error as Of7z;
    match error {
        Of7z::Io(cause, _) if cause.raw_os_error().is_some() => Error::Read(path.into(), cause),
        Of7z::PasswordRequired
        | Of7z::MaybeBadPassword(_)
        | Of7z::UnsupportedCompressionMethod(_) => {
            Error::Packed(path.into(), "a 7z archive with a password or a rare method")
        }
        Of7z::MaxMemLimited { .. } => {
            Error::Packed(path.into(), "a 7z archive that needs over 1 GiB of memory")
        }
        _ => Error::Damaged(path.into(), "it is cut short, or cannot be unpacked".into()),
    }
}
