//! The list of a folder's circuit files, and how it follows their changes.

use crate::{CircuitFile, State};
use assets_layout::{ClassInfo, Stamp};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

/// The most files that are listed in one launch. Past it, the list has a faulty entry that says so.
pub const MOST_FILES: usize = 5000;
/// A change counts once this many looks in a row have seen it, since an editor may not have finished.
const LOOKS_TO_SETTLE: u32 = 2;
/// The same for a file that is faulty or missing, as files are in the middle of a save.
const LOOKS_TO_CONDEMN: u32 = 4;

/// The circuit files in a folder, by name. A folder that does not exist has none.
pub fn list(folder: &Path, classes: &[ClassInfo]) -> Vec<CircuitFile> {
    Folder::open(folder.into(), None, classes.into(), MOST_FILES).files
}

/// A folder's circuit files. Each keeps its place in the list.
pub(crate) struct Folder {
    path: PathBuf,
    extra: Option<PathBuf>,
    classes: Arc<[ClassInfo]>,
    most_files: usize,
    pub files: Vec<CircuitFile>,
    tracked: HashMap<PathBuf, Tracked>,
    /// The place of the entry that says what is wrong with the folder itself.
    notice: Option<usize>,
}

/// What is known of one path.
#[derive(Default)]
struct Tracked {
    /// Its place in the list, once it has one.
    place: Option<usize>,
    /// How it was when its entry was made.
    listed: Option<Stamp>,
    /// How it was at the last look, and for how many looks it has been so.
    seen: Option<Stamp>,
    looks: u32,
}

impl Folder {
    /// Reads every file as it is now. `extra` comes first, wherever it lies.
    pub fn open(
        path: PathBuf,
        extra: Option<PathBuf>,
        classes: Arc<[ClassInfo]>,
        most_files: usize,
    ) -> Self {
        let tracked = HashMap::new();
        let mut folder =
            Self { path, extra, classes, most_files, files: Vec::new(), tracked, notice: None };
        let (paths, trouble) = folder.paths();
        for (stamp, file) in read_all(&paths, &folder.classes) {
            let place = Some(folder.files.len());
            let tracked = Tracked { place, listed: stamp, seen: stamp, looks: 0 };
            folder.tracked.insert(file.path.clone(), tracked);
            folder.files.push(file);
        }
        folder.give_notice(trouble);
        folder
    }

    /// Looks at every file again, and says whether the list has changed.
    pub fn look(&mut self) -> bool {
        let (paths, trouble) = self.paths();
        let mut has_changed = false;
        for path in paths {
            has_changed |= self.look_at(path);
        }
        self.tracked.retain(|_, file| file.place.is_some() || file.seen.is_some());
        self.give_notice(trouble) || has_changed
    }

    /// Whether a change has been seen that does not count yet.
    pub fn is_settling(&self) -> bool {
        self.tracked.values().any(|file| file.seen != file.listed)
    }

    fn look_at(&mut self, path: PathBuf) -> bool {
        let stamp = Stamp::of(&path);
        let tracked = self.tracked.entry(path.clone()).or_default();
        tracked.looks = if stamp == tracked.seen { tracked.looks.saturating_add(1) } else { 1 };
        tracked.seen = stamp;
        if stamp == tracked.listed || tracked.looks < LOOKS_TO_SETTLE {
            return false;
        }
        let file = match stamp {
            Some(_) => CircuitFile::read_sharing(&path, self.classes.clone()),
            None => CircuitFile::without_contents(&path, State::Gone),
        };
        if file.info().is_none() && tracked.looks < LOOKS_TO_CONDEMN {
            return false;
        }
        tracked.listed = stamp;
        put(&mut self.files, &mut tracked.place, file)
    }

    /// Every path to look at, the known ones first, and what keeps any others from being listed.
    fn paths(&self) -> (Vec<PathBuf>, Option<String>) {
        let folder = self.path.display();
        let mut trouble = None;
        let found = match circuit_files_in(&self.path) {
            Ok(found) => found,
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                trouble = Some(format!(
                    "{folder} cannot be read ({error}); make it a folder of your own"
                ));
                Vec::new()
            }
        };
        let known: HashSet<&PathBuf> = self.extra.iter().chain(self.tracked.keys()).collect();
        let extra = self.extra.as_ref().and_then(|extra| fs::canonicalize(extra).ok());
        let is_extra = |path: &Path| {
            let same_name =
                self.extra.as_ref().is_some_and(|extra| extra.file_name() == path.file_name());
            same_name && fs::canonicalize(path).ok() == extra
        };
        let mut paths: Vec<PathBuf> = known.iter().copied().cloned().collect();
        paths.sort();
        let mut new: Vec<_> =
            found.into_iter().filter(|path| !known.contains(path) && !is_extra(path)).collect();
        new.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
        paths.extend(new);
        if paths.len() > self.most_files {
            let most = self.most_files;
            trouble = Some(format!(
                "{folder} has more than {most} circuit files, and the rest are not listed; move some away and start the game again"
            ));
            paths.truncate(most);
        }
        (paths, trouble)
    }

    /// Lists what is wrong with the folder, or marks that entry as gone. Says whether the list has changed.
    fn give_notice(&mut self, trouble: Option<String>) -> bool {
        if trouble.is_none() && self.notice.is_none() {
            return false;
        }
        let entry =
            CircuitFile::without_contents(&self.path, trouble.map_or(State::Gone, State::Faulty));
        put(&mut self.files, &mut self.notice, entry)
    }
}

