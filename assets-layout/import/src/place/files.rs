//! Small things that are done to single files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;

/// Makes a file of what `fill` passes to its sink, or none if `fill` fails. Errors name `place`.
pub(crate) fn write(
    path: &Path,
    place: &Path,
    fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let failed = Error::writing(place);
    let file = make_parent(path).and_then(|()| File::create(path)).map_err(&failed)?;
    let mut file = BufWriter::with_capacity(BUFFER_BYTES, file);
    let filled = fill(&mut |bytes| file.write_all(bytes).map_err(&failed));
    if filled.is_err() {
        fs::remove_file(path).map_err(&failed)?;
    }
    filled.and_then(|()| file.flush().map_err(&failed))
}

/// Copies a link as a link, and gives a file a second name where the file system allows it. It never writes over
/// anything, which might be a second name of one of the player's files.
pub(crate) fn copy_link_or_file(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = from.symlink_metadata()?;
    if metadata.is_symlink() {
        return symlink(fs::read_link(from)?, to);
    }
    match fs::hard_link(from, to) {
        Err(_) if metadata.is_file() => {
            let mut copy = File::create_new(to)?;
            io::copy(&mut File::open(from)?, &mut copy)?;
            // Not every file system keeps these.
            let _ = copy.set_permissions(metadata.permissions());
            let _ = metadata.modified().and_then(|time| copy.set_modified(time));
            Ok(())
        }
        linked => linked,
    }
}

/// Whether both are files that can be read, with equal contents.
pub(crate) fn have_same_bytes(one: &Path, other: &Path) -> bool {
    let size = |path: &Path| fs::metadata(path).ok().filter(|it| it.is_file()).map(|it| it.len());
    let compare = || -> io::Result<bool> {
        let mut one = BufReader::with_capacity(BUFFER_BYTES, File::open(one)?);
        let mut other = BufReader::with_capacity(BUFFER_BYTES, File::open(other)?);
        loop {
            let pieces = [one.fill_buf()?, other.fill_buf()?];
            let length = pieces[0].len().min(pieces[1].len());
            if length == 0 || pieces[0][..length] != pieces[1][..length] {
                return Ok(length == 0);
            }
            one.consume(length);
            other.consume(length);
        }
    };
    size(one).is_some() && size(one) == size(other) && compare().unwrap_or(false)
}

/// `a.mp3`, then `a-2.mp3`, `a-3.mp3` and so on.
pub(crate) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let later = (2..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    std::iter::once(path.to_owned()).chain(later)
}

/// The name under which a file of the player's is kept when another takes its place: the first of `NAME.replaced`
/// and its [`numbered`] forms that `is_taken` allows.
pub(crate) fn unused_aside(path: &Path, is_taken: impl Fn(&Path) -> bool) -> PathBuf {
    let first = path.with_added_extension("replaced");
    numbered(&first).find(|path| !is_taken(path)).expect("the names never end")
}

/// Unlike `exists`, this holds for a link that leads nowhere.
pub(crate) fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
