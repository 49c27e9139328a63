//! Which of a source's files go where in the data folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use assets_layout::has_extension;
use assets_layout::layout::PACK_FILE;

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
    /// Sentences on game data that the source also holds, and that is left out.
    pub notes: Vec<String>,
}

impl Plan {
    /// Has no files if the source has none of the game's folders.
    pub fn of(source: &mut ImportSource) -> Result<Self> {
        let serial = serial(source);
        let mut files = BTreeMap::new();
        let mut notes = Vec::new();
        for (prefix, game) in game_folders(source, &mut notes)? {
            for entry in source.entries.iter().filter(|entry| entry.path.starts_with(&prefix)) {
                let mut target = PathBuf::from(game);
                for name in &entry.path[prefix.len()..] {
                    check_name(name, &source.path)?;
                    target.push(usual_case(name));
                }
                if let Some(twin) = files.insert(target, entry.clone()) {
                    let name = source.describe(&twin);
                    notes.push(format!(
                        "{name} was left out, as another file has that name in a different case."
                    ));
                }
            }
        }
        let has = |path: &str| files.keys().any(|target| target.starts_with(path));
        let has_pcx = files.keys().any(|target| has_extension(target, &["pcx"]));
        let edition = if has_pcx && !has("wipeout/textures/wiptitle.tim") && !has(PACK_FILE) {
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
        let plan = Self { files, film, edition, notes };
        check_size(plan.bytes(), MAX_BYTES, &source.path)?;
        Ok(plan)
    }

    /// How much is to be copied.
    pub fn bytes(&self) -> u64 {
        self.files.values().chain(&self.film).fold(0, |sum, entry| sum.saturating_add(entry.bytes))
    }
}

/// Where the source keeps each game, nearest its top. Deeper copies are noted, and two as near are refused.
fn game_folders(
    source: &ImportSource,
    notes: &mut Vec<String>,
) -> Result<Vec<(Vec<String>, &'static str)>> {
    let mut all = GAME_FOLDERS.map(|game| (folders_named(source, game), game));
    if all.iter().all(|(folders, _)| folders.is_empty()) && !source.is_disc() {
        // A folder under another name, or an archive of its contents.
        let ships = source
            .entries
            .iter()
            .filter(|entry| entry.name().as_os_str().eq_ignore_ascii_case("allsh.prm"));
        all[0].0 = ships.filter_map(|entry| Some(entry.folders().split_last()?.1)).collect();
    }
    let mut found = Vec::new();
    for (folders, game) in all {
        let mut folders = Vec::from_iter(folders);
        folders.sort_by_key(|folder| folder.len());
        let Some((&nearest, others)) = folders.split_first() else { continue };
        if let Some(other) = others.first().filter(|other| other.len() == nearest.len()) {
            let names = format!("{}, {}", nearest.join("/"), other.join("/"));
            return Err(Error::Several(source.path.clone(), "discs or packs", names));
        }
        for other in others.iter().filter(|other| !other.starts_with(nearest)) {
            notes
                .push(format!("{} is another disc or pack; import it by itself.", other.join("/")));
        }
        found.push((nearest.to_vec(), game));
    }
    Ok(found)
}

/// The folders that have a game's name and its kind of contents.
fn folders_named<'a>(source: &'a ImportSource, game: &str) -> BTreeSet<&'a [String]> {
    let named = |entry: &'a Entry| {
        let folders = entry.folders();
        // The last one, as an archive called wipeout often unpacks to wipeout/wipeout/.
        let depth = folders.iter().rposition(|name| name.eq_ignore_ascii_case(game))?;
        folders.get(depth + 1).is_some_and(|name| is_data_folder(name)).then(|| &folders[..=depth])
    };
    source.entries.iter().filter_map(named).collect()
}

/// Whether a game's folder has folders of this name.
pub fn is_data_folder(name: &str) -> bool {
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
    let bytes = source.read(&entry).ok()?;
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
fn usual_case(name: &str) -> String {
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

/// Refuses more than `limit` bytes.
pub fn check_size(bytes: u64, limit: u64, source: &Path) -> Result<()> {
    if bytes > limit {
        return Err(Error::TooLarge(source.into(), format!("over {} GiB", limit >> 30)));
    }
    Ok(())
}
