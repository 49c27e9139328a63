//! What a path holds, told from its contents, as a list of files that can be read.

mod copied_film;
pub(crate) mod kind;
pub(crate) mod unpack;

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use assets_layout::{has_extension, is_hidden};
use walkdir::WalkDir;
use zip::ZipArchive;

use self::kind::Kind;
use crate::disc::sector::{DATA_BYTES, Shape};
use crate::disc::{self, Disc, Reader, Store, Tune, iso9660, sheet};
use crate::error::{Error, Result};
use crate::plan::check_name;
use crate::report::first_few;
use crate::{MAX_DEPTH, MAX_FILES, Progress, loose, place};

/// An open disc image, folder, archive or single file.
pub(crate) struct ImportSource {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    pub tunes: Vec<Tune>,
    /// Why tunes or files were left out.
    pub notes: Vec<String>,
    /// The paths of an archive's entries do not start with its own name, as a folder's do.
    pub is_archive: bool,
    container: Container,
}

/// A file in a source.
#[derive(Clone)]
pub(crate) struct Entry {
    /// Its folders and name, unchecked.
    pub path: Vec<String>,
    pub bytes: u64,
    /// Its first sector on a disc; its place in the list otherwise.
    place: u64,
}

enum Container {
    Disc(Reader, Shape),
    Folder(Vec<PathBuf>),
    Zip(ZipArchive<BufReader<File>>),
}

impl Entry {
    pub fn name(&self) -> &Path {
        Path::new(self.path.last().map_or("", String::as_str))
    }

    pub fn folders(&self) -> &[String] {
        self.path.split_last().map_or(&[], |(_, folders)| folders)
    }

    /// Whether it has the name of an image, and room for a file system.
    pub fn may_hold_sectors(&self) -> bool {
        let is_packed = has_extension(self.name(), &["chd", "ecm"]);
        let has_room = self.bytes > iso9660::DESCRIPTOR_SECTOR * DATA_BYTES as u64;
        is_packed || (has_room && kind::image_rank(self.name()).is_some())
    }
}

