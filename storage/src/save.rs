//! `save.toml` on disk. Nothing that a file held is ever lost.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use assets_layout::Stamp;
use wipeout_game::save::Slip;
use wipeout_game::{Save, SaveError};

use super::{Answer, files};

const FILE: &str = "save.toml";
const C_GAME_FILE: &str = "save.dat";

/// Which save the game would use, or what is wrong with it. It changes nothing on disk.
pub fn describe(folder: &Path) -> String {
    let verdict = |file: &str, parse, when_sound: &str| {
        let path = folder.join(file);
        let verdict = match read(&path, parse) {
            Ok(None) => return None,
            Ok(Some(Ok(Contents { slips, .. }))) if slips.is_empty() => when_sound.to_owned(),
            Ok(Some(Ok(Contents { slips, .. }))) => {
                format!(
                    "has slips: {}",
                    Vec::from_iter(slips.iter().map(Slip::to_string)).join("; ")
                )
            }
            Ok(Some(Err(error))) => error.to_string(),
            Err(error) => format!("cannot be read ({error})"),
        };
        Some(format!("{} {verdict}", path.display()))
    };
    verdict(FILE, Save::from_toml, "is in order")
        .or_else(|| verdict(C_GAME_FILE, parse_c_game_save, "will be taken over"))
        .unwrap_or_else(|| format!("none yet in {}", folder.display()))
}

/// The key of the pack that the game starts on, if one has been chosen.
pub fn chosen_pack(folder: &Path) -> Option<String> {
    read(&folder.join(FILE), Save::from_toml).ok()??.ok()?.save.chosen_pack
}

/// Has the game start on this pack from now on. Any trouble is logged.
pub fn choose_pack(folder: &Path, key: &str) {
    let (mut file, mut save) = SaveFile::open(folder, mpsc::channel().0);
    save.chosen_pack = Some(key.to_owned());
    file.change(save);
    file.close();
}

pub(super) struct SaveFile {
    folder: PathBuf,
    answers: Sender<Answer>,
    last_notice: String,
    /// The game's save, as it was when last written or loaded.
    base: Save,
    /// What the file held when this thread last read or wrote it.
    seen: Save,
    /// The file at the last look, and whether it has been read since it became so.
    stamp: Option<Stamp>,
    is_read: bool,
    unwritten: Option<Save>,
    /// Writing `unwritten` has failed, and waits for the next change.
    has_failed: bool,
}

struct Contents {
    save: Save,
    slips: Vec<Slip>,
    bytes: Vec<u8>,
}

impl SaveFile {
    /// Loads the save in `folder`, or starts a new one, and takes over the C game's if that is new.
    pub fn open(folder: &Path, answers: Sender<Answer>) -> (Self, Save) {
        let mut file = Self {
            folder: folder.into(),
            answers,
            last_notice: String::new(),
            base: Save::default(),
            seen: Save::default(),
            stamp: files::stamp(&folder.join(FILE)),
            is_read: true,
            unwritten: None,
            has_failed: false,
        };
        match file.load() {
            Ok(stored) => {
                let is_first = stored.is_none();
                file.base = stored.map(|stored| stored.save).unwrap_or_default();
                file.unwritten = file.take_over(is_first);
            }
            Err(trouble) => file.report_unsaved(&trouble),
        }
        file.seen = file.base.clone();
        let save = file.unwritten.as_ref().unwrap_or(&file.base).clone();
        (file, save)
    }

    /// Takes the game's newest save, for the next write.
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

    /// Tells the game what others have written, once the file has stayed the same from one look to the next.
    pub fn look_for_edits(&mut self) {
        let path = self.folder.join(FILE);
        let stamp = files::stamp(&path);
        if stamp != self.stamp {
            self.stamp = stamp;
            self.is_read = false;
        } else if !self.is_read {
            self.is_read = true;
            if let Ok(Some(Ok(stored))) = read(&path, Save::from_toml) {
                self.report_slips(&stored.slips);
                self.pass_on_edits(&stored.save);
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
        let mut changed = save.clone();
        let text = match self.load()? {
            Some(stored) => {
                self.pass_on_edits(&stored.save);
                changed.clone_from(&stored.save);
                changed.apply_change(&self.base, save);
                if changed == stored.save {
                    return Ok(());
                }
                changed.to_toml_over(&stored.bytes, &stored.slips)
            }
            None => save.to_toml(),
        };
        if text.len() > Save::MAX_BYTES {
            return Err(format!(
                "is full at {} MiB; delete some roads from it",
                Save::MAX_BYTES >> 20
            ));
        }
        files::replace(&self.folder.join(FILE), text.as_bytes()).map_err(unwritable)?;
        self.seen = changed;
        Ok(())
    }

    fn pass_on_edits(&mut self, stored: &Save) {
        if *stored != self.seen {
            let before = std::mem::replace(&mut self.seen, stored.clone());
            let _ = self.answers.send(Answer::SaveEdited(Box::new([before, stored.clone()])));
        }
    }

    /// The stored save. An error means that the file is still there and must not be replaced.
    fn load(&mut self) -> Result<Option<Contents>, String> {
        let path = self.folder.join(FILE);
        let stored = read(&path, Save::from_toml)
            .map_err(|error| format!("cannot be read ({error}); check its permissions"))?;
        match stored {
            None => Ok(None),
            Some(Ok(stored)) => {
                self.report_slips(&stored.slips);
                Ok(Some(stored))
            }
            Some(Err(newer @ SaveError::Newer(_))) => Err(format!("{newer}; update the game")),
            Some(Err(damage)) => {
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

    /// The save with the C game's added. One that cannot be read is told of only until there is a save of our own.
    fn take_over(&mut self, is_first: bool) -> Option<Save> {
        let path = self.folder.join(C_GAME_FILE);
        let theirs = match read(&path, parse_c_game_save) {
            Ok(contents) => {
                contents?.map(|contents| contents.save).map_err(|error| error.to_string())
            }
            Err(error) => Err(format!("cannot be read ({error})")),
        };
        if let Err(trouble) = &theirs
            && is_first
        {
            self.report(format!(
                "{} {trouble}, so it was left alone and a new save begins; remove it to end this message.",
                path.display()
            ));
        }
        let mut save = self.base.clone();
        save.take_over(theirs.ok()?).then(|| {
            log::info!("Took over the records of {}.", path.display());
            save
        })
    }

    fn report_slips(&mut self, slips: &[Slip]) {
        let Some((first, others)) = slips.split_first() else { return };
        let others = match others.len() {
            0 => String::new(),
            count => format!(", and `wipeout-vr check` names {count} more"),
        };
        self.report(format!("{FILE}, {first}; correct that line{others}."));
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

type Parser = fn(&[u8]) -> Result<(Save, Vec<Slip>), SaveError>;

fn parse_c_game_save(bytes: &[u8]) -> Result<(Save, Vec<Slip>), SaveError> {
    Ok((Save::from_save_dat(bytes)?, Vec::new()))
}

/// `None` if there is no such file. One that is too large is damaged, not unreadable.
fn read(path: &Path, parse: Parser) -> io::Result<Option<Result<Contents, SaveError>>> {
    let contents =
        |bytes: Vec<u8>| parse(&bytes).map(|(save, slips)| Contents { save, slips, bytes });
    match files::read(path, Save::MAX_BYTES as u64) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            Ok(Some(Err(SaveError::Damaged(error.to_string()))))
        }
        bytes => Ok(bytes?.map(contents)),
    }
}
