//! What a path holds, told from its contents, as a list of files that can be read.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::disc::sector::{DATA_BYTES, SYNC, Shape};
use crate::disc::{self, Disc, Reader, Tune, iso9660};
use crate::error::{Error, Result};
use crate::{MAX_DEPTH, MAX_FILES};

/// Extensions of the files that stand for a whole disc, the most complete first.
const IMAGE_EXTENSIONS: [&str; 6] = ["cue", "chd", "iso", "img", "bin", "mdf"];
const PACKED_FORMATS: [(&[u8], &str); 5] = [
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!", "RAR"),
    (b"ECM\0", "ECM"),
    (b"\0PBP", "PBP"),
    (b"\x1f\x8b", "gzip"),
];
/// Each shape with the distance between its sectors; 2448 is a raw image with subcode.
const BARE_LAYOUTS: [(Shape, u64); 4] =
    [(Shape::Raw, 2352), (Shape::Raw, 2448), (Shape::Headless, 2336), (Shape::DataOnly, 2048)];

/// An open disc image, folder or ZIP.
pub struct ImportSource {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    pub tunes: Vec<Tune>,
    /// Why tunes were left out.
    pub notes: Vec<String>,
    container: Container,
}

/// A file in a source.
#[derive(Clone)]
pub struct Entry {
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

impl ImportSource {
    pub fn open(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(Error::reading(path))?;
        if metadata.is_dir() {
            return Self::folder(path);
        }
        let mut file = File::open(path).map_err(Error::reading(path))?;
        let mut start = Vec::new();
        file.by_ref()
            .take(SYNC.len() as u64)
            .read_to_end(&mut start)
            .map_err(Error::reading(path))?;
        if start.starts_with(b"PK\x03\x04") {
            Self::zip(path, file)
        } else if start.starts_with(b"MComprHD") {
            Self::disc(path, disc::chd::open(path)?)
        } else if let Some((_, format)) =
            PACKED_FORMATS.iter().find(|(mark, _)| start.starts_with(mark))
        {
            Err(Error::Packed(path.into(), format))
        } else if let Some(disc) = bare_image(path) {
            match disc::sheet::naming(path) {
                Some(sheet) => Self::disc(path, disc::sheet::open(&sheet)?),
                None => Self::disc(path, disc),
            }
        } else if has_extension(path, &["cue", "txt"]) {
            Self::disc(path, disc::sheet::open(path)?)
        } else if let Some(sheet) = disc::sheet::naming(path) {
            Self::disc(path, disc::sheet::open(&sheet)?)
        } else if start == SYNC {
            Err(Error::Truncated(path.into(), "its list of files".into()))
        } else {
            Err(Error::Unrecognised(path.into()))
        }
    }

    fn new(path: &Path, container: Container, entries: Vec<Entry>) -> Self {
        Self { path: path.into(), entries, tunes: Vec::new(), notes: Vec::new(), container }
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

    fn folder(path: &Path) -> Result<Self> {
        let root = fs::canonicalize(path).map_err(Error::reading(path))?;
        // The folder's own name tells whether it is wipeout/ or wipeout2/ itself.
        let outside = root.components().count() - 1;
        let walk = WalkDir::new(&root)
            .follow_links(true)
            .max_depth(MAX_DEPTH)
            .sort_by_file_name()
            .into_iter();
        let visible = walk.filter_entry(|entry| {
            entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
        });
        let mut files = Vec::new();
        let mut entries = Vec::new();
        for (count, entry) in visible.flatten().enumerate() {
            if count > MAX_FILES {
                return Err(too_many_files(path));
            }
            if let Some(metadata) = entry.metadata().ok().filter(fs::Metadata::is_file) {
                let path = entry
                    .path()
                    .iter()
                    .skip(outside)
                    .map(|name| name.to_string_lossy().into())
                    .collect();
                entries.push(Entry { path, bytes: metadata.len(), place: files.len() as u64 });
                files.push(entry.into_path());
            }
        }
        Ok(Self::new(path, Container::Folder(files), entries))
    }

    fn zip(path: &Path, file: File) -> Result<Self> {
        let damaged = |error: zip::result::ZipError| Error::Damaged(path.into(), error.to_string());
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if archive.len() > MAX_FILES {
            return Err(too_many_files(path));
        }
        let mut entries = Vec::new();
        for place in 0..archive.len() {
            let file = archive.by_index_raw(place).map_err(damaged)?;
            let name = file.name().map_err(damaged)?;
            let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            let names: Vec<String> = parts.map(Into::into).collect();
            if names.iter().any(|name| name == "..") {
                return Err(Error::UnsafeName(path.into(), name.into()));
            }
            let is_wanted =
                (1..=MAX_DEPTH).contains(&names.len()) && !names.iter().any(|name| is_hidden(name));
            if is_wanted && file.is_file() {
                entries.push(Entry { path: names, bytes: file.size(), place: place as u64 });
            }
        }
        Ok(Self::new(path, Container::Zip(archive), entries))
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

    /// Passes an entry's bytes to `sink`, in pieces.
    pub fn copy(&mut self, entry: &Entry, sink: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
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
            let mut copied = crate::copied_film::Restorer::default();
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

/// The image at `path`, if it has a file system in one of the [`BARE_LAYOUTS`].
fn bare_image(path: &Path) -> Option<Disc> {
    BARE_LAYOUTS.into_iter().map(|(shape, stride)| Disc::bare(path, shape, stride)).find(|disc| {
        let descriptor = disc
            .data
            .open()
            .ok()
            .and_then(|mut data| data.sector(disc.shape, iso9660::DESCRIPTOR_SECTOR).ok());
        descriptor.is_some_and(|sector| sector.data().starts_with(iso9660::DESCRIPTOR_START))
    })
}

/// The disc images and ZIP files directly in a folder; a cue sheet stands for the files that it names.
pub fn images_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|file| match image_rank(file) {
        Some(0) => true,
        Some(_) => {
            disc::sheet::naming(file).is_none()
                && (has_extension(file, &["chd"]) || bare_image(file).is_some())
        }
        None => has_extension(file, &["zip"]),
    });
    files.sort_by_key(|file| image_rank(file).unwrap_or(usize::MAX));
    files
}

/// Lower for kinds of image that hold more of a disc; `None` for other files.
pub fn image_rank(path: &Path) -> Option<usize> {
    IMAGE_EXTENSIONS.iter().position(|extension| has_extension(path, &[extension]))
}

/// The files directly in a folder that are not hidden, by name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries =
        WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    let visible = entries.filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    visible.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// Whether a path ends in one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Also covers what a Mac adds to folders and archives.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn too_many_files(path: &Path) -> Error {
    Error::TooLarge(path.into(), format!("over {MAX_FILES} files"))
}