impl ImportSource {
    /// A 7z archive is unpacked into `unpacked` first.
    pub fn open(path: &Path, unpacked: &unpack::Folder, progress: &Progress) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(Error::reading(path))?;
        if metadata.is_dir() {
            return Self::folder(path, false);
        }
        match Kind::of(path)? {
            Kind::Zip => Self::zip(path),
            Kind::SevenZip => {
                unpacked.unpack_7z(path, progress)?;
                Ok(Self { path: path.into(), ..Self::folder(&unpacked.path, true)? })
            }
            Kind::Chd => Self::disc(path, disc::chd::open(path)?),
            Kind::Unsupported(format) => Err(Error::Packed(path.into(), format)),
            Kind::Unmarked if loose::is_loose(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into();
                let entry = Entry { path: vec![name], bytes: metadata.len(), place: 0 };
                Ok(Self::new(path, Container::Folder(vec![path.into()]), vec![entry]))
            }
            kind => Self::disc(path, open_image(path, kind)?),
        }
    }

    fn new(path: &Path, container: Container, entries: Vec<Entry>) -> Self {
        let is_archive = matches!(container, Container::Zip(_));
        Self {
            path: path.into(),
            entries,
            tunes: Vec::new(),
            notes: Vec::new(),
            is_archive,
            container,
        }
    }

    fn disc(path: &Path, Disc { data, shape, tunes, notes }: Disc) -> Result<Self> {
        let mut reader = data.open()?;
        let files = iso9660::list(|sector| reader.sector(shape, sector));
        let files = files.map_err(Error::reading_part(data.path(), "its list of files"))?;
        let entry = |file: iso9660::File| Entry {
            path: file.path,
            bytes: file.bytes,
            place: file.first_sector,
        };
        let mut entries: Vec<_> = files.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.place);
        Ok(Self { tunes, notes, ..Self::new(path, Container::Disc(reader, shape), entries) })
    }

    fn folder(path: &Path, is_archive: bool) -> Result<Self> {
        let root = fs::canonicalize(path).map_err(Error::reading(path))?;
        // The folder's own name tells whether it is wipeout/ or wipeout2/ itself.
        let outside = root.components().count() - usize::from(!is_archive);
        let walk = WalkDir::new(&root).follow_links(true).max_depth(MAX_DEPTH).sort_by_file_name();
        let visible = walk.into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
        });
        let mut files = Vec::new();
        let mut entries = Vec::new();
        let mut left_out = Vec::new();
        for (count, entry) in visible.enumerate() {
            if count > MAX_FILES {
                return Err(too_many_files(path));
            }
            match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                Ok((metadata, entry)) if metadata.is_file() => {
                    let names = entry.path().iter().skip(outside);
                    let path = names.map(|name| name.to_string_lossy().into()).collect();
                    entries.push(Entry { path, bytes: metadata.len(), place: files.len() as u64 });
                    files.push(entry.into_path());
                }
                Ok((_, entry)) if entry.depth() == MAX_DEPTH => {
                    left_out.push(entry.path().display().to_string())
                }
                Err(error) if error.loop_ancestor().is_none() => {
                    left_out.push(error.path().unwrap_or(path).display().to_string())
                }
                _ => {}
            }
        }
        let notes = note_left_out(left_out);
        Ok(Self { notes, is_archive, ..Self::new(path, Container::Folder(files), entries) })
    }

    fn zip(path: &Path) -> Result<Self> {
        let damaged = |error: zip::result::ZipError| Error::Damaged(path.into(), error.to_string());
        let file = File::open(path).map_err(Error::reading(path))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if archive.len() > MAX_FILES {
            return Err(too_many_files(path));
        }
        let mut entries = Vec::new();
        let mut left_out = Vec::new();
        for place in 0..archive.len() {
            let file = archive.by_index_raw(place).map_err(damaged)?;
            match names_in_archive(&file.name().map_err(damaged)?, path)? {
                Some(names) if file.is_file() && names.len() <= MAX_DEPTH => {
                    entries.push(Entry { path: names, bytes: file.size(), place: place as u64 })
                }
                Some(names) if !file.is_dir() => left_out.push(names.join("/")),
                _ => {}
            }
        }
        Ok(Self {
            notes: note_left_out(left_out),
            ..Self::new(path, Container::Zip(archive), entries)
        })
    }

    pub fn is_disc(&self) -> bool {
        matches!(self.container, Container::Disc(..))
    }

    /// Where an entry of a folder is.
    pub fn file_of(&self, entry: &Entry) -> Option<&Path> {
        match &self.container {
            Container::Folder(files) => Some(&files[entry.place as usize]),
            _ => None,
        }
    }

    /// An entry's name as messages give it.
    pub fn describe(&self, entry: &Entry) -> String {
        let inside = || self.path.join(entry.path.join("/"));
        self.file_of(entry).map_or_else(inside, Path::to_owned).display().to_string()
    }

    /// All of an entry, whose size the caller has checked.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(entry, &mut |piece| {
            bytes.extend(piece);
            Ok(())
        })?;
        Ok(bytes)
    }

    /// Writes an entry as `file`. If there is no room, the error names `place`.
    pub fn copy_to(
        &mut self,
        entry: &Entry,
        file: &Path,
        place: &Path,
        progress: &Progress,
    ) -> Result<()> {
        place::write(file, place, |sink| {
            self.copy(entry, &mut |bytes| {
                progress.advance(bytes.len())?;
                sink(bytes)
            })
        })
    }

    /// Passes an entry's bytes to `sink`, in pieces.
    fn copy(&mut self, entry: &Entry, sink: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        match &mut self.container {
            Container::Disc(reader, shape) => {
                let name = entry.path.join("/");
                for (sector, done) in (entry.place..).zip((0..entry.bytes).step_by(DATA_BYTES)) {
                    let sector = reader
                        .sector(*shape, sector)
                        .map_err(Error::reading_part(reader.span.path(), &name))?;
                    sink(&sector.data()[..(entry.bytes - done).min(DATA_BYTES as u64) as usize])?;
                }
                Ok(())
            }
            Container::Folder(files) => {
                let path = &files[entry.place as usize];
                let mut file = File::open(path).map_err(Error::reading(path))?;
                copy_stream(&mut file, path, entry, sink)
            }
            Container::Zip(archive) => {
                let mut file = archive
                    .by_index(entry.place as usize)
                    .map_err(|error| Error::Damaged(self.path.clone(), error.to_string()))?;
                copy_stream(&mut file, &self.path, entry, sink)
            }
        }
    }

    /// Passes a film to `sink` as raw sectors. On a disc it may claim to outrun the track.
    pub fn copy_film(
        &mut self,
        entry: &Entry,
        sink: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let Container::Disc(reader, shape) = &mut self.container else {
            let mut copied = copied_film::Restorer::default();
            return self.copy(entry, &mut |bytes| copied.feed(bytes, sink));
        };
        for sector in (entry.place..).take(entry.bytes.div_ceil(DATA_BYTES as u64) as usize) {
            match reader.sector(*shape, sector) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                sector => sink(&sector.map_err(Error::reading(reader.span.path()))?.0)?,
            }
        }
        Ok(())
    }
}

