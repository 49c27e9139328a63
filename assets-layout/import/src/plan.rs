//! Which of a source's files go where in the data folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::report::Edition;
use crate::source::{Entry, ImportSource};
use crate::{GAME_FOLDER, GAME_FOLDERS, MAX_BYTES};

const FILMS: [&str; 2] = ["wontsc.av", "wopal.av"];
const PC_MENU_FILES: [&str; 4] = ["leeg.cmp", "leeg.prm", "msdos.cmp", "msdos.prm"];
/// The C game opens these with their capitals.
const CAPITALISED_STEMS: [&str; 3] = ["sceneCom.", "sceneSin.", "sceneMul."];

/// What an import will copy.
pub struct Plan {
    /// By their path in the data folder.
    pub files: BTreeMap<PathBuf, Entry>,
    pub film: Option<Entry>,
    pub edition: Edition,
}

impl Plan {
    /// Has no files if the source has none of the game's folders.
    pub fn of(source: &mut ImportSource) -> Result<Self> {
        let serial = serial(source);
        let mut files = BTreeMap::new();
        for (prefix, game) in game_folders(source) {
            for entry in source.entries.iter().filter(|entry| entry.path.starts_with(&prefix)) {
                let mut target = PathBuf::from(game);
                for name in &entry.path[prefix.len()..] {
                    check_name(name, &source.path)?;
                    target.push(usual_case(name));
                }
                files.insert(target, entry.clone());
            }
        }
        let has = |path: &str| files.keys().any(|target| target.starts_with(path));
        let has_pcx = files.keys().any(|target| crate::source::has_extension(target, &["pcx"]));
        let edition = if has_pcx && !has("wipeout/textures/wiptitle.tim") {
            files.retain(|target, _| {
                PC_MENU_FILES.iter().any(|name| *target == Path::new("wipeout/common").join(name))
            });
            Edition::Pc
        } else if !has(GAME_FOLDER) && !files.is_empty() {
            Edition::LaterGame
        } else {
            serial.map_or(Edition::Folder, Edition::PlayStation)
        };
        let film = find(source, &FILMS)
            .filter(|_| files.keys().any(|target| target.starts_with(GAME_FOLDER)));
        let plan = Self { files, film, edition };
        check_size(plan.bytes(), &source.path)?;
        Ok(plan)
    }

    /// How much is to be copied.
    pub fn bytes(&self) -> u64 {
        self.files.values().chain(&self.film).fold(0, |sum, entry| sum.saturating_add(entry.bytes))
    }
}

/// Where the source keeps each game, nearest its top.
fn game_folders(source: &ImportSource) -> Vec<(Vec<String>, &'static str)> {
    let named = |game: &'static str| {
        let prefix = |entry: &Entry| {
            let folders = entry.path.split_last()?.1;
            // The last one, as an archive called wipeout often unpacks to wipeout/wipeout/.
            let depth = folders.iter().rposition(|name| name.eq_ignore_ascii_case(game))?;
            folders
                .get(depth + 1)
                .is_some_and(|name| is_data_folder(name))
                .then(|| folders[..=depth].to_vec())
        };
        Some((source.entries.iter().filter_map(prefix).min_by_key(Vec::len)?, game))
    };
    let mut found: Vec<_> = GAME_FOLDERS.into_iter().filter_map(named).collect();
    if found.is_empty() && !source.is_disc() {
        // A folder under another name, or an archive of its contents.
        let ships = find(source, &["allsh.prm"]).filter(|entry| entry.path.len() >= 2);
        found.extend(ships.map(|entry| (entry.path[..entry.path.len() - 2].to_vec(), GAME_FOLDER)));
    }
    found
}

fn is_data_folder(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("track") || ["common", "music", "sound", "textures"].contains(&name.as_str())
}

fn find(source: &ImportSource, names: &[&str]) -> Option<Entry> {
    let is_named = |name: &String| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
    let named = source.entries.iter().filter(|entry| entry.path.last().is_some_and(is_named));
    named.min_by_key(|entry| entry.path.len()).cloned()
}

/// `SCUS-94301` from a line such as `BOOT = cdrom:\SCUS_943.01;1`.
fn serial(source: &mut ImportSource) -> Option<String> {
    let entry = find(source, &["system.cnf"]).filter(|entry| entry.bytes <= 4096)?;
    let mut bytes = Vec::new();
    let mut collect = |piece: &[u8]| {
        bytes.extend(piece);
        Ok(())
    };
    source.copy(&entry, &mut collect).ok()?;
    let text = String::from_utf8_lossy(&bytes).to_ascii_uppercase();
    let boot = text.lines().find(|line| line.trim_start().starts_with("BOOT"))?;
    let program = boot.rsplit([':', '\\', '/']).next()?.split(';').next()?;
    Some(
        program
            .replace('_', "-")
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == '-')
            .take(16)
            .collect(),
    )
}

/// A name as a data folder spells it.
pub fn usual_case(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let capitalised =
        |stem: &&str| Some(format!("{stem}{}", name.strip_prefix(&stem.to_ascii_lowercase())?));
    CAPITALISED_STEMS.iter().find_map(capitalised).unwrap_or(name)
}

/// Refuses a name that could lead out of its folder.
pub fn check_name(name: &str, source: &Path) -> Result<()> {
    if matches!(name, "" | "." | "..") || name.contains(['/', '\\', '\0']) {
        return Err(Error::UnsafeName(source.into(), name.into()));
    }
    Ok(())
}

/// Refuses more than [`MAX_BYTES`].
pub fn check_size(bytes: u64, source: &Path) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(Error::TooLarge(source.into(), format!("over {} GiB", MAX_BYTES >> 30)));
    }
    Ok(())
}
