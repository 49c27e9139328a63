//! Keeps the save on disk, off the frame's thread, without ever losing what a file held.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use wipeout_game::{Save, SaveError};

use crate::user_folder;

const SAVE_FILE: &str = "save.toml";
/// Two running copies take turns by locking this; the save itself is replaced, so cannot be locked.
const LOCK_FILE: &str = "save.lock";
const C_GAME_SAVE_FILE: &str = "save.dat";

/// Writes saves in the background. Dropping it waits for the last one.
pub struct SaveStore {
    saves: Option<Sender<Save>>,
    notices: Receiver<String>,
    writer: Option<JoinHandle<()>>,
}

impl SaveStore {
    /// Loads the save in `folder`, or else takes over the C game's, or else starts a new one.
    pub fn open(folder: &Path) -> (Self, Save) {
        let (notice_sender, notices) = mpsc::channel();
        let mut disk =
            Disk { folder: folder.to_owned(), notices: notice_sender, last_notice: String::new() };
        let (saves, queue) = mpsc::channel();
        let mut base = Save::default();
        let save = match disk.read() {
            Ok(Some(save)) => {
                base = save.clone();
                save
            }
            Ok(None) => {
                disk.take_over().inspect(|save| drop(saves.send(save.clone()))).unwrap_or_default()
            }
            Err(trouble) => {
                disk.report_unsaved(&trouble);
                Save::default()
            }
        };
        let writer = thread::spawn(move || disk.write_all(&queue, base));
        (Self { saves: Some(saves), notices, writer: Some(writer) }, save)
    }

    /// Returns at once; the file is replaced a moment later.
    pub fn store(&self, save: &Save) {
        if self.saves.as_ref().is_some_and(|saves| saves.send(save.clone()).is_err()) {
            log::error!("The save was not written, because the thread that writes it has ended.");
        }
    }

    /// Something to tell the player, which is in the log already.
    pub fn notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }
}

impl Drop for SaveStore {
    fn drop(&mut self) {
        self.saves = None;
        // A panic in the writer has been logged by the panic hook.
        drop(self.writer.take().map(JoinHandle::join));
    }
}

/// Which save the game would use, or what is wrong with it. It changes nothing on disk.
pub fn describe(folder: &Path) -> String {
    let verdict = |file: &str, read: fn(&[u8]) -> Result<Save, SaveError>, when_sound: &str| {
        let path = folder.join(file);
        let verdict = match read_small(&path) {
            Ok(bytes) => {
                read(&bytes?).map_or_else(|error| error.to_string(), |_| when_sound.to_owned())
            }
            Err(error) => format!("cannot be read ({error})"),
        };
        Some(format!("{} {verdict}", path.display()))
    };
    verdict(SAVE_FILE, Save::from_toml, "is in order")
        .or_else(|| verdict(C_GAME_SAVE_FILE, Save::from_save_dat, "will be taken over"))
        .unwrap_or_else(|| format!("none yet in {}", folder.display()))
}

struct Disk {
    folder: PathBuf,
    notices: Sender<String>,
    last_notice: String,
}

impl Disk {
    fn write_all(mut self, queue: &Receiver<Save>, mut base: Save) {
        let mut unwritten = None;
        while let Ok(first) = queue.recv() {
            let save = queue.try_iter().last().unwrap_or(first);
            unwritten = None;
            match self.write(&save, &base) {
                Ok(()) => base = save,
                Err(trouble) => {
                    self.report_unsaved(&trouble);
                    unwritten = Some(save);
                }
            }
        }
        // The player may have made room since.
        if let Some(Err(trouble)) = unwritten.map(|save| self.write(&save, &base)) {
            self.report_unsaved(&trouble);
        }
    }

    fn write(&mut self, save: &Save, base: &Save) -> Result<(), String> {
        // The whole error names a scratch file, so it would differ, and be told again, every time.
        let unwritable = |error: io::Error| {
            format!(
                "cannot be written ({}); check the folder's permissions and free space",
                error.kind()
            )
        };
        let _turn = self.lock().map_err(unwritable)?;
        let mut merged = save.clone();
        if let Some(stored) = self.read()? {
            merged.merge(base, &stored);
        }
        user_folder::replace(&self.folder.join(SAVE_FILE), merged.to_toml().as_bytes())
            .map_err(unwritable)
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().create(true).append(true).open(self.folder.join(LOCK_FILE))?;
        // Where the file system has no locks, one copy at a time still saves safely.
        drop(file.lock());
        Ok(file)
    }

    /// The stored save. An error means that the file is still there and must not be replaced.
    fn read(&mut self) -> Result<Option<Save>, String> {
        let path = self.folder.join(SAVE_FILE);
        let bytes = read_small(&path)
            .map_err(|error| format!("cannot be read ({error}); check its permissions"))?;
        match bytes.map(|bytes| Save::from_toml(&bytes)).transpose() {
            Ok(save) => Ok(save),
            Err(newer @ SaveError::Newer(_)) => Err(format!("{newer}; update the game")),
            Err(damage) => {
                let kept = keep_aside(&path)
                    .map_err(|error| format!("{damage} and cannot be moved ({error})"))?;
                self.report(format!(
                    "{} {damage}, so it was kept as {}; mend it and rename it to have it back.",
                    path.display(),
                    kept.display()
                ));
                Ok(None)
            }
        }
    }

    fn take_over(&mut self) -> Option<Save> {
        let path = self.folder.join(C_GAME_SAVE_FILE);
        let save = match read_small(&path) {
            Ok(bytes) => Save::from_save_dat(&bytes?).map_err(|error| error.to_string()),
            Err(error) => Err(format!("cannot be read ({error})")),
        };
        match &save {
            Ok(_) => log::info!("Took over the options and records of {}.", path.display()),
            Err(trouble) => self.report(format!(
                "{} {trouble}, so it was left alone and a new save begins; remove it to end this message.",
                path.display()
            )),
        }
        save.ok()
    }

    fn report_unsaved(&mut self, trouble: &str) {
        self.report(format!(
            "Progress is not being saved: {} {trouble}.",
            self.folder.join(SAVE_FILE).display()
        ));
    }

    fn report(&mut self, notice: String) {
        if notice != self.last_notice {
            log::warn!("{notice}");
            self.last_notice.clone_from(&notice);
            // Once the game has quit the log is enough.
            drop(self.notices.send(notice));
        }
    }
}

/// The file's bytes, cut off just past the size of any save; `None` if there is no such file.
fn read_small(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    let mut bytes = Vec::new();
    file.take(Save::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn keep_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..u32::MAX).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let free = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    Ok(free)
}
