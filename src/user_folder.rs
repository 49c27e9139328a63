//! The folder that holds the player's settings, save, dumps and imported data.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// `$XDG_DATA_HOME/WipEoutVR`, which may not exist yet.
pub fn path() -> PathBuf {
    let data_home =
        env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|home| home.is_absolute());
    data_home
        .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".local/share"))
        .join("WipEoutVR")
}

/// Writes a file so that a crash or a power cut leaves either the old contents or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    fs::File::open(folder)?.sync_all()
}