/// Passes an entry's bytes from `stream` to `sink`. Errors name `path`.
fn copy_stream(
    stream: &mut dyn Read,
    path: &Path,
    entry: &Entry,
    sink: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let name = entry.path.join("/");
    // An archive can understate a size, which would get round the limits.
    let mut stream = stream.take(entry.bytes + 1);
    let mut buffer = vec![0; 1 << 16];
    loop {
        match stream.read(&mut buffer).map_err(Error::reading_part(path, &name))? {
            0 if stream.limit() == 1 => return Ok(()),
            0 => {
                return Err(Error::Damaged(
                    path.into(),
                    format!("{name} is not of its stated size"),
                ));
            }
            bytes => sink(&buffer[..bytes])?,
        }
    }
}

/// The disc that a sheet, or any file of a dump, stands for.
fn open_image(path: &Path, kind: Kind) -> Result<Disc> {
    let is_text = has_extension(path, &sheet::EXTENSIONS) || has_extension(path, &["txt"]);
    if !is_text && let Some(sheet) = sheet::naming(path) {
        return sheet::open(&sheet);
    }
    match Disc::bare(&Store::of(path)?) {
        Some(disc) => Ok(disc),
        None if is_text => sheet::open(path),
        None if kind == Kind::Unmarked => Err(Error::Unrecognised(path.into())),
        None => Err(Error::Truncated(path.into(), "its list of files".into())),
    }
}

/// The folders and the name of a file in an archive; `None` if it is hidden.
fn names_in_archive(name: &str, archive: &Path) -> Result<Option<Vec<String>>> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let names: Vec<String> = parts.map(Into::into).collect();
    if names.iter().any(|part| check_name(part, archive).is_err()) {
        return Err(Error::UnsafeName(archive.into(), name.into()));
    }
    Ok(Some(names).filter(|names| !names.is_empty() && !names.iter().any(|name| is_hidden(name))))
}

fn note_left_out(names: Vec<String>) -> Vec<String> {
    if names.is_empty() {
        return Vec::new();
    }
    let named = first_few(names.into_iter(), "files").join(", ");
    vec![format!("Left out, for being unreadable or over {MAX_DEPTH} levels deep: {named}.")]
}

fn too_many_files(path: &Path) -> Error {
    Error::TooLarge(path.into(), format!("over {MAX_FILES} files"))
}
