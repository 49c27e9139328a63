//! `export-pack` and `build-pack`: write a pack as a data folder in the retail formats.

use crate::data;
use crate::output::say;
use anyhow::{Result, bail};
use assets_layout::layout::{GAME_FOLDER, PACK_FILE};
use assets_layout::{Bytes, GameData, Source};
use disc_import::{Error, Installed, InstalledPack, PackFiles};
use pack_generator::{BUILTIN_DESCRIPTIONS, Descriptions, GeneratedPack};
use std::path::{Path, PathBuf};
use std::{fs, iter};

/// The folder, beside `wipeout/`, into which `export-pack` puts the pack's descriptions.
const DESCRIPTIONS_FOLDER: &str = "descriptions";
/// Ends the id of an edit of the built-in pack.
const EDITED: &str = "-edited";
/// The files that decide how a race goes: the tracks' tables, and the ships' hulls.
const ROAD_FILES: [&str; 4] = ["/track.trv", "/track.trf", "/track.trs", "/alcol.prm"];

/// Writes the built-in pack as DIR/wipeout, and its editable descriptions as DIR/descriptions.
#[derive(clap::Args)]
pub struct ExportPackArgs {
    /// The folder to write into
    dir: PathBuf,
}

/// Builds a pack from your own copy of the descriptions, as DIR/wipeout.
#[derive(clap::Args)]
pub struct BuildPackArgs {
    /// The folder that holds league.toml
    source: PathBuf,
    /// The folder to write into
    dir: PathBuf,
}

/// Runs `export-pack`. Descriptions that are already there may have been edited, so they are kept.
pub fn export(args: &ExportPackArgs) -> Result<()> {
    let mut files = builtin_files();
    if let Some(old) = pack_in(&args.dir)?
        && !is_builtin(&old)?
    {
        bail!(Error::HoldsPack(args.dir.clone(), old.id().into()));
    }
    for (name, text) in BUILTIN_DESCRIPTIONS {
        files.insert(format!("{DESCRIPTIONS_FOLDER}/{name}"), text.as_bytes().into());
    }
    install(&args.dir, files)?;
    say!("Its descriptions are in {}.", args.dir.join(DESCRIPTIONS_FOLDER).display());
    Ok(())
}

/// Runs `build-pack`. It replaces only an earlier build of the same pack, or an export.
pub fn build(args: &BuildPackArgs) -> Result<()> {
    let old = pack_in(&args.dir)?;
    let generated = pack_generator::generate(Descriptions::Folder(&args.source))?;
    let id = &generated.description().id;
    if let Some(old) = old {
        let has_same_id = [old.id(), old.id().trim_end_matches(EDITED)].contains(&id.as_str());
        if !has_same_id && !is_inside(&args.source, &args.dir) && !is_builtin(&old)? {
            bail!(Error::HoldsPack(args.dir.clone(), old.id().into()));
        }
    }
    let builtin = data::builtin()?;
    install(&args.dir, marked_if_edited(generated, &builtin))
}

/// A pack's files, one at a time, since a large pack does not fit in memory.
///
/// Unlocks and championships are kept by id, so other tracks must not go by the built-in pack's. The description
/// therefore comes last, when every track has been seen.
fn marked_if_edited(
    generated: GeneratedPack,
    builtin: &GameData,
) -> impl Iterator<Item = (String, Bytes)> {
    let description = generated.description().clone();
    let has_builtin_id = description.id == builtin.pack().id;
    let mut is_edited = description.circuits.iter().enumerate().any(|(index, circuit)| {
        builtin.pack().circuits.get(index).is_none_or(|other| other.tracks != circuit.tracks)
    });
    let mut files = generated.into_iter().filter(|(path, _)| path != PACK_FILE).fuse();
    let mut description = Some(description);
    iter::from_fn(move || {
        if let Some((path, bytes)) = files.next() {
            if has_builtin_id && ROAD_FILES.iter().any(|name| path.ends_with(name)) {
                is_edited |= !builtin.source().read(&path).is_ok_and(|other| other == bytes);
            }
            return Some((path, bytes.into()));
        }
        let mut pack = description.take()?;
        if has_builtin_id && is_edited {
            pack.id += EDITED;
            say!("Its tracks are not the built-in ones, so its id is {}.", pack.id);
        }
        Some((PACK_FILE.to_owned(), pack.to_toml().into_bytes().into()))
    })
}

fn builtin_files() -> PackFiles {
    builtin_pack::FILES.iter().map(|(path, fetch)| ((*path).to_owned(), fetch())).collect()
}

/// Whether nothing would be lost with a pack, since it can be exported again.
fn is_builtin(pack: &InstalledPack) -> Result<bool> {
    Ok(pack.id() == data::builtin()?.pack().id && pack.is_part_of(&builtin_files()))
}

/// Whether a folder holds the descriptions, and so is their pack's own, whatever id they give it now.
fn is_inside(source: &Path, dir: &Path) -> bool {
    let real = |path| fs::canonicalize(path).ok();
    real(source).zip(real(dir)).is_some_and(|(source, dir)| source.starts_with(dir))
}

/// The pack that would be replaced. A disc is refused, before any slow work.
fn pack_in(dir: &Path) -> Result<Option<InstalledPack>> {
    match (Installed::at(dir)?, Installed::under(dir)?) {
        (_, Installed::Pack(pack)) => Ok(Some(pack)),
        (Installed::Pack(_), _) => bail!(
            "{} is itself a pack's {GAME_FOLDER} folder; choose another folder, such as the one above it",
            dir.display()
        ),
        (Installed::Disc, _) if Source::folder(dir).is_ok() => bail!(Error::HoldsDisc(dir.into())),
        (_, Installed::Disc) => bail!(Error::HoldsDisc(dir.into())),
        _ => Ok(None),
    }
}

fn install(dir: &Path, files: impl IntoIterator<Item = (String, Bytes)>) -> Result<()> {
    let notes = disc_import::write_pack(dir, files)?;
    say!(
        "The pack is in {}. Name that folder with --data to race on it, or import it.",
        dir.join(GAME_FOLDER).display()
    );
    for note in notes {
        say!("{note}");
    }
    Ok(())
}
