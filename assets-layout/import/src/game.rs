//! Stages a disc or a pack.

use std::path::{Path, PathBuf};

use assets_layout::layout::{self, PACK_FILE};
use assets_layout::{Fault, Pack};

use crate::error::{Error, Result};
use crate::place::{self, Carried, Installed, Staging, game_folder};
use crate::plan::{self, Plan};
use crate::report::{Edition, Report};
use crate::source::ImportSource;
use crate::{GAME_FOLDER, GAME_FOLDERS, MAX_BYTES, PACKS_FOLDER, Progress, intro, survey, tracks};

/// Where an import goes.
#[derive(Clone, Copy)]
pub(crate) enum Destination<'a> {
    /// It has a place for everything.
    UserFolder(&'a Path),
    /// It has room for one disc or one pack.
    DataFolder(&'a Path),
}

impl<'a> Destination<'a> {
    pub fn root(self) -> &'a Path {
        let (Self::UserFolder(root) | Self::DataFolder(root)) = self;
        root
    }
}

/// `path` is what the player named.
pub(crate) fn stage(
    mut source: ImportSource,
    mut plan: Plan,
    path: &Path,
    destination: Destination,
    staging: &mut Staging,
    progress: &Progress,
) -> Result<Report> {
    if let Some(id) = pack_id(&mut source, &plan, path)? {
        plan.edition = Edition::Pack(id);
    }
    if matches!(plan.edition, Edition::Pc | Edition::LaterGame) {
        source.tunes.clear();
        source.notes.clear();
    }
    let parent = match (&plan.edition, destination) {
        (Edition::Pack(id), Destination::UserFolder(root)) => root.join(PACKS_FOLDER).join(id),
        _ => destination.root().into(),
    };
    let installed = Installed::under(&parent)?;
    check_room(&plan.edition, &installed, destination, &parent, path)?;
    let music_bytes: u64 = source.tunes.iter().map(|tune| tune.audio.stored_bytes()).sum();
    plan::check_size(music_bytes, MAX_BYTES, path)?;
    progress.expect(plan.bytes() + music_bytes);

    let mut report = Report::new(plan.edition.clone(), &parent, plan.files.len());
    report.notes.append(&mut plan.notes);
    report.notes.append(&mut source.notes);
    for game in GAME_FOLDERS {
        if !plan.files.keys().any(|target| target.starts_with(game)) {
            continue;
        }
        let place = game_folder(&parent, game);
        let staged = staging.stage_folder(&place)?;
        for (target, entry) in &plan.files {
            if let Ok(inside) = target.strip_prefix(game) {
                source.copy_to(entry, &staged.join(inside), &place, progress)?;
            }
        }
        let folder = Folder { place, staged };
        if game != GAME_FOLDER {
            let carried = Carried::begin(&folder.place, &Installed::Disc, &folder.staged)?;
            report.note_replaced(carried.replaced, &folder.place);
            report.notes.extend(carried.finish(staging)?);
            continue;
        }
        if let Some(entry) = &plan.film {
            let old = matches!(installed, Installed::Disc).then_some(&*folder.place);
            report.notes.extend(intro::stage(&mut source, entry, &folder, old, progress)?);
        }
        report.notes.extend(tracks::convert(&source.tunes, &folder, progress)?);
        replace(&folder, &installed, path, destination.root(), staging, &mut report)?;
    }
    if plan.edition == Edition::LaterGame && !matches!(installed, Installed::Disc) {
        let note = "This is not the first game: its tracks appear once wipEout (1995) is imported.";
        report.notes.push(note.into());
    } else {
        report.playable = Some(parent);
    }
    Ok(report)
}

/// A game's folder, and the new one that is being built.
pub(crate) struct Folder {
    pub place: PathBuf,
    pub staged: PathBuf,
}

impl Folder {
    /// Where to write a file, given its path from the folder that holds `wipeout/`.
    pub fn staged_file(&self, path: &str) -> PathBuf {
        self.staged.join(Path::new(path).strip_prefix(GAME_FOLDER).unwrap_or(path.as_ref()))
    }
}

/// The id in the source's description, if it has one.
fn pack_id(source: &mut ImportSource, plan: &Plan, path: &Path) -> Result<Option<String>> {
    let Some(entry) = plan.files.get(Path::new(PACK_FILE)) else { return Ok(None) };
    let faulty = |fault: Fault| Error::Description(path.into(), fault.0);
    if entry.bytes > layout::size_limit(PACK_FILE) {
        return Err(faulty(Fault::new("it is too large")));
    }
    let pack = Pack::parse(&String::from_utf8_lossy(&source.read(entry)?)).map_err(faulty)?;
    Ok(Some(pack.id))
}

/// Refuses to put a disc and a pack in each other's place.
fn check_room(
    edition: &Edition,
    installed: &Installed,
    destination: Destination,
    parent: &Path,
    source: &Path,
) -> Result<()> {
    match (edition, installed, destination) {
        (Edition::Pack(_), Installed::Disc, _) => Err(Error::HoldsDisc(parent.into())),
        (Edition::Pc, Installed::Nothing | Installed::Pack(_), _) => {
            Err(Error::PcEditionAlone(source.into()))
        }
        (
            Edition::PlayStation(_) | Edition::Folder,
            Installed::Pack(pack),
            Destination::DataFolder(_),
        ) => Err(Error::HoldsPack(parent.into(), pack.id().into())),
        _ => Ok(()),
    }
}

/// Checks the staged `wipeout/`, and settles what becomes of the one that is installed.
fn replace(
    folder: &Folder,
    installed: &Installed,
    source: &Path,
    root: &Path,
    staging: &mut Staging,
    report: &mut Report,
) -> Result<()> {
    let Folder { place, staged } = folder;
    // A pack must be whole by itself. A disc may count on the files that are there.
    let mut new_pack = None;
    if let Edition::Pack(_) = report.edition {
        new_pack = Some(survey::check(staged, source, report)?);
        place::list_files(staged).map_err(Error::writing(place))?;
    }
    let carried = Carried::begin(place, installed, staged)?;
    if new_pack.is_none() {
        survey::check(staged, source, report)?;
    }
    match installed {
        Installed::Nothing => {}
        Installed::Disc => report.note_replaced(carried.replaced, place),
        Installed::Pack(old) if new_pack.is_some_and(|new| old.is_succeeded_by(&new)) => {
            let id = old.id();
            report
                .changes
                .push(format!("It replaced the earlier {id}, all of whose roads it has."));
        }
        Installed::Pack(old) => {
            let home = place::keep_among_packs(old, root, staging)?;
            report.changes.push(format!(
                "{} held a different pack, {}, which is now in {}.",
                place.display(),
                old.id(),
                home.display()
            ));
        }
    }
    report.notes.extend(carried.finish(staging)?);
    Ok(())
}
