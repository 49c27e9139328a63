//! `export-pack` and `build-pack`: write a pack as a data folder in the retail formats.

use crate::data;
use crate::output::say;
use anyhow::{Context, Result, bail};
use assets_layout::layout::{GAME_FOLDER, PACK_FILE};
use assets_layout::{Bytes, GameData, Pack, Source};
use pack_generator::{BUILTIN_DESCRIPTIONS, Descriptions};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The folder, beside `wipeout/`, into which `export-pack` puts the pack's descriptions.
const DESCRIPTIONS_FOLDER: &str = "descriptions";

type Files = BTreeMap<String, Bytes>;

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
    check_destination(&args.dir)?;
    let files = builtin_pack::FILES.iter().map(|(path, fetch)| ((*path).to_owned(), fetch()));
    install(&args.dir, &files.collect())?;
    let folder = args.dir.join(DESCRIPTIONS_FOLDER);
    for (name, text) in BUILTIN_DESCRIPTIONS.iter().filter(|(name, _)| !folder.join(name).exists())
    {
        write(&folder.join(name), text.as_bytes())?;
    }
    say!("Its descriptions are in {}.", folder.display());
    Ok(())
}

/// Runs `build-pack`.
pub fn build(args: &BuildPackArgs) -> Result<()> {
    check_destination(&args.dir)?;
    let generated = pack_generator::generate(Descriptions::Folder(&args.source))?;
    let mut files: Files =
        generated.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
    protect_builtin_records(&mut files)?;
    install(&args.dir, &files)
}

/// Records are kept by id, so other tracks must not go by the built-in pack's.
fn protect_builtin_records(files: &mut Files) -> Result<()> {
    let built = GameData::open(Source::memory("the new pack", files.clone()))?;
    let builtin = data::builtin()?;
    let differs = |circuit, class| {
        built.fingerprint(circuit, class).ok() != builtin.fingerprint(circuit, class).ok()
    };
    let edited = (0..built.pack().own_circuits())
        .any(|circuit| built.pack().all_classes().any(|class| differs(circuit, class)));
    if edited && built.pack().id == builtin.pack().id {
        let pack = Pack { id: format!("{}-edited", built.pack().id), ..built.pack().clone() };
        say!(
            "Its tracks are not the built-in ones, so its records are kept under the id {}.",
            pack.id
        );
        files.insert(PACK_FILE.to_owned(), pack.to_toml().into_bytes().into());
    }
    Ok(())
}

/// Only an earlier pack may be replaced: anything else may be the player's disc.
fn check_destination(dir: &Path) -> Result<()> {
    let is_pack = Source::folder(dir).map(|source| source.contains(PACK_FILE));
    if is_pack.is_ok_and(|is_pack| !is_pack) || dir.join(GAME_FOLDER).is_file() {
        bail!(
            "{} holds game data that is not a generated pack; choose another folder",
            dir.display()
        );
    }
    Ok(())
}

/// Writes a pack's files, the description first, so that an interrupted run leaves a folder that may be replaced.
fn install(dir: &Path, files: &Files) -> Result<()> {
    write(&dir.join(PACK_FILE), &files[PACK_FILE])?;
    for (path, bytes) in files.iter().filter(|(path, _)| *path != PACK_FILE) {
        write(&dir.join(path), bytes)?;
    }
    say!(
        "The pack is in {}. Name that folder with --data to race on it.",
        dir.join(GAME_FOLDER).display()
    );
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| {
        format!(
            "{} cannot be written, so choose a folder of your own with room in it",
            path.display()
        )
    })
}
