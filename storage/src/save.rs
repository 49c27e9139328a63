//! `save.toml` on disk. Nothing that a file held is ever lost.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use wipeout_game::{Save, SaveError};

use super::{Answer, files};

const FILE: &str = "save.toml";
const C_GAME_FILE: &str = "save.dat";

/// Which save the game would use, or what is wrong with it. It changes nothing on disk.
pub fn describe(folder: &Path) -> String {
    let verdict = |file: &str, parse, when_sound: &str| {
        let path = folder.join(file);
        let verdict = match read(&path, parse) {
            Ok(save) => save?.map_or_else(|error| error.to_string(), |_| when_sound.to_owned()),
            Err(error) => format!("cannot be read ({error})"),
        };
        Some(format!("{} {verdict}", path.display()))
    };
    verdict(FILE, Save::from_toml, "is in order")
        .or_else(|| verdict(C_GAME_FILE, Save::from_save_dat, "will be taken over"))
        .unwrap_or_else(|| format!("none yet in {}", folder.display()))
}

pub(super) struct SaveFile {
    folder: PathBuf,
    answers: Sender<Answer>,
    last_notice: String,
    /// What this copy of the game last loaded or stored.
    base: Save,
    unwritten: Option<Save>,
    /// Writing `unwritten` has failed, and waits for the next change.
    has_failed: bool,
}

impl SaveFile {
    /// Loads the save in `folder`, or else takes over the C game's, or else starts a new one.
    pub fn open(folder: &Path, answers: Sender<Answer>) -> (Self, Save) {
        let mut file = Self {
            folder: folder.into(),
            answers,
            last_notice: String::new(),
            base: Save::default(),
            unwritten: None,
            has_failed: false,
        };
        match file.load() {
            Ok(Some(save)) => file.base = save,
            Ok(None) => file.unwritten = file.take_over(),
            Err(trouble) => file.report_unsaved(&trouble),
        }
        let save = file.unwritten.as_ref().unwrap_or(&file.base).clone();
        (file, save)
    }

    pub fn change(&mut self, save: Save) {
        self.unwritten = Some(save);
        self.has_failed = false;
    }

    pub fn write_if_changed(&mut self) {
        let Some(save) = self.unwritten.take_if(|_| !self.has_failed) else { return };
        match self.write(&save) {
            Ok(()) => self.base = save,
            Err(trouble) => {
                self.report_unsaved(&trouble);
                self.unwritten = Some(save);
                self.has_failed = true;
            }
        }
    }

    /// Tries a failed write once more, since the player may have made room.
    pub fn close(&mut self) {
        self.has_failed = false;
        self.write_if_changed();
    }

    fn write(&mut self, save: &Save) -> Result<(), String> {
        let unwritable = |error: io::Error| {
            format!(
                "cannot be written ({}); check the folder's permissions and free space",
                error.kind()
            )
        };
        let _turn = files::lock(&self.folder).map_err(unwritable)?;
        let mut merged = save.clone();
        if let Some(stored) = self.load()? {
            merged.merge(&self.base, &stored);
        }
        files::replace(&self.folder.join(FILE), merged.to_toml().as_bytes()).map_err(unwritable)
    }

    /// The stored save. An error means that the file is still there and must not be replaced.
    fn load(&mut self) -> Result<Option<Save>, String> {
        let path = self.folder.join(FILE);
        let save = read(&path, Save::from_toml)
            .map_err(|error| format!("cannot be read ({error}); check its permissions"))?;
        match save.transpose() {
            Ok(save) => Ok(save),
            Err(newer @ SaveError::Newer(_)) => Err(format!("{newer}; update the game")),
            Err(damage) => {
                let kept = files::unused_path(|number| {
                    path.with_extension(format!("damaged-{number}.toml"))
                });
                fs::rename(&path, &kept)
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
        let path = self.folder.join(C_GAME_FILE);
        let save = match read(&path, Save::from_save_dat) {
            Ok(save) => save?.map_err(|error| error.to_string()),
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
        let path = self.folder.join(FILE);
        self.report(format!("Progress is not being saved: {} {trouble}.", path.display()));
    }

    fn report(&mut self, notice: String) {
        if notice != self.last_notice {
            log::warn!("{notice}");
            self.last_notice.clone_from(&notice);
            let _ = self.answers.send(Answer::Notice(notice));
        }
    }
}

type Parsed = Result<Save, SaveError>;

/// `None` if there is no such file. One that is too large is damaged, not unreadable.
fn read(path: &Path, parse: fn(&[u8]) -> Parsed) -> io::Result<Option<Parsed>> {
    match files::read(path, Save::MAX_BYTES as u64) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            Ok(Some(Err(SaveError::Damaged(error.to_string()))))
        }
        bytes => Ok(bytes?.map(|bytes| parse(&bytes))),
    }
}