/// Reads many files on all cores but one, which is left to the game.
fn read_all(paths: &[PathBuf], classes: &Arc<[ClassInfo]>) -> Vec<(Option<Stamp>, CircuitFile)> {
    // The stamp comes first, so that a save during the reading is noticed.
    let read = |path: &PathBuf| (Stamp::of(path), CircuitFile::read_sharing(path, classes.clone()));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = (cores - 1).min(paths.len()).max(1);
    match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| paths.par_iter().map(read).collect()),
        Err(_) => paths.iter().map(read).collect(),
    }
}

/// Puts a file at its place, or else at the end. Says whether the list has changed.
fn put(files: &mut Vec<CircuitFile>, place: &mut Option<usize>, file: CircuitFile) -> bool {
    match *place {
        Some(place) if files[place].revision == file.revision => return false,
        Some(place) => files[place] = file,
        None => {
            *place = Some(files.len());
            files.push(file);
        }
    }
    true
}

/// Editors' locks, swap files and drafts are hidden, start with a mark or have another extension.
fn circuit_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_circuit = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with(['.', '~'])
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(is_circuit).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use assets_layout::Pack;
    use tempfile::TempDir;

    fn ring(name: &str) -> String {
        let corners = "[[-400, 0, 9, 99], [400, 0, 9, 99], [0, 600, 9, 99]]";
        format!("name = '{name}'\ntheme = 'moon'\nwidth = 30\nstart = 1.8\ncorners = {corners}\n")
    }

    /// A folder that holds the circuits B and C, and its list.
    fn opened(most_files: usize) -> (TempDir, Folder) {
        let home = TempDir::new().unwrap();
        for name in ["c", "B"] {
            fs::write(home.path().join(format!("{name}.toml")), ring(name)).unwrap();
        }
        let classes = Pack::disc().classes[..1].into();
        let folder = Folder::open(home.path().into(), None, classes, most_files);
        (home, folder)
    }

    fn names(files: &[CircuitFile]) -> Vec<&str> {
        fn name(file: &CircuitFile) -> &str {
            match &file.state {
                State::Ready(info) => &info.name,
                State::Faulty(_) => "faulty",
                State::Gone => "gone",
            }
        }
        files.iter().map(name).collect()
    }

    /// How many times the list changes before the folder is at rest.
    fn settle(folder: &mut Folder) -> usize {
        let changes = (0..LOOKS_TO_CONDEMN).filter(|_| folder.look()).count();
        assert!(!folder.is_settling());
        changes
    }

    #[test]
    fn each_file_keeps_its_place_through_every_change() {
        let (home, mut folder) = opened(9);
        let at = |name: &str| home.path().join(name);
        assert_eq!(names(&folder.files), ["B", "C"]);
        fs::write(at("a.TOML"), ring("a")).unwrap();
        fs::remove_file(at("B.toml")).unwrap();
        fs::write(at("c.toml"), ring("c?")).unwrap();
        settle(&mut folder);
        assert_eq!(names(&folder.files), ["gone", "faulty", "A"]);
        fs::write(at("B.toml"), ring("back")).unwrap();
        fs::write(at("c.toml"), ring("cured")).unwrap();
        settle(&mut folder);
        assert_eq!(names(&folder.files), ["BACK", "CURED", "A"]);
    }

    #[test]
    fn an_editor_at_work_is_no_news() {
        let (home, mut folder) = opened(9);
        let at = |name: &str| home.path().join(name);
        for name in [".#c.toml", "#c.toml#", "c.toml~", ".c.toml.swp", "~c.toml", "._c.toml"] {
            fs::write(at(name), ring("draft")).unwrap();
        }
        fs::write(at("brief.toml"), ring("draft")).unwrap();
        assert!(!folder.look());
        fs::remove_file(at("brief.toml")).unwrap();
        fs::rename(at("c.toml"), at("c.toml~")).unwrap();
        assert!(!folder.look() && !folder.look());
        for length in [0, 30] {
            fs::write(at("c.toml"), &ring("c")[..length]).unwrap();
            assert!(!folder.look() && !folder.look());
        }
        fs::write(at("c.toml"), ring("c")).unwrap();
        assert_eq!(settle(&mut folder), 0);

        fs::write(at("c.toml"), ring("saved")).unwrap();
        assert!(!folder.look() && folder.is_settling() && folder.look());
        assert_eq!(names(&folder.files), ["B", "SAVED"]);
    }

    #[test]
    fn the_list_says_when_it_is_full() {
        let (home, mut folder) = opened(2);
        assert_eq!(settle(&mut folder), 0);
        fs::write(home.path().join("a.toml"), ring("a")).unwrap();
        assert_eq!(settle(&mut folder), 1);
        assert_eq!(names(&folder.files), ["B", "C", "faulty"]);
        assert!(format!("{:?}", folder.files[2]).contains("more than 2 circuit files"));
        fs::remove_file(home.path().join("a.toml")).unwrap();
        settle(&mut folder);
        assert_eq!(names(&folder.files), ["B", "C", "gone"]);
    }

    #[test]
    fn the_extra_file_comes_first_and_only_once() {
        let (home, folder) = opened(9);
        fs::create_dir(home.path().join("sub")).unwrap();
        fs::write(home.path().join("sub/c.toml"), ring("other")).unwrap();
        for (extra, expected) in
            [("sub/../c.toml", &["C", "B"][..]), ("sub/c.toml", &["OTHER", "B", "C"])]
        {
            let extra = Some(home.path().join(extra));
            let mut folder = Folder::open(home.path().into(), extra, folder.classes.clone(), 9);
            assert_eq!(settle(&mut folder), 0);
            assert_eq!(names(&folder.files), expected);
        }
    }
}
