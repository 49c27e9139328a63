//! `export-pack` and `build-pack`: write a pack as a data folder in the retail formats.

use anyhow::{Context, Result, bail};
use assets_layout::layout::{GAME_FOLDER, PACK_FILE};
use assets_layout::{Bytes, Source};
use pack_generator::{BUILTIN_DESCRIPTIONS, Descriptions};
use std::fs;
use std::path::{Path, PathBuf};

/// The folder, beside `wipeout/`, into which `export-pack` puts the pack's descriptions.
const DESCRIPTIONS_FOLDER: &str = "descriptions";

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
    install(
        &args.dir,
        builtin_pack::FILES.iter().map(|&(path, stored)| (path, builtin_pack::unpack(stored))),
    )?;
    let folder = args.dir.join(DESCRIPTIONS_FOLDER);
    for (name, text) in BUILTIN_DESCRIPTIONS.iter().filter(|(name, _)| !folder.join(name).exists())
    {
        write(&folder.join(name), text.as_bytes())?;
    }
    println!("Its descriptions are in {}.", folder.display());
    Ok(())
}

/// Runs `build-pack`.
pub fn build(args: &BuildPackArgs) -> Result<()> {
    check_destination(&args.dir)?;
    let files = pack_generator::generate(Descriptions::Folder(&args.source))?;
    install(&args.dir, files.into_iter().map(|(path, bytes)| (path, bytes.into())))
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
fn install(dir: &Path, files: impl Iterator<Item = (impl AsRef<str>, Bytes)>) -> Result<()> {
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|(path, _)| path.as_ref() != PACK_FILE);
    for (path, bytes) in &files {
        write(&dir.join(path.as_ref()), bytes)?;
    }
    println!(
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
